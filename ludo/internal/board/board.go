// Package board is the shape of Ludo's boards: which field a pawn stands on, and where
// that field is drawn. It knows nothing of turns, dice or captures.
package board

// Position counts a pawn's steps from its own yard. It goes round the ring, up the
// pawn's own column, and ends at [Board.Home].
type Position int8

// The positions that are the same on every board.
const (
	Yard  Position = 0
	Start Position = 1
)

// Field is a place on the ring, which all colours share. Red's start is field 0.
type Field int

// Square is a place on the grid that a board is drawn on, from the top left.
type Square struct{ Row, Column int }

// Size is the number of rows in the grid, and of columns.
const Size = 15

// starStep is how far past each start its star lies.
const starStep = 8

// Board is a cross of four equal arms.
type Board struct {
	// Last is a pawn's last position on the ring, and Home the end of its column.
	Last, Home Position
	// quarter is the ring from red's start up to green's. The rest is that, turned.
	quarter []Square
}

// Standard is the usual board, with a ring of 52 fields.
var Standard = &Board{Last: 51, Home: 57, quarter: []Square{
	{6, 1}, {6, 2}, {6, 3}, {6, 4}, {6, 5},
	{5, 6}, {4, 6}, {3, 6}, {2, 6}, {1, 6}, {0, 6}, {0, 7}, {0, 8},
}}

// Console is the console Ludo's board, whose ring of 56 takes in the inner corners.
var Console = &Board{Last: 56, Home: 63, quarter: []Square{
	{6, 0}, {6, 1}, {6, 2}, {6, 3}, {6, 4}, {6, 5}, {6, 6},
	{5, 6}, {4, 6}, {3, 6}, {2, 6}, {1, 6}, {0, 6}, {0, 7},
}}

// Fields counts the fields of the ring.
func (b *Board) Fields() int { return 4 * len(b.quarter) }

// OnRing reports whether a pawn at a position can meet other colours.
func (b *Board) OnRing(p Position) bool { return p >= Start && p <= b.Last }

// InColumn reports whether a position is past the ring but not yet home.
func (b *Board) InColumn(p Position) bool { return p > b.Last && p < b.Home }

// Field returns the field at a colour's position, which must be on the ring.
func (b *Board) Field(c Colour, p Position) Field {
	field := int(c)*len(b.quarter) + int(p-Start)
	if field >= b.Fields() {
		field -= b.Fields()
	}
	return Field(field)
}

// Distance counts the steps clockwise from one field to another.
func (b *Board) Distance(from, to Field) int {
	if to < from {
		return int(to-from) + b.Fields()
	}
	return int(to - from)
}

// IsMarked reports whether a position is a start or a star, which most rules make
// safe. The arms are equal, so the answer is the same for every colour.
func (b *Board) IsMarked(p Position) bool {
	step := uint8(p-Start) % uint8(len(b.quarter))
	return b.OnRing(p) && (step == 0 || step == starStep)
}

// Square returns where a colour's position is drawn. The yard has no one square.
func (b *Board) Square(c Colour, p Position) Square {
	if !b.OnRing(p) {
		return Square{Size / 2, int(p - b.Last)}.Turned(int(c))
	}
	return b.FieldSquare(b.Field(c, p))
}

// FieldSquare returns where a field is drawn.
func (b *Board) FieldSquare(f Field) Square {
	return b.quarter[int(f)%len(b.quarter)].Turned(int(f) / len(b.quarter))
}

// Turned returns the square after some quarter turns of the board, clockwise.
func (s Square) Turned(quarters int) Square {
	for range quarters {
		s = Square{s.Column, Size - 1 - s.Row}
	}
	return s
}
