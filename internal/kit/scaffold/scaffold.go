// Package scaffold makes a student's own module: a working game with its tests, its
// design note, and a copy of the parts of Universe that it needs.
//
// It runs no other program and uses no network.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/universe/universe/internal/engine/wholefile"
	"github.com/universe/universe/internal/kit/sdk"
)

//go:embed all:template
var templates embed.FS

// New makes a game in the folder called name, which must be new or empty, and tells
// out how to play it. If the source names a checkout, the game is built against that, and
// has a universe and a world of its own.
func New(out io.Writer, name, source string) error {
	folder := strings.TrimSpace(name)
	if folder == "" {
		return errors.New("the game needs a name, like: universe new sticks")
	}
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	n, err := namesFor(filepath.Base(absolute))
	if err != nil {
		return err
	}
	var ours *checkout
	if source = strings.TrimSpace(source); source != "" {
		if ours, err = findCheckout(source); err != nil {
			return err
		}
	}
	files, err := render(n, ours)
	if err != nil {
		return err
	}
	if err := write(folder, files); err != nil {
		return err
	}
	fmt.Fprintf(out, `Made the game %s. Try it:

    cd %s
    go test ./...
    world try

Then edit rules.go. README.md says what each file is for.
`, n.Game, quoteForShell(folder))
	return nil
}

// render returns the content of each file, by its path with slashes. The checkout may be nil.
func render(n names, ours *checkout) (map[string][]byte, error) {
	files := withSDK(n.Module)
	if ours != nil {
		files = map[string][]byte{"go.mod": ours.goModFor(n.Module), "go.sum": ours.goSum}
	}
	values := struct {
		names
		Ours   string
		Source bool
	}{n, sdk.Module, ours != nil}
	err := fs.WalkDir(templates, "template", func(path string, entry fs.DirEntry, err error) error {
		if path == "template/cmd" && ours == nil {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() {
			return err
		}
		t, err := template.New(entry.Name()).Funcs(template.FuncMap{"markdown": escapeMarkdown}).ParseFS(templates, path)
		if err != nil {
			return err
		}
		var content bytes.Buffer
		err = t.Execute(&content, values)
		files[strings.TrimSuffix(strings.TrimPrefix(path, "template/"), ".tmpl")] = content.Bytes()
		return err
	})
	return files, err
}

// write never overwrites, and leaves no half-made game behind.
func write(folder string, files map[string][]byte) error {
	entries, err := os.ReadDir(folder)
	isNew := errors.Is(err, fs.ErrNotExist)
	// A fresh repository, or a folder that a file manager has looked at, counts as empty.
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
	if info, _ := os.Stat(folder); len(entries) > 0 || info != nil && !info.IsDir() {
		return fmt.Errorf("%s already exists, and nothing was changed; choose another name", folder)
	}
	if err != nil && !isNew {
		return fmt.Errorf("the folder cannot be used: %w", err)
	}
	// Such a folder keeps its own .gitignore.
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(path string) bool {
		_, err := os.Lstat(filepath.Join(folder, path))
		return err == nil
	})
	for i, path := range paths {
		target := filepath.Join(folder, filepath.FromSlash(path))
		if err = os.MkdirAll(filepath.Dir(target), 0o755); err == nil {
			err = wholefile.Create(target, files[path], 0o644)
		}
		if err != nil {
			for _, made := range paths[:i+1] {
				top, _, _ := strings.Cut(made, "/")
				_ = os.RemoveAll(filepath.Join(folder, top)) // the first error is the one to report
			}
			if isNew {
				_ = os.Remove(folder)
			}
			return fmt.Errorf("the game cannot be written: %w", err)
		}
	}
	return nil
}
