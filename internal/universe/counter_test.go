package universe_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

// counter is the state and the view of a game whose moves do whatever a test needs.
type counter struct {
	Count, Wakes int
	Luck         int
	Names        []string
	Present      []bool
	// Secret is the viewer's own.
	Secret   game.Seat
	poisoned bool
}

type counterDeclaration = game.Game[counter, string, counter, struct{}]

// variant returns the counter game with a change.
func variant(change func(*counterDeclaration)) runner.List {
	g := counterGame(nil)
	change(&g)
	return runner.List{runner.Compiled(g)}
}

// offering is an option for run that offers a variant.
func offering(change func(*counterDeclaration)) func(*universe.Config) {
	return func(c *universe.Config) { c.Games = variant(change) }
}

// counterGame's handlers hang on the channel, when they are told to.
func counterGame(hang <-chan struct{}) counterDeclaration {
	return counterDeclaration{
		Name: "counter", Seats: 4,
		Settings: []game.Setting{{Name: "players", Default: "4", Min: 2, Max: 100}, {Name: "start", Default: "0", Max: 100}},
		Rules: game.Rules[counter, string, counter]{
			Start: func(c *counter, step game.Step) error {
				if c.Count = step.Settings().Int("start"); c.Count == 13 {
					return errors.New("13 is unlucky; start at 12 or 14")
				}
				if c.Count == 99 {
					<-hang
				}
				return nil
			},
			Join: func(_ *counter, step game.Step, seat game.Seat) error {
				step.Announce("%s sits down.", step.Name(seat))
				if step.Seats() == step.Settings().Int("players") {
					step.SetRoom(false)
					step.Begin()
				}
				return nil
			},
			Rejoin: func(*counter, game.Step, game.Seat) error { return nil },
			Leave:  func(*counter, game.Step, game.Seat) {},
			Wake:   func(c *counter, _ game.Step) { c.Wakes++ },
			Move: func(c *counter, step game.Step, seat game.Seat, move string) error {
				if move == "hang" {
					<-hang
				}
				return c.move(step, seat, move)
			},
			View: (*counter).view,
		},
		Screen:   game.Screen[struct{}, string, counter]{Draw: func(*game.World[struct{}, counter], *game.Canvas) {}},
		Computer: func(c counter, _ game.Seat, _ *rand.Rand) (string, bool) { return "add", c.Count < 3 },
	}
}

func (c *counter) move(step game.Step, seat game.Seat, move string) error {
	switch move {
	case "add", "hang":
		c.Count, c.Luck = c.Count+1, step.Roll(1_000_000)
	case "panic":
		c.Count = -1000
		panic("on purpose")
	case "cheat":
		c.Count += 100
		return errors.New("no cheating")
	case "poison":
		c.poisoned = true
	case "alarm":
		step.SetAlarm(step.Now() + 60*game.Second)
	case "clock":
		step.AskComputer(seat, game.Second)
	case "whisper":
		step.Send(seat, "psst")
	case "hold":
		step.Defer()
	case "bell":
		step.Announce("ring\a\x1b[2J\nring")
	case "shout":
		step.Announce("%01000d", 0)
	case "dismiss":
		c.Count++
		step.Tell(seat, "Goodbye.")
		step.Dismiss(seat, "you asked")
	case "win":
		step.SetRematch("start", "7")
		step.Finish("Won.", game.Score{Seat: seat, Score: c.Count, Won: true})
	default:
		return errors.New("no such move")
	}
	return nil
}

func (c *counter) view(table game.Table, seat game.Seat) counter {
	if c.poisoned {
		panic("poisoned")
	}
	view := counter{Count: c.Count, Wakes: c.Wakes, Luck: c.Luck, Secret: seat}
	for s := range game.Seat(table.Seats()) {
		view.Names, view.Present = append(view.Names, table.Name(s)), append(view.Present, table.IsPresent(s))
	}
	return view
}

// rig is a universe in a bubble of fake time, with a disk that can be made to fail.
type rig struct {
	*testing.T
	*universe.Universe
	config universe.Config
	// failing and delay are the disk's faults.
	failing atomic.Bool
	delay   atomic.Int64
	hang    chan struct{}
}

// run runs a test on a fresh universe. Options change its config before it starts.
func run(t *testing.T, test func(*rig), options ...func(*universe.Config)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, hang: make(chan struct{})}
		t.Cleanup(func() { close(r.hang) })
		r.config = universe.Config{
			Games: runner.List{runner.Compiled(counterGame(r.hang))},
			Store: universetest.Store(t, t.TempDir()),
			BeforeCommit: func() error {
				time.Sleep(time.Duration(r.delay.Load()))
				if r.failing.Load() {
					return errors.New("the disk is full")
				}
				return nil
			},
		}
		for _, option := range options {
			option(&r.config)
		}
		r.Universe = universetest.Start(t, r.config)
		test(r)
	})
}

func (r *rig) restart() {
	r.Close()
	r.Universe = universetest.Start(r.T, r.config)
}

type world = universetest.World

func (r *rig) connect() *world { return universetest.Connect(r.T, r.Universe) }

func (r *rig) register(name string) *world { return universetest.Register(r.T, r.Universe, name) }

// again connects the same player once more.
func (r *rig) again(w *world) *world {
	return r.connect().Register(protocol.Register{Token: w.Welcome.Token})
}

// sit registers a player and seats them at the table "t".
func (r *rig) sit(name string) *world {
	r.Helper()
	w := r.register(name)
	w.Join(protocol.Join{Game: "counter", Table: "t"})
	return w
}

// expected is a refusal that has been checked, and so is no error to a test.
type expected protocol.Refused

// refusal sends a message, and checks that it is refused with a code.
func (r *rig) refusal(w *world, m protocol.Message, code protocol.Code) expected {
	r.Helper()
	w.Send(m)
	return r.refused(w, code)
}

func (r *rig) refused(w *world, code protocol.Code) expected {
	r.Helper()
	refused := universetest.Expect[protocol.Refused](w)
	if refused.Code != code || refused.Reason == "" {
		r.Fatalf("refused with %+v, want the code %s", refused, code)
	}
	return expected(refused)
}

func (r *rig) read(view protocol.View) counter {
	r.Helper()
	var c counter
	if err := json.Unmarshal(view.View, &c); err != nil {
		r.Fatal(err)
	}
	return c
}

// latest lets everything settle, and returns the last view that a world has not read.
func (r *rig) latest(w *world) counter {
	r.Helper()
	synctest.Wait()
	views := only[protocol.View](w.Unread())
	if len(views) == 0 {
		r.Fatal("no view came")
	}
	return r.read(views[len(views)-1])
}

func (r *rig) lobby(w *world) protocol.Tables {
	r.Helper()
	synctest.Wait()
	w.Unread()
	w.Send(protocol.List{})
	return universetest.Expect[protocol.Tables](w)
}

func (r *rig) stored(name string) store.Table {
	r.Helper()
	table, err := r.config.Store.Table(name)
	r.ok(err)
	return table
}

func (r *rig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func equal[T comparable](r *rig, what string, got, want T) {
	r.Helper()
	if got != want {
		r.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func only[M protocol.Message](messages []protocol.Message) []M {
	var kept []M
	for _, message := range messages {
		if m, ok := message.(M); ok {
			kept = append(kept, m)
		}
	}
	return kept
}

func move(text string, n int64) protocol.Move {
	return protocol.Move{Move: json.RawMessage(`"` + text + `"`), N: &n}
}
