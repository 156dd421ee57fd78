package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/anygame"
	"github.com/universe/universe/internal/match"
	"github.com/universe/universe/internal/profile"
)

const (
	recordSuffix = ".jsonl"
	// largestPreferenceFile is in bytes.
	largestPreferenceFile = 8 << 20
)

// typedPath reads a path as it is typed, pasted or dropped on a terminal.
func typedPath(typed string) string {
	path := strings.Trim(strings.TrimSpace(typed), `"'`)
	if link, err := url.Parse(path); err == nil && link.Scheme == "file" {
		path = filepath.FromSlash(link.Path)
	}
	if filepath.Separator == '/' {
		path = strings.ReplaceAll(path, `\ `, " ")
	}
	if rest, ok := strings.CutPrefix(path, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		if home, err := os.UserHomeDir(); err == nil {
			path = home + rest
		}
	}
	return path
}

// explainFile words a file's error without the name of the system call.
func explainFile(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// readRecord reads a record or an importable save from a file, and checks that it replays.
func readRecord(games anygame.List, path string) (match.File, error) {
	if err := checkOrdinary(path, match.LargestRecord); err != nil {
		return match.File{}, err
	}
	source, err := os.Open(path)
	if err != nil {
		return match.File{}, explainFile(path, err)
	}
	defer func() { _ = source.Close() }()
	file, err := match.Read(games, source)
	if err != nil {
		return match.File{}, explainFile(path, err)
	}
	return file, nil
}

// askPath asks for a file's path, which Tab completes.
func (h *home) askPath(title, text, initial string, then func(path string)) *dialog {
	if dir, err := os.Getwd(); err == nil {
		text += "\nThis folder is " + dir
	}
	d := h.w.ask(title, text, initial, func(typed string) { then(typedPath(typed)) })
	d.check, d.tabDoes = required("type the file's name"), "complete"
	d.tab = func() {
		completed, names := complete(typedPath(d.Field.Text()))
		d.Field.Set(completed)
		if d.Text, d.Problem = text, ""; len(names) > 1 {
			d.Text += "\n\n" + game.Fit(strings.Join(names, "  "), 200)
		}
	}
	return d
}

// complete extends a path as far as the files agree, and returns their names.
func complete(path string) (string, []string) {
	dir, start := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Clean(dir)) // a folder that is not there completes nothing
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += string(filepath.Separator)
		}
		if strings.HasPrefix(name, start) && (start != "" || !strings.HasPrefix(name, ".")) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return path, nil
	}
	common := []rune(names[0])
	for _, name := range names {
		for !strings.HasPrefix(name, string(common)) {
			common = common[:len(common)-1]
		}
	}
	return dir + string(common), names
}

// askForRecord asks for a file until one can be read.
func (h *home) askForRecord(then func(match.File)) {
	var ask func(initial, problem string)
	ask = func(initial, problem string) {
		h.askPath("Open a file", "A saved game's file:", initial, func(path string) {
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

// checkOrdinary refuses what is too large, and a device or a pipe, which may never end.
func checkOrdinary(path string, largest int64) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return explainFile(path, err)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a file", path)
	case info.Size() > largest:
		return fmt.Errorf("%s is larger than %d MiB", path, largest>>20)
	}
	return nil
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
	}, table) + recordSuffix
	var ask func(initial, problem string)
	saved := func(path string, err error) {
		if err != nil {
			ask(path, sentence(explainFile(path, err)))
			return
		}
		h.w.flash("Saved as "+path, game.Green)
	}
	ask = func(initial, problem string) {
		h.askPath("Save to a file", "Any world can open this file, or review it with `world replay`.", initial, func(path string) {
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

// readFiles reads the files that some preferences name. It returns all that it can.
func (h *home) readFiles(declared []game.Setting, values game.Settings) (map[string][]byte, error) {
	files := map[string][]byte{}
	var first error
	for _, setting := range declared {
		if setting.File == nil || values[setting.Name] == "" {
			continue
		}
		content, err := h.readFile(setting, typedPath(values[setting.Name]))
		if err == nil {
			files[setting.Name] = content
		} else if first == nil {
			first = fmt.Errorf("%s cannot be used: %w", setting.Name, err)
		}
	}
	return files, first
}

// readFile looks for a relative path in the working folder, then beside the preferences.
func (h *home) readFile(setting game.Setting, path string) ([]byte, error) {
	beside := filepath.Join(filepath.Dir(h.Preferences.Path()), path)
	if !filepath.IsAbs(path) && checkOrdinary(path, largestPreferenceFile) != nil && checkOrdinary(beside, largestPreferenceFile) == nil {
		path = beside
	}
	if err := checkOrdinary(path, largestPreferenceFile); err != nil {
		return nil, err
	}
	content, err := os.ReadFile(path)
	if err == nil {
		err = setting.File(content)
	}
	if err != nil {
		return nil, explainFile(path, err)
	}
	return content, nil
}
