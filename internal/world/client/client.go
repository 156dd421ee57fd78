// Package client is the world's side of the protocol. Worlds, bots, the doors, the
// console and the doctor all talk to a universe through it. It has two levels:
//
//   - A [Conn] is one connection. It sends and receives messages.
//   - A [Client] is a player who outlasts their connections. It registers, numbers moves,
//     applies patches, and returns to its seat after a connection is lost.
//
// One goroutine owns a Client. It takes each value from [Client.Arrivals] and passes it
// to [Client.Receive], or calls [Client.Next], which does both. The client's state
// changes only in those calls, so it needs no lock.
//
// This package knows no display, file or particular game.
package client

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/network/link/lag"
	"github.com/universe/universe/protocol"
)

// Config says where to connect, and as whom.
type Config struct {
	Dial link.Dialer
	// Universe is the id of the universe that gave Token. A [Client] sends the token to
	// no other. If it is empty, the client takes the id of the first universe to answer.
	Universe                    string
	Name, Token, Code, Password string
	// ShowsPacked tells the universe that the teacher may send this world to a packed game.
	ShowsPacked bool
	// History, ExactName, Bot, Standings and Lag are as in [protocol.Register].
	History, ExactName, Bot, Standings, Lag bool
	// WholeViews asks for no patches.
	WholeViews bool
}

func (c Config) register() protocol.Register {
	return protocol.Register{
		Protocol: protocol.Version, Name: c.Name, Token: c.Token, Code: c.Code, Password: c.Password,
		Packed: c.ShowsPacked, History: c.History, ExactName: c.ExactName, Bot: c.Bot, Standings: c.Standings, Lag: c.Lag,
	}
}

// Status is the state of the connection.
type Status int

// The statuses.
const (
	// Offline clients are trying to connect. [Client.Err] says why the last try failed.
	Offline Status = iota
	// Online clients are registered.
	Online
	// Stopped clients were refused, or sent done. [Client.Err] says which.
	Stopped
)

// Table is where a client sits or watches.
type Table struct {
	Name, Game string
	// Digest is set at a packed game.
	Digest string
	Seat   game.Seat
	// AskedPrivate is true if the client came here by asking for a private table.
	AskedPrivate bool
	// View is the newest view, never a patch. Its View field is nil until one arrives.
	View protocol.View
	// lost is the seat that the rules took away, if they did.
	lost *game.Seat
}

// IsOut reports whether the player had a seat here until the rules took it away.
func (t *Table) IsOut() bool { return t.lost != nil }

// PlayedAt returns the seat that the player has or had, or [game.Spectator] if they only watched.
func (t *Table) PlayedAt() game.Seat {
	if t.lost != nil {
		return *t.lost
	}
	return t.Seat
}

// Client is one player's lasting connection to one universe.
type Client struct {
	Downloads Downloads

	config   Config
	arrivals chan Arrival
	running  sync.WaitGroup

	attempt  *attempt // nil when stopped
	failures int
	status   Status
	err      error
	welcome  protocol.Welcome
	lag      lag.Conditions

	// These requests are still to be answered. A list, a join or a download is sent again
	// after a reconnect. Moves and chat are not, because the game may have moved on.
	listing bool
	joining *protocol.Join
	leaving bool

	table *Table
	// seated is true while this connection is at the table. returning is true while it
	// waits for the table's first view. dismissed is true after done: the table is then
	// kept so that its last view can be shown, but the client does not return to it.
	seated, returning, dismissed bool
	arrived                      bool
	lastN                        int64
	pending                      []int64
	// waiting is when a move was last answered, or was sent with none before it.
	waiting time.Time
	asked   protocol.Join
}

// Start returns a client that has begun to connect.
func Start(config Config) *Client {
	c := &Client{config: config, arrivals: make(chan Arrival, 64)}
	c.Downloads.send = c.send
	c.connect()
	return c
}

// Close ends the connection, after sending what was already asked.
func (c *Client) Close() {
	c.stop(link.ErrClosed)
	c.running.Wait()
}

// Arrivals delivers the values that the owner must pass to [Client.Receive].
func (c *Client) Arrivals() <-chan Arrival { return c.arrivals }

