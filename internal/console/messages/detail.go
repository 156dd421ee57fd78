package messages

import (
	"cmp"
	"fmt"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/pager"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

// detail shows the message under the cursor in full.
type detail struct {
	page *Page
	// copy is the index of the copy that is shown, if the message went to several worlds.
	copy  int
	pager pager.Pager
}

func (d *detail) arrow() arrow { return d.page.arrows[d.page.at] }

// Overlay implements [ui.Overlay].
func (d *detail) Overlay() {}

func (d *detail) Draw(f *ui.Frame) {
	t := redact(d.arrow()[d.copy], d.page.revealed)
	title := kindOf(t).name
	if copies := len(d.arrow()); copies > 1 {
		title += fmt.Sprintf(", copy %d of %d", d.copy+1, copies)
	}
	inside := f.Panel(f.Body().Centre(120, f.Body().H), title, game.Style{FG: colourOf(t)})
	d.pager.Lines = inFull(t, inside.W-2)
	d.pager.Draw(f, inside)
	stepping := game.Control{Keys: []game.Key{game.KeyLeft, game.KeyRight}, Does: "previous, next"}
	f.Hints([]game.Control{ui.HintScroll, stepping, ui.Hint("h", "private")}, ui.HintBack)
}

func (d *detail) Handle(event display.Event) {
	switch event.Shortcut() {
	case game.KeyLeft:
		d.step(-1)
	case game.KeyRight:
		d.step(1)
	case "h":
		d.page.reveal()
	default:
		if event.Key == game.KeyEnter || d.pager.Handle(event) == ui.Cancelled {
			d.page.loop.Close(d)
		}
	}
}

// step goes to the neighbouring copy, or else the neighbouring arrow.
func (d *detail) step(by int) {
	if next := d.copy + by; next >= 0 && next < len(d.arrow()) {
		d.copy = next
	} else if next := d.page.at + by; next >= 0 && next < len(d.page.arrows) {
		d.page.at, d.copy, d.pager = next, 0, pager.Pager{}
	}
}

// inFull returns a message's direction, its meaning and its JSON.
func inFull(t universe.Traffic, width int) []ui.Line {
	world, k := cmp.Or(t.Player, "a new world"), kindOf(t)
	way := "the universe → " + world
	if t.FromWorld {
		way = world + " → the universe"
	}
	lines := []ui.Line{
		ui.Styled(way+": "+meaningOf(k), game.Style{FG: colourOf(t), Bold: true}),
		ui.Styled(fmt.Sprintf("%s by %s · %s", size(t.Size), t.Door, cmp.Or(t.Table, "lobby")), ui.Faint),
		ui.Styled(fmt.Sprintf("left %s, arrived %s", t.Left().Format("15:04:05.000"), t.Arrived().Format("15:04:05.000")), ui.Faint),
	}
	if t.Held > 0 {
		lines = append(lines, ui.Styled("The lesson's lag held it for "+span(t.Held)+".", game.Style{FG: game.Yellow}))
	}
	if t.Message == nil {
		return append(lines, nil, ui.Styled("It is not shown, as it might hold a password.", ui.Plain))
	}
	if view, ok := t.Message.(protocol.View); ok && len(view.View) > t.Size {
		lines = append(lines, ui.Styled("It travelled as a patch to the view before.", ui.Faint))
	}
	if d, ok := t.Message.(conversation.Datum); ok {
		return append(append(lines, nil), datumLines(d, width)...)
	}
	frame, err := protocol.Encode(t.Message)
	if err != nil {
		return append(lines, nil, ui.Styled(err.Error(), ui.Warning))
	}
	return append(append(lines, nil), JSONLines(frame, width)...)
}
