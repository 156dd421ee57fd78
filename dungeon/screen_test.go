package dungeon

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
	"github.com/universe/universe/internal/testing/testenv"
)

func press(t *testing.T, world *gametest.World, keys ...game.Key) {
	t.Helper()
	for _, key := range keys {
		if err := world.Press(key); err != nil {
			t.Fatal(err)
		}
		world.Wait(150)
	}
}

// inAFight is a table where Ann has a monster beside her, and Bob is elsewhere.
func inAFight(t *testing.T) *table {
	t.Helper()
	table := gametest.Open(t, Game, "seed=golden")
	table.Join("Ann Lee")
	table.Join("Bob")
	playUntil(t, table, func(v wire.View) bool {
		return v.Goal.Killed > 2 && slices.ContainsFunc(v.Monsters, func(m wire.Monster) bool { return m.Distance(v.You.Point) == 1 })
	})
	return table
}

func TestScreens(t *testing.T) {
	table := inAFight(t)
	world := table.World(0)
	world.Wait(6 * game.Second)
	golden := func(name string, world *gametest.World, width, height int) {
		testenv.Golden(t, name, world.Draw(width, height).String())
	}
	golden("rooms", world, 80, 18)
	golden("upright", world, 48, 24)
	golden("overview", table.World(game.Spectator), 80, 18)
	press(t, world, "T", "l")
	golden("look", world, 80, 18)

	classic := gametest.Open(t, Game, "map=grid", "seed=golden")
	world = classic.World(classic.Join("Ann"))
	golden("classic", world, 80, 18)
	playUntil(t, classic, func(wire.View) bool { return classic.Result() != nil })
	golden("ending", world, 80, 18)
}

func TestEveryLookDrawsAtEverySize(t *testing.T) {
	table := inAFight(t)
	for _, seat := range []game.Seat{0, game.Spectator} {
		world := table.World(seat)
		for i, theme := range []game.Theme{game.Dark, game.Light, game.ColourBlind, game.Monochrome} {
			world.Context().Theme, world.Context().ASCII = theme, i == 2
			for _, key := range []game.Key{"t", "t", "o", "t", "l", "l"} {
				press(t, world, key)
				for _, size := range [][2]int{{0, 0}, {7, 3}, {48, 24}, {150, 40}} {
					if text := world.Draw(size[0], size[1]).String(); size[0] >= 48 && !strings.Contains(text, "Level 1") {
						t.Fatalf("at %v there is no sidebar:\n%s", size, text)
					}
				}
			}
		}
	}
}

// find returns the first cell of some text on the map's side of a canvas.
func find(t *testing.T, c *game.Canvas, text string) (x, y int) {
	t.Helper()
	for y, line := range strings.Split(c.Sub(0, 0, 53, 18).String(), "\n") {
		if before, _, ok := strings.Cut(line, text); ok {
			return game.Width(before), y
		}
	}
	t.Fatalf("there is no %q on\n%s", text, c)
	return 0, 0
}

func TestClassicIsColouredBoxesOnBlack(t *testing.T) {
	table := gametest.Open(t, Game, "map=grid")
	canvas := table.World(table.Join("Ann")).Draw(80, 18)
	for glyph, colour := range map[string]game.Colour{"@@": game.Green, "M ": game.Red, "$$": game.Yellow, "░░": game.Blue, "· ": game.Black} {
		if x, y := find(t, canvas, glyph); canvas.At(x, y).Style.BG != colour || canvas.At(x+1, y).Style.BG != colour {
			t.Errorf("%q is drawn in %+v", glyph, canvas.At(x, y).Style)
		}
	}
}

func TestALargeGridScrollsWithTheHero(t *testing.T) {
	table := gametest.Open(t, Game, "map=grid", "width=80", "height=80", "health=1000")
	world := table.World(table.Join("Ann"))
	for table.Result() == nil {
		world.Wait(game.Second) // for the animations to end
		find(t, world.Draw(80, 18), "@@")
		killed := table.View(0).Goal.Killed
		playUntil(t, table, func(v wire.View) bool { return v.Goal.Killed > killed })
	}
}

func TestYourOwnHeroIsDrawnOnTop(t *testing.T) {
	table, _ := corridor(t, 2)
	friend := table.View(1).You.Point
	for range 80 {
		table.Move(0, wire.Move{Key: wire.Travel, To: &friend})
		table.Wait(125)
	}
	if at := table.View(0).You.Point; at != friend {
		t.Fatalf("the heroes are at %v and %v", at, friend)
	}
	find(t, table.World(0).Draw(80, 18), "@@")
	find(t, table.World(1).Draw(80, 18), "@@")
}

func TestWithoutColourOnlyYourOwnHeroIsReversed(t *testing.T) {
	world := inAFight(t).World(0)
	world.Wait(6 * game.Second)
	world.Context().Theme = game.Monochrome
	canvas, reversed := world.Draw(80, 18), ""
	for cell := range (terrain.Rect{Max: terrain.Point{X: 53, Y: 18}}).Points() {
		if at := canvas.At(cell.X, cell.Y); at.Style.Reverse {
			reversed += at.Glyph
		}
	}
	if reversed != "@@" {
		t.Errorf("%q is reversed on\n%s", reversed, canvas)
	}
}

