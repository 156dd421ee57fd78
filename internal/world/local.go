package world

import (
	"cmp"
	"crypto/rand"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/anygame"
	"github.com/universe/universe/internal/display"
	"github.com/universe/universe/internal/link"
	"github.com/universe/universe/internal/match"
	"github.com/universe/universe/internal/profile"
	"github.com/universe/universe/internal/settings"
	"github.com/universe/universe/internal/ui"
	"github.com/universe/universe/protocol"
)

// Locals are the universes on this machine, one in each profile. Each function takes
// the universe's folder, and only Open and Delete need the profile to be locked.
type Locals struct {
	// Open starts a universe in this process. Unless it is hosting, it opens no port.
	Open func(dir, title string, hosting bool) (*Local, error)
	// Tables lists every table, with the seats of a token's player.
	Tables func(dir, token string) ([]protocol.Table, error)
	// Export returns any table's record, which only a universe's owner may have.
	Export func(dir, table string) ([]byte, error)
	Delete func(dir, table string) error
}

// Local is a universe inside this process. The world plays on it through Dial, with the
// ordinary messages.
type Local struct {
	Dial   link.Dialer
	Import func(file match.File) (table string, err error)
	Rename func(name, wanted string) (string, error)
	// Addresses says where friends are to go, best first. It is nil unless hosting.
	Addresses func() []link.Address
	Close     func()
}

// stay is a local universe that is open, with the profile that it belongs to.
type stay struct {
	*Local
	profile *profile.Profile
	// borrowed is true for another world's profile, which is locked only for the stay.
	borrowed bool
}

// openLocal opens the universe of the profile in a folder.
func (h *home) openLocal(dir string, hosting bool) (*stay, error) {
	s := &stay{profile: h.Profile, borrowed: dir != h.Profile.Dir()}
	var err error
	if s.borrowed {
		if s.profile, err = profile.Lock(dir); err != nil {
			return nil, err
		}
	}
	if s.Local, err = h.Locals.Open(profile.UniverseDir(dir), h.name()+"'s universe", hosting); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *stay) close() {
	if s.Local != nil {
		s.Close()
	}
	if s.borrowed {
		s.profile.Close()
	}
}

func (s *stay) keepToken(token string) error {
	if s.profile.LocalToken == token {
		return nil
	}
	s.profile.LocalToken = token
	return s.profile.Save()
}

// enterLocal goes to a table of a local universe, or with nil to its lobby.
func (h *home) enterLocal(dir string, join *protocol.Join) {
	if local, err := h.openLocal(dir, false); err != nil {
		h.w.fail("Cannot play", err)
	} else {
		h.enter(local, join)
	}
}

// host opens this profile's universe to the room, and goes to its lobby.
func (h *home) host() {
	if local, err := h.openLocal(h.Profile.Dir(), true); err != nil {
		h.w.fail("Cannot host", err)
	} else {
		h.enter(local, nil)
	}
}

func (h *home) enter(local *stay, join *protocol.Join) {
	e := &entry{w: h.w, dial: local.Dial, token: local.profile.LocalToken, Start: Start{Name: h.name(), Password: h.Start.Password}}
	e.identity.Title = "This machine"
	s := h.w.openSession(e, local)
	s.direct, s.wanted = join != nil, join
}

// play starts a new game with the remembered settings.
func (h *home) play(g *anygame.Game) {
	h.w.closeAbove(h.w.pages[0])
	// A table with a new name is a new game, where the public one might be an old one.
	name := g.Name[:min(len(g.Name), 16)] + "-" + strings.ToLower(rand.Text()[:4])
	h.enterLocal(h.Profile.Dir(), &protocol.Join{Game: g.Name, Table: name, Settings: h.settingsFor(g, nil)})
}

// playAsTold goes to the local table that the command line asked for.
func (h *home) playAsTold() {
	join := h.Start.join()
	if g, err := h.Games.Find(join.Game); err == nil {
		join.Settings = h.settingsFor(g, join.Settings)
	}
	h.enterLocal(h.Profile.Dir(), join)
}

// settingsFor returns the remembered settings beneath some given ones. Nobody else can
// come to a local table, so computers take the other seats, unless the game has a
// waiting room in which to seat them.
func (h *home) settingsFor(g *anygame.Game, given map[string]string) map[string]string {
	chosen := settings.Changed(g.Settings, h.w.remembered(profile.SettingsOf(g.Name), g.Settings))
	for typed, value := range given {
		chosen[profile.PlainName(typed)] = value
	}
	header, err := match.NewHeader(g, chosen)
	if _, set := chosen[settings.Computers]; set || err != nil || g.Computer == nil {
		return chosen
	}
	seats := cmp.Or(header.Settings.Int(settings.Players), g.Seats)
	switch {
	case seats > 0 && h.Start.Watch:
		chosen[settings.Computers] = strconv.Itoa(seats)
	case seats > 1 && !hasWaitingRoom(g, header):
		chosen[settings.Computers] = strconv.Itoa(seats - 1)
	}
	return chosen
}

// hasWaitingRoom finds out, on a table that is thrown away, whether somebody who sits
// alone can start the game by pressing Enter.
func hasWaitingRoom(g *anygame.Game, header match.Header) bool {
	m, err := match.New(g, header)
	if err == nil {
		_, err = m.Apply(&match.Event{Kind: match.Join, Name: "Somebody"})
	}
	if err != nil || m.Begun() {
		return false
	}
	view, err := m.View(0)
	if err != nil {
		return false
	}
	stage := ui.NewStage(g, 0)
	stage.Update(protocol.View{View: view})
	if move := stage.Handle(display.Pressed(game.KeyEnter)); move != nil {
		_, err = m.Apply(&match.Event{Kind: match.Move, Move: move})
	}
	return err == nil && m.Begun()
}
