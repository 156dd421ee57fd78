package launch

// This file chooses the folder that a command keeps its data in.

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/store"
)

// dataFlag has the flags of every command that uses the store.
type dataFlag struct {
	Data  string    `placeholder:"DIR" type:"path" help:"The folder for players and records (default: in your data folder)."`
	Class className `placeholder:"NAME" help:"A class or section, which has its own players and tables in that folder."`
}

// root holds the SSH host key, which all classes share.
func (f dataFlag) root(p program) string {
	if f.Data != "" {
		return f.Data
	}
	return filepath.Join(p.dataFolder(), "server")
}

// classesFolder is in the root, and has a folder for each class.
const classesFolder = "classes"

// folder holds the database.
func (f dataFlag) folder(p program) string {
	if f.Class == "" {
		return f.root(p)
	}
	return filepath.Join(f.root(p), classesFolder, f.Class.folder())
}

// open opens the store for writing, and says the way out if it cannot.
func (f dataFlag) open(p program) (*store.Store, error) {
	s, err := store.Open(f.folder(p))
	switch {
	case errors.Is(err, store.ErrLocked):
		return nil, fmt.Errorf("%w; stop it first, or choose another folder with --data or --class", err)
	case err != nil:
		return nil, fmt.Errorf("%w with --data", err)
	}
	return s, nil
}

// explainMissing adds the way out to the error for a folder that has no database.
func (f dataFlag) explainMissing(p program, err error) error {
	entries, _ := os.ReadDir(filepath.Join(f.root(p), classesFolder)) // with no folder there are no classes
	var classes []string
	for _, entry := range entries {
		if store.Exists(filepath.Join(f.root(p), classesFolder, entry.Name())) { // a forgotten class leaves its folder
			classes = append(classes, nameOfFolder(entry.Name()))
		}
	}
	if len(classes) == 0 {
		return fmt.Errorf("%w; name the right folder with --data", err)
	}
	return fmt.Errorf("%w; give --class one of these: %s", err, strings.Join(classes, ", "))
}

// className is a class's name as the teacher typed it. It is empty for no class.
type className string

// The limits of a class's name: in characters, and in bytes as a folder's name.
const (
	longestClassName   = 40
	longestClassFolder = 240
)

// UnmarshalText reads the flag.
func (c *className) UnmarshalText(text []byte) error {
	*c = className(plaintext.Tidy(string(text)))
	switch {
	case len(text) > 0 && accounts.IsBlank(string(*c)):
		return errors.New("give a name that can be seen")
	case accounts.IsLonger(string(*c), longestClassName) || len(c.folder()) > longestClassFolder:
		return fmt.Errorf("that name is too long; a class's name has at most %d characters", longestClassName)
	}
	return nil
}

// windowsDevice matches the names that no folder may have on Windows.
var windowsDevice = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)

// folder returns a name that is safe on every system. Case does not matter, and a space is
// the same as a hyphen. Other symbols are escaped as in a URL, so "C" and "C++" stay apart.
func (c className) folder() string {
	key := strings.ReplaceAll(store.Key(string(c)), " ", "-")
	isDevice := windowsDevice.MatchString(key)
	var safe strings.Builder
	for _, r := range key {
		if !isDevice && (r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)) {
			safe.WriteRune(r)
			continue
		}
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&safe, "%%%02X", b)
		}
	}
	return safe.String()
}

// nameOfFolder returns a class name that leads to a folder.
func nameOfFolder(folder string) string {
	if name, err := url.PathUnescape(folder); err == nil {
		return name
	}
	return folder
}
