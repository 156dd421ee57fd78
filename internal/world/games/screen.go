package games

import (
	"encoding/json"
	"maps"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/gamescreen"
	"github.com/universe/universe/internal/screen/ui"
)

// Screen is a [gamescreen.Screen] that uses the player's preferences.
type Screen struct {
	*gamescreen.Screen
	Game *runner.Game

	library *Library
	warn    func(text string)
	// stored are the preferences as they were last loaded or saved.
	stored   game.Settings
	reported bool
}

// NewScreen returns a game's screen for a seat. Its problems are passed to warn.
func (l *Library) NewScreen(g *runner.Game, seat game.Seat, warn func(text string)) *Screen {
	s := &Screen{Screen: gamescreen.New(g, seat), Game: g, library: l, warn: warn}
	s.LoadPreferences()
	return s
}

// LoadPreferences gives the game its preferences, and the files that they name.
func (s *Screen) LoadPreferences() {
	// Those that are not offered keep their defaults.
	maps.Copy(s.Context.Preferences, Stored(s.library.preferencesOf(s.Game), s.Game, s.library.Offered(s.Game)))
	s.stored = maps.Clone(s.Context.Preferences)
	if !s.library.readsFiles(s.Game) {
		return
	}
	var err error
	if s.Context.Files, err = s.library.ReadFiles(s.Game.Preferences, s.stored); err != nil {
		s.warn(ui.Sentence(err))
	}
}

// Tick is [gamescreen.Screen.Tick], followed by what [Screen.Handle] does afterwards.
func (s *Screen) Tick() (move json.RawMessage) {
	defer s.afterHandler()
	return s.Screen.Tick()
}

// Handle is [gamescreen.Screen.Handle]. Afterwards it reports a fault, and stores any
// preferences that the game has changed.
func (s *Screen) Handle(event display.Event) (move json.RawMessage) {
	defer s.afterHandler()
	return s.Screen.Handle(event)
}

func (s *Screen) afterHandler() {
	if s.Fault != nil && !s.reported && s.library.FaultNote != "" {
		s.reported = true
		s.warn(s.library.FaultNote)
	}
	if maps.Equal(s.stored, s.Context.Preferences) {
		return
	}
	changed := maps.Clone(s.Context.Preferences)
	maps.DeleteFunc(changed, func(name, value string) bool { return s.stored[name] == value })
	s.stored = maps.Clone(s.Context.Preferences)
	s.library.Loop.NotifyError(s.library.preferencesOf(s.Game).Change(s.Game.Name, changed))
}
