package universe

import (
	"errors"

	"github.com/universe/universe/protocol"
)

// request is a move, or any other work for a table's goroutine.
type request struct {
	mover *visit
	move  protocol.Move

	work  func() error
	reply chan<- error
}

// errGone answers a request to a table that has left memory. Looking for it again either
// loads it, or says what became of it.
var errGone = refuse(protocol.NoTable, "the table has closed; join it again")

// post hands the table a request.
func (t *table) post(r request) error {
	select {
	case t.inbox <- r:
		return nil
	case <-t.gone:
		return t.whyGone()
	}
}

// call has the table's goroutine do some work, and waits until that is committed.
func (t *table) call(work func() error) error {
	reply := make(chan error, 1)
	if err := t.post(request{work: work, reply: reply}); err != nil {
		return err
	}
	select {
	case err := <-reply:
		return err
	case <-t.gone:
	}
	select {
	case err := <-reply:
		return err
	default:
		return t.whyGone()
	}
}

func (t *table) whyGone() error {
	if t.u.isClosing() {
		return errClosing
	}
	return errGone
}

// answer tells whoever made the request how it went.
func (r request) answer(err error) {
	switch {
	case r.reply != nil:
		r.reply <- err
	case r.mover != nil && err != nil && !errors.Is(err, errClosing):
		refused := refusal(err, protocol.BadMove)
		refused.Request, refused.N = r.move.Type(), r.move.N
		// The rules' reason may speak of what only this seat knows.
		private := refused.Code == protocol.BadMove && !r.mover.table.game.SameView
		r.mover.world.out.post(letter{message: refused, from: r.mover, private: private})
	}
}
