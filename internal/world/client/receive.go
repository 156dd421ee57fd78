package client

import (
	"errors"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link/lag"
	"github.com/universe/universe/protocol"
)

// ErrOtherUniverse stops a client that finds another universe at its universe's address.
var ErrOtherUniverse = errors.New("a different universe is at that address now; join it afresh")

// Done is the error of a client that was sent done.
type Done protocol.Done

func (d Done) Error() string { return d.Reason }

// Receive acts on an arrival. It returns the message for the owner, or nil if there is
// none, though the status may have changed. A view is never a patch. A refusal names its
// request, even if the universe is too old to say. If the client cannot return to its
// seat, the owner gets [protocol.Left].
func (c *Client) Receive(arrival Arrival) protocol.Message {
	if arrival.from != c.attempt {
		return nil // from a connection that was given up
	}
	if arrival.err != nil {
		c.reconnect(arrival.err)
		return nil
	}
	switch m := arrival.message.(type) {
	case protocol.Identity:
		c.register(m)
		return nil
	case protocol.Welcome:
		c.welcomed(m)
	case protocol.Renamed:
		c.welcome.Name, c.config.Name = m.Name, m.Name
	case protocol.Lag:
		c.lag = lag.FromMessage(m)
	case protocol.Tables:
		c.replacePacked(m.Packed)
	case protocol.Joined:
		c.joined(m)
	case protocol.View:
		return c.applyView(m)
	case protocol.Left:
		c.forgetTable()
	case protocol.Record:
		return c.Downloads.receiveRecord(m)
	case protocol.Piece:
		return c.Downloads.receivePiece(m)
	case protocol.Refused:
		return c.refused(m)
	case protocol.Done:
		c.stop(Done(m))
	}
	return arrival.message
}

func (c *Client) register(identity protocol.Identity) {
	if c.config.Universe != "" && c.config.Universe != identity.Universe {
		c.stop(ErrOtherUniverse)
		return
	}
	c.config.Universe = identity.Universe
	register := c.config.register()
	register.Patches = !c.config.WholeViews
	c.attempt.send(register)
}

// welcomed sends again the requests that the last connection left unanswered.
func (c *Client) welcomed(welcome protocol.Welcome) {
	c.attempt.handshake.Stop()
	c.status, c.err, c.welcome, c.lag = Online, nil, welcome, lag.Conditions{}
	c.config.Name, c.config.Token, c.config.Code = welcome.Name, welcome.Token, ""
	if c.listing {
		c.send(protocol.List{})
	}
	if c.joining != nil {
		c.send(*c.joining)
	} else {
		c.returnToSeat()
	}
	c.Downloads.askForPiece()
}

func (c *Client) returnToSeat() {
	switch {
	case c.table == nil || c.dismissed:
		c.failures = 0
	case c.table.Seat == game.Spectator:
		c.returning = c.send(protocol.Join{Table: c.table.Name, Watch: true})
	default:
		c.returning = c.send(protocol.Join{Table: c.table.Name, Seat: &c.table.Seat})
	}
}

func (c *Client) joined(joined protocol.Joined) {
	if !c.returning || c.table.Name != joined.Table || c.table.Seat != joined.Seat {
		c.table = &Table{Name: joined.Table, Game: joined.Game, Digest: joined.Digest, Seat: joined.Seat}
		c.table.AskedPrivate = c.joining != nil && c.joining.Private
	}
	if !c.returning {
		c.joining = nil
	}
	// The client counts as seated only after the view that follows.
	c.seated, c.returning, c.dismissed = false, true, false
	c.lastN, c.pending, c.arrived = joined.N, nil, true
}

func (c *Client) applyView(view protocol.View) protocol.Message {
	if !c.seated && !c.returning {
		return nil
	}
	if view.View == nil {
		whole, err := view.Patch.Apply(c.table.View.View)
		if err != nil {
			c.reconnect(err) // the first view of the next connection is whole
			return nil
		}
		view.View, view.Patch = whole, nil
	}
	c.table.View, c.seated, c.returning, c.failures = view, true, false, 0
	if len(c.pending) > 0 && c.pending[0] <= view.N {
		c.waiting = time.Now()
	}
	c.lastN = max(c.lastN, view.N)
	c.pending = slices.DeleteFunc(c.pending, func(n int64) bool { return n <= view.N })
	return view
}

// refused forgets the request that was refused, and returns the message for the owner.
func (c *Client) refused(refusal protocol.Refused) protocol.Message {
	if refusal.Request == "" {
		refusal.Request = c.likelyRequest(refusal)
	}
	temporary := refusal.Code == protocol.TooFast || refusal.Code == protocol.NotSaved || refusal.Code == protocol.OverLimit
	ofReturn := c.returning && refusal.Request == "join"
	switch {
	case temporary && (c.status != Online || ofReturn):
		c.reconnect(refusal)
		return nil
	case c.status != Online:
		c.stop(refusal)
	case ofReturn:
		left := protocol.Left{Table: c.table.Name, Reason: refusal.Reason}
		c.forgetTable()
		c.failures = 0
		return left
	case refusal.Request == "join":
		if c.joining, c.leaving = nil, false; !c.seated {
			c.returnToSeat()
		}
	case refusal.Request == "download" || refusal.Request == "fetch":
		return c.Downloads.refused(refusal, c.attempt)
	case refusal.Request == "leave":
		c.leaving = false
	case refusal.Request == "move" && refusal.N != nil:
		c.pending = slices.DeleteFunc(c.pending, func(n int64) bool { return n == *refusal.N })
	case refusal.Request == "":
		c.pending = nil // it may have been a move that the universe could not read
	}
	return refusal
}

// likelyRequest is for the first release of the universe, whose refusals do not name
// their request. A universe answers in order, and a client waits for few things at once.
func (c *Client) likelyRequest(refusal protocol.Refused) string {
	switch {
	case refusal.N != nil:
		return "move"
	case c.status != Online:
		return "register"
	case refusal.Code == protocol.Muted:
		return "say"
	case c.returning || c.joining != nil:
		return "join"
	case c.Downloads.file != nil:
		return "download"
	case c.leaving:
		return "leave"
	}
	return ""
}

// reconnect gives up a connection, and starts on the next.
func (c *Client) reconnect(why error) {
	c.disconnect()
	c.status, c.err = Offline, why
	c.failures++
	c.connect()
}

func (c *Client) stop(why error) {
	c.disconnect()
	c.status, c.err, c.joining, c.Downloads.file = Stopped, why, nil, nil
}

func (c *Client) disconnect() {
	if c.attempt != nil {
		c.attempt.close()
	}
	if c.leaving {
		c.joining = nil
		c.forgetTable()
	}
	c.attempt, c.arrived, c.seated, c.returning, c.pending = nil, false, false, false, nil
}
