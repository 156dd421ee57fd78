package racket

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/universe/universe/internal/door/racket/datum"
	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/trace"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/relay"
)

const firstTable = "racket-server-1"

// proxySite is a real universe between the test's worlds and the test's server, on loopback.
type proxySite struct {
	site
	store  *store.Store
	server net.Listener
	log    *logLines
}

type logLines struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logLines) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *logLines) has(words string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Contains(l.text.String(), words)
}

func listenOnLoopback(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func openProxy(t *testing.T) proxySite {
	return openProxyAt(t, listenOnLoopback(t), listenOnLoopback(t))
}

func openProxyAt(t *testing.T, door, server net.Listener) proxySite {
	t.Parallel()
	s := proxySite{store: universetest.Store(t, t.TempDir()), server: server, log: new(logLines)}
	// A player could send only two messages at once here.
	u := universetest.Start(t, universe.Config{Games: runner.List{runner.Compiled(relay.Game)}, Store: s.store, MaxRate: 1})
	ctx, cancel := context.WithCancel(t.Context())
	newProxy, err := u.Conversations()
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	serving.Go(func() {
		ServeProxy(ctx, door, ProxyConfig{Server: server.Addr().String(), NewProxy: newProxy, Log: slog.New(slog.NewTextHandler(s.log, nil))})
	})
	s.site = site{t: t, universe: u, address: door.Addr().(*net.TCPAddr), shutDoor: func() {
		cancel()
		serving.Wait()
	}}
	t.Cleanup(s.shutDoor)
	return s
}

func (s proxySite) accept() peer {
	s.t.Helper()
	conn, err := s.server.Accept()
	if err != nil {
		s.t.Fatal(err)
	}
	return newPeer(s.t, conn)
}

// pair registers a world, and returns both ends of its conversation.
func (s proxySite) pair(name string) (world, server peer) {
	s.t.Helper()
	registration := "(REGISTER ((name " + name + ")))"
	world = s.connect()
	world.say(registration)
	server = s.accept()
	server.hears(registration)
	server.say("(OKAY)")
	world.hears("(OKAY)")
	return world, server
}

func (s proxySite) await(what string, met func() bool) {
	s.t.Helper()
	deadline, poll := time.After(time.Minute), time.Tick(5*time.Millisecond)
	for !met() {
		select {
		case <-poll:
		case <-deadline:
			s.t.Fatalf("it never happened that %s", what)
		}
	}
}

func (s proxySite) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// passes sends text and closes, and checks that exactly that text arrives before the end.
func passes(from, to peer, text string) {
	to.t.Helper()
	go func() {
		_, _ = io.WriteString(from, text)
		_ = from.Conn.(*net.TCPConn).CloseWrite()
	}()
	_ = to.SetReadDeadline(time.Now().Add(time.Minute))
	if got, err := io.ReadAll(to.lines); err != nil || string(got) != text {
		to.t.Fatalf("%d bytes of %d came, and then %v: %.200q", len(got), len(text), err, got)
	}
	_ = to.Close()
}

func TestEveryByteGoesThroughBeforeABareClose(t *testing.T) {
	s := openProxy(t)
	values, err := os.ReadFile("datum/testdata/values.jsonl")
	s.must(err)
	text := "|two\nlines|\n  (1\n 2) ; and the rest\r\n(subscribe views)\ndone\n\"<&\u2028>\"\n"
	for line := range bytes.Lines(values) {
		var sample struct{ Wire string }
		s.must(json.Unmarshal(line, &sample))
		text += sample.Wire + "\n"
	}
	text += strings.Repeat("(", 500) + strings.Repeat(")", 500) + "\n"
	text += `"` + strings.Repeat("é", datum.Largest) + "\"\n" + strings.Repeat("tick\n", 5000) + "no-newline"

	world, server := s.pair(`"A name that is far longer than our thirty characters"`)
	twin, twinsServer := s.pair(`"A name that is far longer than our thirty characters"`)
	passes(world, server, text)
	passes(twinsServer, twin, text)
}

func TestAConversationIsShownAndRecorded(t *testing.T) {
	s := openProxy(t)
	heard := make(chan string, 100)
	s.universe.Tap(func(traffic universe.Traffic) {
		if traffic.Door == "racket" {
			d, _ := traffic.Message.(conversation.Datum)
			heard <- fmt.Sprint(traffic.Player, " ", traffic.FromWorld, " ", d.Excerpt())
		}
	})
	world, server := s.pair("ann")
	watcher := universetest.Register(t, s.universe, "Watcher")
	watcher.Join(protocol.Join{Table: firstTable, Watch: true})
	server.say("(turn 1/2)")
	world.hears("(turn 1/2)")
	universetest.Await(watcher, func(v protocol.View) bool { return strings.Contains(string(v.View), "(turn 1/2)") })
	for _, want := range []string{"ann true (REGISTER ((name ann)))", "ann false (OKAY)", "ann false (turn 1/2)"} {
		if got := <-heard; got != want {
			t.Errorf("the console heard %q, want %q", got, want)
		}
	}
	passes(server, world, "")
	universetest.Await(watcher, func(v protocol.View) bool {
		return v.Result != nil && strings.Contains(v.Result.Text, "cannot be resumed")
	})

	var record, diagram bytes.Buffer
	s.must(s.store.Export(firstTable, &record))
	warning, err := trace.Draw(&diagram, runner.List{}, &record, trace.Options{})
	if want := "W0->>U: 2. (REGISTER ((name ann)))\n    U-->>W0: 3. (OKAY)\n"; err != nil || warning != "" || !strings.Contains(diagram.String(), want) {
		t.Errorf("the trace is\n%s%s %v", &diagram, warning, err)
	}
}

func TestNobodyElseSitsAtAConversation(t *testing.T) {
	s := openProxy(t)
	world, server := s.pair("ann")
	for _, join := range []protocol.Join{{Table: firstTable}, {Game: conversation.Name}, {Game: conversation.Name, Table: "mine", Watch: true}} {
		other := universetest.Register(t, s.universe, "Other")
		other.Send(join)
		if refused := universetest.Expect[protocol.Refused](other); !strings.Contains(refused.Reason, "cannot be resumed") {
			t.Errorf("%+v was refused with %q", join, refused.Reason)
		}
	}
	s.must(s.universe.Announce("hello"))
	if sent, err := s.universe.SendEveryone("relay", nil); err != nil || len(sent.LeftOut) != 1 {
		t.Errorf("sending everyone gave %+v, %v", sent, err)
	}
	passes(server, world, "still-here\n")
}

func TestAPauseHoldsDataAndLosesNone(t *testing.T) {
	s := openProxy(t)
	world, server := s.pair("ann")
	s.must(s.universe.PauseTable(firstTable, true))
	world.say("up")
	server.say("down")
	_ = world.SetReadDeadline(time.Now().Add(retryPause))
	if early, err := world.lines.ReadString('\n'); err == nil {
		t.Errorf("%q came during the pause", early)
	}
	s.must(s.universe.PauseTable(firstTable, false))
	world.hears("down")
	server.hears("up")
}

func TestTheTeacherEndsAConversationWithABareClose(t *testing.T) {
	s := openProxy(t)
	ann, annsServer := s.pair("ann")
	bo, bosServer := s.pair("bo")
	s.must(s.universe.Remove("ann"))
	s.must(s.universe.CloseTable(firstTable))
	for _, end := range []peer{ann, annsServer, bo, bosServer} {
		end.isHungUpOn()
	}
	s.pair("cy")
	if players := s.universe.Players(); players[len(players)-1].Table != "racket-server-2" {
		t.Errorf("the players are %+v", players)
	}
}

func TestGarbageNeverReachesTheServer(t *testing.T) {
	s := openProxy(t)
	ann, annsServer := s.pair("ann")
	browser := s.connect()
	browser.say("GET / HTTP/1.1")
	stuck, _ := s.pair("stuck")
	stuck.say("(half a")
	for garbage, why := range map[string]string{"#(1 2)": "vector", "\"\xff\"": "UTF-8", strings.Repeat("(", 1002): "1000 deep"} {
		world, server := s.pair("bad")
		world.say("good\n" + garbage)
		server.hears("good")
		server.isHungUpOn()
		if _ = server.Close(); !s.log.has(why) {
			t.Errorf("the log does not say %q", why)
		}
	}
	passes(ann, annsServer, "fine\n")
	browser.isHungUpOn()
}

// flood sends 40 MiB, unless the connection is closed first. It must never have to wait.
func flood(t *testing.T, server peer) {
	_ = server.SetWriteDeadline(time.Now().Add(time.Minute))
	if _, err := io.WriteString(server, strings.Repeat(`"`+strings.Repeat("a", 1<<19)+"\"\n", 80)); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the server was not read")
	}
}

