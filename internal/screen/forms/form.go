// Package forms lets a person edit declared settings, such as a game's. It knows no
// particular setting.
package forms

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// Form edits declared settings. Its first row is a button that accepts them.
type Form struct {
	// Check may refuse the values as a whole, before they are accepted. It is optional.
	Check func(values game.Settings) error
	// About explains the button, while the cursor is on it. It is optional.
	About string
	// Problem says what is wrong, until the next change.
	Problem string

	button   string
	declared []game.Setting
	// given holds only what was set, so that the rest follow their defaults.
	given   map[string]string
	items   []ui.Item
	rows    ui.List
	editing *ui.Field
	// unfolded is true while the advanced settings are shown.
	unfolded bool
	// These are for a web page.
	widget   display.Widget
	mistakes map[string]mistake
}

// moreRow is the id of the row that shows or hides the advanced settings. No setting has a capital.
const moreRow = "More"

// New returns a form that starts with some values. It drops those that are wrong.
func New(button string, declared []game.Setting, given map[string]string) *Form {
	f := &Form{button: button, declared: declared, given: map[string]string{}, mistakes: map[string]mistake{}}
	for _, setting := range declared {
		if typed, ok := given[setting.Name]; ok {
			f.set(setting, typed)
		}
		// What differs from its default is never hidden at first.
		_, changed := f.given[setting.Name]
		f.unfolded = f.unfolded || changed && setting.Advanced
	}
	f.refresh()
	return f
}

// Values returns the value of every setting.
func (f *Form) Values() game.Settings {
	values, _ := settings.Resolve(f.declared, f.given) // each was checked when it was set
	return values
}

// Changed returns the values that are not defaults.
func (f *Form) Changed() map[string]string { return settings.Changed(f.declared, f.Values()) }

// Typing reports whether a value is being typed, so that every key is wanted.
func (f *Form) Typing() bool { return f.editing != nil }

// current returns the setting under the cursor, if it is on one.
func (f *Form) current() (game.Setting, bool) { return settings.Find(f.declared, f.rows.ID()) }

func (f *Form) set(setting game.Setting, typed string) bool {
	value, err := settings.Check(setting, typed)
	if err != nil {
		f.Problem = err.Error()
		return false
	}
	f.given[setting.Name] = value
	if value == settings.Default(setting, f.Values()) {
		delete(f.given, setting.Name)
	}
	return true
}

func (f *Form) refresh() {
	values, items := f.Values(), []ui.Item{{Cells: ui.Styled(f.button, ui.Accent)}}
	var advanced []ui.Item
	for _, setting := range f.declared {
		if setting.Advanced {
			advanced = append(advanced, row(setting, values))
		} else {
			items = append(items, row(setting, values))
		}
	}
	switch {
	case len(advanced) == 0:
	case f.unfolded:
		items = append(append(items, ui.Item{ID: moreRow, Cells: ui.Styled("fewer", ui.Accent)}), advanced...)
	default:
		items = append(items, ui.Item{ID: moreRow, Cells: ui.Styled("more…", ui.Accent).Add("  "+ui.Count(len(advanced), "setting"), ui.Faint)})
	}
	f.items = items
	f.rows.Set(items)
}

func row(setting game.Setting, values game.Settings) ui.Item {
	text, style, note := shown(setting, values), ui.Plain, ""
	if usual := settings.Default(setting, values); values[setting.Name] != usual {
		style, note = game.Style{FG: game.Yellow, Bold: true}, "usually "+cmp.Or(setting.Labels[usual], usual, "none")
	}
	return ui.Item{ID: setting.Name, Cells: ui.Styled(setting.Name, ui.Plain).Add(ui.Pad(text, max(game.Width(text), 16)), style).Add(note, ui.Faint)}
}

// shown returns a setting's value as its row has it.
func shown(setting game.Setting, values game.Settings) string {
	value := values[setting.Name]
	if value = cmp.Or(setting.Labels[value], value, "(none)"); hasSteps(setting) {
		return "‹ " + value + " ›"
	}
	return "  " + value
}

func hasSteps(setting game.Setting) bool {
	return settings.IsNumber(setting) || len(setting.Choices) > 0
}

// Handle edits the values. The outcome is Chosen once they are accepted.
func (f *Form) Handle(event display.Event) ui.Outcome {
	defer f.refresh()
	if f.widget.Owns(event) {
		return f.handleEdit(event)
	}
	setting, onSetting := f.current()
	if f.editing != nil {
		return f.edit(setting, event)
	}
	if event.Kind == display.Press {
		f.Problem = ""
	}
	if onSetting && f.adjust(setting, event) || event.Kind == display.Click && f.clickArrow(event.X, event.Y) {
		return ui.Handled
	}
	outcome := f.rows.Handle(event)
	if outcome != ui.Chosen {
		return outcome
	}
	switch setting, onSetting = f.current(); {
	case f.rows.ID() == moreRow:
		f.unfolded = !f.unfolded
	case !onSetting:
		return f.Accept()
	case settings.IsNumber(setting):
		f.editing = &ui.Field{Placeholder: f.Values()[setting.Name]}
	case len(setting.Choices) > 0:
		f.step(setting, 1)
	default:
		f.editing = &ui.Field{}
		f.editing.Set(f.Values()[setting.Name])
	}
	return ui.Handled
}

// Accept does what the button does. It returns Chosen, unless there is a Problem.
func (f *Form) Accept() ui.Outcome {
	if problem := f.firstMistake(); problem != "" {
		f.Problem = problem
		return ui.Handled
	}
	if f.Check != nil {
		if err := f.Check(maps.Clone(f.Values())); err != nil {
			f.Problem = err.Error()
			return ui.Handled
		}
	}
	return ui.Chosen
}

