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
	now  *snapshot
	keys func(universe.Player) ui.Commands
	list ui.List
	// listed are the players as they were last drawn, which is what the teacher points at.
	listed []universe.Player
}

func newPlayersPage(now *snapshot, keys func(universe.Player) ui.Commands) *playersPage {
	return &playersPage{now: now, keys: keys, list: ui.List{
		Header: []string{"Player", "Way in", "Address", "Round trip", "Where", ""},
		Empty:  "Nobody is connected. Page 1 shows how to join.",
	}}
}

func (p *playersPage) Draw(f *ui.Frame, r ui.Rect) {
	p.listed = p.now.players
	items := make([]ui.Item, len(p.listed))
	for i, player := range p.listed {
		host, _, err := net.SplitHostPort(player.Peer.Address)
		if err != nil {
			host = player.Peer.Address
		}
		cells := ui.Styled(player.Name, ui.NameStyle(player.Name)).Add(player.Peer.Door, ui.Plain).Add(host, ui.Faint)
		cells = append(cells, roundTrip(player), location(player))
		if player.Muted {
			cells = cells.Add("muted", ui.Warning)
		}
		items[i] = ui.Item{ID: player.Name, Cells: cells}
	}
	p.list.Set(items)
	_, r = r.CutTop(1)
	p.list.Draw(f, r)
}

func roundTrip(player universe.Player) ui.Span {
	d := player.RoundTrip
	text := fmt.Sprintf("%7.1f ms", d.Seconds()*1000)
	switch {
	case player.Quiet > 0:
		return ui.Span{Text: fmt.Sprintf("quiet %2.0f s !", player.Quiet.Seconds()), Style: ui.Warning}
	case d == 0:
		return ui.Span{Text: "      -", Style: ui.Faint}
	case d > 150*time.Millisecond: // above this, players notice the delay
		return ui.Span{Text: text + " !", Style: ui.Warning}
	}
	return ui.Span{Text: text}
}

func location(player universe.Player) ui.Span {
	switch {
	case player.Table == "":
		return ui.Span{Text: "lobby", Style: ui.Faint}
	case player.Seat == game.Spectator:
		return ui.Span{Text: player.Table + ", watching"}
	}
	return ui.Span{Text: fmt.Sprintf("%s, seat %d", player.Table, player.Seat)}
}

func (p *playersPage) commands() ui.Commands {
	if len(p.listed) == 0 {
		return nil
	}
	return p.keys(p.listed[p.list.At])
}

func (p *playersPage) Controls() []game.Control { return p.commands().Hints() }

func (p *playersPage) Handle(event display.Event) bool {
	return p.commands().Handle(event) || p.list.Handle(event) != ui.Ignored
}
