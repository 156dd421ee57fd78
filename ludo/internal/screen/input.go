package screen

import (
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/table"
)

const goOnKey game.Key = "g"

// The controls of a game in progress.
var (
	rollControl   = game.Control{Keys: []game.Key{game.KeyEnter}, Does: "roll"}
	selectControl = game.Control{Keys: []game.Key{game.KeyLeft, game.KeyRight}, Label: "arrows", Does: "select"}
	pickControl   = game.Control{Keys: []game.Key{"1", "2", "3", "4"}, Label: "1-4", Does: "move a pawn"}
	goOnControl   = game.Control{Keys: []game.Key{goOnKey}, Does: "go on"}
)

// Controls are those that the instructions list.
var Controls = []game.Control{rollControl, pickControl, selectControl}

// seated reports whether this world is playing, and not watching or reviewing.
func seated(w *world) bool { return w.Seat != game.Spectator && !w.Reviewing }

func myTurn(w *world) bool {
	player, ok := w.View.Current()
	return ok && seated(w) && player.Seat == w.Seat && player.Absence == table.Here && !w.View.Waiting
}

// idle reports whether the computer has taken over from this world.
func idle(w *world) bool {
	return seated(w) && slices.ContainsFunc(w.View.Players, func(p table.Player) bool {
		return p.Seat == w.Seat && p.Absence == table.Idle
	})
}

func controls(w *world) []game.Control {
	switch {
	case !seated(w) || w.Result != nil:
		return nil
	case w.View.Room != nil:
		return w.Local.room.controls(w)
	case w.View.Waiting:
		return []game.Control{goOnControl}
	case idle(w):
		return []game.Control{{Keys: rollControl.Keys, Does: "take over"}}
	case w.Touch:
		return touchControls(w)
	case myTurn(w) && w.View.Due() != 0:
		return []game.Control{{Keys: rollControl.Keys, Does: "move"}, pickControl, selectControl}
	}
	return Controls
}

// press ignores keys that could only be refused, so that the log does not fill with refusals.
func press(w *world, key game.Key) (table.Move, bool) {
	switch {
	case !seated(w) || w.Result != nil:
	case w.View.Room != nil:
		return w.Local.room.press(w, key)
	case w.Pending > 0:
	case w.View.Waiting:
		return table.Do(table.GoOn), key.Lower() == goOnKey
	case idle(w):
		return table.Do(table.TakeOver), true
	case myTurn(w) && w.View.Due() != 0:
		return choose(w, key)
	case myTurn(w):
		return table.Roll, confirms(key)
	}
	return table.Move{}, false
}

func confirms(key game.Key) bool { return key == game.KeyEnter || key == game.KeySpace }

// direction returns -1 or 1 for an arrow, and 0 for another key.
func direction(key game.Key) int {
	switch key {
	case game.KeyLeft, game.KeyUp:
		return -1
	case game.KeyRight, game.KeyDown:
		return 1
	}
	return 0
}

func choose(w *world, key game.Key) (table.Move, bool) {
	due := w.View.Due()
	if pawn, ok := table.PawnOf(key); ok {
		return table.Pick(pawn), true // if it cannot move, the refusal says which can
	}
	// A second Enter must not pick a pawn before the player has seen the roll.
	if w.Local.animation.running(w.Clock) {
		w.Local.animation.skip()
		return table.Move{}, false
	}
	if step := direction(key); step != 0 {
		pawns := slices.Collect(due.All())
		w.Local.cursor = pawns[(slices.Index(pawns, w.Local.cursor)+step+len(pawns))%len(pawns)]
	}
	// On a phone, Enter is the die and the button that rolls it, so it never moves a pawn.
	return table.Pick(w.Local.cursor), confirms(key) && !w.Touch
}

// target is a part of the canvas on which a click counts as a key.
type target struct {
	area area
	key  game.Key
}

func (p *painter) addTarget(a area, key game.Key) {
	p.Local.targets = append(p.Local.targets, target{a, key})
}

// addPawnTarget lets an area be clicked to choose a pawn.
func (p *painter) addPawnTarget(a area, pawn engine.Pawn) { p.addTarget(a, table.Pick(pawn).Key) }

// click selects a pawn, which shows where it would go, and moves it at a second click.
func click(w *world, x, y int) (table.Move, bool) {
	key := tappedPawn(w, x, y)
	if key != "" {
		return press(w, key)
	}
	for _, t := range w.Local.targets {
		if t.area.holds(x, y) && !isCursor(w, key) {
			key = t.key
		}
	}
	if pawn, ok := table.PawnOf(key); ok && w.View.Room == nil && !isCursor(w, key) {
		w.Local.cursor = pawn
		return table.Move{}, false
	}
	if key == "" {
		return table.Move{}, false
	}
	return press(w, key)
}

func isCursor(w *world, key game.Key) bool {
	return w.View.Room == nil && key == table.Pick(w.Local.cursor).Key
}
