package console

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

// messagesPage shows the messages as they flow, as a sequence diagram.
type messagesPage struct {
	c        *console
	recorder *recorder
	filter   filter
	revealed bool

	// recording is what is shown, as arrows.
	recording recording
	arrows    []arrow

	// While paused there is a cursor: at is its arrow, and top the first in sight.
	paused  bool
	at, top int
	area    ui.Rect
}

// Nobody can read a flow of more than so many arrows a second. It is then shown as
// stills, each of which stays for a while.
const (
	readablePace = 10
	stillTime    = 2 * time.Second
)

func newMessagesPage(c *console) *messagesPage {
	return &messagesPage{c: c, recorder: &recorder{tally: map[kind]int{}}}
}

// bringUp shows the page, following one player or table.
func (p *messagesPage) bringUp(f filter) {
	p.paused = false
	p.setFilter(f)
	p.c.tabs.show(p)
}

// rename keeps following a player whose name has changed.
func (p *messagesPage) rename(from, to string) {
	if f := p.filter; f.player == from && !p.paused {
		f.player = to
		p.setFilter(f)
	}
}

func (p *messagesPage) setFilter(f filter) {
	p.filter = f
	p.recorder.setFilter(f)
	if p.paused {
		p.arrows = fold(f.apply(p.recording.all))
		p.at = max(len(p.arrows)-1, 0)
	} else {
		p.record()
	}
}

// record catches up with the recorder.
func (p *messagesPage) record() {
	p.recording = p.recorder.copy()
	p.arrows = fold(p.recording.chosen)
}

// isTooFast reports whether the flow had been past reading for a while when it was recorded.
func (p *messagesPage) isTooFast() bool {
	first := len(p.arrows) - readablePace*int(stillTime/time.Second)
	return first >= 0 && p.recording.at.Sub(p.arrows[first][0].Time) < stillTime
}

func (p *messagesPage) draw(f *ui.Frame, r ui.Rect) {
	if !p.paused && (!p.isTooFast() || time.Since(p.recording.at) >= stillTime) {
		p.record()
	}
	const narrowestDiagram, sideWidth = 84, 46
	if r.W >= narrowestDiagram+sideWidth {
		var side ui.Rect
		r, side = r.CutLeft(r.W - sideWidth)
		p.drawSide(f, side)
	}
	r, state := r.CutBottom(1)
	p.state().Draw(f.In(state), 1, 0)
	heads, rows := r.CutTop(2)
	_, heads = heads.CutTop(1)
	d := newDiagram(r.W, p.revealed)
	d.drawHeads(f.In(heads), p.recording.pace)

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
func (p *messagesPage) state() ui.Line {
	line := ui.Styled("● live", game.Style{FG: game.Green, Bold: true})
	switch {
	case p.paused:
		line = ui.Styled(fmt.Sprintf("■ paused at %d of %d", min(p.at+1, len(p.arrows)), len(p.arrows)), ui.Warning)
	case p.isTooFast():
		line = ui.Styled(fmt.Sprintf("● too fast to read: a still every %v", stillTime), game.Style{FG: game.Yellow, Bold: true})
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
func (p *messagesPage) drawSide(f *ui.Frame, r ui.Rect) {
	if p.paused && len(p.arrows) > 0 {
		t := shown(p.pointedAt(), p.revealed)
		inside := f.Panel(r, kindOf(t).name, ui.Faint)
		lines := inFull(t, inside.W)
		drawLines(f, inside, lines[:min(len(lines), inside.H)])
		return
	}
	c, y := f.In(f.Panel(r, "Messages so far", ui.Faint)), 1
	for _, m := range meanings {
		if count := p.recording.tally[m.kind]; count > 0 {
			way, style := "◀ ", game.Style{FG: towardsWorld, Bold: true}
			if m.fromWorld {
				way, style.FG = "▶ ", towardsUniverse
			}
			ui.Styled(fmt.Sprintf("%6d ", count), ui.Strong).Add(ui.Pad(way+m.name, 11), style).Add(" "+m.meaning, ui.Plain).Draw(c, 0, y)
			y++
		}
	}
}

func (p *messagesPage) commands() []command {
	pause := command{game.KeySpace, "pause", "pause the flow, as ↑ does, or let it go on", func() { p.pause(!p.paused) }}
	reveal := command{"h", "private", "show what is private to a seat, or hide it again", p.reveal}
	if p.paused {
		pause.hint = "go on"
	}
	return []command{
		pause,
		{game.KeyEnter, "open", "open a message in full", p.open},
		{"p", "player", "follow one player", p.choosePlayer},
		{"t", "table", "follow one table", p.chooseTable},
		{"v", "views", "leave out the views, or put them back", func() {
			p.setFilter(filter{p.filter.player, p.filter.table, !p.filter.noViews})
		}},
		reveal,
		{game.KeyEscape, "all", "go back to all messages, live", func() { p.bringUp(filter{}) }},
	}
}

func (p *messagesPage) controls() []game.Control { return hints(p.commands()) }

func (p *messagesPage) handle(event display.Event) bool {
	if press(p.commands(), event) {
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
func (p *messagesPage) pause(paused bool) {
	if paused && !p.paused {
		p.at = max(len(p.arrows)-1, 0)
	}
	p.paused = paused
}

func (p *messagesPage) open() {
	if len(p.arrows) > 0 {
		p.pause(true)
		p.c.open(&opened{page: p})
	}
}

func (p *messagesPage) reveal() {
	if p.revealed {
		p.revealed = false
		return
	}
	const text = "Whoever sees this screen then sees each seat's own view and mail, such as its cards."
	p.c.confirm("Show what is private?", text, func() { p.revealed = true })
}

func (p *messagesPage) choosePlayer() {
	var names []string
	for _, player := range p.c.players {
		names = append(names, player.Name)
	}
	for _, t := range p.recording.all {
		names = append(names, t.Player) // those who have gone are often the interesting ones
	}
	p.chooseAmong("player", names, p.pointedAt().Player, func(name string) filter { return filter{player: name} })
}

func (p *messagesPage) chooseTable() {
	var names []string
	for _, t := range p.c.tables {
		if t.Present+t.Watching > 0 {
			names = append(names, t.Table)
		}
	}
	for _, t := range p.recording.all {
		names = append(names, t.Table)
	}
	p.chooseAmong("table", names, p.pointedAt().Table, func(name string) filter { return filter{table: name} })
}

// pointedAt returns the message under the cursor, or the zero value if there is none.
func (p *messagesPage) pointedAt() universe.Traffic {
	if !p.paused || len(p.arrows) == 0 {
		return universe.Traffic{}
	}
	return p.arrows[p.at][0]
}

// chooseAmong offers names to follow. The empty name is for all of them.
func (p *messagesPage) chooseAmong(noun string, names []string, first string, filterFor func(name string) filter) {
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
	})
	items := []ui.Item{ui.Row("", "(every "+noun+")")}
	for _, name := range slices.Compact(names) {
		if name != "" {
			items = append(items, ui.Row(name, name))
		}
	}
	p.c.choose("Follow one "+noun, "", items, func(name string) {
		f := filterFor(name)
		f.noViews = p.filter.noViews
		p.setFilter(f)
	}).Choices.Select(first)
}
