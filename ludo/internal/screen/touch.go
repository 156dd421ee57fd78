package screen

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/table"
)

// fingerReach is how many columns from a pawn a tap may land. A square is smaller than a finger.
const fingerReach = 4

// touchControls offers only the buttons that would do something now.
func touchControls(w *world) []game.Control {
	switch {
	case !myTurn(w):
		return nil
	case w.View.Due() == 0:
		return []game.Control{rollControl}
	}
	pick := game.Control{Does: pickControl.Does}
	for pawn := range w.View.Due().All() {
		pick.Keys = append(pick.Keys, table.Pick(pawn).Key)
	}
	return []game.Control{pick}
}

// tappedPawn returns the key of the nearest pawn that can move, if a finger has landed near one.
func tappedPawn(w *world, x, y int) (key game.Key) {
	if !w.Touch {
		return ""
	}
	// Distances are in half columns, from middle to middle. A row is two columns high.
	nearest := 4*fingerReach*fingerReach + 1
	for _, t := range w.Local.pawns {
		across, down := 2*(x-t.area.x)+1-t.area.width, 2*(2*(y-t.area.y)+1-t.area.height)
		if distance := across*across + down*down; distance < nearest {
			nearest, key = distance, t.key
		}
	}
	return key
}

// prompt returns the words for a keyboard, or those for a finger.
func prompt(w *world, withKeys, byTouch string) string {
	if w.Touch {
		return byTouch
	}
	return withKeys
}
