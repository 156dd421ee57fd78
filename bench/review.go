package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/internal/universe/lobby"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
	relaygame "github.com/universe/universe/relay"
)

const (
	reviewedTable = "long"
	classSize     = 30
	// slowLink is 4 Mbit/s, in bytes a second.
	slowLink = 500_000
	// longestDownload stops the class's downloads of the longest record, which would take minutes.
	longestDownload = 30 * time.Second
)

// review measures the universe's peak memory while a class reads one long record, in each
// of the ways that there are. Every way has a fresh universe.
func (b *bench) review() error {
	party := partySettings(classSize)
	party[settings.Computers], party["levels"] = "30", "20"
	dungeon, errDungeon := computersGame(dungeonGame, party, 240_000)
	crowd, errRelay := crowdedRelay()
	if err := errors.Join(errDungeon, errRelay); err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 2))
	relayed := func(i int) match.Event {
		if i < len(crowd.Events) {
			return crowd.Events[i]
		}
		move := fmt.Sprintf(`{"roll":%d,"note":%q}`, random.Uint64(), strings.Repeat("a message ", 15))
		return match.Event{Kind: match.Move, Time: game.Time(i), Seat: game.Seat(i % len(crowd.Events)), Move: json.RawMessage(move)}
	}
	for _, r := range []longRecord{
		{"dungeon", "a 30-hero dungeon", dungeon.Header, func(i int) match.Event { return dungeon.Events[i] }, len(dungeon.Events)},
		{"relay", "a 100-seat relay", crowd.Header, relayed, 70_000},
		{"relay10", "a 100-seat relay", crowd.Header, relayed, 700_000},
	} {
		if err := b.reviewRecord(r); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	return nil
}

// longRecord makes its events as they are needed.
type longRecord struct {
	name, title string
	header      match.Header
	event       func(i int) match.Event
	events      int
}

func crowdedRelay() (runner.File, error) {
	header, err := runner.Compiled(relaygame.Game).NewHeader(nil)
	file := runner.File{Record: match.Record{Header: header}}
	for seat := range game.Seat(100) {
		file.Events = append(file.Events, match.Event{Kind: match.Join, Seat: seat, Name: fmt.Sprint("Player ", seat)})
	}
	return file, err
}

// store keeps the record as a finished table, an event to each row as play would.
func (r longRecord) store(data string) (size int, err error) {
	s, err := store.OpenUnsynced(data)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	table := &store.Table{ID: 1, Table: protocol.Table{Table: reviewedTable, Game: r.header.Game, Status: protocol.Over, Updated: time.Now().Unix()}}
	header, err := r.header.AppendLine(nil)
	changes, size := []*store.Change{{TableID: table.ID, Table: table, Header: header}}, len(header)
	for i := 0; err == nil && i < r.events; i++ {
		event, change := r.event(i), &store.Change{TableID: table.ID}
		change.Events, err = event.AppendLine(nil)
		changes, size = append(changes, change), size+len(change.Events)
		if err == nil && (len(changes) == 10_000 || i == r.events-1) {
			changes, err = nil, s.Commit(changes...)
		}
	}
	return size, err
}

// A reader reads the long record in one way, until it has finished or the context ends.
type reader func(ctx context.Context, s *server, name string) error

func (b *bench) reviewRecord(r longRecord) error {
	data := filepath.Join(b.dir, "review-"+r.name)
	defer func() { _ = os.RemoveAll(data) }()
	size, err := r.store(data)
	if err != nil {
		return err
	}
	b.print("\nReading %.1f MiB of %s: the universe's peak memory (MiB)\n", float64(size)/(1<<20), r.title)
	for _, way := range []struct {
		name, label string
		count       int
		read        reader
	}{
		{"guests", "browser guests review it", classSize, b.reviewAsGuest},
		{"download", "worlds download it", classSize, download},
		{"fetch", "worlds fetch it whole", classSize, fetchWhole},
		{"unread", "HTTP downloads are left unread", 64, b.leaveUnread},
	} {
		if way.name == "fetch" && size > lobby.LargestFetch {
			continue
		}
		s, err := b.startUniverse(data)
		if err == nil {
			err = together(s, way.count, way.read)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", way.name, err)
		}
		b.figure(fmt.Sprintf("review_%s_%s_mib", r.name, way.name), fmt.Sprint(way.count, " ", way.label), s.peakKiB()/1024)
		b.cleanUp()
	}
	if r.name != "dungeon" {
		return nil
	}
	return b.downloadSlowly(data)
}

func together(s *server, count int, read reader) error {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	errs := make(chan error, count)
	for i := range count {
		go func() { errs <- read(ctx, s, fmt.Sprint("Reader ", i)) }()
	}
	for range count {
		if err := <-errs; err != nil {
			return err
		}
	}
	return nil
}

