// Package screen is Ludo as a world shows it: it draws a view, animates the plays that
// led there, and turns keys and clicks into moves. It decides nothing about the game.
package screen

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/table"
)

// Screen is the world's half of Ludo.
var Screen = game.Screen[Local, table.Move, table.View]{
	Draw: draw, Key: press, Click: click, Update: update, Controls: controls, Describe: describePosition, Narrow: true,
}

// Local is what a world keeps for itself.
type Local struct {
	animation animation
	// cursor is the pawn that Enter would move.
	cursor engine.Pawn
	room   room
	// targets are what can be clicked on the canvas that was last drawn.
	targets []target
	// pawns are where the pawns that can move were drawn.
	pawns []target
}

type world = game.World[Local, table.View]

func update(w *world, previous table.View) {
	w.Local.animation.add(&previous, &w.View, w.Clock)
	if due := w.View.Due(); due != 0 && (w.View.Plays != previous.Plays || !due.Has(w.Local.cursor)) {
		w.Local.cursor = due.First()
	}
	w.Local.room.update(w, &previous)
}

// area is a rectangle of the canvas.
type area struct{ x, y, width, height int }

func (a area) of(c *game.Canvas) *game.Canvas { return c.Sub(a.x, a.y, a.width, a.height) }

func (a area) holds(x, y int) bool {
	return x >= a.x && x < a.x+a.width && y >= a.y && y < a.y+a.height
}

// rows returns some rows of the area.
func (a area) rows(first, count int) area {
	return area{a.x, a.y + first, a.width, min(count, a.height-first)}
}

// painter draws one frame.
type painter struct {
	*world
	canvas *game.Canvas
	scene  scene
	// cell is the top left square of the board, whose size all the squares have.
	cell area
	// panel is beside the board or, on a narrow canvas, below it.
	panel area
	// footer is under the board, if there is room.
	footer area
}

// The panel's widths.
const narrowestPanel, widestPanel = 32, 42

func draw(w *world, c *game.Canvas) {
	w.Local.targets, w.Local.pawns = w.Local.targets[:0], w.Local.pawns[:0]
	p := painter{world: w, canvas: c, scene: w.Local.animation.scene(&w.View, w.Clock)}
	p.arrange()
	c.SetCursor(p.panel.x, p.panel.y) // on the heading, unless something is being chosen
	p.drawBoard()
	p.drawPawns()
	p.drawFooter()
	switch {
	case w.View.Room != nil:
		p.drawRoom()
	case w.View.Turn == "" && !p.scene.moving:
		p.drawEnding()
	default:
		p.drawPanel()
	}
}

// arrange centres the board and the panel, with larger squares if they fit.
func (p *painter) arrange() {
	const gap, footerRows = 2, 2
	width, height := p.canvas.Size()
	p.cell = area{width: 3, height: 1}
	if width >= 4*board.Size+gap+narrowestPanel && height >= 2*board.Size+footerRows {
		p.cell = area{width: 4, height: 2}
	}
	across, down := p.cell.width*board.Size, p.cell.height*board.Size
	if width < across+gap+narrowestPanel {
		p.cell.x = (width - across) / 2
		p.panel = area{p.cell.x, down, across, height - down}
		return
	}
	panel := min(width-across-gap-1, widestPanel)
	p.cell.x, p.cell.y = (width-across-gap-panel)/2, (height-down-1)/2
	p.panel = area{p.cell.x + across + gap, p.cell.y, panel, height - p.cell.y}
	p.footer = area{p.cell.x + 1, p.cell.y + down, across + gap + panel - 1, footerRows}
}

// at returns where a square of the board is drawn.
func (p *painter) at(s board.Square) area {
	return area{p.cell.x + s.Column*p.cell.width, p.cell.y + s.Row*p.cell.height, p.cell.width, p.cell.height}
}
