package rules

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

func TestThePaceHoldsOneActionAndTheNewestWins(t *testing.T) {
	b := draw(t, "map=grid pace=8", `..0...1#M`)
	b.press(0, "ddda")
	b.Wait(124)
	want(t, "x at once", b.you(0).X, 3)
	b.Wait(1)
	want(t, "x after an eighth of a second", b.you(0).X, 2)
	b.Wait(game.Second)
	want(t, "x later", b.you(0).X, 2)
}

func TestFasterKeysGetNoMoreActions(t *testing.T) {
	for _, gap := range []game.Time{100, 33} {
		b := draw(t, "map=grid pace=8", `0...................1#M`)
		for b.Now() < 2*game.Second {
			b.press(0, "d")
			b.Wait(min(gap, 2*game.Second-b.Now()))
		}
		want(t, fmt.Sprint("x with a key every ", gap), b.you(0).X, 17)
	}
}

func TestAloneThereIsNoPaceAndNoIdleness(t *testing.T) {
	b := draw(t, "map=grid pace=8", `0.....#M`)
	b.press(0, "dddd")
	b.Wait(100 * game.Second)
	want(t, "x", b.you(0).X, 4)
	want(t, "the status", b.you(0).Status, wire.Playing)
	b.Join("Bob")
	b.Wait(idleLimit - 1)
	want(t, "the status soon after company came", b.you(0).Status, wire.Playing)
}

func TestAnIdleHeroFreesItsMonstersAndReturnsOnAFreeTile(t *testing.T) {
	b := draw(t, "map=grid", `1.0..M`)
	b.press(0, "e")
	b.Wait(idleLimit)
	want(t, "the status", b.you(0).Status, wire.Away)
	want(t, "being hunted", b.View(0).Monsters[0].IsHunting(0), false)
	b.press(1, "de")
	b.wantPicture(`.1M...`)
	b.press(0, "w")
	b.wantPicture(`.1M0..`)
	b.wantHero(0, 5, 0)
}

func TestDisconnectingDropsThePendingAction(t *testing.T) {
	b := draw(t, "map=grid pace=8", `0..1#M`)
	b.press(0, "dd")
	b.Away(0)
	b.Wait(game.Second)
	b.Back(0)
	b.wantPicture(`.0.1#M`)
}

func TestResigningHealsNothing(t *testing.T) {
	b := draw(t, "map=grid", `0M.1#M`)
	b.press(0, "d")
	b.Leave(0)
	want(t, "the heroes", len(b.View(1).Heroes), 1)
	b.Rejoin(0)
	b.wantHero(0, 3, -100)
}

func TestInCompanyDeathCostsPointsAndTime(t *testing.T) {
	b := draw(t, "map=grid health=2", `0M......1#M`)
	b.press(0, "d")
	b.wantHero(0, 0, -200)
	if err := b.TryMove(0, wire.Move{Key: "d"}); err == nil {
		t.Fatal("a fallen hero could move")
	}
	b.Away(1) // leaves nobody alive here, but not through a death
	b.Wait(5*game.Second - 1)
	b.wantHero(0, 0, -200)
	b.Wait(1)
	b.wantHero(0, 2, -200)
	want(t, "the result", b.Result(), nil)
}

func TestTheRunIsLostWhenADeathLeavesNobodyPresentAlive(t *testing.T) {
	b := draw(t, "map=grid health=2", `0M.1#M`)
	b.Away(1)
	b.press(0, "d")
	want(t, "the cause", b.Result().Text, "A was killed by trampling a monster.")
}

func TestRevivingRefundsThePenalty(t *testing.T) {
	b := draw(t, "health=2", `0^..1#g$`)
	b.press(0, "d")
	b.Wait(14 * game.Second)
	b.press(1, "a")
	b.wantHero(0, 0, -100)
	b.press(1, "a")
	b.wantHero(0, 2, 0)
	b.wantHero(1, 2, reviveReward)
}

func TestDyingAgainAndAgainEarnsNothing(t *testing.T) {
	b := draw(t, "health=2", `0^##g$ ##1###`)
	for range 3 {
		b.press(0, "d")
		b.press(1, "e")
	}
	b.wantHero(0, 2, 0)
	b.wantHero(1, 2, reviveReward)
	b.wantLog(1, "You revive A again.")
}

func TestHeroesPassThroughEachOther(t *testing.T) {
	b := draw(t, "map=grid", `01.#M`)
	b.press(0, "dd")
	b.wantPicture(`.10#M`)
}

func TestAnAssistEarnsHalf(t *testing.T) {
	b := draw(t, "", `0g1$`)
	b.FixRolls(no, no, no)
	b.press(0, "e")
	b.press(1, "e")
	b.wantHero(0, 10, 37)
	b.wantHero(1, 10, 75)
}

func TestAMarkIsSharedAndFades(t *testing.T) {
	b := draw(t, "", `0.1$#g`)
	b.press(0, "mdm")
	want(t, "the marks", fmt.Sprint(b.View(1).Marks), "[{0 {1 0}}]")
	b.Wait(markLife)
	b.press(1, "e")
	want(t, "the marks later", len(b.View(1).Marks), 0)
}

func TestAFullTableRefusesNewcomers(t *testing.T) {
	b := open(t, 3, "map=grid seats=3")
	if _, err := b.TryJoin("One too many"); err == nil {
		t.Fatal("a full table seated another hero")
	}
	b.Leave(1)
	b.Join("Next")
	want(t, "the usual seats", open(t, 0, "map=grid").State().seats, 64)
}

