// Package engine plays Ludo: which pawns may move, what they capture, and whose turn
// comes next. One engine serves every variant, since [Rules] are data. It is told each
// roll of the die, allocates nothing, and knows no seat, name, clock or screen.
package engine

import "github.com/universe/universe/ludo/internal/board"

// Rules say how a game departs from the standard rules, which are the zero value.
type Rules struct {
	// ConsoleBoard plays on [board.Console].
	ConsoleBoard bool `json:"console_board,omitempty"`
	// EnterInOrder lets only the lowest-numbered pawn in a yard come out.
	EnterInOrder bool `json:"enter_in_order,omitempty"`
	// JoiningOrder passes the turn in the order that players joined, not clockwise.
	JoiningOrder bool `json:"joining_order,omitempty"`
	// Quirks are the console Ludo's bugs, which its saved games depend on. The
	// second player rolls first; a player who finishes on anything but a 6 costs the
	// next player a turn; and a choice is due even between the pawns of one stack.
	Quirks bool `json:"quirks,omitempty"`

	// NothingSafe allows captures on the starts and the stars.
	NothingSafe bool `json:"nothing_safe,omitempty"`
	// Blockades stop opponents from passing or capturing two pawns of one colour.
	Blockades bool `json:"blockades,omitempty"`
	// CaptureBonus and HomeBonus earn another roll, though never two for one move.
	CaptureBonus bool `json:"capture_bonus,omitempty"`
	HomeBonus    bool `json:"home_bonus,omitempty"`
	// UnlimitedSixes lets a third 6 in a row be played.
	UnlimitedSixes bool `json:"unlimited_sixes,omitempty"`
	// Teams makes partners of opposite colours. It needs four players.
	Teams bool `json:"teams,omitempty"`
	// Quick, if above zero, ends the game once anybody has that many pawns home.
	Quick int `json:"quick,omitempty"`
	// HeadStart is how many of each player's pawns begin on the start field.
	HeadStart int `json:"head_start,omitempty"`
}

// Variant is a set of rules with a name.
type Variant struct {
	Name  string
	Rules Rules
}

// Variants are what the setting "rules" chooses from.
var Variants = []Variant{
	{"standard", Rules{}},
	{"short", Rules{Quick: 1, HeadStart: 2, CaptureBonus: true}},
	{"console", Rules{ConsoleBoard: true, EnterInOrder: true, JoiningOrder: true, NothingSafe: true, UnlimitedSixes: true}},
}

// Named returns a variant's rules, or false if there is none of that name.
func Named(name string) (Rules, bool) {
	for _, variant := range Variants {
		if variant.Name == name {
			return variant.Rules, true
		}
	}
	return Rules{}, false
}

// Board returns the board that these rules are played on.
func (r *Rules) Board() *board.Board {
	if r.ConsoleBoard {
		return board.Console
	}
	return board.Standard
}

// Goal is how many pawns a player must bring home.
func (r *Rules) Goal() int {
	if r.Quick > 0 {
		return r.Quick
	}
	return PawnsEach
}

// Opposed reports whether two colours capture and block each other.
func (r *Rules) Opposed(a, b board.Colour) bool {
	return a != b && (!r.Teams || a != b.Opposite())
}

// Exposed reports whether a pawn at a position is on a field where captures happen.
func (r *Rules) Exposed(p board.Position) bool {
	b := r.Board()
	return b.OnRing(p) && (r.NothingSafe || !b.IsMarked(p))
}
