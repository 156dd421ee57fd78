// Package profile keeps what a world remembers between runs.
//
// A [Profile] is a folder that one world at a time has locked. It holds that world's
// name, its tokens and its own local universe, so two worlds with one home folder are
// two players. [Preferences] are one file that all of them share, and people may edit.
//
// This package knows no screen, connection or particular game.
package profile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/universe/universe/internal/engine/folderlock"
	"github.com/universe/universe/internal/engine/wholefile"
)

// ErrInUse is the error for a profile that another world has locked.
var ErrInUse = errors.New("that game belongs to another world that is open on this machine; use that one, or quit it first")

// Profile is a locked folder, and what is remembered in it. Change the fields, then
// call Save.
type Profile struct {
	// Name is the player's name from the last game, or empty.
	Name string `toml:"name"`
	// LocalToken is for the profile's own universe.
	LocalToken string `toml:"local-token,omitempty"`
	// Visits are the most recent first.
	Visits []Visit `toml:"visit"`

	// Warning says what could not be read, if anything.
	Warning string `toml:"-"`

	dir  string
	lock *folderlock.Lock
}

// Open locks the first free profile under a root folder, making one if need be. A free
// profile that was last used under the given name comes first, because it has that
// person's tokens.
func Open(root, name string) (*Profile, error) {
	for _, dir := range folders(root) {
		var seen Profile
		if name != "" && seen.read(dir) == nil && strings.EqualFold(seen.Name, name) {
			if p, err := Lock(dir); err == nil {
				return p, nil
			}
		}
	}
	for number := 1; ; number++ {
		if p, err := Lock(filepath.Join(root, strconv.Itoa(number))); !errors.Is(err, ErrInUse) && !errors.Is(err, folderlock.ErrElsewhere) {
			return p, err
		}
	}
}

// Lock locks one profile's folder, making it if need be.
func Lock(dir string) (*Profile, error) {
	p := &Profile{dir: dir}
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		p.lock, err = folderlock.ForWriting(dir)
	}
	switch {
	case errors.Is(err, folderlock.ErrLocked):
		return nil, ErrInUse
	case errors.Is(err, folderlock.ErrElsewhere):
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("cannot keep a profile (%w); make that folder writable, or set XDG_DATA_HOME to another", err)
	}
	if problem := p.read(dir); problem != nil {
		aside := unusedName(p.path())
		if err := wholefile.Rename(p.path(), aside); err != nil {
			p.Close()
			return nil, fmt.Errorf("cannot read %s: %w", p.path(), problem)
		}
		p.Warning = fmt.Sprintf("Your profile could not be read (%v). It is kept as %s.", problem, aside)
	}
	return p, nil
}

const profileFile = "profile.toml"

func (p *Profile) path() string { return filepath.Join(p.dir, profileFile) }

func (p *Profile) read(dir string) error {
	text, err := readText(filepath.Join(dir, profileFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		_, err = toml.Decode(text, p)
	}
	return err
}

// Save writes the profile.
func (p *Profile) Save() error {
	text := bytes.NewBufferString("# A token here lets anybody play as its owner. Keep this file to yourself.\n")
	if err := toml.NewEncoder(text).Encode(p); err != nil {
		return err
	}
	return wholefile.Replace(p.path(), text.Bytes(), 0o600)
}

// Close frees the profile for another world.
func (p *Profile) Close() { p.lock.Unlock() }

// Dir returns the profile's folder.
func (p *Profile) Dir() string { return p.dir }

// UniverseDir returns the folder of the universe in a profile's folder.
func UniverseDir(dir string) string { return filepath.Join(dir, "universe") }

// LocalToken reads the local token of the profile in a folder, even if another world has locked it.
func LocalToken(dir string) string {
	var seen Profile
	_ = seen.read(dir) // the world that locks it will report the damage
	return seen.LocalToken
}

// All returns the folders of this profile and the others beside it.
func (p *Profile) All() []string { return folders(filepath.Dir(p.dir)) }

func folders(root string) []string {
	entries, _ := os.ReadDir(root) // no folder means no profiles yet
	var numbers []int
	for _, entry := range entries {
		if number, err := strconv.Atoi(entry.Name()); err == nil && entry.IsDir() && strconv.Itoa(number) == entry.Name() {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	dirs := make([]string, len(numbers))
	for i, number := range numbers {
		dirs[i] = filepath.Join(root, strconv.Itoa(number))
	}
	return dirs
}
