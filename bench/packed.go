package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/universe/universe/internal/kit/pack"
	"github.com/universe/universe/internal/network/link"
)

// A presentation day: twelve teams' games, of which the class plays one, in pairs, in browsers.
const (
	packedGames  = 12
	packedGuests = 30
)

// packed measures a universe that runs both the rules and the screens of a packed game.
func (b *bench) packed() error {
	folder := filepath.Join(b.dir, "games")
	if err := os.Mkdir(folder, 0o700); err != nil {
		return err
	}
	s, err := b.startUniverse("", "--games", folder)
	if err != nil {
		return err
	}
	looker, err := b.register(s, "Looker")
	if err != nil {
		return err
	}
	var name string
	var waits, work []time.Duration
	for team := range packedGames {
		name = fmt.Sprint("team", team)
		file, err := b.packCycles(name)
		if err != nil {
			return err
		}
		copied, cpu := time.Now(), s.cpu()
		if err := os.WriteFile(filepath.Join(folder, name+".wasm"), file, 0o600); err != nil {
			return err
		}
		if err := awaitPlayable(looker, name); err != nil {
			return err
		}
		waits, work = append(waits, time.Since(copied)), append(work, s.cpu()-cpu)
	}
	b.print("\n%d packed games, and %d browser guests who play one of them in pairs\n", packedGames, packedGuests)
	b.figure("packed_playable_s", "From a new file to its first view (s)", percentile(waits, 0.5).Seconds())
	b.figure("packed_playable_worst_s", "The same, at worst", slices.Max(waits).Seconds())
	b.figure("packed_playable_cpu_s", "The CPU time of that, at worst (s)", slices.Max(work).Seconds())
	return b.race(s, name)
}

// cyclesChanges renames the game. It also steers riders away from walls, since guests who press
// keys blindly would spend most of their time in the countdown, which is cheap.
const cyclesChanges = `package cycles

import "github.com/universe/universe/game"

func init() {
	Game.Name, Game.Title, Game.Settings[0].Default = %q, %[1]q, "20"
	Game.Rules.Wake = func(r *race, step game.Step) {
		for i, c := range r.Riders {
			for _, direction := range append(append([]game.Key{}, directions...), append([]game.Key{c.Heading}, c.turns[:min(len(c.turns), 1)]...)...) {
				if r.Arena.isFree(c.At.towards(direction)) {
					r.Riders[i].turns = []game.Key{direction}
				}
			}
		}
		wake(r, step)
	}
}
`

// packCycles packs the example Light Cycles under another name, so that each file's code differs.
func (b *bench) packCycles(name string) ([]byte, error) {
	folder := filepath.Join(b.dir, name)
	if err := os.CopyFS(folder, os.DirFS("examples/cycles")); err != nil {
		return nil, fmt.Errorf("run this at the top of the checkout: %w", err)
	}
	changes := fmt.Sprintf(cyclesChanges, name)
	err := errors.Join(os.WriteFile(filepath.Join(folder, "name.go"), []byte(changes), 0o600),
		os.WriteFile(filepath.Join(folder, "go.mod"), []byte("module example.com/"+name+"\n\ngo 1.26.0\n"), 0o600))
	if err != nil {
		return nil, err
	}
	return pack.Build(context.Background(), folder)
}

// awaitPlayable waits until the lobby offers a game, and then until a table of it sends a view.
func awaitPlayable(conn link.Conn, name string) error {
	for began := time.Now(); ; time.Sleep(150 * time.Millisecond) {
		lobby, err := ask(conn, `{"type":"list"}`, "tables")
		if err != nil || time.Since(began) > time.Minute {
			return errors.Join(fmt.Errorf("%s was never offered", name), err)
		}
		if bytes.Contains(lobby, []byte(`"`+name+`"`)) {
			break
		}
	}
	_, err := ask(conn, fmt.Sprintf(`{"type":"join","game":%q,"table":%[1]q}`, name), "view")
	return err
}

// race seats the guests, and measures each second of their play.
func (b *bench) race(s *server, game string) error {
	var frames, racing atomic.Int64
	for guest := range packedGuests {
		conn, _, err := new(websocket.Dialer).Dial("ws://"+s.address+"/screen", nil) //nolint:bodyclose // gorilla closes it
		if err != nil {
			return err
		}
		b.later(func() { _ = conn.Close() })
		hello := fmt.Appendf(nil, `{"type":"hello","name":"Guest %d","game":%q,"table":"race-%d","wide":[80,24],"narrow":[48,32]}`, guest, game, guest/2)
		if err := conn.WriteMessage(websocket.TextMessage, hello); err != nil {
			return err
		}
		go ride(conn, &frames, &racing)
	}
	for began := time.Now(); racing.Load() < packedGuests; time.Sleep(100 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			return fmt.Errorf("only %d guests saw a race", racing.Load())
		}
	}
	var cores, mib []float64
	began, cpuBefore, framesBefore := time.Now(), s.cpu(), frames.Load()
	for time.Since(began) < 4*b.span {
		second, cpu := time.Now(), s.cpu()
		time.Sleep(time.Second)
		cores, mib = append(cores, float64(s.cpu()-cpu)/float64(time.Since(second))), append(mib, s.kib()/1024)
	}
	b.figure("packed_mib", "Memory, at most (MiB)", slices.Max(mib))
	b.figure("packed_cores", "Cores used", float64(s.cpu()-cpuBefore)/float64(time.Since(began)))
	b.figure("packed_cores_peak", "The same, in the busiest second", slices.Max(cores))
	b.figure("packed_fps", "Changed frames that a guest gets in a second", float64(frames.Load()-framesBefore)/packedGuests/time.Since(began).Seconds())
	b.figure("packed_frame_ms", "CPU for each of those, the rules included (ms)", milliseconds(s.cpu()-cpuBefore)/float64(frames.Load()-framesBefore))
	return nil
}

// ride counts a guest's frames, and presses a key after every fourth.
func ride(conn *websocket.Conn, frames, racing *atomic.Int64) {
	steps, sawRace := []string{"up", "left", "down", "left", "up", "right", "down", "right"}, false
	for n := 1; ; n++ {
		_, frame, err := conn.ReadMessage()
		if err != nil {
			return
		}
		if frames.Add(1); !sawRace && bytes.Contains(frame, []byte("▒▒")) {
			sawRace = true
			racing.Add(1)
		}
		if sawRace && n%4 == 0 {
			_ = conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"type":"key","key":%q}`, steps[n/4%len(steps)])) // the next read fails too
		}
	}
}
