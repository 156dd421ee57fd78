package screen

import (
	"cmp"
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/tiles"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// overviewArea is the part of the map where the story is: the whole level, or in the last
// fight the middle of the hall.
func overviewArea(w *world) terrain.Rect {
	const arena = 6
	v := &w.View
	if i := slices.IndexFunc(v.Monsters, func(m wire.Monster) bool { return m.Kind == catalogue.Guardian }); i >= 0 && v.IsShared() {
		return terrain.Around(v.Monsters[i].Point, arena)
	}
	return cmp.Or(v.Map.Dug, terrain.Rect{Max: terrain.Point{X: v.Map.Width, Y: v.Map.Height}})
}

func fitsInBoxes(w *world, pane *game.Canvas) bool {
	width, height := pane.Size()
	size := overviewArea(w).Size()
	return 2*size.X <= width && size.Y <= height
}

// drawNews writes what just happened along the bottom of a pane, and returns the rest of it.
func drawNews(w *world, pane *game.Canvas) *game.Canvas {
	width, height := pane.Size()
	rows := min(height/6, 4)
	var lines []string
	newest := 0
	for _, item := range w.View.News {
		newest = len(lines)
		lines = append(lines, game.Wrap(item, width)...)
	}
	for y, first := 0, max(0, min(len(lines)-rows, newest)); y < rows && first+y < len(lines); y++ {
		style := quiet
		if first+y >= newest {
			style = noticed
		}
		pane.Text(0, height-rows+y, lines[first+y], style)
	}
	return pane.Sub(0, 0, width, height-rows)
}

// drawOverview shrinks the whole level to fit, at two pixels a cell, with every hero's
// initials on top.
func drawOverview(w *world, pane *game.Canvas) {
	width, height := pane.Size()
	width, height = max(width, 1), max(height, 1)
	area := overviewArea(w)
	size := area.Size()
	// The scale is the ratio of tiles to pixels, the same across and down.
	tiles, pixels := 1, 1
	if size.X > width || size.Y > 2*height {
		if tiles, pixels = size.X, width; size.Y*width > size.X*2*height {
			tiles, pixels = size.Y, 2*height
		}
	}
	cam := &w.Local.camera
	*cam = camera{pane: terrain.Point{X: width, Y: height}, tiles: terrain.Point{X: tiles, Y: 2 * tiles}, cells: terrain.Point{X: pixels, Y: pixels}}
	cam.centreOn(area.Centre())

	picture := paintOverview(w, func(p terrain.Point) terrain.Point {
		return terrain.Point{X: cam.origin.X + p.X*pixels/tiles, Y: 2*cam.origin.Y + p.Y*pixels/tiles}
	})
	for cell := range (terrain.Rect{Max: cam.pane}).Points() {
		top, bottom := picture[terrain.Point{X: cell.X, Y: 2 * cell.Y}], picture[terrain.Point{X: cell.X, Y: 2*cell.Y + 1}]
		glyph, style := overviewCell(w, top, bottom)
		pane.Text(cell.X, cell.Y, glyph, style)
	}
	labelHeroes(w, pane)
}

// labelHeroes writes each hero's initials on the nearest cells that are free, so that a whole
// group can be read.
func labelHeroes(w *world, pane *game.Canvas) {
	cam, taken := &w.Local.camera, map[terrain.Point]bool{}
	var search terrain.Search
	label := func(h *wire.Hero) terrain.Point {
		cell, room := cam.cellOf(h.Point), terrain.Rect{Max: terrain.Point{X: max(1, cam.pane.X-1), Y: cam.pane.Y}}
		cell = terrain.Point{X: max(0, min(cell.X, room.Max.X-1)), Y: max(0, min(cell.Y, room.Max.Y-1))}
		cell, _ = search.Find(room, cell, room.Holds, func(p terrain.Point) bool { return !taken[p] })
		for x := -2; x <= 2; x++ { // a label is two cells wide, and one more parts it from the next
			taken[cell.Add(terrain.Point{X: x})] = true
		}
		f := heroFigure(w, h)
		if h.Status == wire.Fallen {
			f.Colour = game.Red
		}
		f.Solid = f.Solid || w.View.You == nil && !f.Dim
		style := tiles.BoxStyle(f)
		style.Reverse = f.Solid && w.Theme == game.Monochrome
		pane.Text(cell.X, cell.Y, f.Box, style)
		return cell
	}
	if you := w.View.You; you != nil {
		cell := label(&you.Hero)
		pane.SetCursor(cell.X, cell.Y)
	}
	for _, h := range otherHeroes(w) {
		label(h)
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
	return "▀", game.Style{FG: dots[top].colour, BG: dots[bottom].colour}
}
