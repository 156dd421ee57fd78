package home

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/wholefile"
	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/review"
)

// readRecord reads a record or an importable save from a file, and checks that it replays.
func readRecord(all runner.Library, path string) (review.Record, error) {
	if err := checkOrdinary(path, match.LargestRecord); err != nil {
		return review.Record{}, err
	}
	source, err := os.Open(path)
	if err != nil {
		return review.Record{}, explainFile(path, err)
	}
	defer func() { _ = source.Close() }()
	file, err := review.Read(all, source)
	if err != nil {
		return review.Record{}, explainFile(path, err)
	}
	return file, nil
}

// askForRecord asks for a file until one can be read.
func askForRecord(loop *ui.Loop, all runner.Library, then func(review.Record)) {
	var ask func(initial, problem string)
	ask = func(initial, problem string) {
		askPath(loop, "Open a file", "Type a saved game's name, or press Tab for a list.", initial, func(path string) {
			loop.Await("Reading "+path+"…", func(context.Context) func() {
				file, err := readRecord(all, path)
				if err != nil {
					return func() { ask(path, ui.Sentence(err)) }
				}
				return func() { then(file) }
			})
		}).Problem = problem
	}
	ask("", "")
}

// saveAs asks where to save a table's record. It asks before it overwrites a file.
func saveAs(loop *ui.Loop, table string, record *transfer.File) {
	fill := func(file *os.File) error {
		escaper := plaintext.JSONWriter(file) // somebody may print the file in a terminal
		_, err := io.Copy(escaper, record.Open())
		return errors.Join(err, escaper.Close())
	}
	// The table's name comes from another machine, so it must not choose the folder.
	name := wholefile.SafeName(table) + ".jsonl"
	var ask func(initial, problem string)
	saved := func(path string, err error) {
		if err != nil {
			ask(path, ui.Sentence(explainFile(path, err)))
			return
		}
		loop.Notify("Saved as "+path, game.Green)
	}
	ask = func(initial, problem string) {
		askPath(loop, "Save to a file", "Any world can open it, from Continue or Review.", initial, func(path string) {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				path = filepath.Join(path, name)
			}
			if err := wholefile.CreateWith(path, 0o644, fill); !errors.Is(err, fs.ErrExist) {
				saved(path, err)
				return
			}
			again := func() { ask(path, "") }
			loop.Choose("That file exists", path, ui.Option("Choose another name", again),
				ui.Option("Overwrite it", func() { saved(path, wholefile.ReplaceWith(path, 0o644, fill)) })).OnCancelled = again
		}).Problem = problem
	}
	ask(name, "")
}
