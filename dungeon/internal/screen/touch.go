package screen

import "github.com/universe/universe/dungeon/internal/terrain"

// tapStrikes reports whether a click on a tile is a blow: it is short, and on a monster beside the hero.
func tapStrikes(w *world, p terrain.Point) bool {
	return !w.LongPress && !w.Local.overview && canAct(w) && w.View.MonsterAt(p) != nil && w.View.You.Distance(p) <= 1
}

// tapLooks reports whether any other click examines a tile: it is long, or on a monster.
func tapLooks(w *world, p terrain.Point) bool {
	return !w.Local.overview && (w.LongPress || w.View.MonsterAt(p) != nil)
}
