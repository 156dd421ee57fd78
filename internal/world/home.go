package world

import (
	"cmp"
	"context"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/discovery"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/world/home/profile"
)

// Config describes a world on the player's own machine.
type Config struct {
	Display     display.Display
	Games       runner.List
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
	Start   Start
}

// home is the part of a world that has a machine of its own.
type home struct {
	Config
	w *world
}

// Run runs a world until the person quits or the context ends. It returns some last
// words to print once the terminal is restored. It does not panic.
func Run(ctx context.Context, config Config) (farewell string, err error) {
	h := newHome(config)
	return h.w.run(ctx, func() {
		h.w.warnings = h.problems()
		switch start := config.Start; {
		case config.Address != nil:
			e := h.entry(*config.Address)
			e.Start = start
			if e.Name = cmp.Or(start.Name, h.Profile.Name); start.join() != nil {
				e.Name = h.name()
			}
			e.begin()
		case start.join() != nil:
			h.playAsTold()
		default:
			h.showMenu()
			if h.w.warnings != "" {
				h.w.tell("Your files", h.w.warnings)
				h.w.warnings = ""
			}
		}
	})
}

// Replay runs a world that only reviews one record. It needs no profile.
func Replay(ctx context.Context, config Config, file runner.File) (farewell string, err error) {
	w := newHome(config).w
	return w.run(ctx, func() { w.openReview(game.Spectator, func() (runner.File, error) { return file, nil }) })
}

func newHome(config Config) *home {
	h := &home{Config: config, w: newWorld(config.Display, config.Games, config.Preferences)}
	h.w.home, h.w.changed = h, h.remember
	return h
}

// name is the one to play under without asking.
func (h *home) name() string { return cmp.Or(h.Start.Name, h.Profile.Name, h.UsualName) }

func (h *home) setName(name string) {
	h.Start.Name, h.Profile.Name = "", name
	h.w.report(h.Profile.Save())
}

// remember notes the session's token and table in the profile.
func (h *home) remember() {
	s := h.w.session
	if s == nil || !s.welcomed {
		return
	}
	player := s.client.Player()
	if s.local != nil {
		h.w.report(s.local.keepToken(player.Token))
		if h.Start.Name != "" {
			h.setName(h.Start.Name)
		}
		return
	}
	visit := profile.Visit{
		Universe: player.Universe, Title: s.entry.title(), Address: s.entry.address,
		Asked: s.entry.Name, Name: player.Name, Token: player.Token, When: time.Now().Truncate(time.Second),
	}
	if kept := s.kept; kept != nil && kept.View.Result == nil {
		visit.Table, visit.Game = kept.Name, kept.Game
	} else if old, _ := h.Profile.Find(visit.Universe, visit.Asked, visit.Address); !s.sat && old.Token == visit.Token {
		visit.Table, visit.Game = old.Table, old.Game
	}
	h.Profile.Remember(visit)
	h.setName(s.entry.Name)
}
