// Package classroom has the teacher's powers over players and over the class as a whole. It
// knows what the class is doing, and takes whoever connects there. It never sees a move.
package classroom

import (
	"sync"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// Tables is what the classroom needs of the lobby.
type Tables interface {
	Plan(gameName string, given map[string]string) (table.Plan, error)
	WithTable(name string, use func(*table.Table) error) error
	WithNewTable(name string, p table.Plan, invited []store.Person, use func(*table.Table) error) error
	CheckTableLimit(*session.Session) error
}

// Activity is something that the whole class does, like one game or a tournament. Its methods
// are called from any goroutine, and may wait for a table or the disk.
type Activity interface {
	// Title says in a word or two what the class is doing, or is empty if that is over. It never waits.
	Title() string
	// Arrive hears of a connection's first list or join. If the player belongs at a table, it
	// takes them there with [Class.Send]. It returns what to tell them, if anything.
	Arrive(s *session.Session) (news string)
	// Left hears that a player has chosen to leave a table.
	Left(player int64, table string)
	// TableOver hears, at least once, of any table that ends, breaks or is closed.
	TableOver(store.Table)
	// Stop hears that the teacher has freed the class, or begun something else.
	Stop()
}

// crossingTime is how long after a world was moved a join may arrive that it sent before it knew.
const crossingTime = 15 * time.Second

// Class seats groups of players, and knows what the class is doing.
type Class struct {
	tables    Tables
	sessions  *session.Registry
	followers []Follower

	mu       sync.Mutex
	activity Activity
	// arrivals has the connections that the activity knows of.
	arrivals map[*session.Session]arrival
}

// arrival is where a connection was taken when it arrived. It is zero if it was taken nowhere,
// or has asked for a table since.
type arrival struct {
	place *table.Member
	news  string
	when  time.Time
}

// NewClass returns a class that is doing nothing together.
func NewClass(tables Tables, sessions *session.Registry) *Class {
	return &Class{tables: tables, sessions: sessions}
}

// Activity returns what the class is doing, or nil.
func (c *Class) Activity() Activity {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.activity
}

// Begin stops what the class was doing, and makes it an activity, which may be nil. The
// activity hears only of those who connect from now on.
func (c *Class) Begin(activity Activity) {
	known := map[*session.Session]arrival{}
	for _, s := range c.sessions.Online() {
		known[s] = arrival{}
	}
	c.mu.Lock()
	before := c.activity
	c.activity, c.arrivals = activity, known
	c.mu.Unlock()
	if before != nil && before != activity {
		before.Stop()
	}
}

// End is for an activity that is over. It does nothing if the class is doing something else.
func (c *Class) End(activity Activity) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.activity == activity {
		c.activity, c.arrivals = nil, nil
	}
}

// Notice takes a table's new line. It never waits.
func (c *Class) Notice(line store.Table) {
	if !line.IsFinished() && !line.Closed {
		return
	}
	if activity := c.Activity(); activity != nil {
		go activity.TableOver(line)
	}
}

// Forget is for a session that has ended.
func (c *Class) Forget(s *session.Session) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.arrivals, s)
}

// Handle passes a world's message on to the lobby, unless the activity has other plans for it.
func (c *Class) Handle(s *session.Session, message protocol.Message, next func(*session.Session, protocol.Message) error) error {
	activity := c.Activity()
	if activity == nil || s.Player() == accounts.Console {
		return next(s, message)
	}
	switch m := message.(type) {
	case protocol.List:
		defer c.meet(activity, s)
	case protocol.Join:
		if c.meet(activity, s) || c.answerCrossedJoin(s, m) {
			c.note(s, arrival{})
			return nil
		}
	}
	from := s.Place()
	err := next(s, message)
	if to := s.Place(); err == nil && isChoiceToLeave(message) && from != nil && (to == nil || to.Table != from.Table) {
		activity.Left(s.Player().ID, from.Table.Name)
	}
	return err
}

// isChoiceToLeave is false of asking for a rematch, which is a way to stay with the others.
func isChoiceToLeave(message protocol.Message) bool {
	join, isJoin := message.(protocol.Join)
	_, isLeave := message.(protocol.Leave)
	return isLeave || isJoin && !join.Again
}

// note stores a connection's arrival, and returns the one that it replaces.
func (c *Class) note(s *session.Session, next arrival) (before arrival, known bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if before, known = c.arrivals[s]; c.arrivals != nil {
		c.arrivals[s] = next
	}
	return before, known
}

// meet tells the activity of a connection that is new to it, and reports whether that took it to a table.
func (c *Class) meet(activity Activity, s *session.Session) (moved bool) {
	if before, known := c.note(s, arrival{}); known {
		c.note(s, before)
		return false
	}
	news := activity.Arrive(s)
	c.note(s, arrival{s.Place(), news, time.Now()})
	tell(s, news)
	return s.Place() != nil
}

// answerCrossedJoin deals with a world that asks for the lobby and then at once for a table,
// as one does that returns to its old seat. It stays where the activity has just put it.
func (c *Class) answerCrossedJoin(s *session.Session, m protocol.Join) (answered bool) {
	taken, _ := c.note(s, arrival{})
	if taken.place == nil || taken.place != s.Place() || m.Again || time.Since(taken.when) > crossingTime {
		return false
	}
	name, watching := taken.place.Table.Name, taken.place.Seat == game.Spectator
	if store.Key(m.Table) == store.Key(name) {
		return watching == m.Watch || !watching || m.Seat != nil // a spectator may still ask to sit down
	}
	// A program may have passed over what came before it asked, so it is told again.
	if c.Send(s, name, watching) != nil {
		return false
	}
	tell(s, taken.news)
	return true
}

// tell gives a player some news from the teacher, at a table or in the lobby.
func tell(s *session.Session, news string) {
	if news != "" {
		s.Send(protocol.Said{Name: accounts.Console.Name, Teacher: true, Text: news})
	}
}
