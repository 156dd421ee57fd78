package engine

import "github.com/universe/universe/ludo/internal/board"

// Six is the die's top face, which brings a pawn out and earns another roll.
const Six = 6

// Layout is where every pawn stands, and the rules by which they move. A colour that
// nobody plays stays in its yard.
type Layout struct {
	Rules Rules
	Pawns [len(board.Colours)][PawnsEach]board.Position
}

// Move is what one pawn does with one roll.
type Move struct {
	Colour   board.Colour
	Pawn     Pawn
	From, To board.Position
	// Captured has the pawns of each colour that are sent back to their yards.
	Captured [len(board.Colours)]PawnSet
}

// Captures counts the pawns that the move captures.
func (m Move) Captures() int {
	count := 0
	for _, pawns := range m.Captured {
		count += pawns.Len()
	}
	return count
}

// Movable returns the pawns that a colour may move with a roll.
func (l *Layout) Movable(c board.Colour, die int) PawnSet {
	var movable PawnSet
	home, mayEnter := l.Rules.Board().Home, die == Six
	for pawn, from := range l.Pawns[c] {
		if from == board.Yard {
			if !mayEnter {
				continue
			}
			mayEnter = !l.Rules.EnterInOrder
		}
		if to := destination(from, die); to <= home && !l.blocked(c, from, to) {
			movable = movable.With(Pawn(pawn))
		}
	}
	return movable
}

// Plan returns what a movable pawn would do with a roll.
func (l *Layout) Plan(c board.Colour, pawn Pawn, die int) Move {
	from := l.Pawns[c][pawn]
	move := Move{Colour: c, Pawn: pawn, From: from, To: destination(from, die)}
	if l.Rules.Exposed(move.To) {
		field := l.Rules.Board().Field(c, move.To)
		for _, other := range board.Colours {
			if l.Rules.Opposed(c, other) {
				move.Captured[other] = l.On(field, other)
			}
		}
	}
	return move
}

// Apply moves a pawn as planned.
func (l *Layout) Apply(move Move) {
	l.Pawns[move.Colour][move.Pawn] = move.To
	for colour, captured := range move.Captured {
		for pawn := range captured.All() {
			l.Pawns[colour][pawn] = board.Yard
		}
	}
}

// On returns a colour's pawns on a field.
func (l *Layout) On(field board.Field, c board.Colour) PawnSet {
	b := l.Rules.Board()
	position := board.Start + board.Position(b.Distance(b.Field(c, board.Start), field))
	if !b.OnRing(position) {
		return 0 // the colour turns into its column before it gets there
	}
	return l.At(c, position)
}

// At returns a colour's pawns at a position.
func (l *Layout) At(c board.Colour, position board.Position) PawnSet {
	var pawns PawnSet
	for pawn, p := range l.Pawns[c] {
		if p == position {
			pawns = pawns.With(Pawn(pawn))
		}
	}
	return pawns
}

// PawnsHome counts a colour's pawns that have finished.
func (l *Layout) PawnsHome(c board.Colour) int { return l.At(c, l.Rules.Board().Home).Len() }

// OnBoard reports whether a colour has a pawn that is neither in its yard nor home.
func (l *Layout) OnBoard(c board.Colour) bool {
	return l.At(c, board.Yard).Len()+l.PawnsHome(c) < PawnsEach
}

// Threatened reports whether a colour's pawn at a position could be captured by one
// roll of an opposing pawn that is on the ring.
func (l *Layout) Threatened(c board.Colour, p board.Position) bool {
	if !l.Rules.Exposed(p) {
		return false
	}
	b := l.Rules.Board()
	field := b.Field(c, p)
	for _, other := range board.Colours {
		if !l.Rules.Opposed(c, other) {
			continue
		}
		for _, behind := range l.Pawns[other] {
			if !b.OnRing(behind) {
				continue
			}
			gap := b.Distance(b.Field(other, behind), field)
			if gap >= 1 && gap <= Six && b.OnRing(behind+board.Position(gap)) {
				return true
			}
		}
	}
	return false
}

func destination(from board.Position, die int) board.Position {
	if from == board.Yard {
		return board.Start
	}
	return from + board.Position(die)
}

// blocked reports whether a blockade is in the way. A pawn may stop beside one on a
// safe field, since that neither passes nor captures it.
func (l *Layout) blocked(c board.Colour, from, to board.Position) bool {
	if !l.Rules.Blockades {
		return false
	}
	b := l.Rules.Board()
	if !l.Rules.Exposed(to) {
		to--
	}
	for p := from + 1; p <= min(to, b.Last); p++ {
		for _, other := range board.Colours {
			if l.Rules.Opposed(c, other) && l.On(b.Field(c, p), other).Len() >= 2 {
				return true
			}
		}
	}
	return false
}
