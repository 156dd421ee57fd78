// Package home is the part of a world that needs the player's own machine: the menus, the
// profile, files, local universes, hosting, and finding other universes.
//
// A guest's world runs on the universe's machine, so it must never import this package.
package home

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/discovery"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/home/profile"
	"github.com/universe/universe/internal/world/review"
	"github.com/universe/universe/internal/world/session"
)

// Config describes a world on the player's own machine.
type Config struct {
	Display display.Display
	Games   runner.List
	// Packed loads packed games, and keeps them for another day.
	Packed      runner.Versions
	Profile     *profile.Profile
	Preferences *profile.Preferences
	// UsualName is for somebody who plays before they have given a name.
	UsualName string

	Locals Locals
	// Dial connects to another machine's universe.
	Dial func(address link.Address) link.Dialer
	// Search listens for nearby universes for a moment, as [discovery.Search] does.
	Search func(ctx context.Context, found func(discovery.Nearby)) error

	// Address, if set, is joined at once. Without it, a Start that names a game or a
	// table is for the local universe. With neither, the menu opens.
	Address *link.Address
	Start   session.Start

	// Log, if set, is told of faults in the games' screens. LogFile is where the player can
	// read it, and the logs of the local universes.
	Log     *slog.Logger
	LogFile string
}

// Run runs a world until the person quits or the context ends. It returns some last
// words to print once the terminal is restored. It does not panic.
func Run(ctx context.Context, config Config) (farewell string, err error) {
	loop, library := config.newLoop()
	me := &account{loop: loop, profile: config.Profile, given: config.Start.Name, usual: config.UsualName, password: config.Start.Password}
	local := &localUniverses{
		Locals: config.Locals, loop: loop, games: library, me: me, settings: section{config.Preferences, profile.SettingsOf},
	}
	remote := &remoteUniverses{loop: loop, games: library, me: me, dial: config.Dial, search: config.Search}
	problems := findProblems(config.Preferences, config.Profile, config.Games)

	err = loop.Run(ctx, func() {
		switch start := config.Start; {
		case config.Address != nil:
			remote.joinAsTold(*config.Address, start)
		case start.Join() != nil:
			local.playAsTold(start.Join())
		default:
			(&menus{loop: loop, games: library, me: me, local: local, remote: remote}).showMain()
			if problems != "" {
				loop.Tell("Your files", problems)
				problems = ""
			}
		}
	})
	return strings.TrimSpace(problems + "\n" + loop.Farewell), explainPanic(err)
}

// Replay runs a world that only reviews one record. It needs no profile.
func Replay(ctx context.Context, config Config, file review.Record) (farewell string, err error) {
	loop, library := config.newLoop()
	return "", explainPanic(loop.Run(ctx, func() {
		review.Open(loop, library, game.Spectator, func() (review.Record, error) { return file, nil })
	}))
}

// newLoop returns a loop and the games, both with the player's preferences.
func (c Config) newLoop() (*ui.Loop, *games.Library) {
	loop := ui.NewLoop(c.Display)
	UseStoredTheme(loop, c.Preferences)
	library := &games.Library{
		Games: runner.Games{List: c.Games, Packed: c.Packed}, Loop: loop, Preferences: section{c.Preferences, profile.PreferencesOf},
		ReadFiles: folder(filepath.Dir(c.Preferences.Path())).readFiles,
	}
	useStoredAlerts(library, c.Preferences)
	if c.Log != nil {
		library.Games = (&runner.FaultLog{Log: c.Log}).Wrap(library.Games)
		library.FaultNote = "The details are in " + c.LogFile
	}
	return loop, library
}

func explainPanic(err error) error {
	if _, ok := errors.AsType[ui.Panic](err); ok {
		return fmt.Errorf("the world panicked, but no move is lost: %w", err)
	}
	return err
}

// account is the person who is playing, and their profile.
type account struct {
	loop    *ui.Loop
	profile *profile.Profile
	// given and password are from the command line. usual is for somebody who has given no name.
	given, password, usual string
}

// chosenName returns the name that the person has given, now or before, or "".
func (a *account) chosenName() string { return cmp.Or(a.given, a.profile.Name) }

// name returns the one to play under without asking.
func (a *account) name() string { return cmp.Or(a.chosenName(), a.usual) }

// setName also saves the rest of the profile.
func (a *account) setName(name string) {
	a.given, a.profile.Name = "", name
	a.loop.NotifyError(a.profile.Save())
}
