package rules

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/generate"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// kit is what the first hero starts with.
type kit struct {
	gifts []catalogue.Gift
	tools []catalogue.Item
}

func openHall(t *testing.T, heroes int, settings string) trial {
	t.Helper()
	g := bare()
	g.Rules = Rules
	return seat(t, g, heroes, "pace=0 "+settings)
}

// stageHealth is each staged monster's, so that none dies by chance.
const stageHealth = 20

// stage opens a table under version 2, and draws a picture on the floor of its hall.
func stage(t *testing.T, settings, picture string, first kit) trial {
	t.Helper()
	heroes := strings.Count(picture, "0") + strings.Count(picture, "1") + strings.Count(picture, "2")
	g := bare()
	g.Rules = Rules
	g.Rules.Join = func(s *State, step game.Step, seat game.Seat) error {
		if err := s.Join(step, seat); err != nil || int(seat) != heroes-1 {
			return err
		}
		drawn, l := parseLevel(s.Plan, picture, heroes), &s.Level
		corner := l.Hall.Room.Min.Add(terrain.Point{X: 7, Y: 1})
		l.Tiles.Paste(corner, drawn.Tiles.Rows(drawn.Tiles.Bounds()))
		for _, m := range drawn.Monsters {
			l.AddMonster(m.Kind, m.At.Add(corner), stageHealth)
		}
		for _, it := range drawn.Items {
			it.At = it.At.Add(corner)
			l.Stock(s.Plan, generate.Contents{Items: []generate.Item{it.Item}})
		}
		for i, h := range s.Heroes {
			h.At = drawn.Starts[i].Add(corner)
			s.Look(h)
		}
		s.Heroes[0].Gifts, s.Heroes[0].Tools = slices.Clone(first.gifts), slices.Clone(first.tools)
		return nil
	}
	return seat(t, g, heroes, "pace=0 "+settings)
}

// nearest returns the monster nearest to the first hero.
func (b trial) nearest() wire.Monster {
	v := b.View(0)
	return slices.MinFunc(v.Monsters, func(m, other wire.Monster) int { return m.Steps(v.You.Point) - other.Steps(v.You.Point) })
}

func (b trial) lives() int { return b.View(game.Spectator).Lives.Left }

// travel plays a journey to its end.
func (b trial) travel(seat game.Seat, to terrain.Point) {
	for i := 0; i < 100 && b.you(seat).Point != to; i++ {
		b.Move(seat, wire.Move{Key: wire.Travel, To: &to})
	}
}

// die walks a hero to and fro over the spikes that are east of them.
func (b trial) die(seat game.Seat) {
	b.t.Helper()
	b.travel(seat, b.State().Level.Hall.Room.Min.Add(terrain.Point{X: 7, Y: 1}))
	for b.press(seat, "d"); b.you(seat).Health > 0; {
		b.press(seat, "ad")
	}
}

func TestAClassStartsInOneHallInGroups(t *testing.T) {
	b := openHall(t, 30, "")
	l, places, groups := &b.State().Level, map[terrain.Point]bool{}, map[int]int{}
	for _, h := range b.View(game.Spectator).Heroes {
		want(t, h.Name+" being in the hall", l.Hall.Room.Holds(h.Point), true)
		places[h.Point] = true
		groups[h.Wing]++
	}
	want(t, "the tiles that they stand on", len(places), 30)
	want(t, "the groups", len(groups), generate.MostWings)
	want(t, "the stairs being in the hall", l.Hall.Room.Holds(l.Stairs), true)
}

func TestAMonsterThatIsBusyWithAFriendCannotDodgeOrCounter(t *testing.T) {
	b := stage(t, "", `0g1`, kit{})
	b.FixRolls(yes, no)
	b.press(0, "e")
	want(t, "exposed to each", [2]bool{b.nearest().Exposed, new(b.View(1)).MonsterAt(b.nearest().Point).Exposed}, [2]bool{false, true})
	b.press(1, "eeeeeeeeee")
	want(t, "its health", b.nearest().Health, stageHealth-10)
	b.wantHero(1, 10, 0)
	b.wantLog(1, "busy with A")
}

func TestWalkingIntoAMonsterHurtsAndKillsNothing(t *testing.T) {
	b := stage(t, "", `0o`, kit{})
	b.press(0, "d")
	b.wantHero(0, 10-catalogue.BumpDamage, 0)
	health := b.you(0).Health
	b.Move(0, wire.Move{Key: "d", Repeat: true})
	want(t, "the health after a held key", b.you(0).Health, health)
	want(t, "its health", b.nearest().Health, stageHealth)
}

