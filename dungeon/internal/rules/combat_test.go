package rules

import (
	"strings"
	"testing"

	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

func TestKeysStepInEitherCase(t *testing.T) {
	for keys, to := range map[string]terrain.Point{
		"w W up UP": {X: 1}, "a A left Left": {Y: 1}, "s S down": {X: 1, Y: 2}, "d D right": {X: 2, Y: 1},
	} {
		for key := range strings.FieldsSeq(keys) {
			b := draw(t, "map=grid", `...#M .0.## ...##`)
			b.Move(0, wire.Move{Key: game.Key(key)})
			want(t, "the place after "+key, b.you(0).Point, to)
		}
	}
}

func TestWrongMovesAreRefusedWithAdvice(t *testing.T) {
	b := draw(t, "map=grid", `0.#M`)
	for move, advice := range map[wire.Move]string{
		{Key: "banana"}: "e strikes", {}: "e strikes", {Key: ">"}: "no stairs", {Key: "g"}: "say where",
		{Key: "g", To: &terrain.Point{X: -1}}: "seen", {Key: "m", To: &terrain.Point{Y: 1 << 30}}: "seen",
	} {
		if err := b.TryMove(0, move); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%+v got %v, want a refusal with %q", move, err, advice)
		}
	}
}

func TestBumpingTakesNoTurn(t *testing.T) {
	b := draw(t, "map=grid", `#0M`)
	b.press(0, "aws")
	b.wantPicture(`#0M`)
	b.wantHero(0, 5, 0)
}

func TestAStrikeReachesAllEightNeighbours(t *testing.T) {
	b := draw(t, "map=grid", `
		MMM#M
		M0M##
		MMM##`)
	b.FixRolls(21, 21, 21, 21, 21, 21, 21, 21)
	b.press(0, "E")
	b.wantPicture(`
		...#M
		.0.##
		...##`)
	b.wantHero(0, 5, 400)
	b.wantLog(0, "You kill the monster (+50). (×8)")
}

func TestAMonsterThatDodgesHitsAndMayCounter(t *testing.T) {
	b := draw(t, "map=grid", `0M`)
	b.FixRolls(20, 31, 20, 30)
	b.press(0, "e")
	b.wantHero(0, 4, 0)
	b.press(0, "e")
	b.wantHero(0, 2, 0)
}

func TestAMonsterHitsOnlyIfBesideBeforeAndAfter(t *testing.T) {
	b := draw(t, "map=grid", `
		0.M
		...`)
	b.press(0, "d") // beside it only afterwards
	b.wantHero(0, 5, 0)
	b.press(0, "s") // still beside it
	b.wantHero(0, 4, 0)
	b.press(0, "a") // beside it only before
	b.wantHero(0, 4, 0)
	b.wantPicture(`
		.M.
		0..`)
}

func TestMonstersGoRoundWallsAndNeverShareATile(t *testing.T) {
	b := draw(t, "map=grid", `
		0#MM
		.#.#
		...#`)
	b.press(0, "eee")
	b.wantPicture(`
		0#..
		.#.#
		.MM#`)
}

func TestRemovingAMonsterCostsTheNextNoTurn(t *testing.T) {
	b := draw(t, "map=grid", `M0..M`)
	b.FixRolls(no)
	b.press(0, "e")
	b.wantPicture(`.0.M.`)
}

func TestTramplingCostsHealthAndPoints(t *testing.T) {
	b := draw(t, "map=grid", `0M$#M`)
	b.press(0, "d")
	b.wantHero(0, 3, -100)
	b.press(0, "d")
	b.wantHero(0, 3, 0)
	b.wantPicture(`..0#M`)
}

func TestKillingEveryMonsterWins(t *testing.T) {
	b := draw(t, "map=grid", `0M$`)
	b.FixRolls(no)
	b.press(0, "e")
	want(t, "the score", b.Result().Scores[0], game.Score{Name: "A", Score: 50, Won: true})
}

func TestDeathBeatsAWin(t *testing.T) {
	b := draw(t, "map=grid health=2", `0M`)
	b.press(0, "d")
	want(t, "the score", b.Result().Scores[0], game.Score{Name: "A", Score: -100})
	want(t, "the cause", b.Result().Text, "A was killed by trampling a monster.")
}

