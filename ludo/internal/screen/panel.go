package screen

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/table"
)

// urgent is when the clock starts to warn.
const urgent = 10 * game.Second

// drawPanel shows whose turn it is, the die, the choices or the last rolls, and the players.
func (p *panelPainter) drawPanel() {
	player, _ := p.View.Player(p.scene.turn)
	heading := player.Name + "'s turn"
	if seated(p.world) && player.Seat == p.Seat {
		heading = "Your turn, " + player.Name
	}
	if p.View.Waiting && !p.scene.moving {
		p.drawHeading("Waiting for "+list(p.missing()), game.Grey)
	} else {
		p.drawHeading(p.scene.turn.Letter()+"  "+heading, paints[p.scene.turn])
	}

	stage := p.panel.rows(1, dieHeight)
	p.addTarget(stage, game.KeyEnter)
	if p.View.Waiting {
		p.addTarget(stage, goOnKey)
	}
	p.drawDie(stage.of(p.canvas).Sub(0, 0, dieWidth, dieHeight))
	beside := stage.of(p.canvas).Sub(dieWidth+1, 0, stage.width-dieWidth-1, dieHeight)
	news, advice := p.caption()
	paragraph(beside, paragraph(beside, 1, news, strong), advice, plain)
	p.drawClock(beside.Sub(0, 0, stage.width-dieWidth-1, 1))

	listRows := engine.PawnsEach * p.lineHeight
	if options := p.options(); len(options) > 0 {
		p.drawOptions(p.panel.rows(1+dieHeight, listRows), options)
	} else {
		p.drawRolls(p.panel.rows(1+dieHeight, listRows))
	}
	p.drawPlayers(p.panel.rows(2+dieHeight+listRows, table.MostPlayers*p.lineHeight))
}

// drawHeading draws the panel's heading.
func (p *panelPainter) drawHeading(text string, paint game.Colour) {
	band := p.panel.rows(0, 1).of(p.canvas)
	band.Fill(p.solid(paint))
	band.Text(1, 0, game.Fit(text, p.panel.width-2), p.solid(paint))
}

func (p *panelPainter) drawClock(c *game.Canvas) {
	if p.View.Clock <= 0 || p.scene.moving || p.Reviewing {
		return
	}
	left := min(max(p.View.Deadline-p.Now, 0), p.View.Clock)
	style := quiet
	if left <= urgent {
		style = game.Style{FG: game.Orange, Bold: true}
	}
	seconds := fmt.Sprintf("%2d s", (left+game.Second-1)/game.Second)
	width, _ := c.Size()
	bar(c, 0, width-len(seconds)-1, int(left), int(p.View.Clock), style)
	flushRight(c, 0, seconds, style)
}

// bar draws a progress bar on a canvas's first row. It is empty only if part is 0, and
// full only if part is the whole.
func bar(c *game.Canvas, x, width, part, whole int, style game.Style) {
	filled := 0
	if width = max(width, 1); part > 0 {
		filled = 1 + min(part, whole)*(width-1)/whole
	}
	x = c.Text(x, 0, strings.Repeat("━", filled), style)
	c.Text(x, 0, strings.Repeat("·", width-filled), game.Style{FG: game.Grey, Dim: true})
}

func (p *panelPainter) drawOptions(a area, options []engine.Move) {
	for i, move := range options {
		row := a.rows(i, 1)
		p.addPawnTarget(row, move.Pawn)
		c, style := row.of(p.canvas), plain
		if move.Pawn == p.Local.cursor {
			style = game.Style{BG: game.Panel, Bold: true}
			c.Fill(style)
			c.Text(0, 0, "▸", style)
		}
		x := c.Text(2, 0, label(move.Colour, move.Pawn), p.solid(paints[move.Colour]))
		c.Text(x+1, 0, game.Fit(describe(&p.scene.Layout, move), a.width-x-1), style)
	}
}

// drawRolls lists the last rolls, newest first.
func (p *panelPainter) drawRolls(a area) {
	shown := p.Local.animation.shown
	for i := range min(len(shown), a.height) {
		b, c := shown[len(shown)-1-i], a.rows(i, 1).of(p.canvas)
		style := quiet
		if i == 0 {
			style = plain
		}
		c.Text(0, 0, capitalised(b.play.Colour().String()), game.Style{FG: paints[b.play.Colour()]})
		x := c.Text(len("Yellow "), 0, strconv.Itoa(b.play.Die()), style)
		c.Text(x+2, 0, game.Fit(b.outcome(), a.width-x-2), style)
	}
}

// drawPlayers shows how far each player has come, clockwise round the board.
func (p *panelPainter) drawPlayers(a area) {
	const barWidth = 8
	y := 0
	for _, colour := range board.Colours {
		player, ok := p.View.Player(colour)
		if !ok {
			continue
		}
		c := a.rows(y, 1).of(p.canvas)
		p.drawName(c.Sub(0, 0, a.width-barWidth-1, 1), player)
		steps, of := p.scene.Progress(colour)
		bar(c, a.width-barWidth, barWidth, steps, of, textStyle(colour))
		y += p.lineHeight
	}
}

// drawName writes a player's letter and name, and notes such as "you" or "away".
func (p *panelPainter) drawName(c *game.Canvas, player table.Player) {
	note := cmp.Or(string(player.Absence), player.Strategy)
	switch {
	case note != "":
	case player.Guest:
		note = "guest"
	case seated(p.world) && player.Seat == p.Seat:
		note = "you"
	}
	width, _ := c.Size()
	x := c.Text(0, 0, player.Side().Letter(), p.solid(paints[player.Side()]))
	x = c.Text(x+1, 0, game.Fit(player.Name, max(width-len(note)-3, len("Computer 1"))), plain)
	style := quiet
	if player.Absence != table.Here {
		style.FG = game.Orange
	}
	c.Text(x+1, 0, game.Fit(note, width-x-1), style)
}
