// Package lesson has the console's controls for the lesson on time: the panel that adds lag, the
// banner that shows it, and the key that clears it. None of them waits for the disk or a game.
package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/forms"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe/session"
)

// Controls change and show a universe's lag.
type Controls struct {
	Loop *ui.Loop
	Lags *session.Lags
}

// The keys that open the controls, and that clear all lag.
const (
	OpenKey  game.Key = "d"
	ClearKey game.Key = "z"
)

// Intercept is for [ui.Loop.Intercept]. While there is lag, it takes the key that clears it from
// every page except those where the key may begin an answer.
func (c Controls) Intercept(event display.Event) bool {
	switch c.Loop.Top().(type) {
	case *ui.Dialog, *forms.Page:
		return false
	}
	if event.Shortcut() != ClearKey || !c.Lags.IsOn() {
		return false
	}
	if open, ok := c.Loop.Top().(*panel); ok {
		c.Loop.Close(open) // it shows what is no longer so
	}
	c.Clear()
	return true
}

// Clear ends all lag.
func (c Controls) Clear() {
	c.Lags.Clear()
	c.Loop.Notify("Every link and timer is back to normal.", game.Green)
}

// Choose asks for a player or everybody, and opens their panel.
func (c Controls) Choose() {
	var choices []ui.Choice
	for _, p := range c.Lags.Players() {
		if p.ID == session.Everybody || p.Name != "" {
			choices = append(choices, ui.Choice{Label: nameOf(p), About: p.Own.String(), Then: func() { c.open(p) }})
		}
	}
	c.Loop.Choose("Lag for whom?", "", choices...)
}

// Open opens the panel for one player.
func (c Controls) Open(name string) {
	players := c.Lags.Players()
	if i := slices.IndexFunc(players, func(p session.Lagged) bool { return p.Name == name }); i >= 0 {
		c.open(players[i])
	} else {
		c.Loop.Notify(name+" is no longer connected.", game.Orange)
	}
}

func nameOf(p session.Lagged) string {
	if p.ID == session.Everybody {
		return "Everybody"
	}
	return cmp.Or(p.Name, "Somebody who is away")
}

// DrawBanner says what is on, if anything is. It covers any other banner, so it begins with a word
// for that one, which may be empty.
func (c Controls) DrawBanner(f *ui.Frame, covered string) {
	if !c.Lags.IsOn() {
		return
	}
	var parts []string
	for _, p := range c.Lags.Players() {
		if p.Own.IsOn() {
			parts = append(parts, fmt.Sprintf("%s: %v", nameOf(p), p.Own))
		}
	}
	if covered != "" {
		covered += " · "
	}
	end := fmt.Sprintf(" · %s clears", ClearKey)
	room := f.All().W - game.Width(covered+end)
	text := strings.Join(parts, "; ")
	for shown := len(parts) - 1; shown > 0 && game.Width(text) > room; shown-- {
		text = fmt.Sprintf("%s; %d more", strings.Join(parts[:shown], "; "), len(parts)-shown)
	}
	f.Banner(covered+game.Fit(text, room)+end, game.Orange)
}
