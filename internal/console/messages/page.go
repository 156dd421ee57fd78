// Package messages is the console's page that shows the traffic between the worlds and the
// universe, as a sequence diagram. It only reads copies of messages, and gives no orders.
package messages

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
)

// Page shows the messages as they flow, as a sequence diagram.
type Page struct {
	loop *ui.Loop
	// present returns the names of the connected players, and of the tables in use.
	present func() (players, tables []string)

	recorder *recorder
	filter   filter
	revealed bool

	// recording has the messages that are shown, and arrows has their rows.
	recording recording
	arrows    []arrow

	// While paused there is a cursor: at is the index of its arrow, and top that of
	// the first arrow on the screen.
	paused  bool
	at, top int
	area    ui.Rect
}

// Nobody can read more than readableRate arrows a second. Above that, the page is
// updated only once in each holdTime.
const (
	readableRate = 10
	holdTime     = 2 * time.Second
)

// NewPage returns a page with no messages. It opens its dialogs in the loop.
func NewPage(loop *ui.Loop, present func() (players, tables []string)) *Page {
	return &Page{loop: loop, present: present, recorder: &recorder{counts: map[kind]int{}}}
}

// Record adds a message. Any goroutine may call it, and it never waits for the screen.
func (p *Page) Record(t universe.Traffic) { p.recorder.add(t) }

// Follow shows the live messages of one player or one table. An empty name matches all.
func (p *Page) Follow(player, table string) {
	p.paused = false
	p.setFilter(filter{player: player, table: table})
}

// Rename drops the messages so far, since any of them may show the old name. It keeps
// following that player.
func (p *Page) Rename(from, to string) {
	f := p.filter
	if f.player == from {
		f.player = to
	}
	p.recorder.forget()
	p.paused = false
	p.setFilter(f)
}

func (p *Page) setFilter(f filter) {
	p.filter = f
	p.recorder.setFilter(f)
	if p.paused {
		p.arrows = groupCopies(f.apply(p.recording.all))
		p.at = max(len(p.arrows)-1, 0)
	} else {
		p.update()
	}
}

// update takes the newest messages from the recorder.
func (p *Page) update() {
	p.recording = p.recorder.copy()
	p.arrows = groupCopies(p.recording.filtered)
}

// isTooFast reports whether the last update found more arrows than can be read.
func (p *Page) isTooFast() bool {
	first := len(p.arrows) - readableRate*int(holdTime/time.Second)
	return first >= 0 && p.recording.at.Sub(p.arrows[first][0].Time) < holdTime
}

// Draw paints the page in part of a frame.
func (p *Page) Draw(f *ui.Frame, r ui.Rect) {
	if !p.paused && (!p.isTooFast() || time.Since(p.recording.at) >= holdTime) {
		p.update()
	}
	const narrowestDiagram, sideWidth = 84, 46
	if r.W >= narrowestDiagram+sideWidth {
		var side ui.Rect
		r, side = r.CutLeft(r.W - sideWidth)
		p.drawSide(f, side)
	}
	r, state := r.CutBottom(1)
	p.state().Draw(f.In(state), 1, 0)
	header, rows := r.CutTop(2)
	_, header = header.CutTop(1)
	d := newDiagram(r.W, p.revealed)
	d.drawHeader(f.In(header), p.recording.rate)

	if p.area = rows; p.paused {
		p.top = max(min(p.top, p.at, len(p.arrows)-rows.H), p.at-rows.H+1, 0)
	} else {
		p.top = max(len(p.arrows)-rows.H, 0)
	}
	for y := range rows.H {
		if i := p.top + y; i < len(p.arrows) {
			d.drawArrow(f.In(rows), y, p.arrows[i], p.paused && i == p.at)
		} else {
			d.drawLifelines(f.In(rows), y)
		}
	}
}

// state says what is being shown, and what is not.
func (p *Page) state() ui.Line {
	line := ui.Styled("● live", game.Style{FG: game.Green, Bold: true})
	switch {
	case p.paused:
		line = ui.Styled(fmt.Sprintf("■ paused at %d of %d", min(p.at+1, len(p.arrows)), len(p.arrows)), ui.Warning)
	case p.isTooFast():
		line = ui.Styled(fmt.Sprintf("● too fast to read: updated every %v", holdTime), game.Style{FG: game.Yellow, Bold: true})
	}
	add := func(applies bool, text string, style game.Style) {
		if applies {
			line = line.Add(" · ", ui.Faint).Add(text, style)
		}
	}
	add(p.revealed, "showing what is private", game.Style{FG: game.Red, Bold: true})
	add(p.filter.player != "", "only "+p.filter.player, ui.Accent)
	add(p.filter.table != "", "only "+p.filter.table, ui.Accent)
	add(p.filter.noViews, "no views", ui.Accent)
	return line
}