func TestTheVaultOpensForTwoOrByForce(t *testing.T) {
	pair := openHall(t, 2, "")
	vault := *pair.View(0).Vault
	pair.travel(0, vault.Plates[0])
	want(t, "being shut with one plate down", pair.View(0).Vault != nil, true)
	pair.travel(1, vault.Plates[1])
	pair.wantLog(0, "A and B open the vault")

	alone := openHall(t, 1, "")
	monsters := alone.View(0).Goal.Monsters
	alone.travel(0, vault.Gate.Add(terrain.South))
	alone.press(0, "w")
	want(t, "being shut after one push", alone.View(0).Vault != nil, true)
	alone.press(0, "www")
	want(t, "the sentries", alone.View(0).Goal.Monsters, monsters+2)
	want(t, "the potions from its chest", alone.you(0).Potions, 1)
}

func TestRevivingSavesALifeButNotTwiceInARow(t *testing.T) {
	b := stage(t, "", `0^ .1`, kit{})
	all := b.lives()
	b.die(0)
	b.press(1, "e")
	b.Wait(rescueTime)
	want(t, "the lives after a revival", b.lives(), all)
	b.die(0)
	b.press(1, "e")
	want(t, "the status", b.you(0).Status, wire.Fallen)
	b.Wait(rescueTime)
	want(t, "the lives", b.lives(), all-1)
	want(t, "the health", b.you(0).Health, 10)
}

// The friend presses nothing, as if typing chat, and so is away.
func TestOnePlayerCannotSpendAllTheLives(t *testing.T) {
	for _, settings := range []string{"difficulty=hard", "", "lives=1", "lives=2"} {
		b := stage(t, settings, `0^...1`, kit{})
		b.Wait(idleLimit)
		for range 6 {
			b.die(0)
			b.Wait(longWait)
		}
		if b.Result() != nil || b.lives() < 1 || b.you(1).Status != wire.Away {
			t.Errorf("with %q there are %d lives, and the result is %v", settings, b.lives(), b.Result())
		}
	}
}

func TestTheTeamLosesWithItsLastLife(t *testing.T) {
	for _, picture := range []string{`0^`, `0^...1`} {
		b := stage(t, "", picture, kit{})
		for i := range b.lives() {
			want(t, "the result", b.Result(), nil)
			if b.die(game.Seat(i % b.State().Seated())); b.Result() == nil {
				b.Wait(rescueTime)
			}
		}
		want(t, "winning", b.Result().Scores[0].Won, false)
	}
}

func TestGiftsAreOfferedAtTheStairsAndNobodyWaits(t *testing.T) {
	b := openHall(t, 2, "length=short")
	want(t, "a refusal before the stairs", b.TryMove(0, wire.Move{Key: wire.FirstGift}) != nil, true)
	b.Wait(levelTime)
	offer := b.you(0).Offer
	want(t, "the gifts on offer", len(offer), catalogue.GiftsOffered)
	b.press(0, "2")
	want(t, "the gift", fmt.Sprint(b.you(0).Gifts, b.you(0).Offer), fmt.Sprint(offer[1:2], []int{}))
	b.Wait(countdown + levelTime + countdown)
	want(t, "the level", b.View(0).Level, 3)
	for _, seat := range []game.Seat{1, b.Join("Latecomer")} {
		b.press(seat, "11")
		want(t, "the gifts of one who had picked none", [2]int{len(b.you(seat).Gifts), len(b.you(seat).Offer)}, [2]int{2, 0})
	}
}

func TestEachGiftChangesAFight(t *testing.T) {
	// Each fight is played with and without the gift, and with the same rolls.
	fights := map[catalogue.Gift]struct{ picture, keys string }{
		catalogue.Spear: {`0.g`, "e"}, catalogue.Charge: {`0g`, "d"}, catalogue.Hammer: {`0g~`, "e"},
		catalogue.Ambush: {`0g`, "e"}, catalogue.Poise: {`0.g`, "ee"}, catalogue.Thorns: {`0g ..`, "s"},
		catalogue.Dancer: {`0g ..`, "s"}, catalogue.Greed: {`0^^^$`, "dddd"}, catalogue.LastStand: {`0^^^^^`, "ddddd"},
		catalogue.Frenzy: {`g0.g`, strings.Repeat("e", stageHealth)},
	}
	for gift, fight := range fights {
		var outcomes []string
		for _, gifts := range [][]catalogue.Gift{nil, {gift}} {
			b := stage(t, "", fight.picture, kit{gifts: gifts})
			b.FixRolls(slices.Repeat([]int{no}, 100)...)
			b.press(0, fight.keys)
			outcome := fmt.Sprint(b.you(0).Health)
			for _, m := range b.View(0).Monsters {
				outcome += fmt.Sprint(" ", m.Health, m.Intent)
			}
			outcomes = append(outcomes, outcome)
		}
		if outcomes[0] == outcomes[1] {
			t.Errorf("with and without %s, the healths are %s", gift, outcomes[0])
		}
	}
}

func TestFriendlyGifts(t *testing.T) {
	b := stage(t, "", `0p^1`, kit{gifts: []catalogue.Gift{catalogue.Toast}})
	b.press(1, "ad")
	b.press(0, "ddh")
	b.wantHero(1, 10, 0)

	b = stage(t, "", `1^...0`, kit{gifts: []catalogue.Gift{catalogue.Medic}})
	b.die(1)
	b.press(0, "e")
	b.wantHero(1, 10, 0)

	b = stage(t, "", `0.1g ....`, kit{gifts: []catalogue.Gift{catalogue.Shield}})
	b.FixRolls(catalogue.ShieldBlock)
	b.press(1, "s")
	b.wantLog(1, "armour holds")
}

