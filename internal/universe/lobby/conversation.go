package lobby

import (
	"sync"

	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// Conversations seats the Racket worlds that talk to their own server. They all share one table.
type Conversations struct {
	directory *directory
	// mu is held while a world is seated. Only these worlds wait for it.
	mu      sync.Mutex
	current string
}

// Conversations ends those that a crash left unfinished, and returns the way to start new ones.
func (l *Lobby) Conversations() (*Conversations, error) {
	unfinished, err := l.store.Tables(store.Filter{Prefix: conversation.Name, Unfinished: true})
	for _, t := range unfinished {
		// Loading is enough: the rules then hear that every world is away.
		l.directory.running.Go(func() { _ = l.directory.withTable(t.Name(), nil, (*table.Table).Refresh) })
	}
	return &Conversations{directory: l.directory}, err
}

// Seat takes a world to the shared table. It opens another if that has ended or is full, or if
// the world is there already and must go on elsewhere.
func (c *Conversations) Seat(s *session.Session) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	enter := func(t *table.Table) error {
		c.current = t.Name
		return s.Enter(t, table.Admission{})
	}
	if from := s.Place(); c.directory.isLoaded(c.current) && (from == nil || from.Table.Name != c.current) {
		if err := c.directory.withTable(c.current, nil, enter); !refusal.Is(err, protocol.TableOver, protocol.NoRoom, protocol.OverLimit) {
			return err
		}
	}
	settings := conversation.Settings()
	return c.directory.withNewTable(&plan{Plan: table.Plan{Game: runner.Conversation(), Settings: settings, Changed: settings}}, enter)
}