// drawSide uses a wide window for the message under the cursor, or else for a legend.
func (p *Page) drawSide(f *ui.Frame, r ui.Rect) {
	if p.paused && len(p.arrows) > 0 {
		t := redact(p.selected(), p.revealed)
		inside := f.Panel(r, kindOf(t).name, ui.Faint)
		lines := inFull(t, inside.W)
		f.Lines(inside, lines[:min(len(lines), inside.H)])
		return
	}
	c, y := f.In(f.Panel(r, "Messages so far", ui.Faint)), 1
	for _, m := range meanings {
		if count := p.recording.counts[m.kind]; count > 0 {
			way, style := "◀ ", game.Style{FG: towardsWorld, Bold: true}
			if m.fromWorld {
				way, style.FG = "▶ ", towardsUniverse
			}
			ui.Styled(fmt.Sprintf("%6d ", count), ui.Strong).Add(ui.Pad(way+m.name, 11), style).Add(" "+m.meaning, ui.Plain).Draw(c, 0, y)
			y++
		}
	}
}

// Commands returns the page's keys.
func (p *Page) Commands() ui.Commands {
	pause := ui.Bind(game.KeySpace, "pause", "pause the flow, as ↑ does, or let it go on", func() { p.pause(!p.paused) })
	reveal := ui.Bind("h", "private", "show what is private to a seat, or hide it again", p.reveal)
	if p.paused {
		pause.Hint = "go on"
	}
	return ui.Commands{
		pause,
		ui.Bind(game.KeyEnter, "open", "open a message in full", p.open),
		ui.Bind("p", "player", "follow one player", p.choosePlayer),
		ui.Bind("t", "table", "follow one table", p.chooseTable),
		ui.Bind("v", "views", "leave out the views, or put them back", func() {
			p.setFilter(filter{p.filter.player, p.filter.table, !p.filter.noViews})
		}),
		reveal,
		ui.Bind(game.KeyEscape, "all", "go back to all messages, live", func() { p.Follow("", "") }),
	}
}

// Controls returns the hints for the page's keys.
func (p *Page) Controls() []game.Control { return p.Commands().Hints() }

// Handle reports whether an event was for this page.
func (p *Page) Handle(event display.Event) bool {
	if p.Commands().Handle(event) {
		return true
	}
	steps := map[game.Key]int{
		game.KeyUp: -1, game.KeyDown: 1, display.KeyPageUp: -p.area.H, display.KeyPageDown: p.area.H,
		game.KeyHome: -len(p.arrows), game.KeyEnd: len(p.arrows),
	}
	switch step := steps[event.Key] + event.Rows; {
	case event.Kind == display.Click && p.area.Holds(event.X, event.Y):
		p.paused, p.at = true, p.top+event.Y-p.area.Y
	case step == 0:
		return false
	case p.paused:
		p.at += step
	default:
		p.pause(true)
	}
	p.at = max(min(p.at, len(p.arrows)-1), 0)
	return true
}

// pause stops at what is on the screen, since that is what the teacher is pointing at.
func (p *Page) pause(paused bool) {
	if paused && !p.paused {
		p.at = max(len(p.arrows)-1, 0)
	}
	p.paused = paused
}

func (p *Page) open() {
	if len(p.arrows) > 0 {
		p.pause(true)
		p.loop.Open(&detail{page: p})
	}
}

func (p *Page) reveal() {
	if p.revealed {
		p.revealed = false
		return
	}
	const text = "Whoever sees this screen then sees each seat's own view and mail, such as its cards."
	p.loop.Confirm("Show what is private?", text, func() { p.revealed = true })
}

func (p *Page) choosePlayer() {
	names, _ := p.present()
	for _, t := range p.recording.all {
		names = append(names, t.Player) // also those who have disconnected
	}
	p.chooseAmong("player", names, p.selected().Player, func(name string) filter { return filter{name, "", p.filter.noViews} })
}

func (p *Page) chooseTable() {
	_, names := p.present()
	for _, t := range p.recording.all {
		names = append(names, t.Table)
	}
	p.chooseAmong("table", names, p.selected().Table, func(name string) filter { return filter{"", name, p.filter.noViews} })
}

// selected returns the message under the cursor, or the zero value if there is none.
func (p *Page) selected() universe.Traffic {
	if !p.paused || len(p.arrows) == 0 {
		return universe.Traffic{}
	}
	return p.arrows[p.at][0]
}

// chooseAmong offers names to follow. The empty name is for all of them.
func (p *Page) chooseAmong(noun string, names []string, first string, filterFor func(name string) filter) {
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
	})
	var choices []ui.Choice
	for _, name := range slices.Compact(slices.Insert(names, 0, "")) {
		choices = append(choices, ui.Option(cmp.Or(name, "(every "+noun+")"), func() { p.setFilter(filterFor(name)) }))
	}
	p.loop.Choose("Follow one "+noun, "", choices...).Choices.Select(first)
}
