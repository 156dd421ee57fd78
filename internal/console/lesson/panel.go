package lesson

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link/lag"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe/session"
)

// scale is one row of the panel: some numbers, of which one is chosen.
type scale struct {
	name, unit, help string
	numbers          []int
	// normal is the number that does nothing.
	normal, chosen int
}

// panel sets the conditions of one player, or everybody's.
type panel struct {
	Controls
	player                    session.Lagged
	delay, jitter, cut, timer scale
	// row is the cursor, and cells has where each row's numbers were drawn.
	row   int
	cells [][]ui.Rect
}

func (c Controls) open(player session.Lagged) {
	own := player.Own.Message()
	c.Loop.Open(&panel{
		Controls: c, player: player,
		delay: scale{name: "delay", unit: "ms", numbers: []int{0, 50, 100, 200, 300, 500, 1000, 2000}, chosen: own.Delay,
			help: "Every message takes this much longer, each way."},
		jitter: scale{name: "jitter", unit: "ms", numbers: []int{0, 50, 100, 200, 300, 500, 1000, 2000}, chosen: own.Jitter,
			help: "Every message takes up to this much longer again, at random. None overtakes another."},
		cut: scale{name: "cut", unit: "s", numbers: []int{0, 2, 5, 10, 20, 30},
			help: "Nothing gets through for this long. Then all that was sent arrives, in order."},
		timer: scale{name: "timer", unit: "%", numbers: []int{25, 50, 75, 90, 100, 110, 150, 200}, normal: 100, chosen: 100 + own.Drift,
			help: "The world's own timer runs at this speed. The universe's clock does not change."},
	})
}

func (p *panel) scales() []*scale {
	if p.player.FixedTimer {
		return []*scale{&p.delay, &p.jitter, &p.cut}
	}
	return []*scale{&p.delay, &p.jitter, &p.cut, &p.timer}
}

// Overlay implements [ui.Overlay].
func (p *panel) Overlay() {}

func (p *panel) Draw(f *ui.Frame) {
	const cellWidth = 6
	inside := f.Panel(f.Body().Centre(68, 14), "Lag: "+nameOf(p.player), game.Style{FG: game.Orange}).Inset(1, 1)
	c, scales := f.In(inside), p.scales()
	p.cells = make([][]ui.Rect, len(scales))
	for y, s := range scales {
		label := ui.Styled("  "+s.name, ui.Plain)
		if y == p.row {
			label = ui.Styled("▸ "+s.name, ui.Accent)
		}
		label.Add(" "+s.unit, ui.Faint).Draw(c, 0, y)
		for i, number := range s.numbers {
			x, text, style := 13+i*cellWidth, fmt.Sprintf(" %d ", number), ui.Faint
			if number == s.chosen {
				text, style = fmt.Sprintf("[%d]", number), game.Style{Bold: true, Reverse: y == p.row}
				if number != s.normal {
					style.FG = game.Orange
				}
			}
			c.Text(x+cellWidth-len(text), y, text, style)
			p.cells[y] = append(p.cells[y], ui.Rect{X: inside.X + x, Y: inside.Y + y, W: cellWidth, H: 1})
		}
	}
	_, below := inside.CutTop(len(scales) + 1)
	help, note := below.CutTop(3)
	f.Paragraph(help, scales[p.row].help, ui.Plain)
	f.Paragraph(note, p.fixedTimers(), game.Style{FG: game.Yellow})
	change := game.Control{Keys: []game.Key{game.KeyLeft, game.KeyRight}, Does: "change"}
	f.Hints([]game.Control{ui.HintMove, change, ui.Hint(game.KeyEnter, "apply")}, ui.HintBack)
}

// fixedTimers names those of the panel's players whose timers cannot be changed, if there are any.
func (p *panel) fixedTimers() string {
	var names []string
	for _, other := range p.Lags.Players() {
		if other.FixedTimer && (p.player.ID == session.Everybody || p.player.ID == other.ID) {
			names = append(names, other.Name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	who := strings.Join(names, ", ")
	if game.Width(who) > 30 {
		who = strconv.Itoa(len(names)) + " players"
	}
	return "The timer of " + who + " cannot be changed: Racket worlds, programs and older worlds keep their own."
}

func (p *panel) Handle(event display.Event) {
	scales := p.scales()
	switch event.Key {
	case game.KeyUp:
		p.row = (p.row + len(scales) - 1) % len(scales)
	case game.KeyDown:
		p.row = (p.row + 1) % len(scales)
	case game.KeyLeft:
		scales[p.row].step(-1)
	case game.KeyRight:
		scales[p.row].step(1)
	case game.KeyEnter:
		p.Loop.Close(p)
		p.Lags.Set(p.player.ID, p.conditions())
	case game.KeyEscape:
		p.Loop.Close(p)
	}
	for y, cells := range p.cells {
		for i, cell := range cells {
			if event.Kind == display.Click && cell.Holds(event.X, event.Y) {
				p.row, scales[y].chosen = y, scales[y].numbers[i]
			}
		}
	}
}

func (s *scale) step(by int) {
	s.chosen = s.numbers[min(max(slices.Index(s.numbers, s.chosen)+by, 0), len(s.numbers)-1)]
}

// conditions lets a cut go on that has begun already, unless a new one is chosen.
func (p *panel) conditions() lag.Conditions {
	c := lag.Conditions{
		Delay: time.Duration(p.delay.chosen) * time.Millisecond, Jitter: time.Duration(p.jitter.chosen) * time.Millisecond,
		CutUntil: p.player.Own.CutUntil, Drift: p.timer.chosen - p.timer.normal,
	}
	if p.cut.chosen > 0 {
		c.CutUntil = time.Now().Add(time.Duration(p.cut.chosen) * time.Second)
	}
	return c
}
