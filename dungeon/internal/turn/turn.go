// Package turn plays one hero's action, and the monsters' answer to it. It knows no clock, and
// no version of the rules: tools, gifts, vaults and the guardian's phases act only on a board
// that has them. Start reading at [Play].
package turn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// turn is one hero's action, and the monsters' answer to it.
type turn struct {
	*board.Board
	step game.Step
	hero *board.Hero
	// from is where the hero stood before the action.
	from terrain.Point
	// wounded lists the monsters that were hit in this turn. They do not attack in it.
	wounded []*board.Monster
	// news becomes one line of the hero's log.
	news []string
	Outcome
}

// Outcome is what the rest of the rules must know of a turn.
type Outcome struct {
	// Acted is false if the move used up no turn, like walking into a wall.
	Acted                    bool
	Descends, KilledGuardian bool
}

// Play carries out a move that the rules have accepted. Only this hero can be hurt by it.
func Play(b *board.Board, step game.Step, h *board.Hero, move wire.Move) Outcome {
	t := &turn{Board: b, step: step, hero: h, from: h.At}
	t.Acted = t.perform(move)
	for _, answer := range []func(){t.pressPlates, horde{t}.monstersAnswer, t.guardianAnswers, guide{t}.watchForDanger} {
		if t.Acted && !h.Fallen() {
			answer()
		}
	}
	t.report()
	return t.Outcome
}

// perform carries out the hero's action, and reports whether it used up a turn.
func (t *turn) perform(move wire.Move) bool {
	if direction, ok := wire.Direction(move.Key); ok {
		t.hero.Route = nil
		return t.walk(t.hero.At.Add(direction), move.Repeat)
	}
	switch move.Key {
	case wire.Strike:
		t.strike()
		return true
	case wire.Heal:
		return t.drink()
	case wire.FirstTool, wire.SecondTool:
		return hands{t}.useTool(slices.Index(wire.ToolKeys, move.Key), move.To)
	default:
		return guide{t}.travel(move)
	}
}

// walk steps onto a neighbouring tile. If wary is true, it stops before anything that the
// player should decide about.
func (t *turn) walk(to terrain.Point, wary bool) bool {
	h, l := t.hero, &t.Level
	tile, m := l.Tiles.At(to), l.MonsterAt(to)
	switch {
	case tile == terrain.Gate && !wary:
		return t.forceGate()
	case tile.IsSolid():
		return false
	case wary && (m != nil || tile.IsTrap() || tile == terrain.Stairs && t.StairsOpen()):
		h.Halt()
		return false
	case tile == terrain.LockedDoor && l.Keys == 0:
		t.stop("The door is locked. Its key is in another room.")
		return false
	case m != nil && t.Teamwork:
		t.bump(m)
		return true
	case m != nil && m.Kind == catalogue.Guardian:
		t.stop("The guardian will not be trampled. Strike with e.")
		return false
	case m != nil:
		t.trample(m)
	}
	h.At = to
	if tile == terrain.Door || tile == terrain.LockedDoor {
		t.openDoor(to)
	}
	if t.Look(h) && h.Purpose.Key == wire.Explore {
		h.Route = nil // there may be something nearer to see now
	}
	if it := l.ItemAt(to); it != nil && !h.Fallen() {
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
	if t.Level.Tiles.At(door) == terrain.LockedDoor {
		t.Level.Keys--
		t.say("You unlock the door.")
	}
	t.Level.Tiles.Set(door, terrain.OpenDoor)
	for _, other := range t.Heroes {
		if other != t.hero && !other.Away && other.Sight.Holds(door) {
			t.Look(other)
		}
	}
}

func (t *turn) takeStairs() {
	if t.Descends = t.StairsOpen(); t.Descends {
		t.hero.Halt()
	} else if !t.Level.Cleared {
		t.say("The stairs are sealed. %s", t.Briefing())
	}
}

func (t *turn) flash(effect wire.Effect, at terrain.Point, amount int) {
	t.AddFlash(t.step.Now(), effect, at, amount)
}

func (t *turn) name() string { return t.step.Name(t.hero.Seat) }

func (t *turn) say(format string, args ...any) { t.news = append(t.news, fmt.Sprintf(format, args...)) }

// stop halts the hero, with the reason.
func (t *turn) stop(format string, args ...any) {
	t.hero.Halt()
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
		t.step.Tell(t.hero.Seat, "%s", strings.Join(sentences, " "))
	}
}
