package world_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/discovery"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/internal/world/home"
	"github.com/universe/universe/internal/world/home/profile"
	"github.com/universe/universe/protocol"
)

const (
	enter  = game.KeyEnter
	escape = game.KeyEscape
	down   = game.KeyDown
	tab    = game.KeyTab
)

// room is a network of universes, each at an address, on the clock of a synctest bubble.
type room struct {
	t *testing.T
	// games are those of the local universes.
	games runner.List
	// log is shared by the worlds and their local universes.
	log *slog.Logger

	mu        sync.Mutex
	universes map[string]*universe.Universe
	conns     []link.Conn
}

// inRoom runs a test in a room with one universe, at lab-3.
func inRoom(t *testing.T, test func(r *room, u *universe.Universe)) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		r := &room{t: t, games: games, universes: map[string]*universe.Universe{}}
		file, err := os.Create("world.log")
		must(t, err)
		t.Cleanup(func() { must(t, file.Close()) })
		r.log = slog.New(slog.NewTextHandler(file, nil))
		test(r, r.start("lab-3", ""))
	})
}

func (r *room) start(address, password string) *universe.Universe {
	u := universetest.Start(r.t, universe.Config{Games: append(slices.Clone(games), secret), Loader: universetest.Loader(race), Title: "Room 12", Password: password})
	r.plug(address, u)
	return u
}

func (r *room) plug(address string, u *universe.Universe) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.universes[address] = u
}

// unplug takes lab-3 off the network, and cuts every connection.
func (r *room) unplug() {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.universes, "lab-3")
	for _, conn := range r.conns {
		conn.Close(link.ShuttingDown)
	}
}

func (r *room) dial(address link.Address) link.Dialer {
	return func(ctx context.Context) (link.Conn, error) {
		r.mu.Lock()
		defer r.mu.Unlock()
		u, ok := r.universes[address.String()]
		if !ok {
			return nil, errors.New(address.String() + " refused the connection")
		}
		conn, err := u.Dialer(universe.Peer{Door: "test"})(ctx)
		if err == nil {
			r.conns = append(r.conns, conn)
		}
		return conn, err
	}
}

// search hears every universe but those at an address that starts with "quiet".
func (r *room) search(ctx context.Context, found func(discovery.Nearby)) error {
	var heard []discovery.Nearby
	r.mu.Lock()
	for address, u := range r.universes {
		if who := u.Identity(); !strings.HasPrefix(address, "quiet") {
			heard = append(heard, discovery.Nearby{Notice: discovery.Notice{ID: who.Universe, Title: who.Title, Games: who.Games}, Address: at(address)})
		}
	}
	r.mu.Unlock()
	for _, nearby := range heard {
		found(nearby)
	}
	select {
	case <-time.After(time.Second):
	case <-ctx.Done():
	}
	return nil
}

func at(host string) link.Address { return link.Address{Host: host, Port: link.DefaultPort} }

