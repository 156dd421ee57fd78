package screen

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/table"
)

// piece is a pawn of some colour.
type piece struct {
	colour board.Colour
	pawn   engine.Pawn
}

// stack is the pawns, one or more, that are drawn in one place.
type stack struct {
	area   area
	home   bool
	pieces []piece
}

func (s stack) oneColour() bool { return s.pieces[0].colour == s.pieces[len(s.pieces)-1].colour }

// place returns where a pawn at a position is drawn.
func (p *boardPainter) place(c board.Colour, pawn engine.Pawn, position board.Position) area {
	if position == board.Yard {
		return p.slot(c, pawn)
	}
	return p.at(p.View.Rules.Board().Square(c, position))
}

func (p *boardPainter) stacks() []stack {
	var stacks []stack
	for _, player := range p.View.Players {
		c := player.Side()
		for pawn, position := range p.scene.Pawns[c] {
			here := p.place(c, engine.Pawn(pawn), position)
			at := slices.IndexFunc(stacks, func(s stack) bool { return s.area == here })
			if at < 0 {
				at, stacks = len(stacks), append(stacks, stack{area: here, home: position == p.View.Rules.Board().Home})
			}
			stacks[at].pieces = append(stacks[at].pieces, piece{c, engine.Pawn(pawn)})
		}
	}
	return stacks
}

// drawPawns draws the pawns and, when a choice is due, where each of them would go.
func (p *boardPainter) drawPawns() {
	options := p.options()
	for _, option := range slices.Backward(options) { // so that a stack's first pawn marks its square
		p.drawRoute(option)
	}
	for _, s := range p.stacks() {
		if len(s.pieces) == 1 {
			p.drawPawn(s.area, s.pieces[0])
		} else {
			p.drawStack(s)
		}
	}
	for _, option := range options {
		p.drawOption(option)
	}
	if move := p.scene.playing.move; p.scene.bursting {
		p.drawBurst(p.place(move.Colour, move.Pawn, move.To))
	}
}

func (p *boardPainter) drawPawn(a area, piece piece) {
	c := a.of(p.canvas)
	edge := game.Style{FG: paints[piece.colour], BG: c.At(0, 0).Style.BG}
	c.Fill(game.Style{BG: edge.BG})
	if p.hasHalfBlocks() {
		c.Text(0, a.height-2, "▗▄▄▖", edge) // on a small square, only the left edge fits
		c.Text(0, a.height-1, "▐  ▌", edge)
	}
	c.Text(1, a.height-1, label(piece.colour, piece.pawn), p.solid(paints[piece.colour]))
}

// drawStack writes as much of a stack's names as fits the square. The footer shows the rest.
func (p *boardPainter) drawStack(s stack) {
	c, first := s.area.of(p.canvas), s.pieces[0]
	c.Fill(game.Style{BG: c.At(0, 0).Style.BG})
	switch {
	case len(s.pieces) <= s.area.width/2*s.area.height:
		for i, piece := range s.pieces {
			c.Text(i%2*2, s.area.height-1-i/2, label(piece.colour, piece.pawn), p.solid(paints[piece.colour]))
		}
	case s.oneColour() && len(s.pieces) == 2:
		c.Text(0, 0, label(first.colour, first.pawn)+strconv.Itoa(s.pieces[1].pawn.Number()), p.solid(paints[first.colour]))
	case s.oneColour():
		c.Text(0, 0, fmt.Sprintf("%s×%d", first.colour.Letter(), len(s.pieces)), p.solid(paints[first.colour]))
	default:
		p.drawInitials(c, s.pieces)
	}
}

// drawInitials shows a large stack by its colours' letters: one for each pawn if they fit,
// and otherwise one for each colour.
func (p *boardPainter) drawInitials(c *game.Canvas, pieces []piece) {
	width, height := c.Size()
	crowded := len(pieces) > width*height
	if crowded {
		pieces = slices.CompactFunc(slices.Clone(pieces), func(a, b piece) bool { return a.colour == b.colour })
	}
	start := 0
	if len(pieces) == 2 && !crowded {
		start = 1 // where a lone pawn's label starts
	}
	for i, piece := range pieces {
		c.Text((start+i)%width, i/width, piece.colour.Letter(), p.solid(paints[piece.colour]))
	}
	if crowded && len(pieces) != width*height {
		c.Text(width-1, height-1, "+", p.solid(game.Grey))
	}
}

