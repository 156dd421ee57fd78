package ui

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/display"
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
	rows    List
	editing *Field
}

// NewForm returns a form that starts with some values. It drops those that are wrong.
func NewForm(button string, declared []game.Setting, given map[string]string) *Form {
	f := &Form{button: button, declared: declared, given: map[string]string{}}
	for _, setting := range declared {
		if typed, ok := given[setting.Name]; ok {
			f.set(setting, typed)
		}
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

// current returns the setting under the cursor, unless that is on the button.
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
	values, items := f.Values(), []Item{{Cells: Styled(f.button, Accent)}}
	for _, setting := range f.declared {
		value := values[setting.Name]
		shown, style, note := cmp.Or(setting.Labels[value], value, "(none)"), Plain, ""
		if usual := settings.Default(setting, values); value != usual {
			style, note = game.Style{FG: game.Yellow, Bold: true}, "usually "+cmp.Or(setting.Labels[usual], usual, "none")
		}
		if hasSteps(setting) {
			shown = "‹ " + shown + " ›"
		} else {
			shown = "  " + shown
		}
		items = append(items, Item{ID: setting.Name, Cells: Styled(setting.Name, Plain).Add(Pad(shown, max(game.Width(shown), 16)), style).Add(note, Faint)})
	}
	f.rows.Set(items)
}

func hasSteps(setting game.Setting) bool {
	return settings.IsNumber(setting) || len(setting.Choices) > 0
}

// Handle edits the values. The outcome is Chosen once they are accepted.
func (f *Form) Handle(event display.Event) Outcome {
	defer f.refresh()
	setting, onSetting := f.current()
	if f.editing != nil {
		return f.edit(setting, event)
	}
	if event.Kind == display.Press {
		f.Problem = ""
	}
	if onSetting && f.adjust(setting, event) {
		return Handled
	}
	outcome := f.rows.Handle(event)
	if outcome != Chosen {
		return outcome
	}
	if setting, onSetting = f.current(); !onSetting {
		return f.Accept()
	}
	switch {
	case settings.IsNumber(setting):
		f.editing = &Field{Placeholder: f.Values()[setting.Name]}
	case len(setting.Choices) > 0:
		f.step(setting, 1)
	default:
		f.editing = &Field{}
		f.editing.Set(f.Values()[setting.Name])
	}
	return Handled
}

// Accept does what the button does. It returns Chosen, unless there is a Problem.
func (f *Form) Accept() Outcome {
	if f.Check != nil {
		if err := f.Check(maps.Clone(f.Values())); err != nil {
			f.Problem = err.Error()
			return Handled
		}
	}
	return Chosen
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
		f.editing = &Field{}
		f.editing.Handle(event)
	default:
		return false
	}
	return true
}

func (f *Form) edit(setting game.Setting, event display.Event) Outcome {
	outcome := f.editing.Handle(event)
	leaving := event.Key == game.KeyUp || event.Key == game.KeyDown || event.Kind == display.Click
	switch {
	case outcome == Cancelled:
	case outcome != Chosen && !leaving:
		return Handled
	case f.editing.Text() == "" && settings.IsNumber(setting):
	case f.editing.Text() == "":
		delete(f.given, setting.Name)
	case !f.set(setting, f.editing.Text()):
		return Handled
	}
	f.editing, f.Problem = nil, ""
	if leaving {
		return f.Handle(event)
	}
	return Handled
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
func (f *Form) Draw(frame *Frame, r Rect) {
	rows, help := r.CutTop(min(f.rows.Len(), max(r.H-helpRows, r.H/2)))
	f.rows.Draw(frame, rows)
	if f.editing != nil {
		row := Rect{rows.X, rows.Y + f.rows.At - f.rows.top, rows.W - 1, 1}
		_, value := row.CutLeft(f.rows.widths(rows.W - 3)[0] + 4)
		f.editing.Draw(frame, value)
	}
	_, help = help.Inset(2, 0).CutTop(1)
	if f.Problem != "" {
		help = frame.Paragraph(help, f.Problem, Warning)
	}
	if setting, ok := f.current(); ok {
		help = frame.Paragraph(help, setting.Help, Plain)
		if hasSteps(setting) {
			frame.Paragraph(help, "It takes "+settings.Takes(setting)+".", Faint)
		}
	} else {
		frame.Paragraph(help, f.About, Faint)
	}
}

// Controls returns the keys that work now.
func (f *Form) Controls() []game.Control {
	setting, onSetting := f.current()
	others := []game.Control{Hint(game.KeyDelete, "default"), Hint(game.KeyHome, "to "+f.button)}
	switch {
	case f.editing != nil:
		return []game.Control{Hint(game.KeyEnter, "accept")}
	case !onSetting:
		return []game.Control{HintMove, Hint(game.KeyEnter, strings.ToLower(f.button))}
	case !hasSteps(setting):
		return append([]game.Control{HintMove, Hint(game.KeyEnter, "type")}, others...)
	}
	controls := []game.Control{HintMove, {Keys: []game.Key{game.KeyLeft, game.KeyRight}, Does: "change"}}
	if settings.IsNumber(setting) {
		controls = append(controls, Hint(game.KeyEnter, "type"))
	}
	return append(controls, others...)
}
