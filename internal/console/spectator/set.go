// Package spectator watches tables for the console. It is sent what any spectator is.
//
// A call of a game's code can take until the runner's deadline. So each [Table] makes those
// calls on its own goroutine, and the console draws the latest result without waiting.
package spectator

import (
	"time"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
)

// Set is the tables that are being watched. Only the loop's goroutine may use it.
type Set struct {
	Loop *ui.Loop
	// Connect returns a connection that is already registered.
	Connect func() link.Conn
	Games   func() runner.Games

	tables map[string]*Table
}

// Watch returns a table, and starts watching it if necessary.
func (s *Set) Watch(name string) *Table {
	t := s.tables[name]
	if t == nil {
		if s.tables == nil {
			s.tables = map[string]*Table{}
		}
		t = watch(s.Loop, client.Conn{Conn: s.Connect()}, name, s.Games())
		s.tables[name] = t
	}
	t.used = time.Now()
	return t
}

// CloseUnused stops watching the tables that have not been drawn lately, so that a table
// which is not on the screen costs nothing.
func (s *Set) CloseUnused() {
	for name, t := range s.tables {
		if time.Since(t.used) > 3*ui.IdleTick {
			t.stop()
			delete(s.tables, name)
		}
	}
}

// CloseAll forgets what has been seen of every table. Those on the screen are then watched afresh.
func (s *Set) CloseAll() {
	for _, t := range s.tables {
		t.stop()
	}
	clear(s.tables)
}
