// Package rounds is the arithmetic of a tournament: who meets whom, what a game is worth, and
// how everybody stands. It knows no table, disk or clock, and is handed its randomness.
package rounds

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Outcome is what became of a player in a round. Its text is stored.
type Outcome string

// The outcomes.
const (
	Playing Outcome = "playing"
	Played  Outcome = "played"
	// Forfeit is a game that the player gave up, held up, or left to a stand-in.
	Forfeit Outcome = "forfeit"
	Bye     Outcome = "bye"
)

// Pairing is one player's part in one round.
type Pairing struct {
	Player int64
	// Board numbers the round's tables from 1, and is 0 for a bye.
	Board, Seat int
	Outcome     Outcome
	// Points is the share of their opponents that the player beat, from 0 to 1.
	Points float64
	// Through is true of those who would go on in a knock-out.
	Through bool
}

// Round has a pairing for each player who took part in it.
type Round []Pairing

// Boards returns the pairings at each table, by its number.
func (r Round) Boards() map[int][]Pairing {
	boards := map[int][]Pairing{}
	for _, p := range r {
		if p.Outcome != Bye {
			boards[p.Board] = append(boards[p.Board], p)
		}
	}
	return boards
}

// Unfinished returns those of the [Round.Boards] whose games go on.
func (r Round) Unfinished() map[int][]Pairing {
	return slices.DeleteFunc(slices.Clone(r), func(p Pairing) bool { return p.Outcome != Playing }).Boards()
}

// Of returns a player's pairing, which has no outcome if they missed the round.
func (r Round) Of(player int64) Pairing {
	if i := slices.IndexFunc(r, func(p Pairing) bool { return p.Player == player }); i >= 0 {
		return r[i]
	}
	return Pairing{}
}

// History is the rounds so far, oldest first.
type History []Round

// Last returns the latest round, which is empty before the first.
func (h History) Last() Round {
	if len(h) == 0 {
		return nil
	}
	return h[len(h)-1]
}

// Finish is how one seat ended a game. A computer's seat has no Player.
type Finish struct {
	Player       int64
	Forfeit, Won bool
	Score        int
}

// compare is positive if f is ahead. Winners come first, then higher scores, and forfeits last.
func (f Finish) compare(other Finish) int {
	if f.Forfeit || other.Forfeit {
		return count(other.Forfeit) - count(f.Forfeit)
	}
	return cmp.Or(count(f.Won)-count(other.Won), cmp.Compare(f.Score, other.Score))
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// Settle returns one table's pairings with their outcomes. A player with no finish forfeits.
func (h History) Settle(board []Pairing, finishes []Finish, r *rand.Rand) []Pairing {
	board = slices.Clone(board)
	best := 0.0
	for i := range board {
		p := &board[i]
		p.Outcome = Forfeit
		if own := slices.IndexFunc(finishes, func(f Finish) bool { return f.Player == p.Player }); own >= 0 && !finishes[own].Forfeit {
			p.Outcome, p.Points = Played, points(finishes[own], finishes)
			best = max(best, p.Points)
		}
	}
	var tied []*Pairing
	for i := range board {
		if board[i].Outcome == Played && board[i].Points == best {
			tied = append(tied, &board[i])
		}
	}
	// Perfect players draw for ever at some games, so a knock-out must draw lots in the end.
	if len(tied) > 1 && !slices.ContainsFunc(tied, func(p *Pairing) bool { return h.ties(p.Player) < mostTies }) {
		tied = []*Pairing{tied[r.IntN(len(tied))]}
	}
	for _, p := range tied {
		p.Through = true
	}
	return board
}

// points is the share of the other seats that one has beaten. A tie counts a half. So an
// average game is worth a half at a table of any size.
func points(own Finish, all []Finish) float64 {
	if len(all) == 1 {
		return 0.5
	}
	halves := -1 // for the tie with itself
	for _, other := range all {
		halves += 1 + own.compare(other)
	}
	return float64(halves) / float64(2*(len(all)-1))
}

// mostTies is how often a player can go through on a tie, before lots are drawn.
const mostTies = 2

// ties counts the games from which a player went through together with somebody else.
func (h History) ties(player int64) (ties int) {
	for _, round := range h {
		own := round.Of(player)
		shared := func(p Pairing) bool { return p.Board == own.Board && p.Through && p.Player != player }
		ties += count(own.Outcome == Played && own.Through && slices.ContainsFunc(round, shared))
	}
	return ties
}
