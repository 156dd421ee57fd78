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

// painter has what the board and the panel both need to draw one frame.
type painter struct {
	*world
	canvas *game.Canvas
	scene  scene
}

// options returns the moves that this world is to choose from now.
func (p *painter) options() []engine.Move {
	if p.scene.moving || !myTurn(p.world) {
		return nil
	}
	var options []engine.Move
	for pawn := range p.View.Due().All() {
		options = append(options, p.scene.Plan(p.scene.turn, pawn, p.View.Die))
	}
	return options
}

// boardPainter draws the board and its pawns.
type boardPainter struct {
	painter
	// cell is the top left square of the board, whose size all the squares have.
	cell area
	// footer is under the board, if there is room.
	footer area
}

// panelPainter draws the words and the die.
type panelPainter struct {
	painter
	// panel is beside the board or, on a narrow canvas, below it.
	panel area
	// lineHeight is 2 beside a board with large squares, and otherwise 1.
	lineHeight int
}

// The panel's widths.
const narrowestPanel, widestPanel = 32, 42

func draw(w *world, c *game.Canvas) {
	w.Local.targets, w.Local.pawns = w.Local.targets[:0], w.Local.pawns[:0]
	both := painter{world: w, canvas: c, scene: w.Local.animation.scene(&w.View, w.Clock)}
	cell, panel, footer := arrange(c.Size())
	b, p := boardPainter{both, cell, footer}, panelPainter{both, panel, cell.height}
	c.SetCursor(panel.x, panel.y) // on the heading, unless something is being chosen
	b.drawBoard()
	b.drawPawns()
	b.drawFooter()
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
func arrange(width, height int) (cell, panel, footer area) {
	const gap, footerRows = 2, 2
	cell = area{width: 3, height: 1}
	if width >= 4*board.Size+gap+narrowestPanel && height >= 2*board.Size+footerRows {
		cell = area{width: 4, height: 2}
	}
	across, down := cell.width*board.Size, cell.height*board.Size
	if width < across+gap+narrowestPanel {
		cell.x = (width - across) / 2
		return cell, area{cell.x, down, across, height - down}, area{}
	}
	panelWidth := min(width-across-gap-1, widestPanel)
	cell.x, cell.y = (width-across-gap-panelWidth)/2, (height-down-1)/2
	panel = area{cell.x + across + gap, cell.y, panelWidth, height - cell.y}
	return cell, panel, area{cell.x + 1, cell.y + down, across + gap + panelWidth - 1, footerRows}
}
