package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"

	"golang.org/x/term"

	"github.com/universe/universe/internal/console"
	"github.com/universe/universe/internal/engine/logfile"
	"github.com/universe/universe/internal/kit/try"
	"github.com/universe/universe/internal/network/discovery"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/universe"
)

type serveCommand struct {
	Listen string `default:":4560" placeholder:"ADDR" help:"Where worlds and browsers connect (default: ${default})."`
	dataFlag
	Name     string `help:"What the universe is called in the worlds' lists (default: after this machine)."`
	Password string `placeholder:"WORD" help:"A word that players must know."`
	Games    string `placeholder:"DIR" type:"path" help:"Also offer the packed games in this folder, as they come and go."`
	Plain    bool   `help:"Write log lines instead of showing the console."`
	MaxRate  int    `default:"${max_rate}" placeholder:"N" help:"The most messages a second from each world; 0 for no limit (default: ${default})."`

	TLSCert string `name:"tls-cert" placeholder:"FILE" type:"path" help:"A certificate in PEM form, for wss:// and https://."`
	TLSKey  string `name:"tls-key" placeholder:"FILE" type:"path" help:"The certificate's private key."`

	SSHListen    string   `name:"ssh-listen" placeholder:"ADDR" help:"Also let people play over SSH, at an address like :2222."`
	Racket       string   `placeholder:"GAME" help:"Also seat Racket's 2htdp/universe worlds at this game. They need no password."`
	RacketServer string   `placeholder:"ADDR" help:"Instead, stand between Racket worlds and their own server at this address."`
	RacketListen string   `default:":4567" placeholder:"ADDR" help:"Where Racket worlds connect (default: ${default})."`
	Set          []string `placeholder:"KEY=VALUE" sep:"none" help:"A setting of the Racket worlds' table. May be repeated."`
}

// Run serves until the program is told to stop.
func (c *serveCommand) Run(p program) (err error) {
	if c.MaxRate < 0 {
		return errors.New("--max-rate must be 0, for no limit, or more")
	}
	folder, err := c.gamesFolder()
	if err != nil {
		return err
	}
	// The ports come first: starting twice is the usual mistake, and they explain it best.
	d, err := c.listen(p)
	if err != nil {
		return err
	}
	defer d.stopListening()
	s, err := c.open(p)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()

	signal.Ignore(syscall.SIGPIPE) // whoever reads the log may go away
	lines := logfile.NewQueue(os.Stderr)
	defer lines.Close()
	kept := logfile.NewQueue(logfile.File(filepath.Join(s.Dir(), universe.LogFile)))
	defer kept.Close()
	var shown slog.Handler = slog.NewTextHandler(lines, nil)
	var onConsole *console.Log
	if !c.Plain && hasTerminal() {
		onConsole = new(console.Log)
		shown = onConsole.Handler()
	}
	log := slog.New(slog.NewMultiHandler(shown, slog.NewTextHandler(kept, nil)))
	slog.SetDefault(log) // for the libraries that use the standard logger

	u, err := universe.New(universe.Config{
		Games: p.games, Loader: loader, Store: s, Title: c.title(), Release: releaseName(),
		Password: c.Password, MaxRate: c.MaxRate, Log: log, KeepCrashes: true,
	})
	if err != nil {
		return err
	}
	defer u.Close()
	defer watchGames(p.ctx, u.Catalogue.Folder(folder))()
	if err := d.open(u, c.root(p), log); err != nil {
		return err
	}
	defer d.close()

	go paceCollector(p.ctx, u.Moves)
	log.Info("ready", "listen", d.web.Addr().String(), "data", s.Dir())
	if onConsole != nil {
		return showConsole(p, u, d, onConsole)
	}
	discovery.Follow(p.ctx, d.web.Addr(), func(addresses []link.Address) { c.invite(os.Stdout, u, d, addresses) })
	log.Info("stopping; every table is saved")
	return nil
}

// hasTerminal reports whether there is a screen to draw the console on.
func hasTerminal() bool {
	name := os.Getenv("TERM")
	return term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd())) &&
		name != "dumb" && (name != "" || runtime.GOOS == "windows") && isInForeground()
}

func showConsole(p program, u *universe.Universe, d *doors, log *console.Log) error {
	terminal, err := display.Open()
	if err != nil {
		return fmt.Errorf("cannot show the console (%w); run with --plain", err)
	}
	defer fmt.Println("The universe has stopped. Every game is saved for the next start.")
	defer terminal.Close()
	defer logPrinting(slog.Default())()
	context.AfterFunc(p.ctx, terminal.Close) // a stopped terminal must not hold up a signal
	console.Run(p.ctx, terminal, console.Config{
		Universe: u, Log: log, Try: try.Open, Addresses: func() []link.Address { return d.withScheme(discovery.Addresses(d.web.Addr())) },
		SSHPort: portOf(d.ssh), RacketPort: portOf(d.racket), RacketGame: cmp.Or(d.racketTable.Game, "by your own server"),
	})
	return nil
}

// title starts with the class, since a long title is cut short in the worlds' lists.
func (c *serveCommand) title() string {
	class := string(c.Class)
	if c.Name != "" && class != "" {
		return class + ", " + c.Name
	} else if c.Name != "" {
		return c.Name
	}
	if host, err := os.Hostname(); err == nil {
		return cmp.Or(class, "Universe") + " on " + host
	}
	return class
}

// invite says how to join, given the addresses that reach the universe, best first.
func (c *serveCommand) invite(w io.Writer, u *universe.Universe, d *doors, addresses []link.Address) {
	addresses = d.withScheme(addresses)
	best := addresses[0]
	fmt.Fprintf(w, "\n%s is open. To join:\n\n", u.Identity().Title)
	fmt.Fprintf(w, "    world %s\n", best)
	fmt.Fprintf(w, "    go run ./cmd/world %s    (in a checkout)\n", best)
	fmt.Fprintf(w, "    %s    (in a browser)\n", best.Page("/"))
	for _, way := range d.otherWays() {
		fmt.Fprintf(w, "    %s\n", way)
	}
	fmt.Fprintln(w)
	for _, other := range addresses[1:] {
		fmt.Fprintf(w, "It can also be reached at %s.\n", other)
	}
	if isLoopback(best.Host) {
		fmt.Fprintln(w, "Only this machine can reach it, as it listens on loopback or is on no network.")
	}
	if c.Password != "" {
		fmt.Fprintln(w, "Players are asked for the password.")
	}
	fmt.Fprintln(w, "Ctrl+C stops it. Nothing is lost: every move is saved as it is made.")
}
