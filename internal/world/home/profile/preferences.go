package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

// Section names a part of the preferences, like "settings.ludo".
type Section string

// General is the part before any heading.
const General Section = ""

// SettingsOf names the part with the settings that Play uses for a game.
func SettingsOf(game string) Section { return Section("settings." + game) }

// PreferencesOf names the part with a game's own preferences.
func PreferencesOf(game string) Section { return Section("preferences." + game) }

// Preferences are texts by section and name. The zero value keeps them in memory only.
type Preferences struct {
	// Problems has a sentence for each line of the file that could not be used.
	Problems []string

	path   string
	values sections
}

type sections map[Section]map[string]string

const newFile = `# The world's preferences. Its Settings screen changes this file, and so may you.
`

// LoadPreferences reads a TOML file, which need not exist. A mistake in it costs only
// its own line.
func LoadPreferences(path string) *Preferences {
	p := &Preferences{path: path}
	text, err := readText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.Problems = []string{err.Error()}
		return p
	}
	p.values, p.Problems = parse(text)
	return p
}

// Path returns the file's path, or "" if there is none.
func (p *Preferences) Path() string { return p.path }

// Sections returns those that hold a value, in order.
func (p *Preferences) Sections() []Section { return slices.Sorted(maps.Keys(p.values)) }

// Get returns a copy of a section.
func (p *Preferences) Get(section Section) map[string]string {
	values := map[string]string{}
	maps.Copy(values, p.values[section])
	return values
}

// Change sets some values of a section and removes others. The file is read again and
// only those lines are changed, so comments, mistakes and what another world saved
// meanwhile all stay. If it cannot be written, the change still holds for this run.
func (p *Preferences) Change(section Section, set map[string]string, remove ...string) error {
	if p.values == nil {
		p.values = sections{}
	}
	p.values.change(section, set, remove)
	if p.path == "" {
		return nil
	}
	if err := p.write(section, set, remove); err != nil {
		return fmt.Errorf("your preferences could not be saved: %w", err)
	}
	return nil
}

func (s sections) change(section Section, set map[string]string, remove []string) {
	if s[section] == nil {
		s[section] = map[string]string{}
	}
	for _, name := range remove {
		delete(s[section], name)
	}
	maps.Copy(s[section], set)
	if len(s[section]) == 0 {
		delete(s, section)
	}
}

func (p *Preferences) write(section Section, set map[string]string, remove []string) error {
	if err := os.MkdirAll(filepath.Dir(p.path), 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(filepath.Dir(p.path), ".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	text, err := readText(p.path)
	if errors.Is(err, fs.ErrNotExist) {
		text = newFile
	} else if err != nil {
		return err
	}
	want, _ := parse(text)
	want.change(section, set, remove)
	text = edit(text, section, set, remove)
	if got, _ := parse(text); !maps.EqualFunc(got, want, maps.Equal) {
		// TOML has other ways to write a section, which edit does not follow.
		if _, err := setAside(p.path); err != nil {
			return err
		}
		text = newFile
		for _, section := range slices.Sorted(maps.Keys(want)) {
			text = edit(text, section, want[section], nil)
		}
	}
	return Replace(p.path, []byte(strings.TrimRight(text, "\n")+"\n"), 0o644)
}