func TestTheSidebarNamesThingsAsTheMapDrawsThem(t *testing.T) {
	world := inAFight(t).World(0)
	for _, legend := range []string{"▄▖ rubble", "%% rubble"} {
		if text := world.Draw(120, 40).String(); !strings.Contains(text, legend) {
			t.Errorf("there is no %q on\n%s", legend, text)
		}
		press(t, world, "t")
	}
}

func TestAStrikeShowsOnTheMapAndFades(t *testing.T) {
	table := inAFight(t)
	world := table.World(0)
	world.Wait(6 * game.Second)
	isAnimating := func() bool {
		text := world.Draw(80, 18).Sub(0, 0, 53, 18).String()
		return strings.Contains(text, "-1") || strings.Contains(text, "~~") || strings.Contains(text, "><")
	}
	before := isAnimating()
	press(t, world, "e")
	during := isAnimating()
	world.Wait(game.Second)
	if before || !during || isAnimating() {
		t.Errorf("there are animations before, during and after: %v, %v, %v", before, during, isAnimating())
	}
}

// In a long corridor with one far monster, nothing stops a journey for a while.
func corridor(t *testing.T, heroes int) (*table, *gametest.World) {
	t.Helper()
	table := gametest.Open(t, Game, "map=grid", "width=80", "height=1", "monsters=1", "loot=0", "walls=0", "seed=far")
	for i := range heroes {
		table.Join(fmt.Sprint("Hero ", i))
	}
	if view := table.View(0); view.Monsters[0].Distance(view.You.Point) < 30 {
		t.Fatal("the monster is too near; choose another seed")
	}
	return table, table.World(0)
}

func TestAJourneyKeepsThePaceWithMovesInFlight(t *testing.T) {
	table, world := corridor(t, 2)
	start := table.View(0).You.Point
	world.Context().Pending = 2
	press(t, world, "x")
	world.Wait(2*game.Second - 150)
	if steps := table.View(0).You.Steps(start); steps < 16 || steps > 17 {
		t.Errorf("the hero took %d steps in 2 s", steps)
	}
}

func TestAnyKeyEndsAJourney(t *testing.T) {
	table, world := corridor(t, 1)
	press(t, world, "x", "z")
	stopped := table.View(0).You.Point
	if world.Wait(game.Second); table.View(0).You.Point != stopped {
		t.Error("the hero walked on")
	}
}

func TestAHeldKeyLeavesNoQueueOfSteps(t *testing.T) {
	table, world := corridor(t, 1)
	start := table.View(0).You.Point
	key := map[bool]game.Key{true: "A", false: "D"}[start.X > 40]
	world.Context().Pending = 3
	press(t, world, key)
	world.Context().Repeat = true
	press(t, world, key, key, key)
	if world.Wait(game.Second); table.View(0).You.Steps(start) != 1 {
		t.Errorf("the hero took %d steps", table.View(0).You.Steps(start))
	}
}

func TestAClickTravelsInEveryTileset(t *testing.T) {
	for tileset, cells := range map[string]int{"boxes": 2, "ascii": 2, "sprites": 4} {
		table, world := corridor(t, 1)
		start := table.View(0).You.Point
		world.Context().Preferences["tileset"] = tileset
		canvas := world.Draw(80, 18)
		x := 0
		for style := canvas.At(x, 8).Style; x < 53 && !isHero(style); style = canvas.At(x, 8).Style {
			x++
		}
		if err := world.Click(x+3*cells, 8); err != nil {
			t.Fatal(err)
		}
		if world.Wait(game.Second); table.View(0).You.X != start.X+3 {
			t.Errorf("in %s the hero went from %v to %v", tileset, start, table.View(0).You.Point)
		}
	}
}

func isHero(style game.Style) bool {
	_, green, blue, exact := style.BG.RGB()
	return style.BG == game.Green || style.FG == game.Green || exact && green > 200 && blue < 128
}

func TestOwnSpritesReplaceTheBuiltInOnes(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 128, 64))
	for i := range picture.Pix {
		picture.Pix[i] = 77
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	if check := Game.Preferences[1].File; check(file.Bytes()) != nil || check([]byte("no picture")) == nil {
		t.Fatal("the preference does not tell a sheet from other files")
	}
	_, world := corridor(t, 1)
	world.Context().Preferences["tileset"], world.Context().Files["sprites"] = "sprites", file.Bytes()
	if cell := world.Draw(80, 18).At(20, 8); cell.Glyph != "▀" || cell.Style.BG != game.RGB(77, 77, 77) {
		t.Errorf("a tile is drawn as %+v", cell)
	}
}

