package try

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/kit/pack"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

type sum struct {
	total int
	turn  game.Seat
}

type sumView struct {
	Total int
	Mine  bool
}

type sumGame = game.Game[sum, int, sumView, int]

// newSum returns a game in which two players take turns to add a digit. A 7 panics.
func newSum(out io.Writer) sumGame {
	return sumGame{
		Name: "sum", Seating: game.Seating{Least: 2, Most: 2},
		Rules: game.Rules[sum, int, sumView]{
			Move: func(s *sum, step game.Step, seat game.Seat, digit int) error {
				if seat != s.turn {
					return errors.New("wait for your turn")
				}
				fmt.Fprintln(out, "adding", digit)
				s.total, s.turn = s.total+digit+0*(1/(digit-7)), 1-seat
				if s.total > 20 {
					step.Finish("Too much.")
				}
				return nil
			},
			View: func(s *sum, _ game.Table, seat game.Seat) sumView { return sumView{s.total, seat == s.turn} },
		},
		Screen: game.Screen[int, int, sumView]{
			Key: func(_ *game.World[int, sumView], key game.Key) (int, bool) { return int(key[0] - '0'), len(key) == 1 },
			Draw: func(w *game.World[int, sumView], c *game.Canvas) {
				c.Text(0, 0, fmt.Sprintf("Seat %d sees %d.", w.Seat, w.View.Total), game.Style{})
			},
		},
		Computer: func(v sumView, _ game.Seat, _ *rand.Rand) (int, bool) { return 1, v.Mine },
	}
}

// author is somebody at the page, on the clock of a synctest bubble.
type author struct {
	*display.Memory
	t    *testing.T
	page *page
}

func asAuthor(t *testing.T, options Options, test func(a *author)) {
	synctest.Test(t, func(t *testing.T) {
		a := &author{Memory: display.NewMemory(80, 24, display.Traits{}), t: t}
		loop, ended := ui.NewLoop(a.Memory), make(chan error)
		go func() {
			ended <- loop.Run(t.Context(), func() { a.page = openPage(loop, options); a.page.folder = "." })
		}()
		t.Cleanup(func() {
			if err := <-ended; err != nil {
				t.Error(err)
			}
		})
		synctest.Wait()
		test(a.saves(func(*sumGame) {}))
	})
}

func (a *author) builds(g *runner.Game, err error) *author {
	a.page.loop.Post(a.t.Context(), func() { a.page.loaded(build{game: g, err: err}) })
	return a.waits(0)
}

func (a *author) saves(edit func(g *sumGame)) *author {
	g := newSum(&a.page.history.output)
	edit(&g)
	return a.builds(runner.Compiled(g), nil)
}

func (a *author) waits(span time.Duration) *author {
	time.Sleep(span + 2*ui.TickEvery)
	synctest.Wait()
	return a
}

func (a *author) presses(keys ...game.Key) *author {
	a.Press(keys...)
	return a.waits(0)
}

func (a *author) sees(texts ...string) *author {
	a.t.Helper()
	for _, text := range texts {
		if unwanted, not := strings.CutPrefix(text, "!"); strings.Contains(a.String(), unwanted) == not {
			a.t.Fatalf("want %q on the screen:\n%s", text, a)
		}
	}
	return a
}

const (
	tabKey = game.KeyTab
	escape = game.KeyEscape
	back   = display.KeyPageUp
)

func TestOnePersonPlaysEverySeatAndLooksInside(t *testing.T) {
	asAuthor(t, Options{}, func(a *author) {
		a.presses("2").sees("Seat 0 sees 2.", "from Ann", "move 2", "adding 2").presses("2").sees("wait for your turn")
		a.presses(tabKey, "3").sees("Seat 1 sees 5.").presses(tabKey).sees("Seat -1 sees 5.").presses(tabKey)
		a.presses(escape, "2").sees(`"total": 5`, `"turn": 0`).presses(game.KeyLeft).sees(`"total": 2`, "event 3 of 4")
		a.presses("3").sees(`"Mine": false`).presses("4").sees("adding 2", "!adding 3", "!×2")
		a.presses(game.KeyRight).sees("adding 3", "!×2").presses(game.KeyHome, "1").sees("event 2 of 4", "!move")
		a.presses(game.KeyEnd, "d").sees("Ann (away)").presses("d").sees("!(away)").presses("g", escape).sees("Ann gave up.")
		a.presses("r").sees("Seat 0 sees 0.", "event 2 ")
	})
}

func TestAMoveAfterSteppingBackReplacesTheLaterOnes(t *testing.T) {
	asAuthor(t, Options{}, func(a *author) {
		a.presses("2", tabKey, "3", back).sees("Seat 1 sees 2.").presses("4").sees("Seat 1 sees 6.", "event 4 ", "!move 3", "! of ")
	})
}

func TestAComputerTakesAFreeSeatOrTheLastPersons(t *testing.T) {
	asAuthor(t, Options{Players: 1}, func(a *author) {
		a.sees("Waiting room").presses("+", "2").waits(time.Second).sees("Seat 0 sees 3.", "from Computer 1")
	})
	asAuthor(t, Options{}, func(a *author) {
		a.presses("2", "+").sees("a computer has Bob's seat").waits(time.Second).sees("Seat 0 sees 3.")
		a.presses("+").waits(time.Minute).sees("Too much.")
	})
}

