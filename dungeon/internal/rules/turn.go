package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// turn is one hero's action, and the monsters' answer to it.
type turn struct {
	*State
	step game.Step
	hero *hero
	// from is where the hero stood before the action.
	from terrain.Point
	// wounded monsters do no more harm in this turn.
	wounded []*monster
	// news becomes one line of the hero's log.
	news []string
	// descends is set by taking the stairs, and slewGuardian by the winning blow.
	descends, slewGuardian bool
}

// act plays a move that the pace allows.
func (s *State) act(step game.Step, h *hero, move wire.Move) {
	t := turn{State: s, step: step, hero: h, from: h.at}
	wasPending := h.pending != nil
	h.pending = nil
	if t.perform(move) {
		s.spendTurn(h, step.Now(), wasPending)
		if !h.fallen() {
			t.monstersAnswer()
		}
		if !h.fallen() {
			t.reviveFriends()
			t.watchForDanger()
		}
	}
	t.report()
	if h.fallen() {
		s.fall(step, h)
	}
	if !s.over { // death beats a win in the same action
		t.advance()
	}
}

// perform does the hero's part, and reports whether it took a turn.
func (t *turn) perform(move wire.Move) bool {
	if direction, ok := wire.Direction(move.Key); ok {
		t.hero.route = nil
		return t.walk(t.hero.at.Add(direction), move.Repeat)
	}
	switch move.Key {
	case wire.Strike:
		t.strike()
		return true
	case wire.Heal:
		return t.drink()
	default:
		return t.travel(move)
	}
}

// walk steps onto a neighbouring tile. A wary step stops short of anything that
// needs a decision.
func (t *turn) walk(to terrain.Point, wary bool) bool {
	h, l := t.hero, &t.level
	tile, m := l.Tiles.At(to), l.monsterAt(to)
	switch {
	case tile.IsSolid():
		return false
	case wary && (m != nil || tile.IsTrap() || tile == terrain.Stairs && t.stairsOpen()):
		h.halt()
		return false
	case tile == terrain.LockedDoor && l.keys == 0:
		t.stop("The door is locked. Its key is in another room.")
		return false
	case m != nil && m.kind == catalogue.Guardian:
		t.stop("The guardian will not be trampled. Strike with e.")
		return false
	case m != nil:
		t.trample(m)
	}
	h.at = to
	if tile == terrain.Door || tile == terrain.LockedDoor {
		t.openDoor(to)
	}
	if t.look(h) && h.purpose.key == wire.Explore {
		h.route = nil // there may be something nearer to see now
	}
	if it := l.itemAt(to); it != nil && !h.fallen() {
		t.pickUp(it)
	}
	if tile == terrain.Stairs {
		t.takeStairs()
	} else if tile.IsTrap() {
		t.spring(tile)
	}
	return true
}

func (t *turn) openDoor(door terrain.Point) {
	if t.level.Tiles.At(door) == terrain.LockedDoor {
		t.level.keys--
		t.say("You unlock the door.")
	}
	t.level.Tiles.Set(door, terrain.OpenDoor)
	for _, other := range t.heroes {
		if other != t.hero && !other.away && other.sight.Holds(door) {
			t.look(other)
		}
	}
}

// alarmReach is how far an alarm is heard.
const alarmReach = 8

func (t *turn) spring(trap terrain.Tile) {
	h := t.hero
	h.halt()
	switch trap {
	case terrain.Spikes:
		t.say("Spikes shoot up (-%d).", catalogue.SpikeDamage)
		t.injure(catalogue.SpikeDamage, "impaled on spikes")
	case terrain.Alarm:
		t.say("An alarm rings, and doors fly open!")
		for p := range terrain.Around(h.at, alarmReach).Points() {
			if t.level.Tiles.At(p) == terrain.Door {
				t.openDoor(p)
			}
		}
		t.look(h)
		for _, m := range t.level.monsters {
			if m.hunts == nobody && m.at.Distance(h.at) <= alarmReach {
				m.hunt(h.seat)
			}
		}
	default:
		t.say("A portal throws you back to where this wing began.")
		t.place(h, t.nearestStart(h.at), 1)
	}
}

// reviveReward is what a hero earns by reviving a friend.
const reviveReward = 50

// reviveFriends raises whoever has fallen beside the hero.
func (t *turn) reviveFriends() {
	for _, friend := range t.heroes {
		if t.plan.Rooms && friend.fallen() && !friend.away && friend.at.Distance(t.hero.at) <= 1 {
			t.raise(t.step, friend, friend.at, 0)
			friend.score += catalogue.DeathPenalty
			t.hero.score += reviveReward
			t.flash(wire.Healed, friend.at, 0)
			t.say("You revive %s (+%d).", t.step.Name(friend.seat), reviveReward)
			t.step.Tell(friend.seat, "%s revives you, and you get your %d points back.", t.step.Name(t.hero.seat), catalogue.DeathPenalty)
		}
	}
}

func (t *turn) say(format string, args ...any) { t.news = append(t.news, fmt.Sprintf(format, args...)) }

// stop halts the hero, with the reason.
func (t *turn) stop(format string, args ...any) {
	t.hero.halt()
	t.say(format, args...)
}

// report writes the turn's news in one line, so that a fight does not flood the log.
func (t *turn) report() {
	var sentences []string
	for len(t.news) > 0 {
		sentence, before := t.news[0], len(t.news)
		t.news = slices.DeleteFunc(t.news, func(other string) bool { return other == sentence })
		if times := before - len(t.news); times > 1 {
			sentence = fmt.Sprintf("%s x%d.", strings.TrimSuffix(sentence, "."), times)
		}
		sentences = append(sentences, sentence)
	}
	if sentences != nil {
		t.step.Tell(t.hero.seat, "%s", strings.Join(sentences, " "))
	}
}

// flashLife is long enough for a flash to be in at least one view that is sent.
const flashLife = 300 * game.Millisecond

type flash struct {
	wire.Flash
	until game.Time
}

// flash shows an effect on the map.
func (t *turn) flash(effect wire.Effect, at terrain.Point, amount int) {
	const most = 100 // however fast the moves come
	now := t.step.Now()
	for len(t.flashes) >= most || len(t.flashes) > 0 && t.flashes[0].until < now {
		t.flashes = t.flashes[1:]
	}
	t.flashCount++
	t.flashes = append(t.flashes, flash{wire.Flash{ID: t.flashCount, Effect: effect, Point: at, Amount: amount}, now + flashLife})
}
