package screen

import (
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

func fitsInBoxes(w *world, pane *game.Canvas) bool {
	width, height := pane.Size()
	return 2*w.View.Map.Width <= width && w.View.Map.Height <= height
}

// drawOverview shrinks the whole level to fit, at two pixels a cell, with every hero's
// initials on top.
func drawOverview(w *world, pane *game.Canvas) {
	width, height := pane.Size()
	width, height = max(width, 1), max(height, 1)
	size := w.Local.knownMap.Bounds().Max
	// The scale is the ratio of tiles to pixels, the same across and down.
	tiles, pixels := 1, 1
	if size.X > width || size.Y > 2*height {
		if tiles, pixels = size.X, width; size.Y*width > size.X*2*height {
			tiles, pixels = size.Y, 2*height
		}
	}
	cam := &w.Local.camera
	*cam = camera{pane: terrain.Point{X: width, Y: height}, tiles: terrain.Point{X: tiles, Y: 2 * tiles}, cells: terrain.Point{X: pixels, Y: pixels}}
	cam.aim(size, terrain.Point{})

	picture := paintOverview(w, func(p terrain.Point) terrain.Point {
		return terrain.Point{X: cam.origin.X + p.X*pixels/tiles, Y: 2*cam.origin.Y + p.Y*pixels/tiles}
	})
	for cell := range (terrain.Rect{Max: cam.pane}).Points() {
		top, bottom := picture[terrain.Point{X: cell.X, Y: 2 * cell.Y}], picture[terrain.Point{X: cell.X, Y: 2*cell.Y + 1}]
		glyph, style := overviewCell(w, top, bottom)
		pane.Text(cell.X, cell.Y, glyph, style)
	}
	label := func(h *wire.Hero) {
		at, f := cam.cellOf(h.Point), heroFigure(w, h)
		f.solid = f.solid || w.View.You == nil && !f.dim
		style := boxStyle(f)
		style.Reverse = f.solid && w.Theme == game.Monochrome
		pane.Text(min(at.X, width-2), at.Y, f.box, style)
	}
	for i := range w.View.Heroes {
		label(&w.View.Heroes[i])
	}
	if w.View.You != nil {
		label(&w.View.You.Hero)
		at := cam.cellOf(w.View.You.Point)
		pane.SetCursor(at.X, at.Y)
	}
}

// dot is a pixel of the overview. Where several tiles share a pixel, the dot with the
// highest value is shown.
type dot int

const (
	unseenDot dot = iota
	wallDot
	floorDot
	lootDot
	monsterDot
	markDot
	stairsDot
)

var dots = [...]struct {
	colour game.Colour
	glyph  string
}{
	unseenDot: {game.Default, " "}, wallDot: {game.Panel, " "}, floorDot: {game.Blue, "."}, lootDot: {game.Yellow, "$"},
	monsterDot: {game.Red, "M"}, markDot: {game.Cyan, "*"}, stairsDot: {game.Magenta, ">"},
}

func paintOverview(w *world, pixelOf func(terrain.Point) terrain.Point) map[terrain.Point]dot {
	picture := map[terrain.Point]dot{}
	plot := func(p terrain.Point, d dot) { picture[pixelOf(p)] = max(picture[pixelOf(p)], d) }
	for p := range w.Local.knownMap.Bounds().Points() {
		switch tile := w.Local.knownMap.At(p); {
		case tile == terrain.Nothing:
		case tile == terrain.Stairs:
			plot(p, stairsDot)
		case tile.IsSolid():
			plot(p, wallDot)
		default:
			plot(p, floorDot)
		}
	}
	for _, p := range w.View.Loot {
		plot(p, lootDot)
	}
	for _, m := range w.View.Monsters {
		plot(m.Point, monsterDot)
	}
	for _, spot := range w.View.Marks {
		plot(spot.Point, markDot)
	}
	return picture
}

func overviewCell(w *world, top, bottom dot) (string, game.Style) {
	switch most := dots[max(top, bottom)]; {
	case !canShowSprites(w) || top == unseenDot && bottom == unseenDot:
		return most.glyph, game.Style{FG: most.colour}
	case top == unseenDot: // the default colour of a glyph is not that of the background
		return "▄", game.Style{FG: dots[bottom].colour}
	}
	return halfBlock, game.Style{FG: dots[top].colour, BG: dots[bottom].colour}
}
