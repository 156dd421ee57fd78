// Package lobby takes players to tables. It finds, opens and lists tables, places newcomers,
// arranges rematches, and carries out the teacher's orders. It never sees a move.
package lobby

import (
	"cmp"
	"log/slog"

	"github.com/universe/universe/internal/universe/catalogue"
	"github.com/universe/universe/internal/universe/history"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/matchmaking"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// Limits.
const (
	TablesPerPlayer  = 100
	LongestTableName = 40
	LongestChat      = 300
	LargestFetch     = 32 << 20
)

// Config is what a lobby is made from.
type Config struct {
	Games    *catalogue.Catalogue
	Store    *store.Store
	Journal  *journal.Journal
	Sessions *session.Registry
	Log      *slog.Logger
	// Renames returns the names that players have lost.
	Renames func() *renames.List
	// Listed hears each change to a table's line, once it is committed. It must not wait.
	Listed func(store.Table)
	// Closing is closed when the universe shuts down.
	Closing <-chan struct{}
	// Build tells this build of the program from others. See [store.Table.CrashedBuild].
	Build string
}

// Lobby answers what worlds ask, apart from their moves.
type Lobby struct {
	store     *store.Store
	sessions  *session.Registry
	directory *directory
	listing   *listing
	history   *history.History
}

// New starts a lobby, and returns it with the teacher's way to its tables. It loads no table
// until somebody asks for it.
func New(config Config) (*Lobby, *Orders, error) {
	paused, errPaused := config.Store.ClassPause()
	recent, errRecent := config.Store.Tables(store.Filter{NoPastRounds: true, Limit: listedTables})
	lastTable, _, errIDs := config.Store.LastIDs()
	if err := cmp.Or(errPaused, errRecent, errIDs); err != nil {
		return nil, nil, err
	}
	pause := new(classPause)
	pause.set(paused)
	listing := newListing(config.Store, config.Log, pause, recent)
	listing.packed, listing.renames = config.Games.Offers, config.Renames
	d := &directory{
		games: config.Games, build: config.Build, lastID: lastTable,
		loaded: map[string]*table.Table{}, unavailable: map[string]error{}, callers: map[*table.Table]int{},
	}
	chat := history.New(config.Journal, history.Lobby)
	chat.Load(config.Store)
	lobby := &Lobby{history: chat, store: config.Store, sessions: config.Sessions, directory: d, listing: listing}
	matcher := matchmaking.New(config.Sessions, d.tables, lobby.merge)
	d.config = &table.Config{
		Store: config.Store, Journal: config.Journal, Log: config.Log, ClassPause: pause.get, Renames: config.Renames, Closing: config.Closing,
		Stopped: d.remove, Listed: func(line store.Table) {
			listing.update(line)
			matcher.Notice(line)
			config.Listed(line)
		},
	}
	d.running.Go(func() { listing.run(config.Closing) })
	d.running.Go(func() { matcher.Run(config.Closing) })
	return lobby, &Orders{
		store: config.Store, journal: config.Journal, sessions: config.Sessions,
		directory: d, listing: listing, pause: pause, history: chat,
	}, nil
}

// Handle does what a registered world asks.
func (l *Lobby) Handle(s *session.Session, message protocol.Message) error {
	switch m := message.(type) {
	case protocol.Join:
		if err := s.Allowance.Request(); err != nil {
			return err
		}
		return l.join(s, m)
	case protocol.Leave:
		err := s.Leave(m.Resign)
		if err == nil {
			l.sendHistory(s)
			l.listing.send(s)
		}
		return err
	case protocol.List:
		if err := s.Allowance.Request(); err != nil {
			return err
		}
		l.sendHistory(s)
		return l.listing.subscribe(s)
	case protocol.Say:
		return l.say(s, m)
	case protocol.Fetch:
		return l.fetch(s, m)
	case protocol.Download:
		return l.download(s, m)
	}
	return refusal.New(protocol.BadMessage, "only a universe sends %q", message.Type())
}

// Forget stops sending the lobby to a session that has ended.
func (l *Lobby) Forget(s *session.Session) { l.listing.unsubscribe(s) }

// Wait waits until every table has stopped, once the universe is closing.
func (l *Lobby) Wait() { l.directory.wait() }
