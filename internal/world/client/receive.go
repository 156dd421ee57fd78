package client

import (
	"errors"
	"fmt"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/protocol"
)

// ErrOtherUniverse stops a client that finds a stranger at its universe's address.
var ErrOtherUniverse = errors.New("a different universe is at that address now; join it afresh")

// Done is the error of a client that was sent done.
type Done protocol.Done

func (d Done) Error() string { return d.Reason }

// Receive acts on an arrival. It returns the message for the owner, or nil if there is
// none, though the status may have changed. A view is always whole, and a seat that
// cannot be returned to is reported as [protocol.Left].
func (c *Client) Receive(arrival Arrival) protocol.Message {
	if arrival.line != c.line {
		return nil // from a connection that was given up
	}
	if arrival.err != nil {
		c.lose(arrival.err)
		return nil
	}
	m, err := protocol.Decode(arrival.frame)
	switch {
	case errors.Is(err, protocol.ErrUnknownType):
		return nil
	case err != nil:
		c.lose(fmt.Errorf("the universe sent something unreadable: %w", err))
		return nil
	}
	return c.receive(m)
}

func (c *Client) receive(m protocol.Message) protocol.Message {
	switch m := m.(type) {
	case protocol.Identity:
		c.register(m)
		return nil
	case protocol.Welcome:
		c.resume(m)
	case protocol.Renamed:
		c.welcome.Name, c.config.Name = m.Name, m.Name
	case protocol.Joined:
		c.sit(m)
	case protocol.View:
		return c.see(m)
	case protocol.Left:
		c.standUp()
	case protocol.Record:
		c.fetching = ""
	case protocol.Refused:
		return c.refused(m)
	case protocol.Done:
		c.stop(Done(m))
	}
	return m
}

func (c *Client) register(identity protocol.Identity) {
	if c.config.Universe != "" && c.config.Universe != identity.Universe {
		c.stop(ErrOtherUniverse)
		return
	}
	c.config.Universe = identity.Universe
	c.line.send(protocol.Register{
		Protocol: protocol.Version, Patches: true,
		Name: c.config.Name, Token: c.config.Token, Code: c.config.Code, Password: c.config.Password,
	})
}

// resume picks up where the last connection left off.
func (c *Client) resume(welcome protocol.Welcome) {
	c.line.deadline.Stop()
	c.status, c.err, c.welcome = Online, nil, welcome
	c.config.Name, c.config.Token, c.config.Code = welcome.Name, welcome.Token, ""
	if c.listing {
		c.send(protocol.List{})
	}
	if c.joining != nil {
		c.send(*c.joining)
	} else {
		c.returnToSeat()
	}
	if c.fetching != "" {
		c.send(protocol.Fetch{Table: c.fetching})
	}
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

func (c *Client) sit(joined protocol.Joined) {
	if !c.returning || c.table.Name != joined.Table || c.table.Seat != joined.Seat {
		c.table = &Table{Name: joined.Table, Game: joined.Game, Seat: joined.Seat}
	}
	if !c.returning {
		c.joining = nil
	}
	// The view that always follows completes the sitting down.
	c.seated, c.returning, c.dismissed = false, true, false
	c.lastN, c.pending = joined.N, nil
}

func (c *Client) see(view protocol.View) protocol.Message {
	if !c.seated && !c.returning {
		return nil
	}
	if view.View == nil {
		whole, err := view.Patch.Apply(c.table.View.View)
		if err != nil {
			c.lose(err) // the first view of the next connection is whole
			return nil
		}
		view.View, view.Patch = whole, nil
	}
	c.table.View, c.seated, c.returning, c.failures = view, true, false, 0
	c.lastN = max(c.lastN, view.N)
	c.pending = slices.DeleteFunc(c.pending, func(n int64) bool { return n <= view.N })
	return view
}

// refused works out what was refused. Only a move's refusal says so, but a universe
// answers in order, and a client waits for few things at once.
func (c *Client) refused(refusal protocol.Refused) protocol.Message {
	passing := refusal.Code == protocol.TooFast || refusal.Code == protocol.NotSaved || refusal.Code == protocol.OverLimit
	switch {
	case refusal.N != nil:
		c.pending = slices.DeleteFunc(c.pending, func(n int64) bool { return n == *refusal.N })
	case passing && (c.status != Online || c.returning):
		c.lose(refusal)
		return nil
	case c.status != Online:
		c.stop(refusal)
	case refusal.Code == protocol.Muted:
	case c.returning:
		left := protocol.Left{Table: c.table.Name, Reason: refusal.Reason}
		c.standUp()
		c.failures = 0
		return left
	case c.joining != nil:
		if c.joining, c.leaving = nil, false; !c.seated {
			c.returnToSeat()
		}
	default:
		// It may have been a move that the universe was too busy to read.
		c.fetching, c.leaving, c.pending = "", false, nil
	}
	return refusal
}

// lose gives up a connection, and starts on the next.
func (c *Client) lose(why error) {
	c.hangUp()
	c.status, c.err = Offline, why
	c.failures++
	c.connect()
}

func (c *Client) stop(why error) {
	c.hangUp()
	c.status, c.err, c.joining, c.fetching = Stopped, why, nil, ""
}

func (c *Client) hangUp() {
	if c.line != nil {
		c.line.hangUp()
	}
	if c.leaving {
		c.joining = nil
		c.standUp()
	}
	c.line, c.seated, c.returning, c.pending = nil, false, false, nil
}
