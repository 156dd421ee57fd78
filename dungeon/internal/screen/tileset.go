package screen

import (
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/game"
)

// tilesets are the choices, the default first.
var tilesets = []string{"boxes", "ascii", "sprites"}

// tileset paints one tile at a time, each on a canvas of its own.
type tileset interface {
	// size is that of a tile, in cells.
	size() terrain.Point
	ground(c *game.Canvas, f figure, lit bool)
	// figure paints over the ground.
	figure(c *game.Canvas, f figure)
	// label writes two cells of text over whatever is there.
	label(c *game.Canvas, text string, colour game.Colour)
}

func chooseTileset(w *world, pane *game.Canvas) tileset {
	width, height := pane.Size()
	switch name := w.Preferences["tileset"]; {
	case name == "sprites" && canShowSprites(w) && !w.Local.overview:
		return newPixels(w, width, height)
	case name == "ascii" || w.ASCII:
		return glyphs{zoom: 1, letters: true, filled: name != "ascii", mono: w.Theme == game.Monochrome}
	}
	// A large terminal shows a small map in larger boxes.
	zoom := max(1, min(width/2/(w.View.Map.Width+1), height/(w.View.Map.Height+1), 3))
	return glyphs{zoom: zoom, filled: true, mono: w.Theme == game.Monochrome, onBlack: w.View.Classic && w.Theme != game.Light}
}

func canShowSprites(w *world) bool { return !w.ASCII && w.Theme != game.Monochrome }

// glyphs draws tiles as text: the tilesets boxes and ascii.
type glyphs struct {
	zoom int
	// letters keeps to ASCII, and filled gives solid figures a background.
	letters, filled bool
	mono, onBlack   bool
}

func (g glyphs) size() terrain.Point { return terrain.Point{X: 2 * g.zoom, Y: g.zoom} }

func (g glyphs) ground(c *game.Canvas, f figure, lit bool) {
	style := game.Style{FG: f.colour, Dim: !lit}
	if f.colour == game.White {
		style.FG = game.Default // which can be read on any background
	}
	switch {
	case !lit || !g.filled:
	case f.solid:
		style = game.Style{BG: f.colour, Reverse: g.mono && f.name != grounds[terrain.Wall].name}
		if f.name == grounds[terrain.Wall].name {
			style.FG = f.colour
		}
	case g.onBlack:
		style.BG = game.Black
	default:
		style.BG = game.Panel
	}
	g.write(c, g.text(f), style)
}

func (g glyphs) figure(c *game.Canvas, f figure) {
	style := boxStyle(f)
	if !f.solid || f.dim || !g.filled {
		style = game.Style{FG: f.colour, Bold: !f.dim, Dim: f.dim}
		if under := c.At(0, 0).Style.BG; under == game.Panel || under == game.Black {
			style.BG = under
		}
	}
	// Without colour, or without boxes, your own hero must still be found at a glance.
	style.Reverse = f.colour == game.Green && f.solid && (g.mono || !g.filled) || g.mono && g.filled && f.colour == game.Red && f.solid
	g.write(c, g.text(f), style)
}

func (g glyphs) label(c *game.Canvas, text string, colour game.Colour) {
	g.write(c, text, game.Style{BG: colour, Bold: true, Reverse: g.mono})
}

func (g glyphs) text(f figure) string {
	if g.letters {
		return f.letter
	}
	return f.box
}

func (g glyphs) write(c *game.Canvas, text string, style game.Style) {
	if g.zoom > 1 {
		c.Fill(style)
	}
	c.Text(g.zoom-1, (g.zoom-1)/2, text, style)
}

func boxStyle(f figure) game.Style {
	if f.solid {
		return game.Style{BG: f.colour, Bold: true}
	}
	return game.Style{FG: f.colour, Bold: true}
}