// Next waits for an arrival and receives it. The message is nil if only the status
// changed. Once the client has stopped, the error is [Client.Err].
func (c *Client) Next(ctx context.Context) (protocol.Message, error) {
	if c.status == Stopped {
		return nil, c.err
	}
	select {
	case arrival := <-c.arrivals:
		return c.Receive(arrival), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Status returns the state of the connection.
func (c *Client) Status() Status { return c.status }

// Err says why the client is not online: a [protocol.Refused], a [Done],
// [ErrOtherUniverse] or the connection's error. It is nil before the first failure.
func (c *Client) Err() error { return c.err }

// Player returns the latest welcome, with the games as the lobby last listed them, or the zero value before the first.
func (c *Client) Player() protocol.Welcome { return c.welcome }

// Table returns where the client is, or nil in the lobby. It is the same pointer until
// the client goes elsewhere, and is kept while offline and after done.
func (c *Client) Table() *Table { return c.table }

// Joining reports whether a [Client.Join] is still to be answered.
func (c *Client) Joining() bool { return c.joining != nil }

// Seated reports whether this connection is at the table and has had a view from it.
func (c *Client) Seated() bool { return c.seated }

// Arrived reports whether the universe has this connection at the table, even before its first view.
func (c *Client) Arrived() bool { return c.arrived }

// Pending counts the moves that were sent and are not answered yet.
func (c *Client) Pending() int { return len(c.pending) }

// Unanswered returns how long the pending moves have gone without any answer.
func (c *Client) Unanswered() time.Duration { return time.Since(c.waiting) }

// RoundTrip is how long a message takes there and back, or zero if that is not known.
func (c *Client) RoundTrip() time.Duration {
	if c.status != Online {
		return 0
	}
	return c.attempt.conn.RoundTrip()
}

// Lag returns what the teacher is doing to this world's link and timer.
func (c *Client) Lag() lag.Conditions { return c.lag }

// Asked returns the latest request for a table.
func (c *Client) Asked() protocol.Join { return c.asked }

// List asks for the lobby, now and after each reconnect.
func (c *Client) List() {
	c.listing = true
	c.send(protocol.List{})
}

// Join asks for a table, as soon as the client is online.
func (c *Client) Join(join protocol.Join) {
	c.joining, c.asked = &join, join
	c.send(join)
}

// Move numbers a move and sends it. It returns the number, or 0 if it dropped the move
// because the client is not in its seat just now.
func (c *Client) Move(move json.RawMessage) int64 {
	if move == nil || !c.seated || c.table.Seat == game.Spectator || c.joining != nil || c.leaving {
		return 0
	}
	n := c.lastN + 1
	if !c.send(protocol.Move{Move: move, N: &n, Table: c.table.Name}) {
		return 0
	}
	if len(c.pending) == 0 {
		c.waiting = time.Now()
	}
	c.lastN, c.pending = n, append(c.pending, n)
	return n
}

// Say sends chat, and reports whether it could.
func (c *Client) Say(text string) bool { return c.send(protocol.Say{Text: text}) }

// Leave goes back to the lobby: [Client.Table] becomes nil when the universe agrees.
// While offline it becomes nil at once, and the seat is kept even if resign is true.
func (c *Client) Leave(resign bool) {
	if (c.seated || c.returning || c.joining != nil) && c.send(protocol.Leave{Resign: resign}) {
		c.leaving = true
		return
	}
	c.joining = nil
	c.forgetTable()
}

// Redirect uses another dialer from now on, for a universe whose address has changed.
func (c *Client) Redirect(dial link.Dialer) {
	c.config.Dial, c.failures = dial, 0
	if c.status != Stopped {
		c.reconnect(c.err)
	}
}

// Restart connects again after done, which a client never does by itself. It does not
// return to its table.
func (c *Client) Restart() {
	if c.status == Stopped {
		c.status, c.err, c.failures, c.dismissed = Offline, nil, 0, true
		c.connect()
	}
}

// WatchOn connects again after the rules have taken the player's seat away, and goes back to
// the table to watch. At a game that is over, the seat can still be looked from.
func (c *Client) WatchOn() {
	c.Restart()
	if c.dismissed = false; c.table != nil && c.table.View.Result == nil {
		c.table.lost, c.table.Seat = new(c.table.PlayedAt()), game.Spectator
	}
}

func (c *Client) send(m protocol.Message) bool { return c.status == Online && c.attempt.send(m) }

func (c *Client) forgetTable() {
	c.table, c.pending, c.arrived = nil, nil, false
	c.seated, c.returning, c.leaving, c.dismissed = false, false, false, false
}