func TestTools(t *testing.T) {
	use := func(tool catalogue.Item, picture string, gifts ...catalogue.Gift) trial {
		b := stage(t, "", picture, kit{gifts, []catalogue.Item{tool}})
		b.FixRolls(yes)
		b.press(0, "c")
		return b
	}
	b := use(catalogue.Bomb, `0...gg`)
	for _, m := range b.View(0).Monsters {
		want(t, "the health after a bomb", m.Health, stageHealth-catalogue.BombPower)
	}
	want(t, "a refusal with empty hands", b.TryMove(0, wire.Move{Key: wire.FirstTool}) != nil, true)

	b = use(catalogue.Horn, `0g`)
	b.press(0, strings.Repeat("e", catalogue.StunTurns-1))
	want(t, "the health of both after a horn", [2]int{b.you(0).Health, b.nearest().Health}, [2]int{10, stageHealth - catalogue.StunTurns + 1})

	b = use(catalogue.Blink, `0g`)
	want(t, "being near a monster after a blink", b.State().Level.HasMonsterWithin(catalogue.NoticeDistance, b.you(0).Point), false)

	b = use(catalogue.Bait, `0..g`)
	b.press(0, "eee")
	want(t, "the distance of a baited monster", b.nearest().Distance(b.you(0).Point), 3)

	want(t, "the tools when nothing is near", len(use(catalogue.Bomb, `0`).you(0).Tools), 1)
	want(t, "a tinker's tools", len(use(catalogue.Bomb, `0.g`, catalogue.Tinker).you(0).Tools), 1)
}

// atTheGuardian lets time run out on the only level.
func atTheGuardian(t *testing.T, heroes int) trial {
	t.Helper()
	b := openHall(t, heroes, "length=short levels=1 health=1000")
	b.Wait(levelTime)
	return b
}

func TestTheGuardiansAttackIsShownAndLandsOnlyAfterTheHerosOwnActions(t *testing.T) {
	b := atTheGuardian(t, 2)
	b.press(0, "e")
	want(t, "the warning", new(b.View(0)).IsUnderAttack(b.you(0).Point), true)
	health := b.you(0).Health
	b.press(1, "eeeeeeee")
	b.Wait(idleLimit - 1)
	b.press(0, "e")
	want(t, "the health before it lands", b.you(0).Health, health)
	b.press(0, "e")
	b.wantLog(0, "sweep hits you")
}

func TestTheGuardianFightsInPhases(t *testing.T) {
	b := atTheGuardian(t, 1)
	var story []string
	for i := 0; b.Result() == nil && i < 2000; i++ {
		v := b.View(0)
		if now := fmt.Sprint(v.Goal.Guardian.Phase, v.Goal.Guardian.Guards > 0); !slices.Contains(story, now) {
			story = append(story, now)
		}
		if slices.ContainsFunc(v.Monsters, func(m wire.Monster) bool { return m.Distance(v.You.Point) == 1 && m.Intent != wire.Shielded }) {
			b.press(0, "e")
		} else {
			b.press(0, "x")
		}
	}
	want(t, "the phases and shields", strings.Join(story, ", "), "1 false, 2 true, 2 false, 3 true, 3 false")
	want(t, "an award", slices.ContainsFunc(b.View(0).Awards, func(a wire.Award) bool { return a.Title == "Champion" && a.Name == "A" }), true)
}

// The others use every key through a whole short run, with the guardian at its end.
func TestAHeroWhoStandsStillIsNeverHurt(t *testing.T) {
	for seed := range uint64(2) {
		b := openHall(t, 4, fmt.Sprintf("seed=%d length=short levels=4 lives=1000 width=14 height=14 monsters=14 loot=2 walls=4", seed))
		r := rand.New(rand.NewPCG(seed, 0))
		for i := 0; i < 1500 && b.Result() == nil; i++ {
			seat, keys := game.Seat(1+r.IntN(3)), "wasdeeexxxxcvh123"
			if i%50 == 0 {
				b.press(0, "m") // which keeps the hero from being away, and takes no turn
			}
			var before []int
			for _, h := range b.State().Heroes {
				before = append(before, h.Health)
			}
			_ = b.TryMove(seat, wire.Move{Key: game.Key(keys[r.IntN(len(keys))])}) // some are refused
			b.Wait(250)
			for _, h := range b.State().Heroes {
				want(t, "harm to a hero who stood still", h.Seat != seat && h.Health < before[h.Seat], false)
			}
		}
		want(t, "the idle hero's health", b.you(0).Health, 10)
		want(t, "reaching the guardian", b.View(0).Goal.Task, wire.KillGuardian)
	}
}
