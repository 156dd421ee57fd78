package gametest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/designnote"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/protocol"
)

// CheckDesign plays the message tables in the text of a design note, and fails if the game
// does not answer as they say. A table has the columns From, To and Message, as in the note
// that `universe new` writes.
//
// A player's rows may be a join, a move or a leave. A row from the universe may leave out
// fields, and "…" stands for any value. If no such message has come yet, up to a minute of
// game time passes. Each type of message that the rules cause needs at least one row.
func CheckDesign[S, M, V, L any](t *testing.T, g game.Game[S, M, V, L], note string) {
	t.Helper()
	tables, err := designnote.Tables(note)
	if err != nil {
		t.Fatalf("the design note, %v", err)
	} else if tables == nil {
		t.Fatal("the design note has no message table: it needs one that starts | From | To | Message |")
	}
	needed := []string{"move", "view"}
	for _, rows := range tables {
		c := &conversation[S, M, V]{name: g.Name, open: func(set ...string) (*Table[S, M, V], error) { return TryOpen(t, g, set...) }}
		if err := c.follow(rows); err != nil {
			t.Fatalf("the design note, %v\nChange the note or the game, so that they agree.", err)
		}
		needed = append(needed, c.caused...)
	}
	rows := slices.Concat(tables...)
	for _, kind := range needed {
		if !slices.ContainsFunc(rows, func(row designnote.Row) bool { return row.Type == kind }) {
			t.Fatalf("the design note's message table has no row of type %q, though the game has such messages", kind)
		}
	}
}

// conversation stands in for a universe, which a game's own module does not include.
type conversation[S, M, V any] struct {
	name string
	open func(set ...string) (*Table[S, M, V], error)
	// table is nil until the first join.
	table   *Table[S, M, V]
	players []*correspondent
	// The events and mail up to these counts have been sent.
	events int64
	mail   int
	// caused has the type of each mail and dismissal.
	caused []string
}

// correspondent is a player who is named in a message table.
type correspondent struct {
	name   string
	seat   game.Seat
	joined bool
	unread [][]byte
}

func (p *correspondent) receive(message protocol.Message) {
	frame, _ := protocol.Encode(message) // its raw parts came from json.Marshal
	p.unread = append(p.unread, frame)
}

func (c *conversation[S, M, V]) follow(rows []designnote.Row) error {
	for i, row := range rows {
		if row.From == designnote.Universe {
			if err := c.expect(c.player(row.To), row); err != nil {
				return err
			}
			continue
		}
		err := c.handle(c.player(row.From), row)
		refusal, refused := errors.AsType[protocol.Refused](err)
		switch {
		case refused && i+1 < len(rows) && rows[i+1].Type == refusal.Type():
			refusal.Request = row.Type
			c.player(row.From).receive(refusal)
		case refused:
			return fmt.Errorf("line %d: this was refused (%w), and the next row does not say so", row.Line, err)
		case err != nil:
			return fmt.Errorf("line %d: %w", row.Line, err)
		}
		c.deliver()
	}
	return nil
}

func (c *conversation[S, M, V]) player(name string) *correspondent {
	for _, p := range c.players {
		if strings.EqualFold(p.name, name) {
			return p
		}
	}
	c.players = append(c.players, &correspondent{name: name, seat: game.Spectator})
	return c.players[len(c.players)-1]
}

// expect waits for a message that fits a row. An error lists those that had come without waiting.
func (c *conversation[S, M, V]) expect(p *correspondent, row designnote.Row) error {
	rest, missing := row.SkipTo(p.unread)
	if missing == nil {
		p.unread = rest
		return nil
	}
	for start := c.now(); c.table != nil; {
		due, ok := c.table.match.Due()
		if !ok || due > start+60*game.Second {
			break
		}
		p.unread = nil
		c.table.Wait(max(due-c.now(), 0))
		c.deliver()
		if rest, err := row.SkipTo(p.unread); err == nil {
			p.unread = rest
			return nil
		}
	}
	return missing
}

func (c *conversation[S, M, V]) now() game.Time {
	if c.table == nil {
		return 0
	}
	return c.table.now
}

// handle does what a player's row asks. A refusal is a [protocol.Refused].
func (c *conversation[S, M, V]) handle(p *correspondent, row designnote.Row) error {
	var sent struct {
		protocol.Join
		protocol.Leave
		Move json.RawMessage
	}
	if err := json.Unmarshal([]byte(row.Message), &sent); err != nil {
		return err
	}
	switch {
	case row.Type == "join":
		return c.join(p, sent.Join)
	case row.Type != "move" && row.Type != "leave":
		return fmt.Errorf("a player's row is a join, a move or a leave, and not %q", row.Type)
	case !p.joined || p.seat == game.Spectator:
		return protocol.Refused{Code: protocol.NoSeat, Reason: p.name + " has no seat"}
	case row.Type == "move":
		return refusal(protocol.BadMove, c.table.apply(match.Event{Kind: match.Move, Seat: p.seat, Move: sent.Move}))
	case c.table.Result() != nil:
	case sent.Resign:
		c.table.Leave(p.seat)
	default:
		c.table.Away(p.seat)
	}
	p.joined = false
	p.receive(protocol.Left{})
	return nil
}

func (c *conversation[S, M, V]) join(p *correspondent, join protocol.Join) (err error) {
	if join.Game != "" && join.Game != c.name {
		return fmt.Errorf("this joins %q, but this game is %q", join.Game, c.name)
	}
	if c.table == nil {
		var set []string
		for name, value := range join.Settings {
			set = append(set, name+"="+value)
		}
		if c.table, err = c.open(set...); err != nil {
			return refusal(protocol.BadSettings, err)
		}
	}
	switch {
	case join.Watch:
	case p.seat != game.Spectator && !c.table.match.Seat(p.seat).Gone:
		c.table.Back(p.seat)
	default:
		seat, err := c.table.TryJoin(p.name)
		if err != nil {
			return refusal(protocol.NoRoom, err)
		}
		if p.seat = seat; len(c.table.record.Events) == 1 {
			c.table.JoinComputers()
		}
	}
	p.joined, c.events = true, -1
	p.receive(protocol.Joined{Game: c.name, Seat: p.seat})
	return nil
}

func refusal(code protocol.Code, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, match.ErrOver):
		code = protocol.TableOver
	}
	return protocol.Refused{Code: code, Reason: err.Error()}
}

// deliver sends everybody what has happened since it was last called: a view, and then mail.
func (c *conversation[S, M, V]) deliver() {
	t := c.table
	if t == nil || c.events == t.match.Events() {
		return
	}
	view := protocol.View{Event: t.match.Events(), Time: t.now, Status: protocol.Waiting, Result: t.Result()}
	if view.Result != nil {
		view.Status = protocol.Over
	} else if t.Begun() {
		view.Status = protocol.Playing
	}
	for _, p := range c.players {
		if !p.joined {
			continue
		}
		view.View = t.rawView(p.seat)
		p.receive(view)
		for _, mail := range t.mail[c.mail:] {
			if mail.IsFor(p.seat) {
				c.caused = append(c.caused, "mail")
				p.receive(protocol.Mail{Text: mail.Text, Data: mail.Data})
			}
		}
		if reason, dismissed := t.Dismissed(p.seat); dismissed {
			c.caused, p.joined = append(c.caused, "done"), false
			p.receive(protocol.Done{Code: protocol.Dismissed, Reason: reason})
		}
	}
	c.events, c.mail = t.match.Events(), len(t.mail)
}
