// Package universe is the server. It only wires its parts together. A move goes through
// them in this order:
//
//	session  reads a world's messages, and passes a move to its table
//	table    runs the rules, and makes the new views
//	journal  commits the events of all tables together, in the store
//	session  only then sends each world its view
//
// Beside them, accounts knows who players are, catalogue which games are on offer, and lobby
// takes players to tables. None of them knows a socket or a particular game. docs/architecture.md has the order of their locks.
package universe

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/attendance"
	"github.com/universe/universe/internal/universe/catalogue"
	"github.com/universe/universe/internal/universe/classroom"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/lobby"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/tournament"
	"github.com/universe/universe/protocol"
)

// DefaultMaxRate is the usual [Config.MaxRate].
const DefaultMaxRate = 100

// shutdownPatience is how long Close waits for a table that hangs, or a world that does not read.
const shutdownPatience = 2 * time.Second

// Config is what a universe is made from. Only Games and Store are required.
type Config struct {
	// Games are those built in, and Loader runs the packed ones.
	Games  runner.List
	Loader catalogue.Loader
	// Store is the caller's to close, after the universe.
	Store *store.Store
	// Title is the universe's name for people, and Release the program's.
	Title, Release string
	Password       string
	// MaxRate limits each player's messages a second; zero lifts every allowance.
	MaxRate int
	Log     *slog.Logger
	// KeepCrashes has the whole process's crash report written to the store's folder, so that
	// the next start can set the guilty table aside. Only one universe at a time may set it.
	KeepCrashes bool
	// BeforeCommit lets a test or a benchmark make the disk slow, or make it fail.
	BeforeCommit func() error
}

// These are the parts' types that the doors and the console need.
type (
	// Peer says where a connection comes from.
	Peer = session.Peer
	// Traffic is one message on its way between a world and the universe.
	Traffic = session.Traffic
	// Player is a connected player.
	Player = classroom.Player
	// Sent is what came of sending everyone to a game.
	Sent = classroom.Sent
)

// Universe is a running universe. Its methods may be called from any goroutine.
type Universe struct {
	*classroom.Teacher
	*lobby.Orders
	Class      *classroom.Class
	Catalogue  *catalogue.Catalogue
	Tournament *tournament.Director
	Lags       *session.Lags

	config   Config
	id       string
	journal  *journal.Journal
	accounts *accounts.Accounts
	sessions *session.Registry
	lobby    *lobby.Lobby
	visits   *attendance.Recorder

	closing   chan struct{}
	closeOnce sync.Once
}

// New starts a universe.
func New(config Config) (*Universe, error) {
	config.Title = cmp.Or(plaintext.Tidy(config.Title), "Universe")
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	u := &Universe{config: config, closing: make(chan struct{})}
	u.journal = journal.Start(u.commit)
	if config.KeepCrashes {
		if err := keepCrashes(config.Store, u.journal, config.Log); err != nil {
			config.Log.Warn("a crash cannot be recorded", "error", err)
		}
	}
	if err := u.wire(); err != nil {
		u.journal.Close()
		return nil, fmt.Errorf("the database in %s is damaged (%w); restore a backup, or choose another folder", config.Store.Dir(), err)
	}
	u.visits = attendance.Start(u.journal.Save, u.onlinePlayers)
	return u, nil
}

func (u *Universe) wire() (err error) {
	c := u.config
	if u.id, err = c.Store.Fact(store.UniverseID); err != nil {
		return err
	}
	if u.accounts, err = accounts.New(c.Store, u.journal, c.Password, c.MaxRate, u.closing); err != nil {
		return err
	}
	u.Catalogue, err = catalogue.New(catalogue.Config{
		BuiltIn: c.Games, Loader: c.Loader, Store: c.Store, Save: u.journal.Save, Log: c.Log, Changed: func() { u.Refresh() },
	})
	if err != nil {
		return err
	}
	u.sessions = session.NewRegistry(&session.Config{
		Accounts: u.accounts, Identity: u.Identity, MaxRate: c.MaxRate, Log: c.Log,
		Handle:     func(s *session.Session, m protocol.Message) error { return u.Class.Handle(s, m, u.lobby.Handle) },
		Registered: func(s *session.Session) { u.visits.Arrived(s.Player().ID) },
		Ended: func(s *session.Session) {
			if player := s.Player(); player != nil && player != accounts.Console {
				u.visits.Departed(player.ID)
			}
			u.lobby.Forget(s)
			u.Class.Forget(s)
		},
	})
	u.Lags = u.sessions.Lags
	u.lobby, u.Orders, err = lobby.New(lobby.Config{
		Games: u.Catalogue, Store: c.Store, Journal: u.journal, Sessions: u.sessions, Renames: u.accounts.Renames,
		Log: c.Log, Closing: u.closing, Build: thisBuild(), Listed: func(line store.Table) { u.Class.Notice(line) },
	})
	if err != nil {
		return err
	}
	u.Class = classroom.NewClass(u.Orders, u.sessions)
	u.Teacher, err = classroom.NewTeacher(classroom.Config{
		Class: u.Class, Tables: u.Orders, Store: c.Store, Journal: u.journal, Accounts: u.accounts, Sessions: u.sessions,
	})
	if err != nil {
		return err
	}
	u.Tournament, err = tournament.Start(tournament.Config{
		Class: u.Class, Tables: u.Orders, Games: u.Games, Sessions: u.sessions, Store: c.Store, Journal: u.journal, Log: c.Log, Closing: u.closing,
	})
	return err
}

