package abi

import (
	"cmp"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
)

// names lists the JSON of a type: a line for each value, with its path and its kind.
func names(path string, t reflect.Type, seen map[reflect.Type]string) (lines []string) {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[json.RawMessage]():
		return []string{path + " JSON"}
	case kind == reflect.Pointer:
		return names(path, t.Elem(), seen)
	case kind == reflect.Slice, kind == reflect.Map:
		return names(path+map[reflect.Kind]string{reflect.Slice: "[]", reflect.Map: "{}"}[kind], t.Elem(), seen)
	case kind != reflect.Struct:
		return []string{path + " " + kind.String()}
	case seen[t] != "":
		return []string{path + " as " + seen[t]}
	}
	seen[t] = path
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() && !field.Anonymous && name != "-" {
			lines = append(lines, names(path+"."+cmp.Or(name, field.Name), field.Type, seen)...)
		}
	}
	return lines
}

// Files that were packed in the past know these names. If a Go field is renamed, keep its old
// name with a json tag. UNIVERSE_TEST_UPDATE=1 adds new names to the list, and removes none.
func TestNoNameInTheFormatGoesAway(t *testing.T) {
	const list = "testdata/format-1.txt"
	seen := map[reflect.Type]string{}
	now := slices.Concat(names("request", reflect.TypeFor[Request](), seen), names("reply", reflect.TypeFor[Reply](), seen),
		[]string{"fault " + string(runner.Panicked), "fault " + string(runner.ChangedAndRefused)})
	content, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	kept := strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' })
	for _, line := range kept {
		if !slices.Contains(now, line) {
			t.Errorf("packed games rely on %q", line)
		}
	}
	if os.Getenv("UNIVERSE_TEST_UPDATE") == "1" {
		all := slices.Compact(slices.Sorted(slices.Values(append(kept, now...))))
		if err := os.WriteFile(list, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCellsKeepTheirFormat(t *testing.T) {
	c := game.NewCanvas(5, 1)
	c.Text(0, 0, "aa世", game.Style{FG: game.Red, BG: game.RGB(1, 2, 3), Bold: true, Underline: true})
	c.SetCursor(4, 0)
	const style = "\x01\x00\x00\x00\x03\x02\x01\x01\x09"
	const want = "\x02\x00" + style + "\x01a\x01\x00" + style + "\x03世\x01\x00" + style + "\x00" +
		"\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01 \x04\x00\x00\x00"
	if got := AppendCells(nil, c); string(got) != want {
		t.Errorf("got %q", got)
	}
	if drawn := game.NewCanvas(5, 1); DrawCells(drawn, []byte(want)) != nil || !reflect.DeepEqual(drawn, c) {
		t.Errorf("it was drawn as %q", drawn)
	}
}

func FuzzCells(f *testing.F) {
	f.Add([]byte("\x03\x00\xff\xff\xff\xff\x63\x00\x00\x00\xff\x06\x1b[m世\xff\xff\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		c := game.NewCanvas(3, 1)
		_ = DrawCells(c, data)
		for x := range 3 {
			if cell := c.At(x, 0); strings.ContainsAny(cell.Glyph, "\x1b\a\n\u009b") || cell.Style.BG != KnownColour(cell.Style.BG) {
				t.Errorf("cell %d is %+q", x, cell.Glyph)
			}
		}
	})
}
