// Package runner is the one way to a game's code. The universe runs a game's rules
// through a [Match], and a world runs its screen through a [Screen].
//
// Every call sends a [Request] and gets a [Reply], which are plain data, and has a
// deadline. A mistake in the game comes back as a [Fault], and harms nothing else.
// This package knows no player, socket or disk.
package runner

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/engine/match"
)

// Runner starts a fresh copy of a game's code.
type Runner func() Instance

// Instance is one copy of a game's code. It holds one match, or one screen.
type Instance interface {
	// Call answers a request. Calls must not overlap.
	Call(Request) Reply
	Close()
}

// Game is a game on offer: what it declares about itself, and what runs its code.
type Game struct {
	anygame.Info
	start Runner
}

// New returns a game. The functions in its settings are the game's code too, so they
// are replaced by calls through the runner.
func New(info anygame.Info, start Runner) *Game {
	g := &Game{Info: info, start: start}
	g.Settings, g.Preferences = g.throughRunner(info.Settings), g.throughRunner(info.Preferences)
	return g
}

func (g *Game) throughRunner(declared []game.Setting) []game.Setting {
	declared = slices.Clone(declared)
	for i, setting := range declared {
		if setting.DefaultFrom != nil {
			declared[i].DefaultFrom = g.defaultFrom(setting)
		}
		if setting.File != nil {
			declared[i].File = func(content []byte) error {
				_, err := g.callOnce(Request{CheckFile: &FileRequest{setting.Name, content}})
				return err
			}
		}
	}
	return declared
}

// defaultFrom remembers its last answer, as everybody who joins asks for the same again.
func (g *Game) defaultFrom(setting game.Setting) func(game.Settings) string {
	type answer struct {
		earlier game.Settings
		text    string
	}
	var last atomic.Pointer[answer]
	return func(earlier game.Settings) string {
		if known := last.Load(); known != nil && maps.Equal(known.earlier, earlier) {
			return known.text
		}
		reply, err := g.callOnce(Request{Default: &DefaultRequest{setting.Name, earlier}})
		if err != nil {
			return setting.Default
		}
		last.Store(&answer{maps.Clone(earlier), reply.Text})
		return reply.Text
	}
}

// callOnce makes a call that needs neither a match nor a screen.
func (g *Game) callOnce(request Request) (Reply, error) {
	instance := g.start()
	defer instance.Close()
	reply := instance.Call(request)
	return reply, reply.err()
}

// NewHeader checks the given settings and returns the header of a new table.
func (g *Game) NewHeader(given map[string]string) (match.Header, error) {
	return match.NewHeader(&g.Info, given)
}

// CheckSettings asks the rules whether they would open a table with some settings.
func (g *Game) CheckSettings(given map[string]string) error {
	header, err := g.NewHeader(given)
	if err == nil {
		_, err = g.callOnce(Request{Open: &header})
	}
	return err
}

// Computer returns the computer player's move for a view, or nil if it has none to make.
// The seed is the player's own randomness.
func (g *Game) Computer(view json.RawMessage, seat game.Seat, seed uint64) (json.RawMessage, error) {
	reply, err := g.callOnce(Request{Computer: &ComputerRequest{view, seat}, Seed: seed})
	return reply.Move, err
}

// Progress sums up the spectators' view in a few bars, if the game can.
func (g *Game) Progress(view json.RawMessage) ([]game.Gauge, error) {
	reply, err := g.callOnce(Request{Progress: view})
	return reply.Gauges, err
}

// List is the games that a program offers. The first is the one offered first.
type List []*Game

// Find returns the game with a name, as somebody typed it.
func (l List) Find(name string) (*Game, error) {
	for _, g := range l {
		if strings.EqualFold(g.Name, strings.TrimSpace(name)) {
			return g, nil
		}
	}
	if name == conversation.Name {
		return Conversation(), nil
	}
	return nil, fmt.Errorf("there is no game %.40q here; choose from %s", name, strings.Join(l.Names(), ", "))
}

// Names returns the games' names.
func (l List) Names() []string {
	names := make([]string, len(l))
	for i, g := range l {
		names[i] = g.Name
	}
	return names
}
