package rules

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/generate"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

const (
	usualSeats = 64
	mostSeats  = 128

	// short is the length of a run that a class finishes in five minutes.
	short = "short"
)

var (
	usualPlot = terrain.Point{X: 10, Y: 10}
	// A wing is smaller round a hall, so that its group stays in sight of each other.
	usualWing, usualHallWing = terrain.Point{X: 40, Y: 28}, terrain.Point{X: 39, Y: 18}
)

// Settings are those that a table can be opened with.
var Settings = []game.Setting{
	{Name: "map", Default: "rooms", Choices: []string{"rooms", "grid"}, Labels: map[string]string{"rooms": "Rooms", "grid": "Classic"},
		Help: "Levels of rooms to explore, or one open grid with everything in sight."},
	{Name: "length", Default: "full", ForClass: short, Choices: []string{"full", short}, Labels: map[string]string{"full": "Full", short: "Five minutes"},
		Help: "Among rooms, five minutes is three levels that each end after a minute, and then the guardian."},
	{Name: "difficulty", DefaultFrom: byLength("normal", "easy"), Choices: []string{"easy", "normal", "hard"},
		Help: "Among rooms, how many lives the team has, and how tough the monsters are."},
	{Name: "width", Advanced: true, Default: "auto", Choices: []string{"auto"}, Min: 1, Max: generate.LargestPart,
		Help: "Tiles across each wing (auto: 39), or the whole grid (auto: 10 for each hero)."},
	{Name: "height", Advanced: true, Default: "auto", Choices: []string{"auto"}, Min: 1, Max: generate.LargestPart,
		Help: "Tiles down each wing (auto: 18), or the whole grid (auto: 10 for each hero)."},
	{Name: "monsters", Advanced: true, DefaultFrom: byMap(11, 6), Min: 1, Max: 500, Help: "Monsters in each wing or plot; deeper levels and larger teams have more."},
	{Name: "loot", Advanced: true, DefaultFrom: byMap(8, 5), Max: 500, Help: "Piles of loot in each wing or plot."},
	{Name: "walls", Advanced: true, DefaultFrom: byMap(9, 8), Max: 5000, Help: "Pillars and rubble in each wing, or walls in each plot."},
	{Name: "health", Advanced: true, DefaultFrom: byMap(10, 5), Min: 1, Max: 1_000_000, Help: "Each hero's full health."},
	{Name: "lives", Advanced: true, Default: "auto", Choices: []string{"auto"}, Min: 1, Max: 1000,
		Help: "The lives that the team shares among rooms (auto: by the difficulty and the number of heroes)."},
	{Name: "levels", Advanced: true, DefaultFrom: usualLevels, Min: 1, Max: 20, Help: "Levels of rooms, with the guardian on the last. Classic has one."},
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

func byLength(full, brief string) func(game.Settings) string {
	return func(earlier game.Settings) string {
		if earlier["length"] == short {
			return brief
		}
		return full
	}
}

func usualLevels(earlier game.Settings) string {
	if earlier["map"] == "grid" {
		return "1"
	}
	return byLength("5", "3")(earlier)
}

// readSettings is the only function that knows the version of the rules.
func (s *State) readSettings(set game.Settings, version int) error {
	s.Options = board.Options{
		Plan:   generate.Plan{Monsters: set.Int("monsters"), Loot: set.Int("loot"), Walls: set.Int("walls"), Rooms: true},
		Health: set.Int("health"), Levels: set.Int("levels"), Goal: wire.Task(set["goal"]),
	}
	s.pace, s.seats = set.Int("pace"), set.Int("seats")
	width, height, usual := set.Int("width"), set.Int("height"), usualWing
	switch {
	case set["map"] == "grid":
		s.Plan.Rooms, s.Plan.Fixed, usual = false, width > 0 || height > 0, usualPlot
		s.Levels, s.Goal, s.mode = 1, wire.KillMonsters, apart{returnDelay: 5 * game.Second}
	case version == 1:
		s.mode = apart{returnDelay: 15 * game.Second}
	default:
		s.Teamwork, usual = true, usualHallWing
		s.mode = &together{difficulty: difficulties[set["difficulty"]], setLives: set.Int("lives"), timed: set["length"] == short}
	}
	s.Plan.Size = terrain.Point{X: cmp.Or(width, usual.X), Y: cmp.Or(height, usual.Y)}
	switch {
	case set.Int("computers") >= s.seats:
		return errors.New("the computers would take every seat; set seats to at least " + strconv.Itoa(set.Int("computers")+1))
	case s.Plan.Loot == 0 && s.Goal == wire.CollectLoot:
		return errors.New("goal=loot needs some loot; set loot to at least 1, or choose another goal")
	case s.Plan.Loot == 0:
		s.Goal = wire.KillMonsters
	}
	return s.Plan.Check()
}