func TestAWorldThatDoesNotReadNeverBlocksItsServer(t *testing.T) {
	if !testenv.All() {
		t.Skip("this test sends 40 MiB; set UNIVERSE_TEST_ALL=1 to run it")
	}
	s := openProxy(t)
	_, deafsServer := s.pair("deaf")
	ann, annsServer := s.pair("ann")
	flood(t, deafsServer)
	// The machine's speed decides which limit is met first.
	s.await("the world was disconnected", func() bool { return s.log.has("too much from its server") || s.log.has("was not being read") })
	passes(annsServer, ann, "fine\n")
}

func TestWhatWaitsAtAPausedTableIsLimited(t *testing.T) {
	if !testenv.All() {
		t.Skip("this test sends 40 MiB; set UNIVERSE_TEST_ALL=1 to run it")
	}
	s := openProxy(t)
	_, server := s.pair("ann")
	s.must(s.universe.PauseTable(firstTable, true))
	flood(t, server)
	s.await("the world was disconnected", func() bool { return s.log.has("too much from its server") })
}

func TestALongConversationGoesOnAtAnotherTable(t *testing.T) {
	if !testenv.All() {
		t.Skip("this test records 130 MiB; set UNIVERSE_TEST_ALL=1 to run it")
	}
	s := openProxy(t)
	world, server := s.pair("ann")
	large := `"` + strings.Repeat("<", 1<<19) + `"` // six times as long in JSON
	for range 45 {
		server.say(large)
		world.hears(large)
	}
	if at := s.universe.Players()[0].Table; at != "racket-server-2" {
		t.Errorf("the world is at %s", at)
	}
	passes(world, server, "fine\n")
}

