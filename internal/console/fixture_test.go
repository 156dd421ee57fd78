package console

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/kit/try"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func TestMain(m *testing.M) {
	time.Local = time.UTC // for the times in golden screens
	os.Exit(m.Run())
}

// race is a game for four, where each move is so many steps towards ten. Each seat has a
// secret, which it meets in its view, its mail and its refusals.
var race = game.Game[raceState, int, raceView, int]{
	Name: "race", Title: "Race", Summary: "First to ten.", Seats: 4,
	Settings: []game.Setting{{Name: "players", Default: "4", Min: 2, Max: 4, Help: "How many run."}},
	Rules: game.Rules[raceState, int, raceView]{
		SecretMoves: true,
		Join: func(s *raceState, step game.Step, seat game.Seat) error {
			step.Send(seat, secret(seat))
			if s.steps = append(s.steps, 0); len(s.steps) == step.Settings().Int("players") {
				step.Begin()
				step.SetRoom(false)
			}
			return nil
		},
		Move: func(s *raceState, step game.Step, seat game.Seat, steps int) error {
			if steps < 1 {
				return errors.New("go forwards, " + secret(seat))
			}
			s.steps[seat] += steps
			step.Announce("%s runs.", step.Name(seat))
			step.Tell(seat, "Well done, %s.", secret(seat))
			if s.steps[seat] >= 10 {
				step.Finish(step.Name(seat) + " wins.")
			}
			return nil
		},
		View: func(s *raceState, table game.Table, seat game.Seat) (v raceView) {
			for i, steps := range s.steps {
				v.Runners = append(v.Runners, game.Gauge{Label: table.Name(game.Seat(i)), Done: steps, Of: 10})
			}
			if seat != game.Spectator {
				v.Secret = secret(seat)
			}
			return v
		},
	},
	Screen: game.Screen[int, int, raceView]{
		Draw: func(w *game.World[int, raceView], c *game.Canvas) {
			c.Text(0, 0, fmt.Sprintf("Keys pressed: %d %s", w.Local, w.View.Secret), game.Style{})
			for y, runner := range w.View.Runners {
				c.Text(0, y+1, strings.Repeat("=", min(runner.Done, 10))+"> "+runner.Label, game.Style{})
			}
		},
		Key: func(w *game.World[int, raceView], key game.Key) (int, bool) {
			if w.Local++; key == "!" {
				panic("a student's mistake")
			}
			return 1, true
		},
	},
	Computer: func(raceView, game.Seat, *rand.Rand) (int, bool) { return 0, false },
	Progress: func(v raceView) []game.Gauge { return v.Runners },
}

type raceState struct{ steps []int }

type raceView struct {
	Runners []game.Gauge `json:"runners"`
	Secret  string       `json:"secret,omitempty"`
}

func secret(seat game.Seat) string { return fmt.Sprintf("SECRET%d", seat) }

// bench is a console on a real universe, with a fake clock.
type bench struct {
	t *testing.T
	*display.Memory
	u     *universe.Universe
	log   *slog.Logger
	host  atomic.Value
	ended chan struct{}
}

// setUp is how a bench differs from the usual one.
type setUp struct {
	config universe.Config
	traits display.Traits
	// fails is true if the console is meant to panic.
	fails bool
	// through puts something between the console and its display.
	through func(*display.Memory) display.Display
}

func onBench(t *testing.T, s setUp, test func(t *testing.T, b *bench)) {
	synctest.Test(t, func(t *testing.T) {
		lines := new(Log)
		b := &bench{t: t, Memory: display.NewMemory(80, 24, s.traits), log: slog.New(lines.Handler()), ended: make(chan struct{})}
		s.config.Games, s.config.Title, s.config.Log = append(s.config.Games, runner.Compiled(race)), "Room 12", b.log
		b.u = universetest.Start(t, s.config)
		b.host.Store("192.168.100.200")
		var d display.Display = b.Memory
		if s.through != nil {
			d = s.through(b.Memory)
		}
		go func() {
			defer close(b.ended)
			Run(t.Context(), d, Config{
				Universe: b.u, Log: lines, SSHPort: "2222", RacketPort: "4567", RacketGame: "race", Try: try.Open,
				Addresses: func() []link.Address {
					return []link.Address{{Host: b.host.Load().(string), Port: "4560"}, {Host: "fd00::7", Port: "4560"}}
				},
			})
		}()
		synctest.Wait()
		test(t, b)
		lines.mu.Lock()
		defer lines.mu.Unlock()
		for _, line := range lines.lines {
			if strings.Contains(line.String(), "the console failed") && !s.fails {
				t.Fatal(line)
			}
		}
	})
}

// settle lets the universe and the screen catch up.
func (b *bench) settle() {
	time.Sleep(2 * ui.IdleTick)
	synctest.Wait()
}

// keys presses each key and waits for what comes of it. Other words are typed.
func (b *bench) keys(keys ...game.Key) {
	b.settle()
	for _, key := range keys {
		if text, typed := strings.CutPrefix(string(key), "type "); typed {
			b.Type(text)
		} else {
			b.Press(key)
		}
		b.settle()
	}
}

func (b *bench) shows(texts ...string) {
	b.t.Helper()
	b.settle()
	for _, text := range texts {
		if !strings.Contains(b.String(), text) {
			b.t.Fatalf("%q is not on the screen:\n%s", text, b)
		}
	}
}

func (b *bench) hides(texts ...string) {
	b.t.Helper()
	b.settle()
	for _, text := range texts {
		if strings.Contains(b.String(), text) {
			b.t.Fatalf("%q is on the screen:\n%s", text, b)
		}
	}
}

func (b *bench) register(name string) *universetest.World {
	b.t.Helper()
	peer := universe.Peer{Door: "websocket", Address: "10.0.0.7:51000", RoundTrip: func() time.Duration { return 2500 * time.Microsecond }}
	w := universetest.Dial(b.t, b.u.Dialer(peer)).Register(protocol.Register{Name: name, Password: "sesame"})
	synctest.Wait()
	return w
}

// pair seats Ann and Bo at race-1.
func (b *bench) pair() (ann, bo *universetest.World) {
	b.t.Helper()
	sit := func(name string) *universetest.World {
		w := b.register(name)
		w.Join(protocol.Join{Game: "race", Settings: protocol.Settings{"players": "2"}})
		b.settle()
		return w
	}
	return sit("Ann"), sit("Bo")
}

func (b *bench) class(size int) []*universetest.World {
	var class []*universetest.World
	for i := range size {
		class = append(class, b.register(fmt.Sprintf("Kim %d", i+1)))
	}
	return class
}

func (b *bench) status(table string) protocol.Status {
	for _, t := range b.u.Tables() {
		if t.Table == table {
			return t.Status
		}
	}
	return ""
}