func download(ctx context.Context, s *server, name string) error {
	c := client.Start(client.Config{Dial: s.dial, Name: name})
	defer c.Close()
	file := &transfer.File{Kind: protocol.RecordFile, Name: reviewedTable, Limit: match.LargestRecord}
	began := time.Now()
	for c.Downloads.Start(file); !file.Complete(); {
		message, err := c.Next(ctx)
		if refused, ok := message.(protocol.Refused); ok {
			return refused
		} else if time.Since(began) > longestDownload {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// fetchWhole does as the first release's world does, but keeps none of the record.
func fetchWhole(ctx context.Context, s *server, name string) error {
	ws, err := openSocket(ctx, s, "/ws", map[string]any{"type": "register", "protocol": 1, "name": name})
	if err != nil {
		return err
	}
	defer func() { _ = ws.Close() }()
	err = ws.WriteJSON(map[string]string{"type": "fetch", "table": reviewedTable})
	for length := int64(0); err == nil && length < 1<<20; {
		var frame io.Reader
		if _, frame, err = ws.NextReader(); err == nil {
			length, err = io.Copy(io.Discard, frame)
		}
	}
	return err
}

func openSocket(ctx context.Context, s *server, path string, first any) (*websocket.Conn, error) {
	ws, response, err := new(websocket.Dialer).DialContext(ctx, "ws://"+s.address+path, nil)
	if err != nil {
		return nil, err
	}
	deadline, _ := ctx.Deadline()
	return ws, errors.Join(response.Body.Close(), ws.SetReadDeadline(deadline), ws.WriteJSON(first))
}

func (b *bench) leaveUnread(_ context.Context, s *server, _ string) error {
	conn, err := net.Dial("tcp", s.address)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	fmt.Fprintf(conn, "GET /records/%s HTTP/1.1\r\nHost: universe\r\nAccept-Encoding: gzip\r\n\r\n", reviewedTable)
	status := make([]byte, len("HTTP/1.1 200"))
	if _, err := io.ReadFull(conn, status); err != nil || !bytes.HasSuffix(status, []byte("200")) {
		return fmt.Errorf("the download began %q (%w)", status, err)
	}
	time.Sleep(2 * b.span)
	return nil
}

// reviewAsGuest opens the review on a phone's screen and goes towards the end.
func (b *bench) reviewAsGuest(ctx context.Context, s *server, name string) error {
	ws, err := openSocket(ctx, s, "/screen", map[string]any{"type": "hello", "name": name, "wide": []int{80, 40}, "narrow": []int{48, 30}})
	if err != nil {
		return err
	}
	defer func() { _ = ws.Close() }()
	for _, step := range []struct {
		await string
		keys  []game.Key
	}{
		{`"id":"` + reviewedTable + `"`, []game.Key{game.KeyRight, game.KeyEnter, "v"}},
		{`"kind":"slider"`, []game.Key{game.KeyEnd}},
	} {
		for frame := []byte{}; err == nil && !bytes.Contains(frame, []byte(step.await)); {
			_, frame, err = ws.ReadMessage()
		}
		if err != nil {
			return fmt.Errorf("no frame held %s: %w", step.await, err)
		}
		for _, key := range step.keys {
			err = errors.Join(err, ws.WriteJSON(map[string]any{"type": "key", "key": key}))
		}
	}
	for began := time.Now(); err == nil && time.Since(began) < 3*b.span; {
		_, _, err = ws.ReadMessage()
	}
	return err
}

// downloadSlowly times one download through a proxy that passes on slowLink.
func (b *bench) downloadSlowly(data string) error {
	s, err := b.startUniverse(data)
	if err != nil {
		return err
	}
	defer b.cleanUp()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	var carried atomic.Int64
	go func() {
		world, err := listener.Accept()
		if err != nil {
			return
		}
		defer func() { _ = world.Close() }()
		if universe, err := net.Dial("tcp", s.address); err == nil {
			go func() { _, _ = io.Copy(universe, world) }()
			_, _ = io.Copy(slowWriter{world, &carried}, universe)
			_ = universe.Close()
		}
	}()
	began := time.Now()
	if err := together(&server{address: listener.Addr().String()}, 1, download); err != nil {
		return err
	}
	b.figure("review_slow_seconds", "One download at 4 Mbit/s (s)", time.Since(began).Seconds())
	b.figure("review_slow_wire_mib", "What it put on the wire (MiB)", float64(carried.Load())/(1<<20))
	return nil
}

type slowWriter struct {
	io.Writer
	carried *atomic.Int64
}

func (w slowWriter) Write(p []byte) (int, error) {
	w.carried.Add(int64(len(p)))
	time.Sleep(time.Duration(len(p)) * time.Second / slowLink)
	return w.Writer.Write(p)
}