func TestFreeMonstersWanderOnlyWhenTheNearestHeroSteps(t *testing.T) {
	b := draw(t, "map=grid", `0.....1.....#.M.`)
	moved := func(seat game.Seat, keys string) bool {
		before := b.View(0).Monsters[0].Point
		for i := range 40 {
			if b.press(seat, keys[i%len(keys):][:1]); b.View(0).Monsters[0].Point != before {
				return true
			}
		}
		return false
	}
	want(t, "wandering on a strike", moved(1, "e"), false)
	want(t, "wandering on the far hero's step", moved(0, "da"), false)
	want(t, "wandering on the near hero's step", moved(1, "da"), true)
}

func TestAMonsterAttendsToOneHero(t *testing.T) {
	b := draw(t, "map=grid", `0..M1`)
	b.FixRolls(yes, no)
	b.press(0, "e") // the first to act within three tiles
	b.press(1, "a")
	b.wantPicture(`0.M1.`)
	want(t, "hunting the first", b.View(0).Monsters[0].IsHunting(0), true)
	b.press(1, "e") // the last to strike
	b.press(0, "ee")
	b.wantPicture(`0.M1.`)
	b.wantHero(0, 5, 0)
	b.wantHero(1, 4, 0)
}

func TestAWoundedMonsterOnlyCounters(t *testing.T) {
	for roll, health := range map[int]int{no: 10, yes: 9} {
		b := draw(t, "", `0g$`)
		b.FixRolls(no, roll)
		b.press(0, "e")
		b.wantHero(0, health, 0)
	}
}

func TestTramplingCostsInProportionAndNotTheGuardian(t *testing.T) {
	b := draw(t, "", `$o0G`)
	b.press(0, "d")
	b.wantHero(0, 10, 0)
	b.press(0, "a")
	b.wantHero(0, 2, -400)
}

func TestAnOgreWindsUpAndCanBeEvaded(t *testing.T) {
	b := draw(t, "", `
		$..0o
		.....`)
	b.press(0, "s")
	want(t, "the intent", b.View(0).Monsters[0].Intent, wire.WindingUp)
	b.press(0, "a")
	b.wantHero(0, 10, 0)
	b.wantLog(0, "The ogre's blow misses.")
	b.press(0, "dw")
	b.wantHero(0, 6, 0)
}

func TestAnArcherHitsOnlyWhoeverStaysInLine(t *testing.T) {
	for keys, health := range map[string]int{"ee": 8, "ea": 8, "es": 10} {
		b := draw(t, "", `
			$..0..a
			.......`)
		b.press(0, keys)
		b.wantHero(0, health, 0)
	}
	b := draw(t, "", `$..0..a`)
	b.press(0, "aa") // five tiles away when it shoots
	b.wantHero(0, 10, 0)
}

func TestAThiefTakesLootButNoKeyAndCanBeCaught(t *testing.T) {
	b := draw(t, "", `0k$..t....#$`)
	b.FixRolls(yes, no, no, no, no)
	b.press(0, "dd")
	for b.View(0).Monsters[0].Distance(b.you(0).Point) > 1 {
		b.press(0, "x")
	}
	b.press(0, "e")
	b.wantHero(0, 10, 0)
	want(t, "the keys", b.View(0).Keys, 1)
	want(t, "the intent", b.View(0).Monsters[0].Intent, wire.Fleeing)
	for range 30 {
		if monsters := b.View(0).Monsters; len(monsters) > 0 && monsters[0].Distance(b.you(0).Point) <= 1 {
			b.press(0, "e")
		} else if len(monsters) > 0 {
			b.press(0, "d")
		}
	}
	b.wantHero(0, 10, 200)
}

func TestADoorwayBeatsTheOpenAgainstAPack(t *testing.T) {
	for ground, kills := range map[string]int{".": 0, "/": 3} {
		b := draw(t, "", `$#j 0`+ground+`j ##j`)
		b.FixRolls(50, 50, 50, 50, 50, 50)
		b.press(0, "de")
		want(t, "the kills from "+ground, b.you(0).Kills, kills)
	}
}

func TestArmourStopsSomeBlows(t *testing.T) {
	b := draw(t, "", `0vg$`)
	b.FixRolls(yes, no, 15, yes, no, 16)
	b.press(0, "de")
	b.wantHero(0, 10, 0)
	b.wantLog(0, "The goblin hits you, but your armour holds.")
	b.press(0, "e")
	b.wantHero(0, 9, 0)
}
