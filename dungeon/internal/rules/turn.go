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
	// wounded lists the monsters that were hit in this turn. They do not attack in it.
	wounded []*monster
	// news becomes one line of the hero's log.
	news []string
	// descends is true if the hero took the stairs, and killedGuardian if they killed the guardian.
	descends, killedGuardian bool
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
	if !s.over { // a hero who dies does not win in the same action
		t.advance()
	}
}

// perform carries out the hero's action, and reports whether it used up a turn.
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

// walk steps onto a neighbouring tile. If wary is true, it stops before anything that the
// player should decide about.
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
			sentence = fmt.Sprintf("%s (×%d)", sentence, times)
		}
		sentences = append(sentences, sentence)
	}
	if sentences != nil {
		t.step.Tell(t.hero.seat, "%s", strings.Join(sentences, " "))
	}
}