// locals are real universes on real stores, which open no port even when they host.
func (r *room) locals() home.Locals {
	using := func(dir string, use func(*store.Store) error) error {
		s, err := store.OpenReadOnly(dir)
		if errors.Is(err, store.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		return errors.Join(use(s), s.Close())
	}
	return home.Locals{
		Open: r.openLocal,
		Tables: func(dir, token string) (tables []protocol.Table, err error) {
			err = using(dir, func(s *store.Store) error {
				all, err := s.Tables(store.Filter{})
				for _, t := range all {
					if player, unknown := s.PlayerByToken(token); unknown == nil {
						if own, _ := s.Tables(store.Filter{Name: t.Name(), Player: player.ID}); len(own) > 0 {
							t = own[0]
						}
					}
					tables = append(tables, t.Table)
				}
				return err
			})
			return tables, err
		},
		Export: func(dir, table string, w io.Writer) error {
			return using(dir, func(s *store.Store) error { return s.Export(table, w) })
		},
		Delete: func(dir, table string) error {
			s, err := store.OpenUnsynced(dir)
			if err != nil {
				return err
			}
			saved, err := s.Table(table)
			return errors.Join(err, s.Delete([]store.Table{saved}), s.Close())
		},
	}
}

func (r *room) openLocal(dir, title string, hosting bool) (*home.Local, error) {
	s, err := store.OpenUnsynced(dir)
	if err != nil {
		return nil, err
	}
	u, err := universe.New(universe.Config{Games: r.games, Store: s, Title: title, Log: r.log})
	if err != nil {
		return nil, err
	}
	local := &home.Local{Dial: u.Dialer(universe.Peer{Owner: true}), Import: u.Import, Rename: u.Rename, Close: func() {
		u.Close()
		_ = s.Close()
	}}
	if hosting {
		r.plug("host", u)
		local.Addresses = func() []link.Address { return []link.Address{at("host")} }
	}
	return local, nil
}

// person is somebody at a running world.
type person struct {
	*display.Memory
	t        *testing.T
	ended    chan struct{}
	farewell string
	err      error
}

func (r *room) run(screen *display.Memory, run func(ctx context.Context) (string, error)) *person {
	p := &person{Memory: screen, t: r.t, ended: make(chan struct{})}
	go func() {
		defer close(p.ended)
		p.farewell, p.err = run(r.t.Context())
	}()
	r.t.Cleanup(func() { <-p.ended })
	return p.wait(0)
}

func usualScreen() *display.Memory { return display.NewMemory(80, 24, display.Traits{}) }

// world starts a world on the machine whose files are in a folder.
func (r *room) world(machine string, adjust ...func(*home.Config)) *person {
	config := home.Config{
		Display: usualScreen(), Games: games, UsualName: "Player", Locals: r.locals(), Dial: r.dial, Search: r.search,
		Preferences: profile.LoadPreferences(filepath.Join(machine, "preferences.toml")), Log: r.log, LogFile: "world.log",
	}
	for _, change := range adjust {
		change(&config)
	}
	var err error
	if config.Profile, err = profile.Open(filepath.Join(machine, "profiles"), config.Start.Name); err != nil {
		r.t.Fatal(err)
	}
	return r.run(config.Display.(*display.Memory), func(ctx context.Context) (string, error) {
		defer config.Profile.Close()
		return home.Run(ctx, config)
	})
}

// joining is a command line with an address.
func joining(address string, start world.Start) func(*home.Config) {
	return func(c *home.Config) { c.Address, c.Start = new(at(address)), start }
}

func (r *room) guest(guest world.Guest) *person {
	screen := usualScreen()
	guest.Display, guest.Games, guest.Dial = screen, runner.Games{List: games}, r.dial(at("lab-3"))
	return r.run(screen, func(ctx context.Context) (string, error) { return world.RunGuest(ctx, guest) })
}

// wait lets the bubble's time pass, and everything come to rest.
func (p *person) wait(d time.Duration) *person {
	time.Sleep(d)
	synctest.Wait()
	return p
}

func (p *person) press(keys ...game.Key) *person {
	for _, key := range keys {
		p.Press(key)
		p.wait(0)
	}
	return p
}

// answer replaces a field's text, and accepts it.
func (p *person) answer(text string) *person {
	p.Press(display.KeyClear)
	p.Type(text)
	return p.press(enter)
}

// click clicks the first place where some text is.
func (p *person) click(text string) *person {
	p.t.Helper()
	for y, line := range strings.Split(p.sees(text).String(), "\n") {
		if before, _, ok := strings.Cut(line, text); ok {
			p.Send(display.Event{Kind: display.Click, X: game.Width(before), Y: y})
			break
		}
	}
	return p.wait(0)
}

// sees checks for texts on the screen, giving each a few seconds to appear.
func (p *person) sees(texts ...string) *person {
	p.t.Helper()
	for _, text := range texts {
		for tries := 0; !strings.Contains(p.wait(0).String(), text); tries++ {
			if p.wait(100 * time.Millisecond); tries == 80 {
				p.t.Fatalf("%q is not on the screen (error: %v):\n%s", text, p.ending(), p)
			}
		}
	}
	return p
}

func (p *person) seesNo(text string) *person {
	p.t.Helper()
	if strings.Contains(p.wait(0).String(), text) {
		p.t.Fatalf("%q is on the screen:\n%s", text, p)
	}
	return p
}

func (p *person) ending() error {
	select {
	case <-p.ended:
		return p.err
	default:
		return nil
	}
}

// quit ends the world, and lets its universe notice.
func (p *person) quit() {
	p.Send(display.Event{Kind: display.Interrupt})
	<-p.ended
	p.wait(0)
}

var returnCode = regexp.MustCompile(`\b([A-Z0-9]{6})\.`)

// code asks for the return code.
func (p *person) code() string {
	p.t.Helper()
	defer p.press(enter)
	return returnCode.FindStringSubmatch(p.press(escape, "m").sees("Keep it to yourself").String())[1]
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
