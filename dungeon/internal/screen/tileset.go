package screen

import (
	"github.com/universe/universe/dungeon/internal/sprites"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/game"
)

// tilesets are the ways to draw the map.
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

// tilesetName returns the person's choice, or the best tileset for their display.
func tilesetName(w *world) string {
	switch name := w.Preferences["tileset"]; {
	case name != "auto":
		return name
	case w.Pictures && canShowSprites(w):
		return "sprites"
	}
	return "boxes"
}

func chooseTileset(w *world, pane *game.Canvas) tileset {
	width, height := pane.Size()
	switch name := tilesetName(w); {
	case name == "sprites" && canShowSprites(w) && !w.Local.overview && w.Pictures:
		return pictures{}
	case name == "sprites" && canShowSprites(w) && !w.Local.overview:
		return newPixels(w, width, height)
	case usesLetters(w):
		return glyphs{zoom: 1, letters: true, filled: name != "ascii", theme: w.Theme}
	}
	// A large terminal shows a small map in larger boxes.
	zoom := max(1, min(width/2/(w.View.Map.Width+1), height/(w.View.Map.Height+1), 3))
	if w.Touch && !w.Local.overview {
		zoom = max(zoom, 2) // a tile must be large enough for a finger
	}
	return glyphs{zoom: zoom, filled: true, theme: w.Theme, onBlack: w.View.Classic && w.Theme != game.Light}
}

func usesLetters(w *world) bool { return w.ASCII || w.Preferences["tileset"] == "ascii" }

func canShowSprites(w *world) bool { return !w.ASCII && w.Theme != game.Monochrome }

// glyphs draws tiles as text: the tilesets boxes and ascii.
type glyphs struct {
	zoom int
	// letters is true to use only ASCII. filled is true to give solid figures a background.
	letters, filled bool
	onBlack         bool
	theme           game.Theme
}

func (g glyphs) size() terrain.Point { return terrain.Point{X: 2 * g.zoom, Y: g.zoom} }

// rememberedWall is a wall's box out of sight. No named colour is dim enough.
var rememberedWall = map[game.Theme]game.Colour{
	game.Dark: game.RGB(0x16, 0x22, 0x48), game.ColourBlind: game.RGB(0x0a, 0x24, 0x44), game.Light: game.RGB(0xcf, 0xdb, 0xf5),
}

func (g glyphs) ground(c *game.Canvas, f figure, lit bool) {
	isWall := f.solid && f.colour == game.Blue
	style := game.Style{FG: f.colour, Dim: !lit}
	if f.colour == game.White {
		style.FG = game.Default // which can be read on any background
	}
	switch {
	case !g.filled:
	case isWall && f.tint != (tint{}) && (lit || g.theme != game.Light):
		style = f.tint.style(lit)
	case isWall && lit:
		style.BG = f.colour
	case isWall:
		style.BG = rememberedWall[g.theme]
	case f.solid && (lit || f.colour != game.Magenta && f.sprite != sprites.Lava): // doors and stairs matter as much out of sight
		style = game.Style{BG: f.colour, Bold: lit, Dim: !lit}
	case g.onBlack:
		style.BG = game.Black
	case lit:
		style.BG = game.Panel
	}
	g.write(c, f.text(g.letters), style)
}

func (g glyphs) mono() bool { return g.theme == game.Monochrome }

func (g glyphs) figure(c *game.Canvas, f figure) {
	style := boxStyle(f)
	if !f.solid || f.dim || !g.filled {
		style = game.Style{FG: f.colour, Bold: !f.dim, Dim: f.dim}
		if under := c.At(0, 0).Style.BG; under == game.Panel || under == game.Black {
			style.BG = under
		}
	}
	// Without colour, or without boxes, your own hero must still be found at a glance,
	// so nothing else is reversed.
	style.Reverse = f.solid && f.colour == game.Green && (g.mono() || !g.filled)
	style.Underline = f.solid && f.colour == game.Red && g.mono()
	g.write(c, f.text(g.letters), style)
}

func (g glyphs) label(c *game.Canvas, text string, colour game.Colour) {
	g.write(c, text, game.Style{BG: colour, Bold: true, Reverse: g.mono()})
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
