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
type copyKey struct{ table, kind, what string }

func copyKeyOf(t universe.Traffic) (n copyKey, isShared bool) {
	switch m := t.Message.(type) {
	case protocol.View:
		// Each seat gets a different view, but the views of one event share a row.
		n = copyKey{t.Table, m.Type(), strconv.FormatInt(m.Event, 10)}
	case protocol.Mail:
		if !t.Private {
			n = copyKey{t.Table, m.Type(), m.Text}
		}
	case protocol.Said:
		n = copyKey{t.Table, m.Type(), m.Name + m.Text}
	case conversation.Datum:
		n = copyKey{t.Table, m.Type(), m.Text}
	case protocol.Tables:
		n = copyKey{kind: m.Type()}
	}
	return n, n != copyKey{} && !t.FromWorld
}

// diagram lays out the columns: the time, the world, its lifeline, the arrows, the
// universe's lifeline and the table.
type diagram struct {
	clock             string
	name, left, right int
	width             int
	// revealed shows what is private to a seat.
	revealed bool
}

func newDiagram(width int, revealed bool) diagram {
	d := diagram{clock: "04:05.0", width: width, revealed: revealed}
	if width >= 100 {
		d.clock = "15:04:05.000"
	}
	d.name = len(d.clock) + 2
	d.left = d.name + min(max(width/6, 8), 22)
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

// drawArrow puts the words next to the sender, so that the direction is clear without colour too.
func (d diagram) drawArrow(c *game.Canvas, y int, a arrow, selected bool) {
	t, others := a[0], ""
	if len(a) > 1 {
		others = fmt.Sprintf(" +%d", len(a)-1)
	}
	name := game.Fit(cmp.Or(t.Player, "(new)"), d.left-d.name-1-len(others))
	c.Text(1, y, t.Time.Format(d.clock), ui.Faint)
	ui.Styled(name, ui.NameStyle(t.Player)).Add(others, ui.Strong).Draw(c, d.left-1-game.Width(name+others), y)
	c.Text(d.right+2, y, game.Fit(cmp.Or(t.Table, "lobby"), d.width-d.right-2), ui.Faint)

	line, span := game.Style{FG: colourOf(t)}, d.right-d.left+1
	label := ui.Styled(" "+kindOf(t).name+" ", game.Style{FG: line.FG, Bold: true})
	if text := summary(redact(t, d.revealed)); text != "" {
		label = label.Add(game.Fit(text, span-game.Width(label.String())-7)+" ", ui.Plain)
	}
	shaft := strings.Repeat("─", max(span-game.Width(label.String())-5, 0))
	if t.FromWorld {
		label = slices.Concat(ui.Styled("├──", line), label, ui.Styled(shaft+"▶", line).Add("│", ui.Faint))
	} else {
		label = slices.Concat(ui.Styled("│", ui.Faint).Add("◀"+shaft, line), label, ui.Styled("──┤", line))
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
