package rules

import (
	"testing"

	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
)

func TestAHeldKeyStopsAtDanger(t *testing.T) {
	for picture, x := range map[string]int{
		`0..........o$`: 4, // a monster comes into sight
		`0....^..$#g`:   4,
		`0$..>.#g`:      1, // the stairs open
		`0...+o$`:       4,
	} {
		b := draw(t, "", picture)
		b.hold("d", 20)
		want(t, "x on "+picture, b.you(0).X, x)
		want(t, "the health", b.you(0).Health, 10)
	}
}

func TestAHeldKeyNeverTramples(t *testing.T) {
	b := draw(t, "map=grid", `0.......M`)
	for range 8 {
		if b.View(0).Monsters[0].Distance(b.you(0).Point) > 1 {
			b.hold("d", 20)
		}
	}
	b.wantHero(0, 5, 0)
}

func TestExploringCollectsUnlocksAndEndsBesideTheStairs(t *testing.T) {
	b := draw(t, "goal=loot", `
		###########
		#k.0.^.=$#g
		#......####
		####>######`)
	for range 2 { // it stops once, when the stairs open
		b.hold(wire.Explore, 50)
	}
	b.wantHero(0, 10, 100)
	b.wantLog(0, "nothing left to explore")
	want(t, "the level", b.View(0).Level, 1)
	b.press(0, ">")
	want(t, "the level", b.View(0).Level, 2)
}

func TestTravelGoesRoundTrapsAndStopsOnArrival(t *testing.T) {
	b := draw(t, "", `
		0.^..#g
		.....#$`)
	for i := range 20 {
		b.Move(0, wire.Move{Key: wire.Travel, To: &terrain.Point{X: 4}, Repeat: i > 0})
	}
	want(t, "the place", b.you(0).Point, terrain.Point{X: 4})
	want(t, "the stops", b.you(0).Stops, 1)
	b.wantHero(0, 10, 0)
}

func TestExploringNeverGivesAMonsterAFreeBlow(t *testing.T) {
	b := draw(t, "", `
		0$
		g$`)
	b.press(0, "xx")
	b.wantHero(0, 10, 0)
	b.wantLog(0, "Strike with e")
}
