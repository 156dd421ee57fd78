package home

import (
	"io"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/home/profile"
	"github.com/universe/universe/internal/world/panel"
	"github.com/universe/universe/internal/world/review"
	"github.com/universe/universe/internal/world/session"
	"github.com/universe/universe/protocol"
)

// Locals are the universes on this machine, one in each profile. Each function takes
// the universe's folder, and only Open and Delete need the profile to be locked.
type Locals struct {
	// Open starts a universe in this process. Unless it is hosting, it opens no port.
	Open func(dir, title string, hosting bool) (*Local, error)
	// Tables lists every table, with the seats of a token's player.
	Tables func(dir, token string) ([]protocol.Table, error)
	// Export writes any table's record, which only a universe's owner may have.
	Export func(dir, table string, w io.Writer) error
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

// localUniverses plays on the universes of this machine's profiles.
type localUniverses struct {
	Locals
	loop  *ui.Loop
	games *games.Library
	me    *account
	// settings are those that Play uses for a new game.
	settings games.Store
}

// lock returns the profile in a folder. Another world's profile is locked until unlock is called.
func (l *localUniverses) lock(dir string) (p *profile.Profile, unlock func(), err error) {
	if dir == l.me.profile.Dir() {
		return l.me.profile, func() {}, nil
	}
	if p, err = profile.Lock(dir); err != nil {
		return nil, nil, err
	}
	return p, p.Close, nil
}

func (l *localUniverses) open(dir string, hosting bool) (*Local, error) {
	return l.Open(profile.UniverseDir(dir), l.me.name()+"'s universe", hosting)
}

// enter opens a session in the universe of the profile in a folder. The caller fills in
// Join, News and OnBroken, if it wants them.
func (l *localUniverses) enter(dir string, hosting bool, config session.Config) {
	title := "Cannot play"
	if hosting {
		title = "Cannot host"
	}
	owner, unlock, err := l.lock(dir)
	if err != nil {
		l.loop.Fail(title, err)
		return
	}
	u, err := l.open(dir, hosting)
	if err != nil {
		unlock()
		l.loop.Fail(title, err)
		return
	}
	config.Loop, config.Games, config.SingleTable = l.loop, l.games, config.Join != nil
	config.Place = panel.Place{Title: "This machine", Local: true, HostAddresses: u.Addresses}
	config.Client = client.Config{Dial: u.Dial, Name: l.me.name(), Token: owner.LocalToken, Password: l.me.password}
	l.loop.Serving = hosting
	config.Records.Save = func(table string, record *transfer.File) { saveAs(l.loop, table, record) }
	config.Records.Export = func(table string) (*transfer.File, error) { return l.export(dir, table) }
	config.OnClose = func() {
		l.loop.Serving = false
		u.Close()
		unlock()
	}
	mayRename := owner == l.me.profile
	config.OnChange = func(state session.State) {
		if mayRename && state.Player.Name != config.Client.Name {
			// The name was changed in Settings. If the universe refuses it, the old one stays.
			_, _ = u.Rename(state.Player.Name, config.Client.Name)
		}
		mayRename = false
		l.remember(owner, state.Player.Token)
	}
	session.Open(config)
}

func (l *localUniverses) remember(owner *profile.Profile, token string) {
	if owner.LocalToken != token {
		owner.LocalToken = token
		l.loop.NotifyError(owner.Save())
	}
	if l.me.given != "" {
		l.me.setName(l.me.given)
	}
}

// export returns a record from the universe of the profile in a folder.
func (l *localUniverses) export(dir, table string) (*transfer.File, error) {
	return transfer.Compress(func(w io.Writer) error { return l.Export(profile.UniverseDir(dir), table, w) })
}

// importGame adds a record to the player's own universe.
func (l *localUniverses) importGame(record review.Record) (table string, err error) {
	file, err := runner.Read(l.games.Games, record.Open())
	if err != nil {
		return "", err
	}
	u, err := l.open(l.me.profile.Dir(), false)
	if err != nil {
		return "", err
	}
	defer u.Close()
	return u.Import(file)
}

func (l *localUniverses) deleteGame(dir, table string) error {
	_, unlock, err := l.lock(dir)
	if err != nil {
		return err
	}
	defer unlock()
	return l.Delete(profile.UniverseDir(dir), table)
}
