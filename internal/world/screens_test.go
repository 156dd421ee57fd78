package world_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/world/home"
)

// tour goes through every page, and calls look at each.
func tour(r *room, screen *display.Memory, look func(p *person, name string)) {
	r.racer("Bob").press(" ")
	p := r.world("pc", func(c *home.Config) { c.Display = screen })
	visit := func(name string, keys ...game.Key) { look(p.press(keys...).wait(300*time.Millisecond), name) }
	visit("menu")
	visit("instructions", "i", "r")
	visit("settings", escape, escape, "s")
	visit("form", "r", down, game.KeyRight)
	visit("play", escape, escape, "p")
	visit("leaving", "r", " ", escape)
	visit("continue", "l", "c")
	visit("join", escape, "j")
	visit("name", enter)
	p.answer("Ann")
	visit("lobby")
	visit("chat", "r", enter, " ", "x", tab, "h", "i")
	visit("result", enter, " ", " ")
	p.sees("play again")
	visit("review", "v", game.KeyRight, game.KeyRight)
	r.unplug()
	visit("offline", escape, escape)
}

var random = regexp.MustCompile(`\b[A-Z0-9]{6}\b|\brace-[a-z2-7]{4}\b`)

func TestGoldenScreens(t *testing.T) {
	for name, screen := range map[string]struct {
		width, height int
		traits        display.Traits
	}{
		"80x24": {80, 24, display.Traits{}}, "160x50": {160, 50, display.Traits{}}, "48x30": {48, 30, display.Traits{}},
		"ascii": {80, 24, display.Traits{ASCII: true, Monochrome: true}},
	} {
		var all strings.Builder
		t.Run(name, func(t *testing.T) {
			inRoom(t, func(r *room, _ *universe.Universe) {
				tour(r, display.NewMemory(screen.width, screen.height, screen.traits), func(p *person, page string) {
					masked := random.ReplaceAllStringFunc(p.String(), func(s string) string { return strings.Repeat("X", len(s)) })
					fmt.Fprintf(&all, "=== %s\n%s", page, masked)
				})
			})
		})
		testenv.Golden(t, name, all.String())
	}
}

func TestEveryPageSurvivesAnySizeAndComesBackTheSame(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		tour(r, usualScreen(), func(p *person, page string) {
			before := p.String()
			for _, size := range [][2]int{{0, 0}, {1, 1}, {2, 40}, {200, 2}, {5, 3}, {13, 7}, {40, 12}, {79, 23}, {80, 20}, {300, 90}, {80, 24}} {
				p.Resize(size[0], size[1])
				if err := p.wait(0).ending(); err != nil {
					t.Fatalf("%s at %v: %v", page, size, err)
				}
			}
			if p.String() != before {
				t.Errorf("%s was\n%s\nand became\n%s", page, before, p)
			}
		})
	})
}

func TestTheWarningAboutASmallWindowIsNeverCutOff(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.racer("Ann")
		for _, size := range [][2]int{{79, 24}, {40, 10}, {20, 5}, {6, 4}} {
			ann.Resize(size[0], size[1])
			ann.sees("80x24")
		}
		ann.Resize(80, 21)
		ann.sees("canvas 80x18")
	})
}

func TestNoKeysOrClicksCanCrashAWorld(t *testing.T) {
	// These keys never spell a path outside the test's folder.
	keys := []game.Key{
		enter, enter, enter, escape, tab, down, down, game.KeyUp, game.KeyLeft, game.KeyRight, game.KeyHome, game.KeyEnd, game.KeyDelete,
		display.KeyPageUp, display.KeyPageDown, display.KeyF1, " ", " ", " ", "?", "!", "1", "李",
		"c", "d", "f", "g", "h", "i", "j", "l", "n", "o", "p", "r", "r", "s", "v", "w", "y", "+",
	}
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			inRoom(t, func(r *room, u *universe.Universe) {
				dice := rand.New(rand.NewPCG(seed, 1))
				p := r.world("pc")
				for range 500 {
					switch n := dice.IntN(100); {
					case n < 8:
						p.Send(display.Event{Kind: display.Click, X: dice.IntN(80), Y: dice.IntN(24)})
					case n < 10:
						r.unplug()
						r.plug("lab-3", u)
					case n < 11:
						_, _ = u.SendEveryone("duel", nil) // refused when nobody is there
					default:
						p.Press(keys[dice.IntN(len(keys))])
					}
					select {
					case <-p.wait(40 * time.Millisecond).ended:
						if p.err != nil {
							t.Fatal(p.err)
						}
						p = r.world("pc")
					default:
					}
				}
			})
		})
	}
}

func TestAStillPictureIsDrawnLessOftenButTickedAsUsual(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		var draws, ticks atomic.Int64
		counted := race
		counted.Screen.Draw = func(*raceWorld, *game.Canvas) { draws.Add(1) }
		counted.Screen.Tick = func(*raceWorld) (game.Key, bool) { ticks.Add(1); return "", false }
		ann := r.world("pc", func(c *home.Config) { c.Games = runner.List{runner.Compiled(counted)} }).press("p", "r").wait(time.Second)
		draws.Store(0)
		ticks.Store(0)
		if ann.wait(5 * time.Second); draws.Load() != 20 || ticks.Load() != 100 {
			t.Errorf("five seconds had %d draws and %d ticks", draws.Load(), ticks.Load())
		}
	})
}
