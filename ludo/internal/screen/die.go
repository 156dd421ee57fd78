package screen

import "github.com/universe/universe/game"

// The die's size in cells, which is about square.
const dieWidth, dieHeight = 9, 5

// faces has the three rows of pips for each roll, and a blank for none.
var faces = [...][3]string{
	{"     ", "     ", "     "},
	{"     ", "  ●  ", "     "},
	{"    ●", "     ", "●    "},
	{"    ●", "  ●  ", "●    "},
	{"●   ●", "     ", "●   ●"},
	{"●   ●", "  ●  ", "●   ●"},
	{"●   ●", "●   ●", "●   ●"},
}

// drawDie draws the die in the colour of whoever threw it, or grey once the roll has been used.
func (p *panelPainter) drawDie(c *game.Canvas) {
	paint := game.Grey
	if p.scene.moving || p.View.Due() != 0 {
		paint = paints[p.scene.turn]
	}
	style := game.Style{FG: paint, Bold: true}
	if p.hasHalfBlocks() {
		p.drawBlock(c, paint)
		style = p.solid(paint)
	} else {
		c.Box(style)
	}
	for y, pips := range faces[uint(p.scene.die)%uint(len(faces))] {
		c.Text(1, 1+y, " "+pips+" ", style)
	}
}