func TestAPanicShowsItsLineAndItsMoveIsTriedAgainAfterASave(t *testing.T) {
	asAuthor(t, Options{}, func(a *author) {
		a.presses("2", tabKey, "7").sees("A panic", "try_test.go:", "> ", "(digit-7)", "adding 7")
		a.saves(func(g *sumGame) {
			g.Rules.Move = func(s *sum, _ game.Step, _ game.Seat, digit int) error { s.total += 10 * digit; return nil }
		}).sees("Seat 1 sees 90.", "reloaded")
		a.saves(func(*sumGame) {}).sees("A panic").presses(game.KeyEnter, "1").sees("Seat 1 sees 3.")
	})
}

func TestAFaultInAViewOrAScreenCanBeMended(t *testing.T) {
	asAuthor(t, Options{}, func(a *author) {
		a.presses("2").saves(func(g *sumGame) {
			g.Rules.View = func(_ *sum, _ game.Table, seat game.Seat) sumView { return make([]sumView, 2)[seat] }
		}).sees("in the view of a spectator", "index out of range [-1]").presses(game.KeyEnter).sees("index out of range [-1]")
		a.saves(func(g *sumGame) { g.Screen.Draw = func(*game.World[int, sumView], *game.Canvas) { panic("no paint") } })
		a.sees("in the screen of Ann", "no paint").saves(func(*sumGame) {}).sees("Seat 0 sees 2.")
	})
}

func TestAnEditThatRefusesAnOldMoveGoesOnFromBeforeIt(t *testing.T) {
	asAuthor(t, Options{}, func(a *author) {
		a.presses("2", tabKey, "3").saves(func(g *sumGame) { g.Rules.Begin = func(s *sum, _ game.Step) { s.turn = 1 } })
		a.sees("Event 3 is now refused", "Seat 1 sees 0.").presses("4").sees("Seat 1 sees 4.")
	})
}

func TestACompileErrorShowsItsLineAndKeepsTheGame(t *testing.T) {
	asAuthor(t, Options{}, func(a *author) {
		a.presses("2").builds(nil, &pack.CompileError{Output: "./try_test.go:1:9: not this name\n./other.go:7:1: nor that"})
		a.sees("It does not compile", "try_test.go:1:9: not this name", ">   1 │ package try", "nor that")
		a.presses(game.KeyEnter).sees("Seat 0 sees 2.", "an old build")
		a.saves(func(*sumGame) {}).sees("Seat 0 sees 2.")
	})
}

func TestTimeStandsStillInThePane(t *testing.T) {
	asAuthor(t, Options{}, func(a *author) {
		a.saves(func(g *sumGame) {
			g.Rules.Begin = func(_ *sum, step game.Step) { step.SetAlarm(game.Second) }
			g.Rules.Wake = func(s *sum, step game.Step) { s.total++; step.SetAlarm(step.Now() + game.Second) }
		})
		a.waits(3*time.Second).sees("sees 3.", "alarm").presses(escape).waits(time.Minute).presses(escape).sees("sees 3.")
		a.presses(back, back).waits(time.Minute).sees("sees 1.", "paused")
	})
}

func TestTooManyPlayersAreExplained(t *testing.T) {
	asAuthor(t, Options{Players: 3}, func(a *author) {
		a.sees("no seat for Cy").presses(tabKey, escape, back, "+", "n", "d", "f", game.KeyEnter).sees("no seat for Cy")
	})
}

func TestOnlyWhatIsBuiltCausesAReload(t *testing.T) {
	folder := t.TempDir()
	if _, err := Find(folder); err == nil || !strings.Contains(err.Error(), "universe new") {
		t.Errorf("an empty folder gave %v", err)
	}
	source := Source{folder, true}
	for name, reloads := range map[string]bool{
		"rules.go": true, "maps/one.txt": true, "rules_test.go": false, ".rules.go.swp": false, "sum-1.jsonl": false, ".git/index": false,
	} {
		before, path := source.stamp(), filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, nil, 0o644)); err != nil {
			t.Fatal(err)
		}
		if changed := source.stamp() != before; changed != reloads {
			t.Errorf("saving %s: reload is %v", name, changed)
		}
	}
}

func TestRandomKeysAtAnySizeBreakNothing(t *testing.T) {
	keys := []game.Key{
		tabKey, escape, back, display.KeyPageDown, game.KeyLeft, game.KeyRight, game.KeyHome, game.KeyEnd, game.KeyEnter,
		game.KeyUp, "+", "n", "d", "g", "r", "1", "2", "3", "4", "7",
	}
	for seed := range uint64(6) {
		asAuthor(t, Options{Players: int(seed % 3)}, func(a *author) {
			luck := rand.New(rand.NewPCG(seed, 0))
			for range 150 {
				switch luck.IntN(25) {
				case 0:
					a.Resize(1+luck.IntN(150), 1+luck.IntN(40))
				case 1:
					a.saves(func(g *sumGame) { g.Rules.Begin = func(s *sum, _ game.Step) { s.turn = game.Seat(seed % 2) } })
				default:
					a.presses(keys[luck.IntN(len(keys))])
				}
			}
			a.Resize(140, 30)
			a.waits(0).sees("Messages")
		})
	}
}