func TestAWorldThatIsRunAgainIsTheSamePlayer(t *testing.T) {
	s := openProxy(t)
	for range 2 {
		world, server := s.pair("ann")
		if players := s.universe.Players(); len(players) != 1 || players[0].Name != "ann" {
			t.Fatalf("the players are %+v", players)
		}
		_ = world.Close()
		server.isHungUpOn()
		_ = server.Close()
		s.await("the world has gone", func() bool { return len(s.universe.Players()) == 0 })
	}
}

func TestAServerThatIsNotRunningIsNamedInTheLog(t *testing.T) {
	// The port of a connection's own end is ours, and nothing listens on it.
	held, err := net.Dial("tcp", listenOnLoopback(t).Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = held.Close() }()
	s := openProxyAt(t, listenOnLoopback(t), notListening{address: held.LocalAddr()})
	world := s.connect()
	world.say("(REGISTER ((name ann)))")
	if world.isHungUpOn(); !s.log.has("cannot reach the Racket server") {
		t.Error("the log does not say why")
	}
}

type notListening struct {
	net.Listener
	address net.Addr
}

func (l notListening) Addr() net.Addr { return l.address }

func TestTheDoorNoticesThatItIsItsOwnServer(t *testing.T) {
	door := listenOnLoopback(t)
	s := openProxyAt(t, door, door)
	world := s.connect()
	world.say("(REGISTER ((name ann)))")
	if world.isHungUpOn(); !s.log.has("own Racket door") || s.universe.HasPlayer("ann 2") {
		t.Error("the loop was not noticed at once")
	}
}
