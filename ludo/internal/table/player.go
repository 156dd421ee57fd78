package table

import (
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
)

// player is a colour and who plays it. People at one keyboard share a seat: its owner
// comes first, and the others are guests.
type player struct {
	colour board.Colour
	seat   game.Seat
	// guest is a guest's name, and strategy a computer's.
	guest, strategy string
	rolls, captures int

	// These apply to the whole seat, and only the owner's are used.
	resigned bool
	timeouts int // in a row
	// replaced is true once everybody has been told that the computer moves for somebody who is not here.
	replaced bool
}

func (p *player) name(table game.Table) string {
	if p.guest != "" {
		return p.guest
	}
	return table.Name(p.seat)
}

func (p *player) ownsSeat() bool { return p.guest == "" }

func (p *player) isPerson() bool { return p.strategy == "" }

// players are in the order that they joined.
type players []player

// playerOf returns the player of a colour, or nil.
func (all players) playerOf(c board.Colour) *player {
	return all.find(func(p player) bool { return p.colour == c })
}

// owner returns a seat's own player, or nil.
func (all players) owner(seat game.Seat) *player {
	return all.find(func(p player) bool { return p.seat == seat })
}

func (all players) find(matches func(player) bool) *player {
	if at := slices.IndexFunc(all, matches); at >= 0 {
		return &all[at]
	}
	return nil
}

func (all players) people() int {
	count := 0
	for i := range all {
		if all[i].isPerson() {
			count++
		}
	}
	return count
}

// title names a player with their colour, as names alone may be alike.
func (all players) title(table game.Table, c board.Colour) string {
	return all.playerOf(c).name(table) + " (" + c.String() + ")"
}

// winner gives the computer its due, if it has won for somebody who resigned.
func (all players) winner(table game.Table, c board.Colour) string {
	if all.owner(all.playerOf(c).seat).resigned {
		return "Computer for " + all.title(table, c)
	}
	return all.title(table, c)
}
