package home

import (
	"crypto/rand"
	"strconv"
	"strings"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/home/profile"
	"github.com/universe/universe/internal/world/session"
	"github.com/universe/universe/protocol"
)

// play starts a new game with the stored settings. The news, if any, starts its log.
func (l *localUniverses) play(g *runner.Game, news string) {
	// The table gets a new name, because the public table might hold an old game.
	name := g.Name[:min(len(g.Name), 16)] + "-" + strings.ToLower(rand.Text()[:4])
	join := &protocol.Join{Game: g.Name, Table: name}
	l.addSettings(g, join)
	l.enter(l.me.profile.Dir(), false, session.Config{Join: join, News: news})
}

// playAsTold goes to the local table that the command line asked for.
func (l *localUniverses) playAsTold(join *protocol.Join) {
	if g, err := l.games.Find(join.Game); err == nil {
		l.addSettings(g, join)
	}
	l.enter(l.me.profile.Dir(), false, session.Config{Join: join})
}

// addSettings adds the stored settings to those that a request already has. Nobody else
// can come to a local table, so computers take the other seats, unless the game lets its
// host add them and start.
func (l *localUniverses) addSettings(g *runner.Game, join *protocol.Join) {
	chosen := settings.Changed(g.Settings, games.Stored(l.settings, g, g.Settings))
	for typed, value := range join.Settings {
		chosen[profile.PlainName(typed)] = value
	}
	join.Settings = chosen
	header, err := g.NewHeader(chosen)
	if _, set := chosen[settings.Computers]; set || err != nil || !g.HasComputer {
		return
	}
	switch seating := g.SeatingFor(header.Settings); {
	case seating.Most > 0 && join.Watch:
		chosen[settings.Computers] = strconv.Itoa(seating.Most)
	case seating.Most > 1 && !seating.HostStarts:
		chosen[settings.Computers] = strconv.Itoa(seating.Most - 1)
	}
}
