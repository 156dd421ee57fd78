package table

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/protocol"
)

// ErrContinueElsewhere says that a conversation must go on at another table. Either this one's
// record is long, or it ended just as the world came.
var ErrContinueElsewhere = errors.New("the table takes no more of the conversation")

// Record adds what a Racket world and its server said to the record, all of it or none, and waits
// until it is committed. While the table is paused, only the closing of a connection is accepted.
func (m *Member) Record(data []conversation.Datum) error {
	t := m.Table
	return t.call(func() error {
		switch {
		case m.removed || t.details.Closed || m.Client.IsDismissed():
			return t.errClosed()
		case t.match.Result != nil || t.play.recordSize > match.LargestRecord/2:
			return ErrContinueElsewhere
		case t.status() == protocol.Paused && slices.ContainsFunc(data, func(d conversation.Datum) bool { return !d.Closed }):
			return refusal.New(protocol.TablePaused, "the teacher has paused the table")
		}
		for _, d := range data {
			move, _ := json.Marshal(d) // this type always can be
			if err := t.play.apply(match.Event{Kind: match.Move, Seat: m.Seat, Move: move}); err != nil {
				return err
			}
		}
		return nil
	})
}
