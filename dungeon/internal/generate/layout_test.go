package generate

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/internal/testing/testenv"
)

// That every level can be finished is tested with the rules, which know the settings.

var usualWing = Plan{Size: terrain.Point{X: 40, Y: 28}, Monsters: 12, Loot: 8, Walls: 16, Rooms: true}

func TestTwoWings(t *testing.T) {
	layout, _ := New(usualWing, 1, 2, rand.New(rand.NewPCG(1, 1)))
	testenv.Golden(t, "wings", layout.Tiles.String()+"\n")
}

func TestAWingHasWhatItsPlanAsks(t *testing.T) {
	for seed := range uint64(100) {
		layout, contents := New(usualWing, 1, 1, rand.New(rand.NewPCG(seed, 0)))
		tiles := func(tile terrain.Tile) int { return strings.Count(layout.Tiles.String(), string(tile)) }
		items := map[catalogue.Item]int{}
		for _, it := range contents.Items {
			items[it.Kind]++
		}
		const rooms = 9
		hallways := (tiles(terrain.Door) + tiles(terrain.LockedDoor)) / 2
		for what, ok := range map[string]bool{
			"12 monsters":         len(contents.Monsters) == 12,
			"8 loot":              items[catalogue.Loot] == 8,
			"16 obstacles":        tiles(terrain.Pillar)+tiles(terrain.Rubble) == 16,
			"one stairs":          tiles(terrain.Stairs) == 1,
			"a lock with its key": tiles(terrain.LockedDoor) == 1 && items[catalogue.Key] == 1,
			"a chest":             items[catalogue.Chest] == 1,
			"three kinds of trap": min(tiles(terrain.Spikes), tiles(terrain.Alarm), tiles(terrain.Portal)) > 0,
			"a loop":              hallways >= rooms,
		} {
			if !ok {
				t.Fatalf("with seed %d the wing does not have %s\n%s", seed, what, &layout.Tiles)
			}
		}
	}
}

func TestEachLevelIsHarderThanTheOneAbove(t *testing.T) {
	above := 0
	for level := 1; level <= 20; level++ {
		_, contents := New(usualWing, level, 1, rand.New(rand.NewPCG(1, 0)))
		health := 0
		for _, m := range contents.Monsters {
			health += m.Kind.Health(level)
		}
		if health <= above {
			t.Errorf("the monsters of level %d have %d health, and those above %d", level, health, above)
		}
		above = health
	}
}

func TestAPlotHasExactlyItsWalls(t *testing.T) {
	for _, walls := range []int{0, 8, 80} {
		layout, _ := New(Plan{Size: terrain.Point{X: 10, Y: 10}, Monsters: 1, Walls: walls}, 1, 3, rand.New(rand.NewPCG(1, 0)))
		if got := strings.Count(layout.Tiles.String(), string(terrain.Wall)); got != 3*walls {
			t.Errorf("three plots have %d walls, want %d\n%s", got, 3*walls, &layout.Tiles)
		}
	}
}
