package console

import (
	"cmp"
	"fmt"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

// opened shows the message under the cursor in full.
type opened struct {
	page *messagesPage
	// copy says whose is shown, of a message that went to several worlds.
	copy  int
	pager ui.Pager
}

func (o *opened) arrow() arrow { return o.page.arrows[o.page.at] }

func (o *opened) draw(f *ui.Frame) {
	t := shown(o.arrow()[o.copy], o.page.revealed)
	title := kindOf(t).name
	if copies := len(o.arrow()); copies > 1 {
		title += fmt.Sprintf(", copy %d of %d", o.copy+1, copies)
	}
	inside := f.Panel(f.Body().Centre(120, f.Body().H), title, game.Style{FG: colourOf(t)})
	o.pager.Lines = inFull(t, inside.W-2)
	o.pager.Draw(f, inside)
	stepping := game.Control{Keys: []game.Key{game.KeyLeft, game.KeyRight}, Does: "previous, next"}
	f.Hints([]game.Control{hintScroll, stepping, ui.Hint("h", "private")}, ui.HintBack)
}

func (o *opened) handle(event display.Event) bool {
	switch event.Key.Lower() {
	case game.KeyLeft:
		o.step(-1)
	case game.KeyRight:
		o.step(1)
	case "h":
		o.page.reveal()
	default:
		return event.Key == game.KeyEnter || o.pager.Handle(event) == ui.Cancelled
	}
	return false
}

// step goes to the neighbouring copy, or else the neighbouring arrow.
func (o *opened) step(by int) {
	if next := o.copy + by; next >= 0 && next < len(o.arrow()) {
		o.copy = next
	} else if next := o.page.at + by; next >= 0 && next < len(o.page.arrows) {
		o.page.at, o.copy, o.pager = next, 0, ui.Pager{}
	}
}

// inFull returns a message's way, its meaning and its JSON.
func inFull(t universe.Traffic, width int) []ui.Line {
	world, k := cmp.Or(t.Player, "a new world"), kindOf(t)
	way := "the universe → " + world
	if t.FromWorld {
		way = world + " → the universe"
	}
	lines := []ui.Line{
		ui.Styled(way+": "+meaningOf(k), game.Style{FG: colourOf(t), Bold: true}),
		ui.Styled(fmt.Sprintf("%s by %s at %s · %s", size(t.Size), t.Door, t.Time.Format("15:04:05.000"), cmp.Or(t.Table, "lobby")), ui.Faint),
	}
	if t.Message == nil {
		return append(lines, nil, ui.Styled("It is not shown, as it might hold a password.", ui.Plain))
	}
	if view, ok := t.Message.(protocol.View); ok && len(view.View) > t.Size {
		lines = append(lines, ui.Styled("It travelled as a patch to the view before.", ui.Faint))
	}
	frame, err := protocol.Encode(t.Message)
	if err != nil {
		return append(lines, nil, ui.Styled(err.Error(), ui.Warning))
	}
	return appendJSON(append(lines, nil), ui.Styled("", ui.Plain), frame, "", width)
}