func (u *Universe) onlinePlayers() (players []int64) {
	for _, s := range u.sessions.Online() {
		players = append(players, s.Player().ID)
	}
	return players
}

func (u *Universe) commit(changes []*store.Change) (err error) {
	if u.config.BeforeCommit != nil {
		err = u.config.BeforeCommit()
	}
	if err == nil {
		err = u.config.Store.Commit(changes...)
	}
	if err != nil {
		u.config.Log.Error("cannot save", "error", err)
		return refusal.New(protocol.NotSaved, "the universe could not save that, so it did not happen: %v; try again once there is room", err)
	}
	return nil
}

// Identity says who the universe is, as it answers the message identify.
func (u *Universe) Identity() protocol.Identity {
	return protocol.Identity{
		Universe: u.id, Title: u.config.Title, Protocol: protocol.Version, Release: u.config.Release,
		Games: u.Catalogue.Names(), Packed: u.Catalogue.Offers(), Password: u.config.Password != "",
	}
}

// Games returns the built-in games, and a way to each packed one.
func (u *Universe) Games() runner.Games { return u.Catalogue.Games() }

// Moves counts the moves that worlds have sent since the universe started.
func (u *Universe) Moves() int64 { return u.sessions.Moves() }

// Serve speaks with one world until its connection ends.
func (u *Universe) Serve(conn link.Conn, peer Peer) { u.sessions.Serve(conn, peer) }

// Dialer returns a way to connect from within this process.
func (u *Universe) Dialer(peer Peer) link.Dialer {
	return func(context.Context) (link.Conn, error) {
		select {
		case <-u.closing:
			return nil, link.ErrShuttingDown
		default:
		}
		near, far := link.Pipe()
		go u.Serve(far, peer)
		return near, nil
	}
}

// Observe returns a connection for the console. It is registered already, and can only watch.
func (u *Universe) Observe() link.Conn {
	near, far := link.Pipe()
	go u.sessions.ServeConsole(far)
	return near
}

// Tap has a function hear all traffic. See [session.Registry.Tap].
func (u *Universe) Tap(hear func(Traffic)) { u.sessions.Tap(hear) }

// Record returns a finished game's record. See [lobby.Lobby.Record].
func (u *Universe) Record(name string) (*io.SectionReader, error) { return u.lobby.Record(name) }

// CheckPassword returns nil if a password is right or none is needed, and otherwise a refusal.
func (u *Universe) CheckPassword(peer Peer, password string) error {
	return u.accounts.CheckPassword(peer.Host(), password)
}

// HasPlayer reports whether a name, as somebody typed it, is a player's.
func (u *Universe) HasPlayer(name string) bool {
	_, err := u.accounts.Find(name)
	return err == nil
}

// AddToken makes another secret stand for a token's player. See [accounts.Accounts.AddToken].
func (u *Universe) AddToken(token, secret string) error { return u.accounts.AddToken(token, secret) }

// RemoveToken makes a secret stand for nobody.
func (u *Universe) RemoveToken(secret string) error { return u.accounts.RemoveToken(secret) }

// Holder returns the name of the player that a token stands for, and whether they are
// connected now.
func (u *Universe) Holder(token string) (name string, online, ok bool) {
	player, err := u.config.Store.PlayerByToken(token)
	return player.Name, u.sessions.Of(player.ID) != nil, err == nil
}

// Fact returns a fact that a door has stored, or "".
func (u *Universe) Fact(fact store.Fact) (string, error) { return u.config.Store.Fact(fact) }

// SetFact stores a fact for a door.
func (u *Universe) SetFact(fact store.Fact, value string) error {
	return u.journal.Save(store.Change{Facts: map[store.Fact]string{fact: value}})
}

// Close stops the tables, commits and delivers what they had accepted, and tells each
// world that the universe is shutting down.
func (u *Universe) Close() {
	u.closeOnce.Do(func() {
		finishesWithin(shutdownPatience, u.Lags.Flush)
		close(u.closing)
		if !finishesWithin(shutdownPatience, u.lobby.Wait) {
			u.config.Log.Warn("a game's handler has not returned; stopping without it")
		}
		u.visits.Close()
		finishesWithin(shutdownPatience, u.Tournament.Wait)
		u.journal.Close()
		finishesWithin(2*shutdownPatience, func() { u.sessions.Close(shutdownPatience) })
		if u.config.KeepCrashes {
			stopKeepingCrashes(u.config.Store)
		}
	})
}

func finishesWithin(patience time.Duration, work func()) bool {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	select {
	case <-done:
		return true
	case <-time.After(patience):
		return false
	}
}
