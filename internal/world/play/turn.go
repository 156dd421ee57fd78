package play

import (
	"time"

	"github.com/universe/universe/protocol"
)

// idleAfter is how long a player may touch nothing before they are called to their turn.
const idleAfter = 15 * time.Second

// askEvery is the least time between two questions about the turn. A game in real time sends
// views much more often than that.
const askEvery = time.Second

// turn is what a page knows of whose turn it is.
type turn struct {
	// asked is true once the game has been asked about the latest view, and mine is its answer.
	asked, mine bool
	askedAt     time.Time
	// unseen is true if the latest view came while the window was not in focus.
	unseen bool
	rung   bool
}

func (p *Page) playerIsAway() bool { return !p.Loop.InFocus() || p.Loop.IdleFor() >= idleAfter }

// callsPlayer reports whether the game is waiting for a player who is not looking. Only then
// is the game asked, because its answer may take a computer player's whole search.
func (p *Page) callsPlayer() bool {
	if p.Games.Quiet || !p.playerIsAway() || p.screen == nil || p.Watching() || !p.Client.Seated() ||
		p.Table.View.Status != protocol.Playing {
		p.turn.askedAt = time.Time{}
		return false
	}
	if !p.turn.asked && time.Since(p.turn.askedAt) >= askEvery {
		p.turn.asked, p.turn.askedAt, p.turn.mine = true, time.Now(), p.screen.MyTurn()
	}
	return p.turn.mine
}

// ringForTurn rings once for each turn. Somebody who saw their turn come, and then went to
// another window, is not called back at once.
func (p *Page) ringForTurn() {
	switch {
	case !p.callsPlayer():
		p.turn.rung = p.turn.rung && !p.Client.Seated() // a reconnect is not a new turn
	case !p.turn.rung && (p.turn.unseen || p.Loop.IdleFor() >= idleAfter):
		p.turn.rung = true
		p.Loop.Ring()
	}
}

// WindowTitle returns the title that calls the player to their turn, or "".
func (p *Page) WindowTitle() string {
	if p.callsPlayer() {
		return "Your turn · " + p.title()
	}
	return ""
}