func TestAnAnnouncedBlowIsShownWithItsAnswer(t *testing.T) {
	table := gametest.Open(t, Game, "health=100")
	table.Join("Ann")
	for _, test := range []struct {
		intent wire.Intent
		advice string
	}{{wire.Aiming, "Step out of its line"}, {wire.WindingUp, "Step back, then strike"}} {
		playUntil(t, table, func(v wire.View) bool {
			return len(v.Monsters) == 1 && v.Monsters[0].Intent == test.intent && (test.intent != wire.Aiming || v.Monsters[0].Distance(v.You.Point) > 1)
		})
		if text := table.World(0).Draw(80, 18).String(); !strings.Contains(text, "××") || !strings.Contains(text, test.advice) {
			t.Errorf("a monster is %s, and the screen is\n%s", test.intent, text)
		}
	}
}

func TestASpectatorFollowsEachHeroInTurn(t *testing.T) {
	world := inAFight(t).World(game.Spectator)
	for _, name := range []string{"Ann Lee", "Bob", "Ann Lee"} {
		press(t, world, game.KeyRight)
		if line := world.Draw(80, 18).Sub(54, 1, 26, 1).String(); !strings.Contains(line, name) {
			t.Errorf("the sidebar is about %q, want %s", line, name)
		}
	}
}

func wantOnScreen(t *testing.T, c *game.Canvas, text string) {
	t.Helper()
	// A banner may be wrapped, so only the map's side of a wide screen is read, as one line.
	if width, height := c.Size(); width >= 80 {
		c = c.Sub(0, 0, 53, height)
	}
	if !strings.Contains(strings.Join(strings.Fields(c.String()), " "), text) {
		t.Fatalf("there is no %q on\n%s", text, c)
	}
}

func TestABeginnerIsToldEachThingWhenItMattersAndOnce(t *testing.T) {
	table := gametest.Open(t, Game, "seed=golden", "health=100")
	world := table.World(table.Join("Ann"))
	if x, y := find(t, world.Draw(80, 18), "@@"); x != 25 || y != 8 {
		t.Errorf("the hero starts at (%d, %d), not in the middle", x, y)
	}
	wantOnScreen(t, world.Draw(80, 18), "The green hero is you")
	playUntil(t, table, func(v wire.View) bool { return len(v.Monsters) > 0 })
	for _, width := range []int{80, 48} {
		wantOnScreen(t, world.Draw(width, 24), "Press e now, to hit all round you. Walking into a monster hurts")
	}
	playUntil(t, table, func(v wire.View) bool { return world.Draw(80, 18) != nil && v.You.Kills >= 3 })
	if tips := world.Context().Preferences["tips"]; tips != "off" {
		t.Errorf("after three kills the tips are %s", tips)
	}
}

func TestAFingerPicksAGift(t *testing.T) {
	table := gametest.Open(t, Game, "length=short")
	world := table.World(table.Join("Ann"))
	world.Context().Touch = true
	table.Wait(60 * game.Second)
	gift := table.View(0).You.Offer[2]
	canvas := world.Draw(48, 24)
	wantOnScreen(t, canvas, gift.Does())
	if err := world.Click(find(t, canvas, gift.Does())); err != nil {
		t.Fatal(err)
	}
	if gifts := table.View(0).You.Gifts; len(gifts) != 1 || gifts[0] != gift {
		t.Errorf("the gifts are %v, want %s", gifts, gift)
	}
}

func TestAHeldStrikeStopsAtTheGuardiansWarning(t *testing.T) {
	table := gametest.Open(t, Game, "length=short", "levels=1")
	world := table.World(table.Join("Ann"))
	table.Wait(60 * game.Second)
	press(t, world, "e")
	world.Context().Repeat = true
	press(t, world, "e", "e", "e")
	wantOnScreen(t, world.Draw(80, 18), "A sweep in 2 moves")
	wantOnScreen(t, world.Draw(80, 18), "××")
}

func TestAHunterBeyondThePaneIsPointedTo(t *testing.T) {
	table := gametest.Open(t, Game, "length=short", "levels=1")
	world := table.World(table.Join("Ann"))
	table.Wait(60 * game.Second)
	world.Context().Preferences["tileset"] = "sprites"
	press(t, world, "s", "s", "s", "s")
	wantOnScreen(t, world.Draw(80, 18), "G↖")
}

func TestTheEndNamesWhoDidWhatBest(t *testing.T) {
	table := gametest.Open(t, Game, "seed=golden", "levels=1", "computers=3", "health=50")
	table.Join("Ann")
	table.JoinComputers()
	table.Wait(600 * game.Second)
	testenv.Golden(t, "awards", table.World(game.Spectator).Draw(80, 18).String())
}

func TestAStoredTableOfVersionOnePlaysOn(t *testing.T) {
	released := Game
	released.Rules.Version = 1
	table := gametest.Open(t, released, "levels=2", "health=100")
	world := table.World(table.Join("Ann"))
	playUntil(t, table, func(v wire.View) bool {
		if v.IsShared() || len(v.You.Tools)+len(v.You.Offer) > 0 {
			t.Fatalf("the view has something of version 2: %+v", v)
		}
		return table.Result() != nil
	})
	wantOnScreen(t, world.Draw(80, 18), "slew the guardian")
}
