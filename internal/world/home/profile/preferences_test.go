package profile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func file(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same(a, b sections) bool { return fmt.Sprint(a) == fmt.Sprint(b) }

// The files in testdata were written by the first release, and must open for good.
func TestTheFirstReleasesPreferencesOpenHoweverAnEditorSavedThem(t *testing.T) {
	want := sections{
		General: {"theme": "colour-blind"}, SettingsOf("dungeon"): {"map": "grid", "monsters": "9"},
		PreferencesOf("dungeon"): {"tileset": "ascii"}, SettingsOf("ludo"): {"autoroll": "off", "rules": "short"},
	}
	plain := contentOf(t, "testdata/preferences.toml")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	must(t, err)
	for name, text := range map[string]string{
		"as written": plain, "UTF-16": wide, "mark and CRLF": "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR": strings.ReplaceAll(plain, "\n", "\r"), "Latin-1": "# caf\xe9\n" + plain, "no last line end": strings.TrimSpace(plain),
		"no-break spaces": strings.ReplaceAll(plain, " = ", "\u00a0=\u00a0"),
		"no quotes":       strings.ReplaceAll(plain, `"`, ""), "curly quotes": strings.ReplaceAll(plain, `"grid"`, "“grid”"),
		"capitals": strings.ReplaceAll(plain, "[settings.ludo]\nautoroll", "[Settings.Ludo]\nAutoroll"), "open heading": strings.ReplaceAll(plain, "ludo]", "ludo"),
	} {
		path := file(t, "preferences.toml", text)
		p := LoadPreferences(path)
		if !same(p.values, want) || len(p.Problems) > 0 {
			t.Errorf("%s: read %v, with %q", name, p.values, p.Problems)
		}
		must(t, p.Change(SettingsOf("ludo"), map[string]string{"autoroll": "on"}))
		if again := LoadPreferences(path); !same(again.values, p.values) || !strings.Contains(contentOf(t, path), "# The world's") {
			t.Errorf("%s: a change made it\n%s", name, contentOf(t, path))
		}
	}
}

func TestSavingKeepsEveryValueAndItsType(t *testing.T) {
	path := file(t, "p.toml", "[settings.ludo]\nrules = 'short'\npace = 9\n[future]\nlist = [1, 2]\nday = 2026-01-19\non = true\n[[future.rows]]\nx = 1.5\n")
	p := LoadPreferences(path)
	must(t, p.Change(SettingsOf("ludo"), map[string]string{"rules": "console", "seed": `a "#" \`}, "pace"))
	must(t, p.Change(General, map[string]string{"theme": "light"}))
	must(t, p.Change(SettingsOf("war"), map[string]string{"players": "3", "seed": "007"}))
	want := header + `theme = "light"

[future]
day = 2026-01-19
list = [1, 2]
on = true

[[future.rows]]
x = 1.5

[settings]
[settings.ludo]
rules = "console"
seed = "a \"#\" \\"
[settings.war]
players = 3
seed = "007"
`
	if got := contentOf(t, path); got != want {
		t.Errorf("the file is\n%s", got)
	}
}

func TestAFileIsCopiedOnceIfSavingWouldLoseSomethingOfIt(t *testing.T) {
	for text, copies := range map[string]int{
		"# mine\npace = 9\n": 1, header + "pace = 9 # quicker\n": 1, "pace = 9\n?!\n": 1, "pace = 9\nsettings = 3\n": 1,
		"pace = 9\nseed = '#1'\n": 0, "pace = 9\n" + contentOf(t, "testdata/preferences.toml"): 0,
	} {
		path := file(t, "p.toml", text)
		must(t, LoadPreferences(path).Change(SettingsOf("war"), map[string]string{"cards": "5"}))
		must(t, LoadPreferences(path).Change(General, map[string]string{"theme": "dark"}))
		if kept, _ := filepath.Glob(path + ".old*"); len(kept) != copies || copies > 0 && contentOf(t, kept[0]) != text {
			t.Errorf("%q was kept as %q", text, kept)
		}
		if got := LoadPreferences(path).Get(General); got["pace"] != "9" || got["theme"] != "dark" {
			t.Errorf("%q became %v", text, got)
		}
	}
}

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	p := LoadPreferences(file(t, "p.toml", "# mine\npace = 9\n?!\nrules = 'short'\n"))
	if len(p.Problems) != 1 || !strings.HasPrefix(p.Problems[0], "line 3") || len(p.Get(General)) != 2 {
		t.Errorf("read %v, with %q", p.values, p.Problems)
	}
}

func TestAWindowsPathNeedsNoEscapes(t *testing.T) {
	p := LoadPreferences(file(t, "p.toml", `sheet = "C:\Users\ann\sprites.png"`))
	if got := p.Get(General)["sheet"]; got != `C:\Users\ann\sprites.png` {
		t.Errorf("got %q, with %q", got, p.Problems)
	}
}

func TestInlineTablesCanBeChanged(t *testing.T) {
	const inline = "settings = { ludo = { rules = 'short', pace = 9 } }\n"
	path := file(t, "p.toml", inline)
	must(t, LoadPreferences(path).Change(SettingsOf("ludo"), map[string]string{"pace": "5"}))
	if got := LoadPreferences(path).values; !same(got, sections{"settings.ludo": {"rules": "short", "pace": "5"}}) {
		t.Errorf("got %v", got)
	}
}

func TestWorldsDoNotUndoEachOthersChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "p.toml")
	var worlds sync.WaitGroup
	for _, name := range []string{"a", "b", "c", "d"} {
		p := LoadPreferences(path)
		worlds.Go(func() {
			if err := p.Change(General, map[string]string{name: "1"}); err != nil {
				t.Error(err)
			}
		})
	}
	if worlds.Wait(); len(LoadPreferences(path).Get(General)) != 4 {
		t.Errorf("the file is\n%s", contentOf(t, path))
	}
}

func TestAChangeHoldsForThisRunIfItCannotBeSaved(t *testing.T) {
	p := LoadPreferences(filepath.Join(file(t, "not-a-folder", ""), "p.toml"))
	if err := p.Change(General, map[string]string{"theme": "light"}); err == nil || p.Get(General)["theme"] != "light" {
		t.Errorf("got %v and %v", err, p.values)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a = \"\"\"\nb = 1", "[a\n[a]\n[a.b]\nb = [1,\n", "a = 1\na = 2\n[a]", "= '\n[[x]]\n\x01", "[]\n[ ]x\nk = “", `a = "'\q"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if values, problems := parse(text); values == nil || len(problems) > strings.Count(text, "\n")+2 {
			t.Errorf("got %v with %q", values, problems)
		}
	})
}
