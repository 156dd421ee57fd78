package world_test

import (
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/dungeon"
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/internal/world/home"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/war"
)

// playing starts a world at a local table of one of the real games.
func (r *room) playing(name string, settings protocol.Settings) *person {
	r.games = runner.List{runner.Compiled(dungeon.Game), runner.Compiled(ludo.Game), runner.Compiled(war.Game)}
	return r.world(name, func(c *home.Config) { c.Games, c.Start = r.games, world.Start{Game: name, Settings: settings} })
}

// cursor returns where the cursor is, and the text from there to the end of its row.
func (p *person) cursor() (display.Point, string) {
	p.t.Helper()
	f := p.wait(time.Second).Frame()
	if f.Cursor == nil {
		p.t.Fatalf("there is no cursor on\n%s", p)
	}
	return *f.Cursor, f.Canvas.Sub(f.Cursor.X, f.Cursor.Y, display.UsualWidth, 1).String()
}

func TestTheHeroWalksOnEveryLayoutAndTheCursorFollows(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.playing("dungeon", protocol.Settings{"map": "grid", "monsters": "1", "walls": "0", "seed": "bench"})
		at, _ := ann.sees("Classic").cursor()
		for _, step := range []struct {
			key         game.Key
			right, down int
		}{{"ф", -2, 0}, {"ц", 0, -1}, {"В", 2, 0}, {"ы", 0, 1}, {"z", 0, -1}, {"q", -2, 0}} {
			at.X, at.Y = at.X+step.right, at.Y+step.down
			if got, text := ann.press(step.key).cursor(); got != at || !strings.HasPrefix(text, "@@") {
				t.Fatalf("after %s the cursor is at %v, want %v\n%s", step.key, got, at, ann)
			}
		}
		ann.seesNo("The arrows work").press("ю").sees("ю does nothing here. The arrows work")
	})
}

func TestLookingAroundWorksOnEveryLayoutAndEscapeEndsIt(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.playing("dungeon", protocol.Settings{"map": "grid", "monsters": "1", "walls": "0", "seed": "bench"})
		hero, _ := ann.sees("Classic").cursor()
		first, _ := ann.press("д").sees("go there").cursor() // in the place of l
		if at, _ := ann.press("ф").cursor(); at != (display.Point{X: first.X - 2, Y: first.Y}) {
			t.Errorf("the key in the place of a took the cursor from %v to %v", first, at)
		}
		if at, _ := ann.press("т").cursor(); at != first { // in the place of n
			t.Errorf("the key in the place of n took the cursor to %v, want %v", at, first)
		}
		if at, _ := ann.press(game.KeyEscape).seesNo("go there").seesNo("Leave").cursor(); at != hero {
			t.Errorf("after looking, the cursor is at %v, want %v", at, hero)
		}
		ann.press(game.KeyEscape).sees("Leave")
	})
}

func TestTheCursorRestsOnWhatMattersInLudoAndWar(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.playing("ludo", nil).sees("Waiting room").press("с") // the Russian letter in the place of c
		if _, text := ann.sees("How should it play?").press(down).cursor(); !strings.HasPrefix(text, "▸") {
			t.Errorf("in Ludo the cursor is on %q", text)
		}
		if _, text := r.playing("war", nil).sees("Space turns").cursor(); !strings.HasPrefix(text, "Space turns") {
			t.Errorf("in War the cursor is on %q", text)
		}
	})
}
