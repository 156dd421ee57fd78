package rules

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/generate"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
)

var everySeed = flag.Bool("every-seed", false, "check 10,000 dungeons at the defaults, and 100 at each extreme")

var extremes = []string{
	"width=14", "width=80", "height=14", "height=80", "width=80 height=80",
	"width=14 height=14 monsters=24 loot=0 walls=0", "width=14 height=14 monsters=1 loot=23 walls=0",
	"width=14 height=14 monsters=1 loot=1 walls=22", "monsters=1", "monsters=40", "loot=0", "loot=36", "walls=0", "walls=44",
	"width=80 height=80 monsters=374 loot=1 walls=1", "width=80 height=80 monsters=1 loot=1 walls=374", "levels=1", "levels=20",
	"map=grid walls=0 loot=0 monsters=1", "map=grid walls=70", "map=grid monsters=68", "map=grid loot=67",
	"map=grid width=3 height=1 monsters=1 loot=1 walls=0", "map=grid width=3 height=3 monsters=5 loot=3 walls=0",
	"map=grid width=1 height=80", "map=grid width=10 walls=88", "map=grid width=80 height=80 monsters=500 loot=500 walls=5000",
}

func TestEveryLevelCanBeFinished(t *testing.T) {
	usual, extreme := 40, 2
	if *everySeed {
		usual, extreme = 10_000, 100
	}
	checkLevels(t, "", usual)
	checkLevels(t, "map=grid", usual)
	checkHalls(t, "", usual)
	for _, settings := range extremes {
		checkLevels(t, settings, extreme)
		if !strings.Contains(settings, "grid") {
			checkHalls(t, settings, extreme/2)
		}
	}
}

func checkLevels(t *testing.T, settings string, seeds int) {
	t.Helper()
	o := open(t, 0, settings).State().Options
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 0))
		for number := 1; number <= o.Levels; number++ {
			parts := 1
			if seed%2 == 1 && !o.Plan.Fixed {
				parts = 2 + r.IntN(4)
			}
			var s State
			layout, contents := generate.New(o.Plan, number, parts, r)
			s.Level = board.Level{Layout: layout, Number: number}
			s.Level.Stock(o.Plan, contents)
			fault := unfinishable(&s.Level)
			if l := &s.Level; len(l.Monsters) < parts*o.Plan.Monsters || l.Loot != parts*o.Plan.Loot {
				fault = fmt.Sprintf("there are %d monsters and %d loot", len(l.Monsters), l.Loot)
			}
			if slices.ContainsFunc(s.Level.Starts, func(p terrain.Point) bool { return !o.Plan.Rooms && parts == 1 && s.Level.HasMonsterWithin(1, p) }) {
				fault = "a monster is beside the start"
			}
			if fault != "" {
				t.Fatalf("with %q and seed %d, on level %d %s\n%s", settings, seed, number, fault, picture(&s))
			}
		}
	}
}

// checkHalls does the same for version 2, with every number of wings. The vault stays shut until
// all that a goal needs has been reached.
func checkHalls(t *testing.T, settings string, seeds int) {
	t.Helper()
	g := bare()
	g.Rules = Rules
	table, err := gametest.TryOpen(t, g, strings.Fields(settings)...)
	if err != nil { // a wing has fewer rooms here, and so less space
		_, advice, _ := strings.Cut(err.Error(), ", or ")
		table = gametest.Open(t, g, strings.Fields(settings+" "+advice)...)
	}
	o := table.State().Options
	for seed := range seeds {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		for number := 1; number <= o.Levels; number++ {
			o.Plan.Theme, o.Plan.Tools = catalogue.ThemeOf(number, o.Levels), 3
			layout, vault := generate.NewHall(o.Plan, r)
			var s State
			l, wings := &s.Level, 1+(seed+number)%generate.MostWings
			*l = board.Level{Layout: layout, Number: number}
			for range wings {
				l.Stock(o.Plan, l.AddWing(o.Plan, number, r))
			}
			l.Starts = append([]terrain.Point{l.Muster(0), l.Hall.Plates[0], l.Hall.Plates[1]}, l.Starts...)
			l.Tiles.Fill(l.Hall.Vault, terrain.Wall)
			fault := unfinishable(l)
			if len(l.Monsters) < wings*o.Plan.Monsters || l.Loot != wings*o.Plan.Loot || len(vault.Monsters) > 0 {
				fault = fmt.Sprintf("there are %d monsters and %d loot", len(l.Monsters), l.Loot)
			}
			if fault != "" {
				t.Fatalf("with %q and seed %d, on level %d %s\n%s", settings, seed, number, fault, picture(&s))
			}
		}
	}
}

