package forms

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// longestMenu is how many numbers a web page offers to pick from. More than that are typed.
const longestMenu = 32

// mistake is text that a web page's field holds, and that its setting does not take.
type mistake struct{ typed, problem string }

// describe is Draw for a web page, where every setting has a field of its own.
func (f *Form) describe(frame *ui.Frame, r ui.Rect) {
	part := display.Part{Kind: display.FormPart, Widget: f.widget.ID(), Title: f.button, Buttons: []display.Button{{Key: game.KeyEnter, Does: f.button}}}
	if f.Problem != "" {
		part.Lines = append(part.Lines, frame.Spans(ui.Styled(f.Problem, ui.Warning)))
	}
	values := f.Values()
	for _, setting := range f.declared {
		input := display.Input{Name: setting.Name, Value: values[setting.Name], Help: setting.Help, Advanced: setting.Advanced, Choices: menu(setting)}
		if input.Choices == nil && hasSteps(setting) {
			input.Help += " It takes " + settings.Takes(setting) + "."
			input.Numeric = len(setting.Choices) == 0 && setting.Min >= 0
		}
		if wrong, ok := f.mistakes[setting.Name]; ok {
			input.Value, input.Problem = wrong.typed, wrong.problem
		}
		part.Inputs = append(part.Inputs, input)
	}
	frame.Describe(r, part)
}

// menu returns all of a setting's values with their labels, or nil if they are too many.
func menu(setting game.Setting) (choices [][2]string) {
	isNumber := settings.IsNumber(setting)
	if isNumber && uint(setting.Max-setting.Min) >= longestMenu {
		return nil
	}
	for _, choice := range setting.Choices {
		choices = append(choices, [2]string{choice, cmp.Or(setting.Labels[choice], choice, "(none)")})
	}
	for i := 0; isNumber && i <= setting.Max-setting.Min; i++ {
		number := strconv.Itoa(setting.Min + i)
		choices = append(choices, [2]string{number, cmp.Or(setting.Labels[number], number)})
	}
	return choices
}

// handleEdit takes a value from a web page, or its button. Values are never accepted while a
// field shows something else.
func (f *Form) handleEdit(event display.Event) ui.Outcome {
	f.Problem = ""
	if setting, ok := settings.Find(f.declared, event.Item); ok {
		delete(f.mistakes, setting.Name)
		if typed := strings.TrimSpace(event.Text); typed == "" {
			delete(f.given, setting.Name)
		} else if !f.set(setting, typed) {
			f.mistakes[setting.Name], f.Problem = mistake{typed, f.Problem}, ""
		}
	}
	if !event.Done {
		return ui.Handled
	}
	return f.Accept()
}

// firstMistake says what is wrong in a web page's fields, if anything is.
func (f *Form) firstMistake() string {
	for _, setting := range f.declared {
		if wrong, ok := f.mistakes[setting.Name]; ok {
			return wrong.problem
		}
	}
	return ""
}