// selected reports whether Enter would make a move, or the same one with another pawn.
func (p *boardPainter) selected(move engine.Move) bool {
	return move.From == p.scene.Pawns[move.Colour][p.Local.cursor]
}

// drawRoute marks where a move would end and, if it is selected, the way there.
func (p *boardPainter) drawRoute(move engine.Move) {
	b := p.View.Rules.Board()
	style := game.Style{FG: paints[move.Colour], BG: p.pale(paints[move.Colour]), Bold: true}
	number := strconv.Itoa(move.Pawn.Number())
	text := "(" + number + ")"
	if p.selected(move) {
		if move.Pawn != p.Local.cursor {
			return
		}
		for position := move.From + 1; position < move.To; position++ {
			if square := p.at(b.Square(move.Colour, position)).of(p.canvas); square.At(0, p.cell.height-1).Glyph != "(" {
				p.mark(b.Square(move.Colour, position), "•", style)
			}
		}
		text = "[" + number + "]"
	}
	end := p.at(b.Square(move.Colour, move.To)).of(p.canvas)
	end.Fill(style)
	if p.selected(move) {
		style = highlight
	}
	end.Text(0, p.cell.height-1, text, style)
}

// drawOption points at the selected pawn and at whatever is standing where it would
// land, and lets both ends of a move be clicked.
func (p *boardPainter) drawOption(move engine.Move) {
	from, to := p.place(move.Colour, move.Pawn, move.From), p.place(move.Colour, move.Pawn, move.To)
	p.addPawnTarget(to, move.Pawn)
	p.addPawnTarget(from, move.Pawn)
	p.Local.pawns = append(p.Local.pawns, target{from, table.Pick(move.Pawn).Key})
	row, end := p.cell.height-1, to.of(p.canvas)
	if move.Captures() > 0 && end.At(1, row).Glyph != "×" {
		p.badge(end, "×")
	}
	if move.Pawn != p.Local.cursor {
		return
	}
	if move.Captures() == 0 && end.At(0, row).Glyph != "[" {
		p.badge(end, "+")
	}
	p.pointAt(from)
}

// pointAt marks the selected pawn. A stack has no room for a pointer, and lights up instead.
func (p *boardPainter) pointAt(a area) {
	c, row := a.of(p.canvas), a.height-1
	c.SetCursor(1, row)
	if !isInitial(c.At(0, row).Glyph) {
		c.Text(0, row, "▸", highlight)
		return
	}
	style := highlight
	style.Underline = true
	for x := range a.width {
		c.Text(x, row, c.At(x, row).Glyph, style)
	}
}

func isInitial(glyph string) bool { return glyph >= "A" && glyph <= "Z" }

// badge puts a sign before the pawns on a square, and keeps the first two glyphs of theirs.
func (p *boardPainter) badge(square *game.Canvas, sign string) {
	row := p.cell.height - 1
	if first := square.At(0, row); isInitial(first.Glyph) {
		second := square.At(1, row)
		square.Text(1, row, first.Glyph, first.Style)
		square.Text(2, row, second.Glyph, second.Style)
	}
	square.Text(0, row, sign, highlight)
}

// drawBurst draws sparks round a capture.
func (p *boardPainter) drawBurst(a area) {
	sparks := [2][3]string{{"╲ │ ╱", "─   ─", "╱ │ ╲"}, {"* · *", "·   ·", "* · *"}}[p.Clock/120%2]
	for row, line := range sparks {
		y := a.y + a.height - 2 + row
		for column, spark := range []rune(line) {
			if x := a.x - 1 + column; spark != ' ' {
				p.canvas.Text(x, y, string(spark), game.Style{Bold: true, BG: p.canvas.At(x, y).Style.BG})
			}
		}
	}
}
