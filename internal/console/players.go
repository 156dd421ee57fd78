package console

import (
	"fmt"
	"net"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
)

// playersPage lists those who are connected.
type playersPage struct {
	c    *console
	list ui.List
	// listed are the players as they were last drawn, which is what the teacher points at.
	listed []universe.Player
}

func newPlayersPage(c *console) *playersPage {
	return &playersPage{c: c, list: ui.List{
		Header: []string{"Player", "Way in", "Address", "Round trip", "Where", ""},
		Empty:  "Nobody is connected. Page 1 shows how to join.",
	}}
}

func (p *playersPage) draw(f *ui.Frame, r ui.Rect) {
	p.listed = p.c.players
	items := make([]ui.Item, len(p.listed))
	for i, player := range p.listed {
		host, _, err := net.SplitHostPort(player.Peer.Address)
		if err != nil {
			host = player.Peer.Address
		}
		cells := ui.Styled(player.Name, nameStyle(player.Name)).Add(player.Peer.Door, ui.Plain).Add(host, ui.Faint)
		cells = append(cells, roundTrip(player.RoundTrip), whereabouts(player))
		if player.Muted {
			cells = cells.Add("muted", ui.Warning)
		}
		items[i] = ui.Item{ID: player.Name, Cells: cells}
	}
	p.list.Set(items)
	_, r = r.CutTop(1)
	p.list.Draw(f, r)
}

// nameStyle gives a name the same colour wherever it is shown, for the eye to follow.
func nameStyle(name string) game.Style {
	colours := [...]game.Colour{game.Green, game.Yellow, game.Blue, game.Magenta, game.Cyan, game.Orange}
	sum := 0
	for _, b := range []byte(name) {
		sum += int(b)
	}
	return game.Style{FG: colours[sum%len(colours)]}
}

func roundTrip(d time.Duration) ui.Span {
	text := fmt.Sprintf("%7.1f ms", d.Seconds()*1000)
	switch {
	case d == 0:
		return ui.Span{Text: "      -", Style: ui.Faint}
	case d > 150*time.Millisecond: // from here on, a key feels late
		return ui.Span{Text: text + " !", Style: ui.Warning}
	}
	return ui.Span{Text: text}
}

func whereabouts(player universe.Player) ui.Span {
	switch {
	case player.Table == "":
		return ui.Span{Text: "lobby", Style: ui.Faint}
	case player.Seat == game.Spectator:
		return ui.Span{Text: player.Table + ", watching"}
	}
	return ui.Span{Text: fmt.Sprintf("%s, seat %d", player.Table, player.Seat)}
}

func (p *playersPage) commands() []command {
	if len(p.listed) == 0 {
		return nil
	}
	return p.c.playerCommands(p.listed[p.list.At])
}

func (p *playersPage) controls() []game.Control { return hints(p.commands()) }

func (p *playersPage) handle(event display.Event) bool {
	return pressInList(&p.list, p.commands, event)
}

// nobody stands for any player, in the help.
var nobody universe.Player

func (c *console) playerCommands(player universe.Player) []command {
	mute := command{"u", "mute", "mute their chat, or allow it again", func() { c.mute(player) }}
	if player.Muted {
		mute.hint = "unmute"
	}
	return []command{
		{game.KeyEnter, "watch", "watch their table", func() { c.watchPlayer(player) }},
		{"m", "messages", "follow their messages", func() { c.tabs.messages.bringUp(filter{player: player.Name}) }},
		mute,
		{"r", "rename", "rename them", func() { c.rename(player.Name) }},
		{"x", "remove", "remove them for good", func() { c.remove(player.Name) }},
		{"l", "code", "look up their return code", func() { c.lookUpCode(player.Name) }},
	}
}

func (c *console) watchPlayer(player universe.Player) {
	if player.Table == "" {
		c.notice.say(player.Name+" is in the lobby.", game.Orange)
		return
	}
	c.watch(player.Table)
}

func (c *console) mute(player universe.Player) {
	report := player.Name + " is muted."
	if player.Muted {
		report = player.Name + " can chat again."
	}
	c.order(func() (string, error) { return report, c.Universe.Mute(player.Name, !player.Muted) })
}

func (c *console) rename(name string) {
	c.ask("Rename "+name, "Their return code then goes with the new name.", ui.Field{Limit: 30}, func(wanted string) {
		c.orderThen(func() (_ string, err error) {
			wanted, err = c.Universe.Rename(name, wanted)
			return "Renamed to " + wanted + ".", err
		}, func() { c.tabs.messages.rename(name, wanted) })
	})
}

func (c *console) remove(name string) {
	const text = "They are disconnected and lose their seats, and their token and return code are refused from now on."
	c.confirm("Remove "+name+"?", text, func() {
		c.order(func() (string, error) { return name + " is removed.", c.Universe.Remove(name) })
	})
}
