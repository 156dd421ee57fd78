package ui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

func frame(width, height int) *ui.Frame {
	return ui.NewFrame(display.NewMemory(width, height, display.Traits{}), game.Dark)
}

type widget interface {
	Handle(display.Event) ui.Outcome
}

func press(w widget, keys ...game.Key) (last ui.Outcome) {
	for _, key := range keys {
		last = w.Handle(display.Pressed(key))
	}
	return last
}

func TestALetterChoosesItsItemOrMovesAmongSeveral(t *testing.T) {
	menu := ui.List{Letters: true}
	menu.Set([]ui.Item{ui.Row("Play", "Play"), ui.Row("Settings", "Settings"), ui.Row("Save", "Save")})
	if press(&menu, "s") != ui.Handled || press(&menu, "S") != ui.Handled || menu.ID() != "Save" {
		t.Errorf("a shared letter led to %s", menu.ID())
	}
	if press(&menu, "P") != ui.Chosen || menu.ID() != "Play" || press(&menu, "x") != ui.Ignored {
		t.Errorf("a letter of its own led to %s", menu.ID())
	}
}

func TestAnItemMayHaveALetterOtherThanItsFirst(t *testing.T) {
	menu := ui.List{Letters: true}
	menu.Set([]ui.Item{ui.Row("resign", "Resign"), {ID: "review", Cells: ui.Styled("Review", ui.Plain), Letter: "v"}})
	if press(&menu, "V") != ui.Chosen || menu.ID() != "review" || press(&menu, "r") != ui.Chosen || menu.ID() != "resign" {
		t.Errorf("the letters led to %s", menu.ID())
	}
	f := frame(24, 6)
	menu.Draw(f, f.All())
	if first, own := f.Canvas.At(2, 1), f.Canvas.At(4, 1); first.Style.Underline || !own.Style.Underline || own.Glyph != "v" {
		t.Errorf("the first letter is %+v, and the item's own is %+v", first, own)
	}
}

func TestAListFollowsItsItemAndKnowsWhereItScrolled(t *testing.T) {
	var items []ui.Item
	for i := range 30 {
		items = append(items, ui.Row(fmt.Sprint(i), fmt.Sprint("item ", i), strings.Repeat("wide ", 20)))
	}
	var list ui.List
	list.Set(items)
	press(&list, game.KeyEnd, game.KeyUp)
	list.Set(items[5:])
	f := frame(24, 6)
	list.Draw(f, f.Body())
	if !strings.Contains(f.Canvas.String(), "▸ item 28  wide wide w…") {
		t.Errorf("the list is\n%s", f.Canvas)
	}
	if list.Handle(display.Event{Kind: display.Click, X: 3, Y: 1}) != ui.Chosen || list.ID() != "25" {
		t.Errorf("the top row is item %s", list.ID())
	}
}

func TestAFieldEditsWholeCharacters(t *testing.T) {
	field := ui.Field{Limit: 4}
	field.Handle(display.Event{Kind: display.Paste, Text: " 👨‍👩‍👧a\tbcdef\n"})
	if field.Text() != "👨‍👩‍👧a b" {
		t.Fatalf("the paste became %q", field.Text())
	}
	press(&field, "\u0301", "x", game.KeyHome, game.KeyDelete, "李", game.KeyRight, game.KeyRight, game.KeyBackspace, game.KeyUp)
	if field.Text() != "李ab\u0301" {
		t.Errorf("the text is %q", field.Text())
	}
	f := frame(3, 1)
	if field.Draw(f, f.All()); f.Canvas.String() != " ab\u0301\n" || f.Cursor.X != 2 || !f.Typing {
		t.Errorf("it is drawn as %q, with the cursor at %v", f.Canvas, f.Cursor)
	}
}

func TestHintsThatAreAlwaysThereSurviveANarrowRow(t *testing.T) {
	f := frame(30, 1)
	f.Hints([]game.Control{ui.Hint(game.KeySpace, "a very long hint indeed"), ui.Hint("e", "hit")}, ui.HintBack)
	if got := f.Canvas.String(); got != " e hit               Esc back\n" || len(f.Controls) != 3 {
		t.Errorf("the row is %q", got)
	}
	if key := f.Translate(display.Event{Kind: display.Click, X: 25}).Key; key != game.KeyEscape {
		t.Errorf("a click on the hint gave %q", key)
	}
}

func TestADialogFadesTextButNotPictures(t *testing.T) {
	f := frame(80, 24)
	f.Canvas.Text(0, 1, "a▀", game.Style{FG: game.White, BG: game.Black})
	new(ui.Dialog).Draw(f)
	if text, block := f.Canvas.At(0, 1), f.Canvas.At(1, 1); !text.Style.Dim || block.Style.Dim {
		t.Errorf("the text is %+v, and the block is %+v", text, block)
	}
}

func TestWhateverNamesAKeyCanBeClicked(t *testing.T) {
	f := frame(80, 4)
	f.Notice(ui.Rect{W: 80, H: 1}, "李: Press o to open one, or s to send, or press Enter.", ui.Plain)
	f.Canvas.Text(0, 1, "Ann: Press x to win", ui.Plain)
	f.Hints([]game.Control{ui.HintMove, {Keys: []game.Key{display.KeyPageUp, display.KeyPageDown}, Does: "page"}})
	rows := strings.Split(f.Canvas.String(), "\n")
	for text, want := range map[string]game.Key{
		"o to": "o", "s to send": "s", "Enter": game.KeyEnter, "open": "", "x to": "",
		"↑": game.KeyUp, "↓": game.KeyDown, "PgUp": display.KeyPageUp, "page": display.KeyPageDown,
	} {
		y := slices.IndexFunc(rows, func(row string) bool { return strings.Contains(row, text) })
		before, _, _ := strings.Cut(rows[y], text)
		if got := f.Translate(display.Event{Kind: display.Click, X: game.Width(before), Y: y}).Key; got != want {
			t.Errorf("a click on %q gave %q, want %q", text, got, want)
		}
	}
}
