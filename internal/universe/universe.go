// Package universe registers players, keeps the lobby and runs the tables. It knows no
// socket and no particular game.
//
// A move takes this way through it:
//
//	world.go    one goroutine reads a world's messages, and passes a move to its table
//	table.go    one goroutine owns each table, and makes a parcel for each request
//	play.go     the rules accept the move; its event and its mail go in the parcel
//	views.go    so do the new views
//	journal.go  one goroutine commits all waiting parcels, and only then delivers them
//	outbox.go   each world's letters wait here, and never hold up the sender
//	writer.go   until a writer comes for them
package universe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// Config is what a universe is made from. Only Games and Store are required.
type Config struct {
	Games runner.List
	// Store is the caller's to close, after the universe.
	Store *store.Store
	// Title is the universe's name for people, and Release the program's.
	Title, Release string
	Password       string
	// MaxRate limits each world's messages a second; zero is no limit.
	MaxRate int
	Log     *slog.Logger
	// BeforeCommit lets a test or a benchmark make the disk slow, or make it fail.
	BeforeCommit func() error
}

// Universe is a running universe. Its methods may be called from any goroutine.
type Universe struct {
	config  Config
	id      string
	log     *slog.Logger
	store   *store.Store
	journal *journal
	writers writers
	lobby   *lobby
	guesses guesses
	tap     atomic.Pointer[func(Traffic)]

	registrationClosed, classEnded atomic.Bool
	moves                          atomic.Int64
	// closing is closed by Close.
	closing                         chan struct{}
	closeOnce                       sync.Once
	tableRuns, worldRuns, otherRuns sync.WaitGroup

	// reading is held while a record is read for a world.
	reading sync.Mutex
	// editing is held while the teacher changes a player.
	editing sync.Mutex
	// names is held from finding a name free until it is in claimed or in the store.
	names      sync.Mutex
	claimed    map[string]bool
	lastPlayer atomic.Int64

	mu sync.Mutex
	// worlds are all the connections, and online those that are a player's, by id.
	worlds    map[*world]bool
	online    map[int64]*world
	addresses map[string]int
	// tables are those in memory, and broken those that were set aside, by key.
	tables    map[string]*table
	broken    map[string]protocol.Refused
	lastTable int64
}

// New starts a universe. It loads no table until somebody asks for it.
func New(config Config) (*Universe, error) {
	config.Title = cmp.Or(tidy(config.Title), "Universe")
	u := &Universe{
		config: config, store: config.Store, log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		guesses: guesses{debts: map[string]debt{}}, closing: make(chan struct{}), claimed: map[string]bool{},
		worlds: map[*world]bool{}, online: map[int64]*world{}, addresses: map[string]int{},
		tables: map[string]*table{}, broken: map[string]protocol.Refused{},
	}
	id, errID := u.store.Fact(store.UniverseID)
	closed, errClosed := u.store.Fact(store.RegistrationClosed)
	ended, errEnded := u.store.Fact(store.ClassEnded)
	recent, errRecent := u.store.Tables(store.Filter{Limit: listedTables})
	lastTable, lastPlayer, errIDs := u.store.LastIDs()
	if err := cmp.Or(errID, errClosed, errEnded, errRecent, errIDs); err != nil {
		return nil, fmt.Errorf("the database in %s is damaged (%w); restore a backup, or choose another folder", u.store.Dir(), err)
	}
	u.id, u.lastTable = id, lastTable
	u.lastPlayer.Store(lastPlayer)
	u.registrationClosed.Store(closed != "")
	u.classEnded.Store(ended != "")
	u.lobby = newLobby(u, recent)
	u.journal = startJournal(u.commit)
	u.otherRuns.Go(u.lobby.run)
	u.otherRuns.Go(u.watchTables)
	return u, nil
}

func (u *Universe) commit(changes []*store.Change) (err error) {
	if u.config.BeforeCommit != nil {
		err = u.config.BeforeCommit()
	}
	if err == nil {
		err = u.store.Commit(changes...)
	}
	if err != nil {
		u.log.Error("cannot save", "error", err)
		return refuse(protocol.NotSaved, "the universe could not save that, so it did not happen: %v; try again once there is room", err)
	}
	return nil
}

// Identity says who the universe is, as it answers the message identify.
func (u *Universe) Identity() protocol.Identity {
	return protocol.Identity{
		Universe: u.id, Title: u.config.Title, Protocol: protocol.Version, Release: u.config.Release,
		Games: u.config.Games.Names(), Password: u.config.Password != "",
	}
}

// Moves counts the moves that worlds have sent since the universe started.
func (u *Universe) Moves() int64 { return u.moves.Load() }

// Games returns the games on offer.
func (u *Universe) Games() runner.List { return u.config.Games }

// Dialer returns a way to connect from within this process.
func (u *Universe) Dialer(peer Peer) link.Dialer {
	return func(context.Context) (link.Conn, error) {
		if u.isClosing() {
			return nil, link.ErrShuttingDown
		}
		near, far := link.Pipe()
		go u.Serve(far, peer)
		return near, nil
	}
}

// Close stops the tables, commits and delivers what they had accepted, and tells each
// world that the universe is shutting down. It does not wait long for a table that
// hangs or a world that does not read.
func (u *Universe) Close() {
	u.closeOnce.Do(func() {
		u.mu.Lock()
		close(u.closing)
		u.mu.Unlock()
		if !waitAtMost(&u.tableRuns, shutdownPatience) {
			u.log.Warn("a game's handler has not returned; stopping without it")
		}
		u.otherRuns.Wait()
		u.journal.close()
		worlds := u.allWorlds()
		for _, w := range worlds {
			w.out.finish(link.ShuttingDown)
		}
		if !waitAtMost(&u.worldRuns, shutdownPatience) {
			for _, w := range worlds {
				w.conn.Close(link.ShuttingDown)
			}
			waitAtMost(&u.worldRuns, shutdownPatience)
		}
	})
}

func (u *Universe) isClosing() bool { return isClosed(u.closing) }

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// nudge wakes whoever waits on a channel of one, unless they are to wake already.
func nudge(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

// pause waits, but not past the universe's end.
func (u *Universe) pause(span time.Duration) {
	select {
	case <-time.After(span):
	case <-u.closing:
	}
}

func waitAtMost(group *sync.WaitGroup, patience time.Duration) bool {
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	select {
	case <-done:
		return true
	case <-time.After(patience):
		return false
	}
}

func (u *Universe) allWorlds() []*world {
	u.mu.Lock()
	defer u.mu.Unlock()
	worlds := make([]*world, 0, len(u.worlds))
	for w := range u.worlds {
		worlds = append(worlds, w)
	}
	return worlds
}

// errClosing is the answer to whatever is asked of a universe that is shutting down.
// Worlds are not told: the closing of their connection says it.
var errClosing = link.ErrShuttingDown

func refuse(code protocol.Code, format string, args ...any) error {
	return protocol.Refused{Code: code, Reason: harmless(fmt.Sprintf(format, args...))}
}

// refusal words any error as a refusal, with a code for those that have none.
func refusal(err error, otherwise protocol.Code) protocol.Refused {
	if refused, ok := errors.AsType[protocol.Refused](err); ok {
		return refused
	}
	return protocol.Refused{Code: otherwise, Reason: harmless(err.Error())}
}

func hasCode(err error, code protocol.Code) bool {
	refused, ok := errors.AsType[protocol.Refused](err)
	return ok && refused.Code == code
}
