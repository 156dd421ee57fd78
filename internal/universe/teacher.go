package universe

// This file has the teacher's powers over players, and class.go those over tables. Only
// the console calls them: no message does.

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// Player is a connected player, as the console shows them.
type Player struct {
	Name string
	Peer Peer
	// RoundTrip is zero if it is not known.
	RoundTrip time.Duration
	Muted     bool
	// Table is empty in the lobby.
	Table string
	Seat  game.Seat
}

// Players returns those who are connected, in the order that they first registered.
// Like [Universe.Tables], it never waits for a table or the disk.
func (u *Universe) Players() []Player {
	worlds := u.players()
	players := make([]Player, len(worlds))
	for i, w := range worlds {
		stored := w.player.Load()
		players[i] = Player{Name: stored.Name, Peer: w.peer, RoundTrip: w.conn.RoundTrip(), Muted: stored.Muted, Seat: game.Spectator}
		if w.peer.RoundTrip != nil {
			players[i].RoundTrip = w.peer.RoundTrip()
		}
		if at := w.out.place(); at != nil {
			players[i].Table, players[i].Seat = at.table.name, at.seat
		}
	}
	return players
}

func (u *Universe) players() []*world {
	u.mu.Lock()
	worlds := slices.Collect(maps.Values(u.online))
	u.mu.Unlock()
	slices.SortFunc(worlds, func(a, b *world) int { return cmp.Compare(a.player.Load().ID, b.player.Load().ID) })
	return worlds
}

// observer is the player of the console's own connections.
var observer = &store.Player{ID: -1, Name: "Teacher"}

// Observe returns a connection that is registered already, and can only watch. It is
// nobody's, so it is not among the players, the spectators or the traffic.
func (u *Universe) Observe() link.Conn {
	near, far := link.Pipe()
	w := u.newWorld(far, Peer{Door: "console"})
	w.allow = unlimited
	w.player.Store(observer)
	go u.serve(w)
	return near
}

// Announce says something to every player, wherever they are.
func (u *Universe) Announce(text string) error {
	said := protocol.Said{Name: observer.Name, Text: tidy(text), Teacher: true}
	if err := checkChat(said.Text); err != nil {
		return err
	}
	for _, w := range u.players() {
		w.send(said)
	}
	return nil
}

// ReturnCode looks up the return code of any player, connected or not.
func (u *Universe) ReturnCode(name string) (string, error) {
	player, err := u.playerCalled(name)
	return player.Code, err
}

// Mute stops a player's chat, or allows it again.
func (u *Universe) Mute(name string, muted bool) error {
	_, _, err := u.editPlayer(name, func(p *store.Player) { p.Muted = muted })
	return err
}

// Rename changes a player's name, at their tables too, and returns the name given.
func (u *Universe) Rename(name, wanted string) (string, error) {
	wanted = tidy(wanted)
	if err := checkName(wanted); err != nil {
		return "", err
	}
	if store.Key(wanted) != store.Key(name) {
		free, release, err := u.claimName(wanted)
		if err != nil {
			return "", err
		}
		defer release()
		wanted = free
	}
	player, w, err := u.editPlayer(name, func(p *store.Player) { p.Name = wanted })
	if err != nil {
		return "", err
	}
	if w != nil {
		w.send(protocol.Renamed{Name: wanted})
	}
	return wanted, u.atTablesOf(player, func(t *table, seat game.Seat) error {
		return t.apply(match.Event{Kind: match.Rename, Seat: seat, Name: wanted})
	})
}

// Remove disconnects a player, gives up their seats, and refuses their token and return
// code from now on.
func (u *Universe) Remove(name string) error {
	player, w, err := u.editPlayer(name, func(p *store.Player) { p.Removed = true })
	if err != nil {
		return err
	}
	if w != nil {
		w.dismiss(protocol.Removed, "the teacher has removed you from this universe")
	}
	return u.atTablesOf(player, func(t *table, _ game.Seat) error { return t.resign(player.ID) })
}

func (u *Universe) playerCalled(name string) (store.Player, error) {
	player, err := u.store.PlayerByName(tidy(name))
	if errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("nobody here is called %.40q", name)
	}
	return player, err
}

// editPlayer changes a stored player, and returns them with their world, if they have one.
func (u *Universe) editPlayer(name string, edit func(*store.Player)) (store.Player, *world, error) {
	u.editing.Lock()
	defer u.editing.Unlock()
	player, err := u.playerCalled(name)
	if err != nil {
		return player, nil, err
	}
	edit(&player)
	if err := u.journal.save(store.Change{Player: &player}); err != nil {
		return player, nil, err
	}
	u.lobby.refresh()
	u.mu.Lock()
	defer u.mu.Unlock()
	w := u.online[player.ID]
	if w != nil {
		w.player.Store(&player)
	}
	return player, w, nil
}

// atTablesOf does some work at each unfinished table where a player keeps a seat.
func (u *Universe) atTablesOf(player store.Player, work func(*table, game.Seat) error) error {
	tables, err := u.store.Tables(store.Filter{Player: player.ID, Unfinished: true})
	for _, own := range tables {
		failed := u.at(own.Name(), func(t *table) error { return work(t, *own.Seat) })
		if hasCode(failed, protocol.NotSaved) {
			err = failed // any other table has ended or broken, and no longer matters
		}
	}
	return err
}

// RegistrationClosed reports whether new players are being turned away.
func (u *Universe) RegistrationClosed() bool { return u.registrationClosed.Load() }

// CloseRegistration turns new players away, or lets them in again. Those who have
// registered before can always return.
func (u *Universe) CloseRegistration(closed bool) error {
	err := u.saveSwitch(store.RegistrationClosed, closed)
	if err == nil {
		u.registrationClosed.Store(closed)
	}
	return err
}

func (u *Universe) saveSwitch(fact store.Fact, on bool) error {
	value := ""
	if on {
		value = "on"
	}
	return u.journal.save(store.Change{Facts: map[store.Fact]string{fact: value}})
}
