package ui

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// Command is a key and what it does. Hints and help are made from the same commands that
// handle the keys, so they cannot disagree.
type Command struct {
	Key game.Key
	// Hint is a word or two, and Help is a phrase.
	Hint, Help string
	Run        func()
}

// Bind returns a command.
func Bind(key game.Key, hint, help string, run func()) Command { return Command{key, hint, help, run} }

// Commands are the keys of a page.
type Commands []Command

// Handle runs the command for an event, and reports whether there was one.
func (commands Commands) Handle(event display.Event) bool {
	for _, command := range commands {
		if event.Shortcut() == command.Key {
			command.Run()
			return true
		}
	}
	return false
}

// Hints returns the controls for [Frame.Hints].
func (commands Commands) Hints() []game.Control {
	controls := make([]game.Control, len(commands))
	for i, command := range commands {
		controls[i] = Hint(command.Key, command.Hint)
	}
	return controls
}

// HintScroll is the control for a [Pager].
var HintScroll = game.Control{Keys: HintMove.Keys, Does: "scroll"}

// NameStyle gives a player's name the same colour wherever it is shown.
func NameStyle(name string) game.Style {
	colours := [...]game.Colour{game.Green, game.Yellow, game.Blue, game.Magenta, game.Cyan, game.Orange}
	sum := 0
	for _, b := range []byte(name) {
		sum += int(b)
	}
	return game.Style{FG: colours[sum%len(colours)]}
}

// Lines wraps lines into a rectangle, and returns the room below them.
func (f *Frame) Lines(r Rect, lines []Line) Rect {
	if f.Describes() {
		f.describeText(r, display.TextPart, lines)
		return r
	}
	for _, line := range lines {
		for _, part := range Wrap(line, r.W) {
			part.Draw(f.In(r), 0, 0)
			_, r = r.CutTop(1)
		}
	}
	return r
}

// Confirm asks before something that cannot be undone. Enter alone means no.
func (l *Loop) Confirm(title, text string, confirmed func()) {
	l.Choose(title, text, Option("No", nil), Option("Yes", confirmed))
}

// AsksForHelp reports whether an event is a help key. While text is being typed, only
// F1 is one.
func AsksForHelp(event display.Event, typing bool) bool {
	return event.Key == display.KeyF1 || event.Key == "?" && !typing
}
