package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/gofrs/flock"

	"github.com/universe/universe/internal/engine/wholefile"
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

// sections holds values as the TOML library read them, so that a value which this version
// does not know, such as a list, is saved again unchanged.
type sections map[Section]map[string]any

const header = `# The world's preferences. Its Settings screen changes this file, and so may you.
# Saving removes your comments. The file that had them is kept, with .old1, .old2... after its name.
`

// LoadPreferences reads a TOML file, which need not exist. A line with a mistake is
// reported in Problems, and the other lines still apply.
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

// Sections returns the sections that hold a value, in order.
func (p *Preferences) Sections() []Section { return slices.Sorted(maps.Keys(p.values)) }

// Get returns a copy of a section.
func (p *Preferences) Get(section Section) map[string]string {
	values := map[string]string{}
	for name, value := range p.values[section] {
		values[name] = fmt.Sprint(value)
	}
	return values
}

// Change sets some values of a section and removes others. The file is read again
// first, so what another world has saved in the meantime stays. If the file
// cannot be written, the change still holds for this run.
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
	for _, name := range remove {
		delete(s[section], name)
	}
	for name, text := range set {
		if number, err := strconv.Atoi(text); err == nil && strconv.Itoa(number) == text {
			s.set(section, name, number) // saved without quotes
		} else {
			s.set(section, name, text)
		}
	}
	if len(s[section]) == 0 {
		delete(s, section)
	}
}

func (s sections) set(section Section, name string, value any) {
	if s[section] == nil {
		s[section] = map[string]any{}
	}
	s[section][name] = value
}

// encode returns the sections as TOML.
func (s sections) encode() (string, error) {
	top := map[string]any{}
	for _, section := range slices.Sorted(maps.Keys(s)) {
		table := top
		for name := range strings.FieldsFuncSeq(string(section), func(r rune) bool { return r == '.' }) {
			if _, ok := table[name].(map[string]any); !ok {
				table[name] = map[string]any{}
			}
			table = table[name].(map[string]any)
		}
		maps.Copy(table, s[section])
	}
	var text strings.Builder
	encoder := toml.NewEncoder(&text)
	encoder.Indent = ""
	err := encoder.Encode(top)
	return text.String(), err
}

// write applies a change to the file. The lock makes the worlds on one machine take turns.
func (p *Preferences) write(section Section, set map[string]string, remove []string) error {
	if err := os.MkdirAll(filepath.Dir(p.path), 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(filepath.Dir(p.path), ".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	before, err := readText(p.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	values, problems := parse(before)
	losesLines := len(problems) > 0 || hasComments(before, values)
	values.change(section, set, remove)
	after, err := values.encode()
	if err != nil {
		return err
	}
	// TOML cannot hold a value and a section with the same name, so that value is lost too.
	if saved, _ := parse(after); losesLines || fmt.Sprint(saved) != fmt.Sprint(values) {
		if err := wholefile.Replace(unusedName(p.path), []byte(before), 0o644); err != nil {
			return err
		}
	}
	return wholefile.Replace(p.path, []byte(header+after), 0o644)
}

// hasComments reports whether a person wrote comments in a file. Each # in it belongs to
// our header, to one of the file's values, or to such a comment.
func hasComments(text string, values sections) bool {
	for line := range strings.Lines(header) {
		text = strings.Replace(text, line, "", 1)
	}
	return strings.Count(text, "#") > strings.Count(fmt.Sprint(values), "#")
}
