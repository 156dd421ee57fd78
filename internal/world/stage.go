package world

import (
	"maps"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/home/profile"
)

// stage is a [ui.GameScreen] that remembers this person's preferences.
type stage struct {
	*ui.GameScreen
	w    *world
	game *runner.Game
	log  *log
	// known are the preferences as they were last loaded or saved.
	known game.Settings
}

func (w *world) newStage(g *runner.Game, seat game.Seat, log *log) *stage {
	s := &stage{GameScreen: ui.NewGameScreen(g, seat), w: w, game: g, log: log}
	s.load()
	return s
}

// load hands the screen its preferences, and the files that they name.
func (s *stage) load() {
	s.known = s.w.remembered(profile.PreferencesOf(s.game.Name), s.w.preferencesOf(s.game))
	// Those that a guest is not offered keep their defaults.
	maps.Copy(s.Context.Preferences, s.known)
	s.known = maps.Clone(s.Context.Preferences)
	if s.w.home == nil {
		return
	}
	var err error
	if s.Context.Files, err = s.w.home.readFiles(s.game.Preferences, s.known); err != nil {
		s.log.add(sentence(err), ui.Warning)
	}
}

// remember keeps what the screen's handlers left behind: preferences, or a panic.
func (s *stage) remember() {
	if s.Crash != "" && s.w.home != nil {
		s.w.crash = s.Crash
	}
	if maps.Equal(s.known, s.Context.Preferences) {
		return
	}
	changed := maps.Clone(s.Context.Preferences)
	maps.DeleteFunc(changed, func(name, value string) bool { return s.known[name] == value })
	s.known = maps.Clone(s.Context.Preferences)
	s.w.report(s.w.preferences.Change(profile.PreferencesOf(s.game.Name), changed))
}
