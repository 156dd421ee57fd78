package stopwatch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/universe/universe/game"
)

const (
	timerColour, clockColour = game.Magenta, game.Cyan
	// noticeable is how far apart the two times must be before that is pointed out.
	noticeable = 250 * game.Millisecond
)

var (
	faint       = game.Style{FG: game.Grey}
	stopControl = []game.Control{{Keys: []game.Key{game.KeySpace}, Does: "stop"}}
)

// digits are three columns wide and three rows high.
var digits = [3][]rune{
	[]rune("█▀█▀█ ▀▀█▀▀██ ██▀▀█▀▀▀▀██▀██▀█"),
	[]rune("█ █ █ █▀▀ ▀█▀▀█▀▀██▀█  ██▀█▀▀█"),
	[]rune("▀▀▀▀▀▀▀▀▀▀▀▀  ▀▀▀▀▀▀▀  ▀▀▀▀▀▀▀"),
}

func draw(w *world, c *game.Canvas) {
	width, height := c.Size()
	c, width = c.Sub(max(width-100, 0)/2, 0, min(width, 100), height), min(width, 100)
	shown := faces(w)
	drawFace(c.Sub(0, 1, width/2, 6), "this world's timer", shown.Timer, timerColour)
	drawFace(c.Sub(width/2, 1, width/2, 6), "the universe's clock", shown.Clock, clockColour)
	c.Centre(0, heading(w), game.Style{Bold: true})

	// Your own row comes first, and then those whose two times are furthest apart.
	players := slices.Clone(w.View.Players)
	rank := func(p player) game.Time {
		if p.Seat == w.Seat {
			return -1000 * limit
		}
		return -distance(p.Timer, p.Clock) / noticeable
	}
	slices.SortStableFunc(players, func(a, b player) int { return cmp.Compare(rank(a), rank(b)) })
	rows := height - 8
	if len(players) > rows {
		rows--
		c.Centre(height-1, fmt.Sprintf("and %d more", len(players)-rows), faint)
	}
	name, bar := 13, (width-47)/2 // a phone has no room for bars
	c.Text(name+2, 7, "timer", game.Style{FG: timerColour})
	c.Text(name+bar+9, 7, "clock", game.Style{FG: clockColour})
	c.Text(width-7, 7, "points", faint)
	for i, p := range players[:min(rows, len(players))] {
		y := 8 + i
		c.Text(1, y, game.Fit(p.Name, name), game.Style{Bold: p.Seat == w.Seat})
		x := drawBar(c, name+2, y, bar, p.Timer, game.Style{FG: timerColour, Bold: p.Stopped, Reverse: p.Stopped})
		x = drawBar(c, x, y, bar, p.Clock, game.Style{FG: clockColour, Bold: p.Stopped, Reverse: p.Stopped})
		c.Text(x, y, gap(p), game.Style{FG: game.Red, Bold: true})
		c.Text(width-6, y, fmt.Sprintf("%5d", p.Score), game.Style{})
	}
}

// faces returns the two large times. The clock is what the latest view says, with no guess added.
func faces(w *world) player {
	if i := w.View.index(w.Seat); i >= 0 && (w.View.Players[i].Stopped || !w.View.Running) {
		return w.View.Players[i]
	}
	if !w.View.Running {
		return player{}
	}
	return player{Timer: w.Local.time, Clock: w.View.Clock}
}

func heading(w *world) string {
	switch {
	case w.Result != nil:
		return "The last round"
	case w.View.Running:
		return fmt.Sprintf("Round %d: stop at 10.0", w.View.Round)
	}
	return fmt.Sprintf("Round %d starts in %d", w.View.Round+1, 1+(-w.View.Clock-1)/game.Second)
}

func drawFace(c *game.Canvas, title string, t game.Time, colour game.Colour) {
	style := game.Style{FG: colour}
	inside := c.Box(style)
	c.Centre(0, " "+title+" ", game.Style{FG: colour, Bold: true})
	tenths := min(max(int(t/100), 0), 999)
	for y, row := range digits {
		digit := func(n int) string { return string(row[n%10*3 : n%10*3+3]) }
		inside.Centre(y+1, digit(tenths/100)+" "+digit(tenths/10)+[3]string{"   ", "   ", " ▀ "}[y]+digit(tenths), style)
	}
}

// drawBar draws a time as a number and as a bar with a mark at the target. It returns the next column.
func drawBar(c *game.Canvas, x, y, width int, t game.Time, style game.Style) int {
	x = c.Text(x, y, fmt.Sprintf("%5s", seconds(t)), style) + 1
	if width > 0 {
		c.Text(x, y, strings.Repeat("·", width), faint)
		c.Text(x, y, strings.Repeat("━", int(min(max(t, 0), limit))*width/int(limit)), game.Style{FG: style.FG})
		c.Text(x+int(target)*width/int(limit), y, "│", game.Style{})
	}
	return x + width + 1
}

// gap says how far a world's timer is from the universe's clock, if that is noticeable.
func gap(p player) string {
	switch {
	case distance(p.Timer, p.Clock) < noticeable:
		return ""
	case p.Timer > p.Clock:
		return seconds(p.Timer-p.Clock) + " ahead"
	}
	return seconds(p.Clock-p.Timer) + " behind"
}

func seconds(t game.Time) string { return fmt.Sprintf("%d.%d", t/game.Second, t%game.Second/100) }

func controls(w *world) []game.Control {
	if w.Seat == game.Spectator {
		return nil
	}
	return stopControl
}

func describe(w *world) string {
	shown := faces(w)
	return fmt.Sprintf("%s. Timer %d, clock %d.", heading(w), shown.Timer/game.Second, shown.Clock/game.Second)
}

func progress(w watch) (gauges []game.Gauge) {
	for _, p := range w.Players {
		gauges = append(gauges, game.Gauge{Label: p.Name, Colour: timerColour, Done: int(min(p.Timer, target) / game.Second), Of: int(target / game.Second)})
	}
	return gauges
}
