package home

import (
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/ui"
)

// logo is drawn with half blocks, two rows of it to a row of cells.
var logo = []string{
	"##  ## ##  ## ## ##  ## ##### #####   ##### #####",
	"##  ## ### ## ## ##  ## ##    ##  ## ##     ##   ",
	"##  ## ###### ## ##  ## ##    ##  ## ##     ##   ",
	"##  ## ###### ## ##  ## ####  #####   ####  #### ",
	"##  ## ## ### ## ##  ## ##    ####       ## ##   ",
	"##  ## ##  ## ##  ####  ##    ## ##      ## ##   ",
	" ####  ##  ## ##   ##   ##### ##  ## #####  #####",
	"                                                 ",
}

const motto = "games for one, for friends and for a whole class"

// drawBackground draws the stars and the logo, and returns the room for a menu of some rows.
func drawBackground(f *ui.Frame, r ui.Rect, menuRows int) ui.Rect {
	logoRows := len(logo)/2 + 3
	if r.H < logoRows+menuRows || r.W < len(logo[0]) {
		return r.Centre(r.W, menuRows)
	}
	drawStars(f.In(r))
	top, rest := r.Centre(r.W, logoRows+menuRows).CutTop(logoRows)
	noStars := top.Centre(len(logo[0])+4, top.H)
	f.In(noStars).Fill(ui.Plain)
	c := f.In(top.Centre(len(logo[0]), top.H))
	if f.ASCII {
		c.Centre(1, strings.Join(strings.Split("UNIVERSE", ""), "   "), ui.Accent)
	} else {
		drawLogo(c)
	}
	c.Centre(len(logo)/2+1, motto, ui.Faint)
	return rest
}

func drawLogo(c *game.Canvas) {
	width := len(logo[0])
	for y := range len(logo) / 2 {
		for x := range width {
			halves := strings.Index("  | #|# |##", string([]byte{logo[2*y][x], logo[2*y+1][x]})) / 3
			// The colour runs from teal to violet, and reads on dark and on light.
			t := x * 255 / width
			colour := game.RGB(uint8(30+t*160/255), uint8(190-t*110/255), uint8(210+t*30/255))
			c.Text(x, y, []string{" ", "▄", "▀", "█"}[halves], game.Style{FG: colour})
		}
	}
}

// drawStars scatters stars by a hash of each cell's place, so that they keep still.
func drawStars(c *game.Canvas) {
	width, height := c.Size()
	for y := range height {
		for x := range width {
			hash := uint32(x)*0x9E3779B1 ^ uint32(y)*0x85EBCA6B
			switch hash = (hash ^ hash>>15) * 0x2C1B3C6D >> 20; {
			case hash < 10:
				c.Text(x, y, "+", game.Style{FG: game.Yellow, Dim: true})
			case hash < 90:
				c.Text(x, y, "·", game.Style{FG: game.Grey, Dim: hash > 35})
			}
		}
	}
}
