// Package games holds the games that a world has: their instructions, their screens, and
// the player's preferences for them. It does not know where preferences are stored.
package games

import (
	"maps"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/forms"
	"github.com/universe/universe/internal/screen/ui"
)

// Library is the games that a world can show, with the player's preferences for each.
type Library struct {
	runner.Games
	Loop        *ui.Loop
	Preferences Store
	// ReadFiles returns the files that some preferences name, as many as it can. A guest
	// has no such function, and is not offered those preferences.
	ReadFiles func(declared []game.Setting, values game.Settings) (map[string][]byte, error)
	// FaultNote, if set, follows news of a fault in a game's code. It says where to find the stack.
	FaultNote string
	// Quiet is true if the player does not want to be called to their turn. OnQuiet, if set,
	// is called after they have changed it.
	Quiet   bool
	OnQuiet func()

	packedPreferences Memory
}

// SwitchAlerts turns the bell and the title that call a player to their turn on or off.
func (l *Library) SwitchAlerts() {
	l.Quiet = !l.Quiet
	l.Loop.NotifyBriefly("Turn alerts are "+l.Alerts()+".", game.Grey)
	if l.OnQuiet != nil {
		l.OnQuiet()
	}
}

// Alerts returns "on" or "off".
func (l *Library) Alerts() string {
	if l.Quiet {
		return "off"
	}
	return "on"
}

// preferencesOf returns where a game's preferences are kept. A packed game is a stranger's
// code, so it may change no file.
func (l *Library) preferencesOf(g *runner.Game) Store {
	if g.Digest == "" {
		return l.Preferences
	}
	if l.packedPreferences == nil {
		l.packedPreferences = Memory{}
	}
	return l.packedPreferences
}

// readsFiles reports whether a game is given the files that its preferences name. A packed
// game could name any file in a default, and send it away as a move.
func (l *Library) readsFiles(g *runner.Game) bool { return l.ReadFiles != nil && g.Digest == "" }

// Store keeps named values for each game.
type Store interface {
	Get(game string) map[string]string
	// Change removes some values, and then sets some.
	Change(game string, set map[string]string, remove ...string) error
}

// Memory is a [Store] that lasts only as long as the world.
type Memory map[string]map[string]string

// Get implements [Store].
func (m Memory) Get(game string) map[string]string { return m[game] }

// Change implements [Store].
func (m Memory) Change(game string, set map[string]string, remove ...string) error {
	if m[game] == nil {
		m[game] = map[string]string{}
	}
	for _, name := range remove {
		delete(m[game], name)
	}
	maps.Copy(m[game], set)
	return nil
}

// Title returns a game's title, or its name if this world does not have it.
func (l *Library) Title(name string) string {
	if g, err := l.Find(name); err == nil {
		return g.Title
	}
	return name
}

// Stored returns the value of each declared setting. A stored value that is not valid
// is replaced by the default.
func Stored(store Store, g *runner.Game, declared []game.Setting) game.Settings {
	return forms.New("", declared, store.Get(g.Name)).Values()
}

// Offered returns those of a game's preferences that work in this world.
func (l *Library) Offered(g *runner.Game) []game.Setting {
	return slices.DeleteFunc(slices.Clone(g.Preferences), func(s game.Setting) bool { return s.File != nil && !l.readsFiles(g) })
}

// Edit opens a form for the values that a store keeps for a game.
func (l *Library) Edit(g *runner.Game, title string, store Store, declared []game.Setting, saved func()) *forms.Page {
	form := forms.New("Save", declared, store.Get(g.Name))
	form.About = "Choose a row to see what it does. Esc saves too."
	p := forms.Open(l.Loop, title, form, func() {
		names := make([]string, len(declared))
		for i, setting := range declared {
			names[i] = setting.Name
		}
		l.Loop.NotifyError(store.Change(g.Name, form.Changed(), names...))
		saved()
	})
	p.EscapeAccepts, p.OnHelp = true, func() { l.ShowInstructions(g) }
	return p
}

// EditPreferences opens the form for a game's preferences.
func (l *Library) EditPreferences(g *runner.Game, saved func()) {
	p := l.Edit(g, g.Title+" preferences", l.preferencesOf(g), l.Offered(g), saved)
	p.Detail = "for your own screen"
	if l.readsFiles(g) {
		p.Check = func(values game.Settings) error {
			_, err := l.ReadFiles(g.Preferences, values)
			return err
		}
	}
}
