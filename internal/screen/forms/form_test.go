package forms_test

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/forms"
	"github.com/universe/universe/internal/screen/ui"
)

func press(form *forms.Form, keys ...game.Key) (last ui.Outcome) {
	for _, key := range keys {
		last = form.Handle(display.Pressed(key))
	}
	return last
}

var declared = []game.Setting{
	{Name: "map", Default: "rooms", Choices: []string{"rooms", "grid"}},
	{Name: "width", Choices: []string{"auto"}, Min: 5, Max: 2000, DefaultFrom: func(s game.Settings) string {
		return map[string]string{"rooms": "auto", "grid": "10"}[s["map"]]
	}},
	{Name: "seed"},
}

func TestAFormKeepsOnlyWhatDiffersFromTheDefaults(t *testing.T) {
	const down, left, right, enter = game.KeyDown, game.KeyLeft, game.KeyRight, game.KeyEnter
	for _, c := range []struct {
		keys []game.Key
		want map[string]string
	}{
		{[]game.Key{down, right}, map[string]string{"map": "grid"}},
		{[]game.Key{down, enter, enter}, map[string]string{}},
		{[]game.Key{down, down, right, right}, map[string]string{"width": "6"}},
		{[]game.Key{down, down, right, left, left}, map[string]string{}},
		{[]game.Key{down, down, "1", "0", "0", enter, right}, map[string]string{"width": "110"}},
		{[]game.Key{down, down, "1", "0", "0", enter, left}, map[string]string{"width": "99"}},
		{[]game.Key{down, down, "2", "0", "0", "0", enter, right}, map[string]string{"width": "2000"}},
		{[]game.Key{down, down, "4", enter, game.KeyEscape}, map[string]string{}},
		{[]game.Key{down, down, "7", down, "h", "i", enter}, map[string]string{"width": "7", "seed": "hi"}},
		{[]game.Key{down, down, enter, "8", enter, enter, enter}, map[string]string{"width": "8"}},
		{[]game.Key{down, down, "7", enter, game.KeyDelete}, map[string]string{}},
	} {
		form := forms.New("Start", declared, map[string]string{"width": "too wide", "gone": "1"})
		if press(form, c.keys...); !maps.Equal(form.Changed(), c.want) {
			t.Errorf("%q gave %v, want %v", c.keys, form.Changed(), c.want)
		}
	}
}

func TestAFormIsNotAcceptedWhileItsCheckFails(t *testing.T) {
	form := forms.New("Start", declared, nil)
	form.Check = func(game.Settings) error { return errors.New("impossible") }
	if press(form, game.KeyEnter) == ui.Chosen || form.Problem != "impossible" {
		t.Errorf("the problem is %q", form.Problem)
	}
}

func TestClickingAnArrowStepsAValueEitherWay(t *testing.T) {
	form := forms.New("Start", declared, map[string]string{"width": "9"})
	for _, click := range []struct {
		row         int
		arrow, want string
	}{{2, "›", "‹ 10 ›"}, {2, "›", "‹ 11 ›"}, {2, "‹", "‹ 10 ›"}, {2, "‹", "‹ 9 ›"}, {1, "‹", "‹ grid ›"}} {
		row := func() string {
			f := ui.NewFrame(display.NewMemory(80, 24, display.Traits{}), game.Dark)
			form.Draw(f, f.All())
			return strings.Split(f.Canvas.String(), "\n")[click.row]
		}
		before, _, _ := strings.Cut(row(), click.arrow)
		form.Handle(display.Event{Kind: display.Click, X: game.Width(before), Y: click.row})
		if !strings.Contains(row(), click.want) {
			t.Fatalf("after %s the row is %q, want %q", click.arrow, row(), click.want)
		}
	}
}
