package screen

import (
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// noteLessons notices what a beginner has learnt. After a few kills the tips turn themselves
// off, and the world remembers that.
func noteLessons(w *world, previous wire.View) {
	const enough = 3
	you := w.View.You
	if you == nil || previous.You == nil || w.Reviewing {
		return
	}
	w.Local.moved = w.Local.moved || you.Point != previous.You.Point
	if you.Kills >= enough && you.Kills > previous.You.Kills {
		w.Preferences["tips"] = "off"
	}
}

func isBeginner(w *world) bool {
	return w.View.You != nil && w.Preferences.On("tips") && !w.Reviewing && w.View.You.Kills == 0
}

// tip is what a beginner needs to know just now. Each goes away once it has been followed.
func tip(w *world) banner {
	if !isBeginner(w) {
		return banner{}
	}
	var text string
	switch near := nearbyMonsters(w); {
	case len(near) > 0 && near[0].Distance(w.View.You.Point) <= 1:
		text = press(w, strikeControl) + " now, to hit all round you. Walking into a monster hurts"
	case !w.Local.moved && w.Touch:
		text = "The green hero is you. Tap the floor to walk"
	case !w.Local.moved:
		text = "The green hero is you. The arrow keys walk"
	case len(near) > 0:
		text = "Walking into a monster hurts. " + press(w, strikeControl) + " when it is beside you"
	case !w.Local.explored && !w.View.Classic:
		text = press(w, exploreControl) + " to explore, until there is danger"
	default:
		return banner{}
	}
	return banner{text, game.White}
}

// pointToHero labels a beginner's hero until they have moved it.
func (s *scene) pointToHero() {
	if isBeginner(s.world) && !s.Local.moved && !s.View.Classic {
		at := s.Local.camera.cellOf(s.View.You.Point)
		s.pane.Text(at.X+s.set.Size().X/2-3, at.Y-1, "you↓", game.Style{BG: game.White, Bold: true})
	}
}
