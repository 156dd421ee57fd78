package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/universe/universe/dungeon"
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/ludo"
)

const (
	columns, rows = 104, 40 // enough for Ludo's large board
	frameTime     = 100 * time.Millisecond
)

var games = runner.List{runner.Compiled(dungeon.Game), runner.Compiled(ludo.Game)}

// scene is a stretch of one game.
type scene struct {
	game, settings string
	// keys gives what is pressed in each frame, counting from when the player is seated.
	keys func(frame int) []game.Key
	// skip is played before the filming starts.
	skip, length time.Duration
}

// film plays the scenes in real time, and returns what the player saw.
func film(scenes []scene) (frames []display.Frame, err error) {
	dir, err := os.MkdirTemp("", "universe-picture-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	s, err := store.OpenUnsynced(dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	u, err := universe.New(universe.Config{Games: games, Store: s, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		return nil, err
	}
	defer u.Close()
	for i, scene := range scenes {
		shot, err := scene.film(u, []string{"Ann", "Bob"}[i%2])
		if err != nil {
			return nil, fmt.Errorf("the scene of %s: %w", scene.game, err)
		}
		frames = append(frames, shot...)
	}
	return frames, nil
}

func (s scene) film(u *universe.Universe, player string) (frames []display.Frame, err error) {
	set, err := settings.Parse(strings.Fields(s.settings))
	if err != nil {
		return nil, err
	}
	screen := display.NewMemory(columns, rows, display.Traits{})
	ctx, stop := context.WithCancel(context.Background())
	var seated atomic.Bool
	ended := make(chan error, 1)
	go func() {
		_, err := world.RunGuest(ctx, world.Guest{
			Display: screen, Games: games, Dial: u.Dialer(universe.Peer{Door: "picture"}), Theme: game.Dark,
			Start:    world.Start{Name: player, Game: s.game, Settings: set},
			Token:    "unknown", // so that the name is not asked for again
			Remember: func(m world.Memento) { seated.Store(m.Table != "") },
		})
		ended <- err
	}()
	defer func() {
		stop()
		err = errors.Join(err, <-ended)
	}()

	shutter := time.NewTicker(frameTime)
	defer shutter.Stop()
	for deadline := time.Now().Add(30 * time.Second); !seated.Load(); <-shutter.C {
		if time.Now().After(deadline) {
			return nil, fmt.Errorf("the game did not start:\n%s", screen)
		}
	}
	for i := range int((s.skip + s.length) / frameTime) {
		screen.Press(s.keys(i)...)
		<-shutter.C
		frames = append(frames, screen.Frame())
	}
	return slices.Delete(frames, 0, int(s.skip/frameTime)), nil
}
