package screen

import (
	"slices"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/table"
)

// yardSize is the number of squares along a yard's side.
const yardSize = 6

// startArrows point the way that each colour leaves its start, and later goes up its column.
var startArrows = [...]string{board.Red: "→", board.Green: "↓", board.Yellow: "←", board.Blue: "↑"}

// drawBoard draws everything but the pawns.
func (p *boardPainter) drawBoard() {
	b := p.View.Rules.Board()
	for _, c := range board.Colours {
		p.drawYard(c)
		// Each colour draws the quarter of the ring that follows its start.
		for position := board.Start; int(position) <= b.Fields()/4; position++ {
			square := b.Square(c, position)
			mark, style := "·", game.Style{FG: game.Grey, BG: p.ringBackground(square)}
			if !p.View.Rules.Exposed(position) {
				mark, style.FG = "★", game.Default
			}
			p.mark(square, mark, style)
		}
		p.tint(b.Square(c, board.Start), c, startArrows[c])
		for position := b.Last + 1; position < b.Home; position++ {
			p.tint(b.Square(c, position), c, "·")
		}
		if b.Square(c, b.Home) != centre {
			p.mark(b.Square(c, b.Home), " ", p.solid(p.paint(c)))
		}
	}
	for _, c := range board.Colours {
		turning := b.Square(c, b.Last)
		p.mark(turning, startArrows[c], game.Style{FG: p.paint(c), BG: p.ringBackground(turning)})
	}
	p.mark(centre, "◆", plain)
}

// ringBackground alternates between two colours, so that the ring's squares can be counted.
func (p *boardPainter) ringBackground(s board.Square) game.Colour {
	if lighter, ok := paleColours[p.Theme][game.Panel]; ok && (s.Row+s.Column)%2 == 1 {
		return lighter
	}
	return game.Panel
}

var centre = board.Square{Row: board.Size / 2, Column: board.Size / 2}

// paint returns how a colour is drawn. It is grey if the game has started without that colour.
func (p *boardPainter) paint(c board.Colour) game.Colour {
	if _, playing := p.View.Player(c); !playing && p.View.Room == nil {
		return game.Grey
	}
	return paints[c]
}

// at returns where a square of the board is drawn.
func (p *boardPainter) at(s board.Square) area {
	return area{p.cell.x + s.Column*p.cell.width, p.cell.y + s.Row*p.cell.height, p.cell.width, p.cell.height}
}

// span returns a block of squares.
func (p *boardPainter) span(corner board.Square, across, down int) area {
	a := p.at(corner)
	return area{a.x, a.y, across * a.width, down * a.height}
}

// mark draws a square with one glyph in its middle.
func (p *boardPainter) mark(s board.Square, glyph string, style game.Style) {
	c := p.at(s).of(p.canvas)
	c.Fill(style)
	c.Text(1, p.cell.height-1, glyph, style)
}

// tint draws a square that belongs to a colour, paler than that colour's pawns.
func (p *boardPainter) tint(s board.Square, c board.Colour, glyph string) {
	style := game.Style{FG: p.paint(c), BG: p.pale(p.paint(c)), Bold: true}
	if style.BG == game.Default && glyph != "·" {
		style.BG = p.ringBackground(s) // a start that nobody uses is still part of the ring
	}
	if p.Theme == game.Monochrome && glyph == "·" {
		glyph = "○"
	}
	p.mark(s, glyph, style)
}

// paleColours are pale shades of the paints, which the named colours do not have.
var paleColours = map[game.Theme]map[game.Colour]game.Colour{
	game.Dark: {
		game.Red: game.RGB(0x5f, 0x22, 0x27), game.Green: game.RGB(0x1c, 0x4f, 0x2d),
		game.Yellow: game.RGB(0x5f, 0x52, 0x1c), game.Blue: game.RGB(0x1d, 0x2e, 0x6b),
		game.Panel: game.RGB(0x2c, 0x31, 0x3e),
	},
	game.Light: {
		game.Red: game.RGB(0xf3, 0xbd, 0xba), game.Green: game.RGB(0xb5, 0xe2, 0xbe),
		game.Yellow: game.RGB(0xf6, 0xe8, 0xa4), game.Blue: game.RGB(0xba, 0xcd, 0xf5),
		game.Panel: game.RGB(0xd8, 0xda, 0xd8),
	},
	game.ColourBlind: {
		game.Red: game.RGB(0x57, 0x29, 0x0f), game.Green: game.RGB(0x14, 0x55, 0x48),
		game.Yellow: game.RGB(0x5c, 0x59, 0x22), game.Blue: game.RGB(0x0c, 0x2e, 0x5c),
		game.Panel: game.RGB(0x2c, 0x31, 0x3e),
	},
}

