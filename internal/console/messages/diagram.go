package messages

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

// arrow is one row of the sequence diagram: a message, or the copies of one that went
// to several worlds.
type arrow []universe.Traffic

// copyWindow is how far apart the copies of a message may be sent.
const copyWindow = 250 * time.Millisecond

// groupCopies makes arrows of messages. A copy joins an earlier arrow only if that keeps its
// own world's messages in their order.
func groupCopies(messages []universe.Traffic) []arrow {
	var arrows []arrow
	// These hold the index, plus one, of the latest arrow for each key and for each player.
	ofKey, ofPlayer := map[copyKey]int{}, map[string]int{}
	for _, t := range messages {
		n, isShared := copyKeyOf(t)
		if count := ofKey[n]; isShared && count > ofPlayer[t.Player] && t.Time.Sub(arrows[count-1][0].Time) < copyWindow {
			arrows[count-1], ofPlayer[t.Player] = append(arrows[count-1], t), count
			continue
		}
		arrows = append(arrows, arrow{t})
		ofKey[n], ofPlayer[t.Player] = len(arrows), len(arrows)
	}
	// Copies are sent in no fixed order. Sorting them makes each row name the same world.
	for _, a := range arrows {
		slices.SortFunc(a, func(x, y universe.Traffic) int { return strings.Compare(x.Player, y.Player) })
	}
	return arrows
}

// copyKey is equal for the copies of one message.
type copyKey struct {
	table, kind, what string
	// held is rounded. A copy that the teacher's lag made later than the rest gets its own row.
	held time.Duration
}

func copyKeyOf(t universe.Traffic) (n copyKey, isShared bool) {
	keyOf := func(what string) copyKey {
		return copyKey{t.Table, t.Message.Type(), what, t.Held.Round(100 * time.Millisecond)}
	}
	switch m := t.Message.(type) {
	case protocol.View:
		// Each seat gets a different view, but the views of one event share a row.
		n = keyOf(strconv.FormatInt(m.Event, 10))
	case protocol.Mail:
		if !t.Private {
			n = keyOf(m.Text)
		}
	case protocol.Said:
		n = keyOf(m.Name + m.Text)
	case conversation.Datum:
		n = keyOf(m.Text)
	case protocol.Tables:
		n = keyOf("")
	}
	return n, n != copyKey{} && !t.FromWorld
}

// diagram lays out the columns: when a message left and when it arrived, the world, its lifeline,
// the arrows, the universe's lifeline and the table.
type diagram struct {
	// The time of arrival leaves out the minutes.
	leftClock, arrivedClock string
	name, left, right       int
	width                   int
	// revealed shows what is private to a seat.
	revealed bool
}

func newDiagram(width int, revealed bool) diagram {
	d := diagram{leftClock: "04:05.00", arrivedClock: "05.00", width: width, revealed: revealed}
	if width >= 100 {
		d.leftClock, d.arrivedClock = "15:04:05.000", "05.000"
	}
	d.name = len(d.leftClock) + len(d.arrivedClock) + 3
	d.left = d.name + min(max(width/7, 8), 22)
	d.right = width - min(max(width/6, 8), 20)
	return d
}

// The colours of the two directions.
const (
	towardsUniverse = game.Green
	towardsWorld    = game.Blue
)

// drawHeader names the lifelines, and between them says how fast messages flow each way.
func (d diagram) drawHeader(c *game.Canvas, p rate) {
	c.Text(1, 0, "left", ui.Faint)
	c.Text(d.name-1-len("arrived"), 0, "arrived", ui.Faint)
	c.Text(d.left-4, 0, " worlds ", game.Style{FG: towardsUniverse, Bold: true, Reverse: true})
	c.Text(d.right-5, 0, " universe ", game.Style{FG: towardsWorld, Bold: true, Reverse: true})
	between := c.Sub(d.left+5, 0, d.right-d.left-11, 1)
	width, _ := between.Size()
	sent := fmt.Sprintf("◀ %d/s", p.toWorlds)
	between.Text(0, 0, fmt.Sprintf("%d/s ▶", p.fromWorlds), game.Style{FG: towardsUniverse})
	between.Text(width-game.Width(sent), 0, sent, game.Style{FG: towardsWorld})
}

func (d diagram) drawLifelines(c *game.Canvas, y int) {
	c.Text(d.left, y, "│", ui.Faint)
	c.Text(d.right, y, "│", ui.Faint)
}

// noticeableTime is how long a message must take for that to be written on its arrow.
const noticeableTime = 20 * time.Millisecond

// span writes how long a message took.
func span(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

// drawArrow puts the words next to the sender, so that the direction is clear without colour too.
// The time that the message took is next to the receiver.
func (d diagram) drawArrow(c *game.Canvas, y int, a arrow, selected bool) {
	t, others := a[0], ""
	if len(a) > 1 {
		others = fmt.Sprintf(" +%d", len(a)-1)
	}
	name := game.Fit(cmp.Or(t.Player, "(new)"), d.left-d.name-1-len(others))
	arrived, took := ui.Faint, ui.Line{}
	if t.Took >= noticeableTime {
		arrived = game.Style{FG: game.Yellow, Bold: true}
		took = ui.Styled(" "+span(t.Took)+" ", arrived)
	}
	c.Text(c.Text(1, y, t.Left().Format(d.leftClock), ui.Faint)+1, y, t.Arrived().Format(d.arrivedClock), arrived)
	ui.Styled(name, ui.NameStyle(t.Player)).Add(others, ui.Strong).Draw(c, d.left-1-game.Width(name+others), y)
	c.Text(d.right+2, y, game.Fit(cmp.Or(t.Table, "lobby"), d.width-d.right-2), ui.Faint)

	line, room := game.Style{FG: colourOf(t)}, d.right-d.left+1-game.Width(took.String())
	label := ui.Styled(" "+kindOf(t).name+" ", game.Style{FG: line.FG, Bold: true})
	if text := summary(redact(t, d.revealed)); text != "" {
		label = label.Add(game.Fit(text, room-game.Width(label.String())-7)+" ", ui.Plain)
	}
	shaft := strings.Repeat("─", max(room-game.Width(label.String())-5, 0))
	if t.FromWorld {
		label = slices.Concat(ui.Styled("├──", line), label, ui.Styled(shaft, line), took, ui.Styled("▶", line).Add("│", ui.Faint))
	} else {
		label = slices.Concat(ui.Styled("│", ui.Faint).Add("◀", line), took, ui.Styled(shaft, line), label, ui.Styled("──┤", line))
	}
	label.Draw(c, d.left, y)
	if selected {
		for x := range d.width {
			c.Text(x, y, c.At(x, y).Glyph, ui.Selected)
		}
		c.Text(0, y, "▸", ui.Selected)
	}
}

func colourOf(t universe.Traffic) game.Colour {
	switch t.Message.(type) {
	case nil, protocol.Refused, protocol.Done:
		return game.Red
	case protocol.Mail, protocol.Said:
		return game.Magenta
	}
	if t.FromWorld {
		return towardsUniverse
	}
	return towardsWorld
}
