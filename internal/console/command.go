package console

import (
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// command is a key and what it does. The hint line and the help are made from the same
// commands that handle the keys, so they cannot disagree.
type command struct {
	key game.Key
	// hint is a word or two, and help a phrase.
	hint, help string
	run        func()
}

// press runs the command for an event, and reports whether there was one.
func press(commands []command, event display.Event) bool {
	for _, command := range commands {
		if event.Key.Lower() == command.key {
			command.run()
			return true
		}
	}
	return false
}

// pressInList gives an event to a list, or to the commands for its item. A click only
// moves the cursor.
func pressInList(list *ui.List, commands func() []command, event display.Event) bool {
	return press(commands(), event) || list.Handle(event) != ui.Ignored
}

func hints(commands []command) []game.Control {
	controls := make([]game.Control, len(commands))
	for i, command := range commands {
		controls[i] = ui.Hint(command.key, command.hint)
	}
	return controls
}

// order has the universe do something, which may take as long as a disk or a game's
// rules like. Its report, or its error, is shown when it comes.
func (c *console) order(work func() (report string, err error)) { c.orderThen(work, func() {}) }

// orderThen is order with more for the screen to do after a success.
func (c *console) orderThen(work func() (report string, err error), then func()) {
	c.notice.waiting++
	c.notice.asked = time.Now()
	go func() {
		report, err := work()
		c.report(func() {
			c.notice.waiting--
			if err != nil {
				c.notice.say(err.Error(), game.Red)
				return
			}
			c.notice.say(report, game.Green)
			then()
		})
	}()
}

// notice says what came of the latest order. It takes no key, so it cannot get in the
// way of whatever the teacher has gone on to type.
type notice struct {
	text   string
	colour game.Colour
	until  time.Time

	// waiting counts the orders that are not done yet, of which the last was asked then.
	waiting int
	asked   time.Time
}

func (n *notice) say(text string, colour game.Colour) {
	reading := 2*time.Second + time.Duration(len(text))*50*time.Millisecond
	n.text, n.colour, n.until = text, colour, time.Now().Add(reading)
}

func (n *notice) draw(f *ui.Frame) {
	switch {
	case n.text != "" && time.Now().Before(n.until):
		// A reason is worth all the rows that it needs.
		style := game.Style{BG: n.colour, Bold: true, Reverse: f.Theme == game.Monochrome}
		lines := game.Wrap(n.text, f.All().W-2)
		c := f.In(ui.Rect{W: f.All().W, H: len(lines)})
		c.Fill(style)
		for y, line := range lines {
			c.Centre(y, line, style)
		}
	case n.waiting > 0 && time.Since(n.asked) > time.Second:
		f.Banner("The universe is still working on that…", game.Orange)
	}
}
