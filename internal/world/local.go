package world

import (
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/world/home/profile"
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
	Import func(file runner.File) (table string, err error)
	Rename func(name, wanted string) (string, error)
	// Addresses says where friends are to go, best first. It is nil unless hosting.
	Addresses func() []link.Address
	Close     func()
}

// localUniverse is a [Local] that is open, with the profile that it belongs to.
type localUniverse struct {
	*Local
	profile *profile.Profile
	// borrowed is true for another world's profile, which is locked only while this is open.
	borrowed bool
}

// openLocal opens the universe of the profile in a folder.
func (h *home) openLocal(dir string, hosting bool) (*localUniverse, error) {
	u := &localUniverse{profile: h.Profile, borrowed: dir != h.Profile.Dir()}
	var err error
	if u.borrowed {
		if u.profile, err = profile.Lock(dir); err != nil {
			return nil, err
		}
	}
	if u.Local, err = h.Locals.Open(profile.UniverseDir(dir), h.name()+"'s universe", hosting); err != nil {
		u.close()
		return nil, err
	}
	return u, nil
}

func (u *localUniverse) close() {
	if u.Local != nil {
		u.Close()
	}
	if u.borrowed {
		u.profile.Close()
	}
}

func (u *localUniverse) keepToken(token string) error {
	if u.profile.LocalToken == token {
		return nil
	}
	u.profile.LocalToken = token
	return u.profile.Save()
}

// enterLocal goes to a table of a local universe, or with nil to its lobby.
func (h *home) enterLocal(dir string, join *protocol.Join) {
	if local, err := h.openLocal(dir, false); err != nil {
		h.w.fail("Cannot play", err)
	} else {
		h.enter(local, join)
	}
}

func (h *home) enter(local *localUniverse, join *protocol.Join) {
	e := &entry{w: h.w, dial: local.Dial, token: local.profile.LocalToken, Start: Start{Name: h.name(), Password: h.Start.Password}}
	e.identity.Title = "This machine"
	s := h.w.openSession(e, local)
	s.direct, s.wanted = join != nil, join
}
