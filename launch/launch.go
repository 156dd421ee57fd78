// Package launch turns a list of games into the two programs. Each main function is
// one call:
//
//	func main() { launch.Universe(launch.Offer(mygame.Game)) }
//	func main() { launch.World(launch.Offer(mygame.Game)) }
//
// It is the only place where the universe's side and the world's are wired together.
package launch

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

// Game is a game of any type, made by [Offer].
type Game struct{ game *runner.Game }

// Offer readies a game for [Universe] and [World]. It panics, saying why, if the game
// lacks something that is required.
func Offer[S, M, V, L any](g game.Game[S, M, V, L]) Game { return Game{runner.Compiled(g)} }

// program is what every command is run with.
type program struct {
	// ctx ends on Ctrl+C, SIGTERM or a closed terminal.
	ctx   context.Context
	games runner.List
}

// run parses a command line into commands, a kong grammar, and calls the chosen
// command's Run(program) method. It exits if that fails.
func run(name, description string, commands any, games []Game) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop) // a second signal then ends the program at once
	p := program{ctx: ctx}
	for _, offered := range games {
		if _, err := p.games.Find(offered.game.Name); err == nil {
			panic(fmt.Sprintf("two games are called %q", offered.game.Name))
		}
		p.games = append(p.games, offered.game)
	}
	parser := kong.Must(commands,
		kong.Name(name),
		kong.Description(description+"\n\nGames: "+strings.Join(p.games.Names(), ", ")+"."),
		kong.DefaultEnvars(strings.ToUpper(name)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
		kong.Help(printHelp),
		kong.Vars{"version": fmt.Sprintf("%s %s (protocol %d)", name, releaseName(), protocol.Version)},
		kong.Vars{"max_rate": strconv.Itoa(universe.DefaultMaxRate)},
	)
	chosen, err := parser.Parse(os.Args[1:])
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v; see %[1]s --help\n", name, err)
		os.Exit(2)
	}
	if err := chosen.Run(p); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %s\n", name, plaintext.Lines(err.Error()))
		os.Exit(1)
	}
}

// printHelp lists the flags of the command that runs by default with the program's own,
// as that is how people type them.
func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	if root := ctx.Model.Node; ctx.Selected() == nil && root.DefaultCmd != nil {
		root.Flags = append(root.Flags, root.DefaultCmd.Flags...)
	}
	return kong.DefaultHelpPrinter(options, ctx)
}

// release is set when release archives are built.
var release string

func releaseName() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "development"
}

const ourModule = "github.com/universe/universe"

// folderName is this program's name within the user's standard folders. A student's
// game gets its own, so that its tables and preferences never meet ours.
func (p program) folderName() string {
	info, ok := debug.ReadBuildInfo()
	if len(p.games) == 0 || ok && strings.HasPrefix(info.Path, ourModule+"/cmd/") {
		return "universe"
	}
	return "universe-" + p.games[0].Name
}

// dataFolder holds the universe's database in server/, and the world's profiles.
func (p program) dataFolder() string { return filepath.Join(xdg.DataHome, p.folderName()) }

// configFolder holds what people may edit by hand.
func (p program) configFolder() string { return filepath.Join(xdg.ConfigHome, p.folderName()) }
