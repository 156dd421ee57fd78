package store

import "strconv"

// Fact names something that is true of the whole universe.
type Fact string

// The facts. A switch is "on" or empty. ClassEnded holds a [ClassPause].
const (
	UniverseID         Fact = "id"
	RegistrationClosed Fact = "registration-closed"
	ClassEnded         Fact = "class-ended"
	// VisitsSince is when a database that kept no visits was migrated, in Unix seconds.
	VisitsSince  Fact = "visits-since"
	SentEveryone Fact = "sent-everyone"
	// GuestMementos is what SSH guests were doing when the universe stopped.
	GuestMementos  Fact = "guest-mementos"
	lastCheckpoint Fact = "checkpoint"
	lastCommit     Fact = "commit"
)

// ChatAt is the fact that holds the latest chat at a table, or in the lobby for 0.
func ChatAt(table int64) Fact { return Fact("chat-" + strconv.FormatInt(table, 10)) }

// Fact returns a fact's value, which is empty if it was never set.
func (s *Store) Fact(fact Fact) (value string, err error) {
	err = s.readers.QueryRow(`SELECT coalesce((SELECT value FROM facts WHERE name = ?), '')`, string(fact)).Scan(&value)
	return value, err
}

func (w *writer) setFact(fact Fact, value string) {
	w.exec(`INSERT OR REPLACE INTO facts VALUES (?, ?)`, string(fact), value)
}
