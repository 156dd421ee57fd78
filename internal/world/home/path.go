package home

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/ui"
)

// escaped matches a character that a terminal has protected from the shell with a backslash.
var escaped = regexp.MustCompile(`\\([^\pL\pN])`)

// unquote undoes what a terminal does to a path that is dropped on it.
func unquote(typed string) string {
	path := strings.Trim(typed, `"'`)
	switch isWindows := filepath.Separator == '\\'; {
	case isWindows && strings.HasPrefix(typed, "& '"): // as in PowerShell
		return strings.ReplaceAll(strings.Trim(typed[2:], "'"), "''", "'")
	case isWindows:
		return path
	case strings.HasPrefix(typed, "'"):
		return strings.ReplaceAll(path, `'\''`, "'")
	default:
		return escaped.ReplaceAllString(path, "$1")
	}
}

// typedPath reads a path as it is typed, pasted or dropped on a terminal.
func typedPath(typed string) string {
	path := unquote(strings.TrimSpace(typed))
	if link, err := url.Parse(path); err == nil && link.Scheme == "file" {
		path = filepath.FromSlash(link.Path)
		if drive := strings.TrimPrefix(path, `\`); filepath.VolumeName(drive) != "" {
			path = drive // file:///C:/ has a slash before the drive
		}
	}
	if rest, ok := strings.CutPrefix(path, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		if home, err := os.UserHomeDir(); err == nil {
			path = home + rest
		}
	}
	return path
}

// askPath asks for a file's path, which Tab completes.
func askPath(loop *ui.Loop, title, text, initial string, then func(path string)) *ui.Dialog {
	if dir, err := os.Getwd(); err == nil {
		text += "\nThis folder is " + dir
	}
	d := loop.Ask(title, text, initial, func(typed string) { then(typedPath(typed)) })
	d.Check, d.TabDoes = ui.Required("type the file's name"), "complete"
	d.OnTab = func() {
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

// explainFile describes a file's error without the name of the system call.
func explainFile(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such file or folder", path) // Windows would say it in its own language
	}
	return fmt.Errorf("%s: %w", path, err)
}