func TestAGridOfASetSizeDoesNotGrow(t *testing.T) {
	b := open(t, 5, "map=grid width=12 height=7")
	view := b.View(0)
	want(t, "the size and contents", [4]int{view.Map.Width, view.Map.Height, len(view.Monsters), len(view.Loot)}, [4]int{12, 7, 6, 5})
}

func TestACrowdOnTheGridIsToldOnlyOfWhatIsNear(t *testing.T) {
	b := open(t, smallCompany, "map=grid")
	want(t, "the monsters in a small company's view", len(b.View(0).Monsters), 6*smallCompany)
	b.Join("One more")
	own, all := b.View(0), b.View(game.Spectator)
	want(t, "the monsters in the spectators' view", len(all.Monsters), 6*(smallCompany+1))
	for _, m := range all.Monsters {
		want(t, fmt.Sprint("seeing the monster at ", m.Point), own.MonsterAt(m.Point) != nil, m.Distance(own.You.Point) <= own.Reach)
	}
	for _, p := range all.Loot {
		want(t, fmt.Sprint("seeing the loot at ", p), slices.Contains(own.Loot, p), p.Distance(own.You.Point) <= own.Reach)
	}
}

func TestEachNewcomerFindsMonstersAndLoot(t *testing.T) {
	for _, settings := range []string{"map=grid", "width=26 height=18 monsters=6 loot=5 walls=8"} {
		b := open(t, 0, settings)
		for seat := range game.Seat(30) {
			b.Join(fmt.Sprint("Hero ", seat))
			s := b.State()
			home := s.NearestStart(s.Heroes[seat].At)
			want(t, "the newcomer's part", home, s.Level.Starts[seat])
			want(t, "a monster beside the newcomer", s.Level.HasMonsterWithin(1, s.Heroes[seat].At), false)
			want(t, "monsters there", slices.ContainsFunc(s.Level.Monsters, func(m *board.Monster) bool { return s.NearestStart(m.At) == home }), true)
			want(t, "loot there", slices.ContainsFunc(s.Level.Items, func(it *board.Item) bool {
				return it.Kind == catalogue.Loot && s.NearestStart(it.At) == home
			}), true)
			b.press(seat, "x")
			b.Wait(4 * game.Second)
		}
		if fault := unfinishable(&b.State().Level); fault != "" {
			t.Fatalf("%s\n%s", fault, picture(b.State()))
		}
	}
}

// Others fight all round an absent hero. Its fortunes do not change, and their play is
// just what it would be had that hero resigned.
func TestAnAbsentHeroTakesNoDamageAndBlocksNobody(t *testing.T) {
	for seed := range uint64(12) {
		settings := fmt.Sprintf("seed=%d pace=0 health=60 monsters=14 loot=2 walls=4 ", seed) +
			[]string{"map=grid width=7 height=7", "width=14 height=14 levels=1"}[seed%2]
		absent, resigned := open(t, 3, settings), open(t, 3, settings)
		if absent.Away(0); seed%4 < 2 {
			absent.Back(0)
			absent.Wait(idleLimit - 1)
			absent.press(1, "m")
			absent.press(2, "m")
			absent.Wait(1) // now idle
		} else {
			absent.press(1, "mmmm") // as many events, since each has its own luck
		}
		resigned.Leave(0)
		resigned.press(1, "mmmm")

		r := rand.New(rand.NewPCG(seed, 0))
		for i := 0; i < 150 && absent.Result() == nil; i++ {
			seat, move := game.Seat(1+r.IntN(2)), wire.Move{Key: game.Key("wasdexxe"[r.IntN(8)])}
			want(t, "the refusal", absent.TryMove(seat, move) == nil, resigned.TryMove(seat, move) == nil)
			want(t, "the absent hero's health", absent.State().Heroes[0].Health, 60)
			want(t, "the board", picture(absent.State()), picture(resigned.State()))
		}
	}
}

func TestOnlyTheHeroWhoActsCanBeHurt(t *testing.T) {
	for seed := range uint64(10) {
		b := open(t, 4, fmt.Sprintf("seed=%d map=grid width=6 height=6 monsters=16 loot=0 walls=2 pace=0 health=40", seed))
		r := rand.New(rand.NewPCG(seed, 1))
		for b.Result() == nil && b.Now() < 10*game.Second {
			before, seat := b.View(game.Spectator).Heroes, game.Seat(r.IntN(4))
			_ = b.TryMove(seat, wire.Move{Key: game.Key("wasde"[r.IntN(5)])}) // the fallen are refused
			view := b.View(game.Spectator)
			for i, h := range view.Heroes {
				want(t, "harm to a hero who stood still", h.Seat != seat && h.Health < before[i].Health, false)
			}
			taken := map[terrain.Point]bool{}
			for _, m := range view.Monsters {
				want(t, "a shared or solid tile", taken[m.Point] || view.Map.At(m.Point).IsSolid(), false)
				taken[m.Point] = true
			}
			b.Wait(100)
		}
	}
}

func TestALevelOfHugeWingsStopsGrowing(t *testing.T) {
	want(t, "the most wings at the defaults", mostParts(open(t, 0, "").State().Plan), mostSeats)
	want(t, "the most huge wings", mostParts(open(t, 0, "width=80 height=80 monsters=300 loot=0").State().Plan), 10)
}