// adjust handles the keys that change a setting, and reports whether this was one.
func (f *Form) adjust(setting game.Setting, event display.Event) bool {
	switch key := event.Key; {
	case key == game.KeyLeft && hasSteps(setting):
		f.step(setting, -1)
	case (key == game.KeyRight || key == game.KeySpace) && hasSteps(setting):
		f.step(setting, 1)
	case key == game.KeyDelete, key == game.KeyBackspace:
		delete(f.given, setting.Name)
	case settings.IsNumber(setting) && len(key) == 1 && strings.ContainsAny(string(key), "-0123456789"),
		!hasSteps(setting) && (display.IsCharacter(key) || event.Kind == display.Paste):
		f.editing = &ui.Field{}
		f.editing.Handle(event)
	default:
		return false
	}
	return true
}

// clickArrow steps the setting whose ‹ or › was clicked, and reports whether there was one.
// The cell on each side of an arrow counts too, since a finger is not exact.
func (f *Form) clickArrow(x, y int) bool {
	for i, item := range f.items {
		setting, _ := settings.Find(f.declared, item.ID)
		value := f.rows.Cell(i, 1)
		if !hasSteps(setting) || value.H == 0 || y != value.Y {
			continue
		}
		right := value.X + min(game.Width(shown(setting, f.Values())), value.W) - 1
		for by, arrow := range map[int]int{-1: value.X, 1: right} {
			if x >= arrow-1 && x <= arrow+1 {
				f.rows.At, f.Problem = i, ""
				f.step(setting, by)
				return true
			}
		}
	}
	return false
}

func (f *Form) edit(setting game.Setting, event display.Event) ui.Outcome {
	outcome := f.editing.Handle(event)
	leaving := event.Key == game.KeyUp || event.Key == game.KeyDown || event.Kind == display.Click
	switch {
	case outcome == ui.Cancelled:
	case outcome != ui.Chosen && !leaving:
		return ui.Handled
	case f.editing.Text() == "" && settings.IsNumber(setting):
	case f.editing.Text() == "":
		delete(f.given, setting.Name)
	case !f.set(setting, f.editing.Text()):
		return ui.Handled
	}
	f.editing, f.Problem = nil, ""
	if leaving {
		return f.Handle(event)
	}
	return ui.Handled
}

// step moves to a neighbouring value. The choices come before the numbers, and only a
// setting with no numbers goes round.
func (f *Form) step(setting game.Setting, by int) {
	values, choices := f.Values(), setting.Choices
	at, n := slices.Index(choices, values[setting.Name]), values.Int(setting.Name)
	switch {
	case !settings.IsNumber(setting):
		f.set(setting, choices[(at+by+len(choices))%len(choices)])
	case at == len(choices)-1 && at >= 0 && by > 0:
		f.set(setting, strconv.Itoa(setting.Min))
	case at >= 0:
		f.set(setting, choices[max(at+by, 0)])
	case n == setting.Min && by < 0 && len(choices) > 0:
		f.set(setting, choices[len(choices)-1])
	default:
		f.set(setting, strconv.Itoa(max(min(stride(n, by), setting.Max), setting.Min)))
	}
}

// stride changes a number's second digit, so that a large number needs few presses.
func stride(n, by int) int {
	size := 1
	for size*100 <= min(n, n+by) {
		size *= 10
	}
	return (n/size + by) * size
}

const helpRows = 5

// Draw paints the rows, with the current setting's help beneath them.
func (f *Form) Draw(frame *ui.Frame, r ui.Rect) {
	if frame.Describes() {
		f.describe(frame, r)
		return
	}
	rows, help := r.CutTop(min(f.rows.Len(), max(r.H-helpRows, r.H/2)))
	f.rows.Draw(frame, rows)
	if f.editing != nil {
		value := f.rows.Cell(f.rows.At, 1)
		value.W = rows.X + rows.W - 1 - value.X
		f.editing.Draw(frame, value)
	}
	_, help = help.Inset(2, 0).CutTop(1)
	if f.Problem != "" {
		help = frame.Paragraph(help, f.Problem, ui.Warning)
	}
	if setting, ok := f.current(); ok {
		help = frame.Paragraph(help, setting.Help, ui.Plain)
		if hasSteps(setting) {
			frame.Paragraph(help, "It takes "+settings.Takes(setting)+".", ui.Faint)
		}
	} else if f.rows.ID() != moreRow {
		frame.Paragraph(help, f.About, ui.Faint)
		frame.NamesKeys(help)
	}
}

// Controls returns the keys that work now.
func (f *Form) Controls() []game.Control {
	setting, onSetting := f.current()
	others := []game.Control{ui.Hint(game.KeyDelete, "default"), ui.Hint(game.KeyHome, "to "+f.button)}
	switch {
	case f.editing != nil:
		return []game.Control{ui.Hint(game.KeyEnter, "accept")}
	case f.rows.ID() == moreRow:
		return []game.Control{ui.HintMove, ui.Hint(game.KeyEnter, "show or hide"), others[1]}
	case !onSetting:
		return []game.Control{ui.HintMove, ui.Hint(game.KeyEnter, strings.ToLower(f.button))}
	case !hasSteps(setting):
		return append([]game.Control{ui.HintMove, ui.Hint(game.KeyEnter, "type")}, others...)
	}
	controls := []game.Control{ui.HintMove, {Keys: []game.Key{game.KeyLeft, game.KeyRight}, Does: "change"}}
	if settings.IsNumber(setting) {
		controls = append(controls, ui.Hint(game.KeyEnter, "type"))
	}
	return append(controls, others...)
}
