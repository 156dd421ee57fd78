package classroom

import (
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/lobby"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
)

// Config is what the teacher's powers work on.
type Config struct {
	Class    *Class
	Tables   *lobby.Orders
	Store    *store.Store
	Journal  *journal.Journal
	Accounts *accounts.Accounts
	Sessions *session.Registry
}

// Teacher has the teacher's powers over players. Only the console uses them: no message does.
type Teacher struct {
	class    *Class
	tables   *lobby.Orders
	store    *store.Store
	journal  *journal.Journal
	accounts *accounts.Accounts
	sessions *session.Registry
}

// NewTeacher returns the teacher's powers.
func NewTeacher(c Config) (*Teacher, error) {
	t := &Teacher{class: c.Class, tables: c.Tables, store: c.Store, journal: c.Journal, accounts: c.Accounts, sessions: c.Sessions}
	return t, t.resumeSending()
}

// Player is a connected player, as the console shows them.
type Player struct {
	Name string
	Peer session.Peer
	// RoundTrip is zero if it is not known.
	RoundTrip time.Duration
	// Quiet is how long a ping has had no answer, once that is too long for a link that works.
	Quiet time.Duration
	Muted bool
	// Table is empty in the lobby.
	Table string
	Seat  game.Seat
}

// quietAfter is far above any round trip in a classroom.
const quietAfter = 2 * time.Second

// Players returns those who are connected, in the order that they first registered.
// It never waits for a table or the disk.
func (t *Teacher) Players() []Player {
	var players []Player
	for _, s := range t.sessions.Online() {
		stored := s.Player()
		player := Player{Name: stored.Name, Peer: s.Peer, RoundTrip: s.RoundTrip(), Muted: stored.Muted, Seat: game.Spectator}
		if wait := s.RealRoundTrip(); wait >= quietAfter {
			player.Quiet = wait
		}
		if place := s.Place(); place != nil {
			player.Table, player.Seat = place.Table.Name, place.Seat
		}
		players = append(players, player)
	}
	return players
}

// ReturnCode looks up the return code of any player, connected or not.
func (t *Teacher) ReturnCode(name string) (string, error) {
	player, err := t.accounts.Find(name)
	return player.Code, err
}

// Mute stops a player's chat, or allows it again.
func (t *Teacher) Mute(name string, muted bool) error {
	player, err := t.accounts.Edit(name, func(p *store.Player) { p.Muted = muted })
	if err == nil {
		t.playerChanged(player)
	}
	return err
}

// playerChanged passes on a change to a player, and returns their session if they have one.
func (t *Teacher) playerChanged(player store.Player) *session.Session {
	t.tables.Refresh()
	s := t.sessions.Of(player.ID)
	if s != nil {
		s.SetPlayer(player)
	}
	return s
}

// RegistrationClosed reports whether new players are being turned away.
func (t *Teacher) RegistrationClosed() bool { return t.accounts.RegistrationClosed() }

// CloseRegistration turns new players away, or lets them in again.
func (t *Teacher) CloseRegistration(closed bool) error { return t.accounts.CloseRegistration(closed) }