func (p *boardPainter) pale(paint game.Colour) game.Colour {
	if pale, ok := paleColours[p.Theme][paint]; ok {
		return pale
	}
	return game.Default
}

func (p *boardPainter) yard(c board.Colour) area {
	near, far := board.Square{}.Turned(int(c)), board.Square{Row: yardSize - 1, Column: yardSize - 1}.Turned(int(c))
	corner := board.Square{Row: min(near.Row, far.Row), Column: min(near.Column, far.Column)}
	return p.span(corner, yardSize, yardSize)
}

// slot returns where a pawn waits in its yard.
func (p *boardPainter) slot(c board.Colour, pawn engine.Pawn) area {
	yard := p.yard(c)
	return area{yard.x + (1+int(pawn))*p.cell.width, yard.y + 3*p.cell.height - p.cell.height/2, p.cell.width, p.cell.height}
}

// drawYard draws a colour's corner: who plays it, and a tray for the pawns.
func (p *boardPainter) drawYard(c board.Colour) {
	yard := p.yard(c)
	canvas := yard.of(p.canvas)
	player, playing := p.View.Player(c)
	if p.View.Room != nil && p.Local.room.asking == "" {
		p.addTarget(yard, game.Key(c.Letter()))
	}
	style := p.solid(paints[c])
	switch {
	case p.Theme == game.Monochrome:
		style = game.Style{Bold: playing, Dim: !playing}
		canvas.Box(game.Style{Dim: !playing})
	case playing:
		p.drawBlock(canvas, paints[c])
	default:
		style = game.Style{FG: p.paint(c)}
		canvas.Box(game.Style{FG: p.paint(c), Dim: true})
	}
	inside := canvas.Sub(1, 0, yard.width-2, yard.height)
	if !playing {
		if p.View.Room != nil {
			inside.Centre(yard.height/2-1, capitalised(c.String()), style)
			inside.Centre(yard.height/2, "is free", style)
		}
		return
	}
	name := game.Fit(player.Name, yard.width-6)
	if c == p.scene.turn && (p.View.Turn != "" || p.scene.moving) {
		name = "▸ " + name + " ◂"
	}
	if place := slices.Index(p.View.Standing, player.Colour); place >= 0 && p.settled(c) {
		name = table.Places[place%len(table.Places)] + " " + name
	}
	inside.Centre(p.cell.height, name, style)
	p.drawTray(c)
}

// settled reports whether the animation has caught up with a colour's place.
func (p *boardPainter) settled(c board.Colour) bool { return !p.scene.moving || p.scene.Finished(c) }

func (p *boardPainter) drawTray(c board.Colour) {
	first := p.slot(c, 0)
	tray := area{first.x - 1, first.y - 1, engine.PawnsEach*first.width + 2, first.height + 2}.of(p.canvas)
	tray.Fill(game.Style{BG: game.Panel})
	if width, height := tray.Size(); p.hasHalfBlocks() {
		rim := game.Style{FG: paints[c], BG: game.Panel}
		if p.cell.height == 1 { // a large pawn has a margin of its own
			tray.Text(0, 0, strings.Repeat("▀", width), rim)
		} else {
			tray.Text(0, 0, strings.Repeat("█", width), rim)
		}
		tray.Text(0, height-1, strings.Repeat("▄", width), rim)
	}
	for pawn, position := range p.scene.Pawns[c] {
		mark, style := "·", game.Style{FG: game.Grey, BG: game.Panel}
		if position == p.View.Rules.Board().Home {
			mark, style.FG, style.Bold = "✓", paints[c], true
		}
		p.slot(c, engine.Pawn(pawn)).of(p.canvas).Text(1, p.cell.height-1, mark, style)
	}
}
