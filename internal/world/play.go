package world

import (
	"cmp"
	"crypto/rand"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/home/profile"
	"github.com/universe/universe/protocol"
)

// play starts a new game with the remembered settings.
func (h *home) play(g *runner.Game) {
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
func (h *home) settingsFor(g *runner.Game, given map[string]string) map[string]string {
	chosen := settings.Changed(g.Settings, h.w.remembered(profile.SettingsOf(g.Name), g.Settings))
	for typed, value := range given {
		chosen[profile.PlainName(typed)] = value
	}
	header, err := g.NewHeader(chosen)
	if _, set := chosen[settings.Computers]; set || err != nil || !g.HasComputer {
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
func hasWaitingRoom(g *runner.Game, header match.Header) bool {
	m, err := g.Open(header)
	if err == nil {
		defer m.Close()
		_, err = m.Apply(match.Event{Kind: match.Join, Name: "Somebody"})
	}
	if err != nil || m.Begun {
		return false
	}
	view, err := m.View(0)
	if err != nil {
		return false
	}
	stage := ui.NewGameScreen(g, 0)
	stage.Update(protocol.View{View: view})
	if move := stage.Handle(display.Pressed(game.KeyEnter)); move != nil {
		_, err = m.Apply(match.Event{Kind: match.Move, Move: move})
	}
	return err == nil && m.Begun
}