// unfinishable says what is wrong with a level, if anything. It steps on no trap and
// crosses no stairs. Every key must be in reach before any is spent, and then no order
// of the locks can go wrong.
func unfinishable(l *board.Level) string {
	var search terrain.Search
	spread := func(unlocked bool) {
		search.Find(l.Tiles.Bounds(), l.Starts[0], func(p terrain.Point) bool {
			tile := l.Tiles.At(p)
			return tile.IsClear() || tile == terrain.Door || unlocked && tile == terrain.LockedDoor
		}, func(terrain.Point) bool { return false })
	}
	reached := func(p terrain.Point) bool {
		_, ok := search.Steps(p)
		return ok && !l.Tiles.At(p).IsSolid()
	}
	spread(false)
	keys := l.Keys
	for _, it := range l.Items {
		if it.Kind == catalogue.Key && reached(it.At) {
			keys++
		}
	}
	if slices.ContainsFunc(l.Starts, func(p terrain.Point) bool { return !reached(p) }) {
		return "a start is cut off"
	}
	if l.Tiles.At(l.Stairs) == terrain.Stairs && !slices.ContainsFunc(terrain.Directions[:], func(d terrain.Point) bool { return reached(l.Stairs.Add(d)) }) {
		return "the stairs are cut off"
	}
	if locks := strings.Count(l.Tiles.String(), string(terrain.LockedDoor)); keys != locks {
		return fmt.Sprintf("%d keys can be reached, for %d locks", keys, locks)
	}
	spread(true)
	for p := range l.Tiles.Bounds().Points() {
		if (l.Tiles.At(p).IsClear() || l.HasItem.Holds(p) || l.HasMonster.Holds(p)) && !reached(p) {
			return fmt.Sprint(p, " is cut off")
		}
	}
	return ""
}

func TestImpossibleSettingsAreRefusedWithOnesThatFit(t *testing.T) {
	for _, settings := range []string{
		"map=grid width=3 height=3", "map=grid monsters=500", "map=grid walls=5000", "map=grid width=1 height=1",
		"width=14 height=14", "monsters=500", "walls=5000 goal=loot",
	} {
		_, err := gametest.TryOpen(t, bare(), strings.Fields(settings)...)
		if err == nil {
			t.Fatalf("%q was accepted", settings)
		}
		_, advice, _ := strings.Cut(err.Error(), "; try ")
		for option := range strings.SplitSeq(advice, ", or ") {
			open(t, 1, settings+" "+option)
		}
	}
	for settings, reason := range map[string]string{"width=3": "at least 14", "goal=loot loot=0": "needs some loot", "computers=3 seats=3": "at least 4"} {
		if _, err := gametest.TryOpen(t, bare(), strings.Fields(settings)...); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%q got %v, want a refusal with %q", settings, err, reason)
		}
	}
}

func TestTheGoalOpensTheStairs(t *testing.T) {
	for _, test := range []struct {
		goal, keys string
		open       bool
	}{
		{"either", "e", true}, {"either", "a", true}, {"monsters", "a", false}, {"monsters", "e", true},
		{"loot", "e", false}, {"loot", "a", true}, {"both", "e", false}, {"both", "ea", true},
	} {
		b := draw(t, "goal="+test.goal, `>$0r`)
		b.FixRolls(no)
		b.press(0, test.keys)
		want(t, test.goal+" after "+test.keys, b.View(0).Goal.Task == wire.TakeStairs, test.open)
	}
}

func TestSealedStairsLeadNowhere(t *testing.T) {
	b := draw(t, "", `0>$#g`)
	b.press(0, "d>")
	want(t, "the level", b.View(0).Level, 1)
	b.wantLog(0, "sealed")
	b.press(0, "da")
	want(t, "the level", b.View(0).Level, 2)
}

