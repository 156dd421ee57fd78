package rules

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/universe/universe/dungeon/internal/generate"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

const (
	usualSeats = 64
	mostSeats  = 128

	// A level stops growing at these limits, so no settings can make a table slow. With the
	// default settings they are never reached.
	mostTiles  = 150_000
	mostThings = 3000
)

var (
	usualPlot = terrain.Point{X: 10, Y: 10}
	usualWing = terrain.Point{X: 40, Y: 28}
)

// Settings are those that a table can be opened with.
var Settings = []game.Setting{
	{Name: "map", Default: "rooms", Choices: []string{"rooms", "grid"}, Labels: map[string]string{"rooms": "Rooms", "grid": "Classic"},
		Help: "Levels of rooms to explore, or one open grid with everything in sight."},
	{Name: "width", Advanced: true, Default: "auto", Choices: []string{"auto"}, Min: 1, Max: generate.LargestPart,
		Help: "Tiles across each hero's wing (auto: 40), or the whole grid (auto: 10 for each hero)."},
	{Name: "height", Advanced: true, Default: "auto", Choices: []string{"auto"}, Min: 1, Max: generate.LargestPart,
		Help: "Tiles down each hero's wing (auto: 28), or the whole grid (auto: 10 for each hero)."},
	{Name: "monsters", DefaultFrom: byMap(11, 6), Min: 1, Max: 500, Help: "Monsters in each wing or plot; deeper levels have more."},
	{Name: "loot", Advanced: true, DefaultFrom: byMap(8, 5), Max: 500, Help: "Piles of loot in each wing or plot."},
	{Name: "walls", Advanced: true, DefaultFrom: byMap(16, 8), Max: 5000, Help: "Pillars and rubble in each wing, or walls in each plot."},
	{Name: "health", Advanced: true, DefaultFrom: byMap(10, 5), Min: 1, Max: 1_000_000, Help: "Each hero's full health."},
	{Name: "levels", DefaultFrom: byMap(5, 1), Min: 1, Max: 20, Help: "Levels of rooms, with the guardian on the last. Classic has one."},
	{Name: "goal", Advanced: true, Default: string(wire.Either),
		Choices: []string{string(wire.Either), string(wire.KillMonsters), string(wire.CollectLoot), string(wire.Both)},
		Help:    "What opens the stairs: killing every monster, collecting all the loot, either or both."},
	{Name: "pace", Advanced: true, Default: "8", Max: 100, Help: "The most actions a second for each hero in company; 0 for no limit."},
	{Name: "computers", Default: "0", Max: mostSeats - 1, Help: "Computer heroes who join when the table opens."},
	{Name: "seats", Advanced: true, Min: 1, Max: mostSeats, Help: "The most heroes at the table.",
		DefaultFrom: func(earlier game.Settings) string { return strconv.Itoa(max(usualSeats, earlier.Int("computers")+1)) }},
}

func byMap(rooms, grid int) func(game.Settings) string {
	return func(earlier game.Settings) string {
		if earlier["map"] == "grid" {
			return strconv.Itoa(grid)
		}
		return strconv.Itoa(rooms)
	}
}

// options are the settings as the rules use them. The two maps differ only in these.
type options struct {
	plan                        generate.Plan
	health, levels, pace, seats int
	goal                        wire.Task
	// returnDelay is how long a fallen hero waits.
	returnDelay game.Time
}

// mostParts is the number of wings or plots at which a level stops growing.
func (o options) mostParts() int {
	return min(mostSeats, mostTiles/(o.plan.Size.X*o.plan.Size.Y), mostThings/(o.plan.Monsters+o.plan.Loot))
}

func readOptions(set game.Settings) (options, error) {
	o := options{
		plan:   generate.Plan{Monsters: set.Int("monsters"), Loot: set.Int("loot"), Walls: set.Int("walls"), Rooms: true},
		health: set.Int("health"), levels: set.Int("levels"), pace: set.Int("pace"), seats: set.Int("seats"),
		goal: wire.Task(set["goal"]), returnDelay: 15 * game.Second,
	}
	width, height, usual := set.Int("width"), set.Int("height"), usualWing
	if set["map"] == "grid" {
		o.plan.Rooms, o.plan.Fixed, usual = false, width > 0 || height > 0, usualPlot
		o.levels, o.goal, o.returnDelay = 1, wire.KillMonsters, 5*game.Second
	}
	o.plan.Size = terrain.Point{X: cmp.Or(width, usual.X), Y: cmp.Or(height, usual.Y)}
	switch {
	case set.Int("computers") >= o.seats:
		return o, errors.New("the computers would take every seat; set seats to at least " + strconv.Itoa(set.Int("computers")+1))
	case o.plan.Loot == 0 && o.goal == wire.CollectLoot:
		return o, errors.New("goal=loot needs some loot; set loot to at least 1, or choose another goal")
	case o.plan.Loot == 0:
		o.goal = wire.KillMonsters
	}
	return o, o.plan.Check()
}
