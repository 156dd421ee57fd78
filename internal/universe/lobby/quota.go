package lobby

import (
	"encoding/binary"
	"time"

	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// This file limits how many tables a player has, how fast they open them, and what they download.

// unseatedTableLife is how long a table that a player opened only to watch counts as theirs.
// They have no seat there to give up, so it must stop counting by itself.
const unseatedTableLife = 24 * time.Hour

// checkTableLimit refuses a player who may have no more tables.
func checkTableLimit(tables *store.Store, s *session.Session) error {
	if s.Peer.Owner {
		return nil
	}
	switch seated, watched, err := tables.CountUnfinished(s.Player().ID, time.Now().Add(-unseatedTableLife)); {
	case err != nil:
		return refusal.From(err, protocol.NotSaved)
	case seated >= TablesPerPlayer:
		return refusal.New(protocol.OverLimit, "you have a seat at %d unfinished tables, which is the limit; give one up", TablesPerPlayer)
	case seated+watched >= TablesPerPlayer:
		return refusal.New(protocol.OverLimit, "you have %d unfinished tables, which is the limit; give up a seat, or wait a day for the %d that you opened to watch",
			TablesPerPlayer, watched)
	}
	return nil
}

// chargeTable takes the opening or loading of a table from a player's allowance.
func chargeTable(s *session.Session) error {
	if !s.Allowance.Costly.Allow() {
		return refusal.New(protocol.TooFast, "you are opening tables too fast; wait a moment")
	}
	return nil
}

// openedBy makes a table that is opened from the plan count as a player's.
func (p *plan) openedBy(tables *store.Store, s *session.Session, watch bool) {
	var overLimit error
	if watch { // somebody who sits down is checked when they do
		overLimit = checkTableLimit(tables, s)
	}
	p.opener = s.Player().ID
	p.permit = func() error {
		if overLimit != nil {
			return overLimit
		}
		return chargeTable(s)
	}
}

// uncompressedSize reads the length that ends every gzip stream. The work of making a piece
// depends on that, not on how small the piece turns out.
func uncompressedSize(piece protocol.Piece) int64 {
	return int64(binary.LittleEndian.Uint32(piece.Gzip[len(piece.Gzip)-4:]))
}
