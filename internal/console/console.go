// Package console is the universe's own screen, for a teacher at a projector: how to
// join, who is here, the tables, the messages as they flow, and the teacher's keys.
//
// One goroutine runs the [ui.Loop]. It never waits for the disk or for a game's code: the
// teacher's orders and the watched games run on other goroutines. The universe never
// waits for the screen either. It writes messages and log lines to buffers of a fixed
// size, which drop the oldest.
//
// It knows no terminal, socket or particular game.
package console

import (
	"context"
	"log/slog"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/console/games"
	"github.com/universe/universe/internal/console/lesson"
	"github.com/universe/universe/internal/console/messages"
	"github.com/universe/universe/internal/console/spectator"
	"github.com/universe/universe/internal/console/tournaments"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

// Config is what a console shows.
type Config struct {
	Universe *universe.Universe
	// Addresses returns those that reach the universe now, best first.
	Addresses func() []link.Address
	// SSHPort and RacketPort are empty while those doors are shut.
	SSHPort, RacketPort, RacketGame string
	Log                             *Log
	// Try opens a page on which the teacher plays every seat of a game, away from the class.
	Try func(*ui.Loop, *runner.Game)
}

// snapshot is the state that the pages show, as it was at the last refresh.
type snapshot struct {
	players            []universe.Player
	tables             []protocol.Table
	addresses          []link.Address
	registrationClosed bool
	// doing is what the class is doing together, if anything.
	doing string
}

// table finds a table by its name.
func (s *snapshot) table(name string) (t protocol.Table, listed bool) {
	for _, t := range s.tables {
		if t.Table == name {
			return t, true
		}
	}
	return protocol.Table{Table: name}, false
}

// address is the best one, as people type it.
func (s *snapshot) address() string {
	if len(s.addresses) == 0 {
		return "ADDRESS"
	}
	return s.addresses[0].String()
}

// names returns those of the connected players, and of the tables that anybody is at.
func (s *snapshot) names() (players, tables []string) {
	for _, player := range s.players {
		players = append(players, player.Name)
	}
	for _, t := range s.tables {
		if t.Present+t.Watching > 0 {
			tables = append(tables, t.Table)
		}
	}
	return players, tables
}

// console is the bottom page of the loop. It draws the title and the tabs, and connects
// the keys to the teacher's orders and to the pages that show their results.
type console struct {
	universe   *universe.Universe
	loop       *ui.Loop
	now        snapshot
	teacher    teacher
	lesson     lesson.Controls
	spectators spectator.Set

	tabs       tabs
	tables     *tablesPage
	class      *classPage
	messages   *messages.Page
	log        *logPage
	tournament *tournaments.Page
}

// addressesEvery is how often the addresses are looked up.
const addressesEvery = 2 * time.Second

// Run shows the console until the teacher quits, the display closes or the context ends.
func Run(ctx context.Context, d display.Display, config Config) {
	u, log := config.Universe, slog.New(config.Log.Handler())
	faults := &runner.FaultLog{Log: log}
	c := &console{universe: u, loop: ui.NewLoop(d), now: snapshot{addresses: config.Addresses()}}
	c.teacher = teacher{universe: u, loop: c.loop, refresh: c.refresh, tryGame: config.Try, lastSettings: map[string]map[string]string{}}
	c.spectators = spectator.Set{Loop: c.loop, Connect: u.Observe, Games: func() runner.Games { return faults.Wrap(u.Games()) }}
	c.lesson = lesson.Controls{Loop: c.loop, Lags: u.Lags}
	c.loop.Serving, c.loop.Intercept = true, c.lesson.Intercept
	c.addPages(config, d.Traits())
	u.Tap(c.messages.Record)
	defer u.Tap(nil)

	// The console is in the universe's process, so a panic here must not end the class.
	c.loop.OnPanic = func(p ui.Panic) {
		log.Error("the console failed", "panic", p.Value, "stack", p.Stack)
		c.loop.CloseAbove(c)
		c.tabs.show(c.log)
	}
	err := c.loop.Run(ctx, func() {
		c.refresh()
		c.loop.Open(c)
		go c.refreshAddresses(c.loop.Context(), config.Addresses)
	})
	if err != nil {
		log.Error("the console failed", "error", err)
	}
}

func (c *console) addPages(config Config, traits display.Traits) {
	join := &joinPage{
		now: &c.now, lightTerminal: traits.Light, hasPassword: c.universe.Identity().Password,
		sshPort: config.SSHPort, racketPort: config.RacketPort, racketGame: config.RacketGame,
		globalHints: c.globalKeys().Hints(),
	}
	tables := tableSource{&c.now, &c.spectators, c.tableKeys, join.globalHints}
	c.tables, c.class = newTablesPage(tables), &classPage{tableSource: tables}
	c.messages = messages.NewPage(c.loop, c.now.names)
	c.log = &logPage{log: config.Log}
	packed := &games.Page{Entries: c.handIns, Keys: c.gameKeys, Address: c.now.address}
	c.tournament = &tournaments.Page{
		Loop: c.loop, Director: c.universe.Tournament, Order: c.teacher.order, Watch: c.watch,
		ChooseGame: func(title string, then func(*runner.Game)) {
			c.teacher.chooseGame(title, func(name string) { c.teacher.withGame(name, then) })
		},
	}
	c.tabs.all = []tab{
		{name: "Join", page: join}, {name: "Players", page: newPlayersPage(&c.now, c.playerKeys)}, {name: "Tables", page: c.tables},
		{name: "Class", page: c.class}, {name: "Messages", page: c.messages}, {name: "Log", page: c.log, count: c.log.unseenWarnings, counted: "warning"},
		{name: "Games", page: packed, count: packed.Waiting}, {name: "Tournament", page: c.tournament},
	}
}

func (c *console) refresh() {
	u := c.universe
	c.now.players, c.now.tables, c.now.registrationClosed = u.Players(), u.Tables(), u.RegistrationClosed()
	c.now.doing = u.Doing()
}

// refreshAddresses has its own goroutine, because asking the system can be slow.
func (c *console) refreshAddresses(ctx context.Context, lookUp func() []link.Address) {
	for {
		select {
		case <-time.After(addressesEvery):
			addresses := lookUp()
			c.loop.Post(ctx, func() { c.now.addresses = addresses })
		case <-ctx.Done():
			return
		}
	}
}

// Tick implements [ui.Ticker]. A watched game has the loop redraw it, so it needs no fast ticks.
func (c *console) Tick() (animated bool) {
	c.refresh()
	c.spectators.CloseUnused()
	return false
}

// Draw implements [ui.Page].
func (c *console) Draw(f *ui.Frame) {
	address, status := "", ui.Count(len(c.now.players), "player")
	if len(c.now.addresses) > 0 {
		address = c.now.addresses[0].HostPort()
	}
	if c.now.registrationClosed {
		status = "registration closed · " + status
	}
	freeKey := " (f frees)"
	if c.universe.EarlierTablesPaused() {
		status, freeKey = "old tables paused · "+status, "" // there is no room for both
	} else if c.tabs.all[c.tabs.front].page == c.tournament {
		freeKey = "" // that page has its own use for the key
	}
	if c.now.doing != "" {
		status = "class: " + game.Fit(c.now.doing, 20) + freeKey + " · " + status
	}
	title := c.universe.Identity().Title
	if game.Width(" "+title+"  "+address+"  "+status+" ") > f.All().W {
		address = "" // part of an address would mislead, and the Join page has all of it
	}
	f.Title(title, address, status)
	if c.universe.ClassEnded() {
		f.Banner("The class has ended, and every table is paused. Press e to resume.", game.Orange)
	}
	c.tabs.draw(f)
}

// DrawBanner implements [ui.BannerDrawer].
func (c *console) DrawBanner(f *ui.Frame) {
	covered := ""
	if watching, ok := c.loop.Top().(*watchPage); c.universe.ClassEnded() {
		covered = "Class ended"
	} else if ok && watching.isPaused() {
		covered = "Paused"
	}
	c.lesson.DrawBanner(f, covered)
	if c.teacher.isWaiting() {
		f.Banner("The universe is still working on that…", game.Orange)
	}
}

// Handle implements [ui.Page].
func (c *console) Handle(event display.Event) {
	if ui.AsksForHelp(event, false) {
		c.help()
	} else if !c.tabs.handle(event) {
		c.globalKeys().Handle(event)
	}
}