func TestInCompanyEverybodyDescendsAfterACountdown(t *testing.T) {
	b := draw(t, "", `c0$>..12#g`)
	b.Away(2)
	b.press(0, "addd")
	b.Join("Latecomer")
	want(t, "the latecomer's distance from the stairs", b.you(3).Distance(b.State().Level.Stairs), 1)
	b.Wait(countdown - 1)
	want(t, "the level", b.View(1).Level, 1)
	b.Wait(1)
	want(t, "the level", b.View(1).Level, 2)
	want(t, "the wings", len(b.State().Level.Starts), 3)
	b.wantHero(0, 10, 100+catalogue.ChestWorth)
	b.wantHero(1, 10, catalogue.ChestWorth)
	b.wantHero(2, 10, catalogue.ChestWorth)
	b.Join("Later still") // with more seats than wings, as one hero is away
	want(t, "the newcomer's wing", b.State().NearestStart(b.you(4).Point), b.State().Level.Starts[3])
}

func TestAChestHasOneShareForEachHero(t *testing.T) {
	b := draw(t, "", `0c1$#g`)
	b.press(0, "dad")
	b.press(1, "a")
	b.wantHero(0, 10, catalogue.ChestWorth)
	b.wantHero(1, 10, catalogue.ChestWorth)
	want(t, "the loot left", b.View(0).Goal.Loot, 1)
}

func TestKeysBelongToTheTeam(t *testing.T) {
	b := draw(t, "", `k01=$#g`)
	b.press(1, "d")
	b.wantLog(1, "locked")
	b.press(0, "a")
	b.press(1, "dd")
	b.wantPicture(`0../1#g`)
	want(t, "the keys", b.View(0).Keys, 0)
}

func TestKillingTheGuardianWins(t *testing.T) {
	b := draw(t, "levels=1 health=500", `0$...> ####.#`)
	b.press(0, "d")
	want(t, "the task", b.View(0).Goal.Task, wire.KillGuardian)
	b.press(0, ">>")
	for i := 0; b.Result() == nil && i < 100; i++ {
		b.press(0, "e")
	}
	want(t, "the cause", b.Result().Text, "A slew the guardian on level 1.")
}

func TestPotionsHealAndAreNeverWasted(t *testing.T) {
	b := draw(t, "", `0pppp^$#g`)
	b.press(0, "hddddh")
	want(t, "the potions", b.you(0).Potions, catalogue.MostPotions)
	want(t, "the potions left for a friend", len(b.View(0).Items), 1)
	b.press(0, "dh")
	b.wantHero(0, 10, 0)
	want(t, "the potions", b.you(0).Potions, catalogue.MostPotions-1)
}

func TestTraps(t *testing.T) {
	b := draw(t, "", `0::^:!:*:+o$`)
	want(t, "the map at first", b.View(0).Map.Rows[0], ".:::::::    ")
	b.press(0, "d")
	want(t, "the map two tiles from a trap", b.View(0).Map.Rows[0], ".::^:::::   ")
	b.press(0, "dd")
	b.wantHero(0, 8, 0)
	b.press(0, "dd")
	want(t, "being hunted after the alarm", b.View(0).Monsters[0].IsHunting(0), true)
	b.press(0, "dd")
	want(t, "x after the portal", b.you(0).X, 0)
}

func TestAViewHoldsOnlyWhatTheTeamHasSeen(t *testing.T) {
	b := draw(t, "", `1.0+o$k`)
	for _, seat := range []game.Seat{0, game.Spectator} {
		view := b.View(seat)
		want(t, "the map", view.Map.Rows[0], "...+   ")
		want(t, "the things seen", len(view.Monsters)+len(view.Loot)+len(view.Items), 0)
	}
	want(t, "the compass", b.View(0).Goal.Compass, "east")
	b.press(0, "d")
	view := b.View(1)
	want(t, "the friend's map", view.Map.Rows[0], ".../...")
	want(t, "the things that the friend sees", len(view.Monsters)+len(view.Loot)+len(view.Items), 3)
}
