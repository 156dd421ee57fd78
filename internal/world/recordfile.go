package world

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/world/home/profile"
)

// readRecord reads a record or an importable save from a file, and checks that it replays.
func readRecord(games runner.List, path string) (runner.File, error) {
	if err := checkOrdinary(path, match.LargestRecord); err != nil {
		return runner.File{}, err
	}
	source, err := os.Open(path)
	if err != nil {
		return runner.File{}, explainFile(path, err)
	}
	defer func() { _ = source.Close() }()
	file, err := runner.Read(games, source)
	if err != nil {
		return runner.File{}, explainFile(path, err)
	}
	return file, nil
}

// askForRecord asks for a file until one can be read.
func (h *home) askForRecord(then func(runner.File)) {
	var ask func(initial, problem string)
	ask = func(initial, problem string) {
		h.askPath("Open a file", "Type a saved game's name, or press Tab for a list.", initial, func(path string) {
			h.w.await("Reading "+path+"…", func(context.Context) func() {
				file, err := readRecord(h.Games, path)
				if err != nil {
					return func() { ask(path, sentence(err)) }
				}
				return func() { then(file) }
			})
		}).Problem = problem
	}
	ask("", "")
}

// export saves a game of the profile in a folder, finished or not.
func (h *home) export(dir, table string) {
	if record, err := h.Locals.Export(profile.UniverseDir(dir), table); err != nil {
		h.w.fail("Cannot save", err)
	} else {
		h.saveAs(table, record)
	}
}

// saveAs asks where to save a table's record. It overwrites nothing unasked.
func (h *home) saveAs(table string, record []byte) {
	// The table's name comes from another machine, so it must not choose the folder.
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|~`, r) {
			return '-'
		}
		return r
	}, table) + ".jsonl"
	var ask func(initial, problem string)
	saved := func(path string, err error) {
		if err != nil {
			ask(path, sentence(explainFile(path, err)))
			return
		}
		h.w.flash("Saved as "+path, game.Green)
	}
	ask = func(initial, problem string) {
		h.askPath("Save to a file", "Any world can open it, from Continue or Review.", initial, func(path string) {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				path = filepath.Join(path, name)
			}
			if err := create(path, record); !errors.Is(err, fs.ErrExist) {
				saved(path, err)
				return
			}
			again := func() { ask(path, "") }
			h.w.choose("That file exists", path, choice{"Choose another name", again},
				choice{"Overwrite it", func() { saved(path, profile.Replace(path, record, 0o644)) }}).cancelled = again
		}).Problem = problem
	}
	ask(name, "")
}

// create writes a file that must not exist yet.
func create(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = os.Remove(path) // half a record would pass for a shorter game
	}
	return err
}
