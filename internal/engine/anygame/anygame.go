// Package anygame hides a game's type parameters, so that games of every type
// can be run by the same code. It is the one place where moves and views
// turn from JSON into a game's own types, and back.
package anygame

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/settings"
)

// Info is what a game declares about itself.
type Info struct {
	Name, Title, Summary string
	Instructions         game.Instructions
	// Settings include those that every game takes.
	Settings, Preferences []game.Setting
	// Seating is zero if the game declares none. See [Info.SeatingFor].
	Seating game.Seating
	Seats   int

	SameView, SecretMoves bool
	ViewRate              int
	Version               int
	// Draft is a digest of [game.Rules.Draft], or empty.
	Draft     string
	CanRejoin bool
	// AnyMove is true if a move may be any JSON at all, as in the relay.
	AnyMove bool
	Narrow  bool
	Hover   bool `json:",omitzero"`

	HasComputer, HasImporter bool
	// HasLeave and HasTimeout say whether the rules have those handlers.
	HasLeave, HasTimeout bool
	// CheckRefusals has the state compared before and after each event, in case the rules
	// change it and then refuse. The games that come with this module are spared the cost,
	// as gametest holds them to that rule.
	CheckRefusals bool

	// A packed game has the SHA-256 of its file, in hex, and the text of its design note.
	Digest, Note string
}

// Game is a [game.Game] of any type.
type Game struct {
	Info
	// NewState returns the zero state, ready for Start.
	NewState func() State
	// NewScreen returns a screen that has had no view yet.
	NewScreen func() Screen
	// Computer is nil if the game has no computer player. It returns a nil move when
	// it has nothing to do.
	Computer func(view json.RawMessage, seat game.Seat, r *rand.Rand) (json.RawMessage, error)
	// Progress is nil if the game has none.
	Progress func(view json.RawMessage) []game.Gauge
	// Importer is nil if the game has none.
	Importer *game.Importer[json.RawMessage]
}

const ourModule = "github.com/universe/universe/"

var validName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,23}$`)

// Of hides a game's types. It panics if the game is declared wrongly, since that is a
// mistake in the program.
func Of[S, M, V, L any](g game.Game[S, M, V, L]) *Game {
	if !validName.MatchString(g.Name) {
		panic(fmt.Sprintf("game %q: the Name must be a short word in lower case", g.Name))
	}
	if g.Rules.Move == nil || g.Rules.View == nil || g.Screen.Draw == nil {
		panic(fmt.Sprintf("game %q: Rules.Move, Rules.View and Screen.Draw are required", g.Name))
	}
	mustBeValidSeating(g.Name, g.Seating)
	info := Info{
		Name: g.Name, Title: cmp.Or(g.Title, g.Name), Summary: g.Summary, Instructions: g.Instructions,
		Settings: markAdvanced(withCommonSettings(g.Settings, g.Seating, g.Computer != nil)), Preferences: markAdvanced(g.Preferences),
		Seating: g.Seating, Seats: cmp.Or(g.Seats, g.Seating.Most),
		SameView: g.Rules.SameView, ViewRate: g.Rules.ViewRate, Version: max(g.Rules.Version, 1),
		SecretMoves: g.Rules.SecretMoves, CanRejoin: g.Rules.Rejoin != nil,
		Narrow: g.Screen.Narrow, Hover: g.Screen.Hover,
		AnyMove:     reflect.TypeFor[M]() == reflect.TypeFor[json.RawMessage]() || reflect.TypeFor[M]().Kind() == reflect.Interface,
		HasComputer: g.Computer != nil, HasImporter: g.Importer != nil,
		HasLeave: g.Rules.Leave != nil, HasTimeout: g.Rules.Timeout != nil,
		CheckRefusals: g.Rules.Draft != "" || !strings.HasPrefix(reflect.TypeFor[S]().PkgPath(), ourModule),
	}
	hidden := &Game{
		Info:     info,
		NewState: func() State { return &state[S, M, V]{rules: &g.Rules} },
		NewScreen: func() Screen {
			own := &screen[L, M, V]{handlers: &g.Screen, controls: g.Instructions.Controls}
			if g.Computer != nil && g.Rules.ViewRate == 0 {
				own.computer = hideComputer(&info, g.Computer)
			}
			return &roomScreen{Screen: own, info: &info}
		},
	}
	mustHaveValidDefaults(g.Name, hidden.Settings)
	mustHaveValidDefaults(g.Name, hidden.Preferences)
	if g.Rules.Draft != "" {
		digest := sha256.Sum256([]byte(g.Rules.Draft))
		hidden.Draft = hex.EncodeToString(digest[:6])
	}
	if g.Computer != nil {
		hidden.Computer = hideComputer(&info, g.Computer)
	}
	if g.Progress != nil {
		hidden.Progress = hideProgress(&info, g.Progress)
	}
	if g.Importer != nil {
		hidden.Importer = hideImporter(g.Importer)
	}
	return hidden
}

// markAdvanced chooses the advanced settings of a long list whose author has not. If there
// are any, the seed is among them.
func markAdvanced(declared []game.Setting) []game.Setting {
	const long, main = 7, 4
	marked := slices.ContainsFunc(declared, func(s game.Setting) bool { return s.Advanced })
	declared = slices.Clone(declared)
	for i := range declared {
		if marked && declared[i].Name == settings.Seed || !marked && len(declared) > long && i >= main {
			declared[i].Advanced = true
		}
	}
	return declared
}

func mustHaveValidDefaults(name string, declared []game.Setting) {
	defaults, err := settings.Resolve(declared, nil)
	if err == nil {
		_, err = settings.Resolve(declared, defaults)
	}
	if err != nil {
		panic(fmt.Sprintf("game %q: a Default is wrong: %v", name, err))
	}
}

func hideComputer[M, V any](
	info *Info, computer func(V, game.Seat, *rand.Rand) (M, bool),
) func(json.RawMessage, game.Seat, *rand.Rand) (json.RawMessage, error) {
	return func(raw json.RawMessage, seat game.Seat, r *rand.Rand) (json.RawMessage, error) {
		if _, room := info.SplitView(raw); room != nil {
			return nil, nil
		}
		// Going through JSON shows the computer exactly what a world would see.
		var view V
		if err := json.Unmarshal(raw, &view); err != nil {
			return nil, fmt.Errorf("read the view: %w", err)
		}
		move, ok := computer(view, seat, r)
		if !ok {
			return nil, nil
		}
		return json.Marshal(move)
	}
}

func hideProgress[V any](info *Info, progress func(V) []game.Gauge) func(json.RawMessage) []game.Gauge {
	return func(raw json.RawMessage) []game.Gauge {
		var view V
		if own, _ := info.SplitView(raw); json.Unmarshal(own, &view) != nil {
			return nil
		}
		return progress(view)
	}
}

func hideImporter[M any](importer *game.Importer[M]) *game.Importer[json.RawMessage] {
	read := func(file []byte) (game.Saved[json.RawMessage], error) {
		saved, err := importer.Read(file)
		hidden := game.Saved[json.RawMessage]{Settings: saved.Settings, Rolls: saved.Rolls, Players: saved.Players}
		for i := 0; err == nil && i < len(saved.Moves); i++ {
			move := game.SavedMove[json.RawMessage]{Seat: saved.Moves[i].Seat}
			move.Move, err = json.Marshal(saved.Moves[i].Move)
			hidden.Moves = append(hidden.Moves, move)
		}
		return hidden, err
	}
	return &game.Importer[json.RawMessage]{Recognises: importer.Recognises, Read: read}
}
