package lobby

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// Draw implements [ui.Page].
func (l *Lobby) Draw(f *ui.Frame) {
	f.Title("Lobby", cmp.Or(l.Client.Player().Title, l.Place.Title), l.Place.Who(l.Client))
	body := f.Body()
	if l.Place.Hosting() {
		body = drawInvitation(f, body, l.Place.HostAddresses())
	}
	body, below := body.CutBottom(min(max(3, body.H/6), body.H/4))
	var games, scores, tables ui.Rect
	if body.W >= 70 {
		games, tables = body.CutLeft(max(26, min(body.W/4, 40)))
		games, scores = games.CutTop(l.gameList.Len() + 2)
	} else {
		games, tables = body.CutTop(min(l.gameList.Len()+2, max(body.H*2/3, 6)))
		if tables.H >= 14 {
			tables, scores = tables.CutBottom(6)
		}
	}
	l.gameList.Draw(f, f.ListPanel(games, "Play", l.gameList.Idle))
	l.drawTables(f, tables)
	l.drawScores(f, scores)
	l.Log.Draw(f, below.Inset(1, 0))
	if !l.Log.DrawHints(f) {
		sides := game.Control{Keys: []game.Key{game.KeyLeft, game.KeyRight}, Does: "games/tables"}
		l.Place.DrawHints(f, []game.Control{ui.HintMove, ui.HintChoose, sides})
	}
}

func (l *Lobby) drawTables(f *ui.Frame, r ui.Rect) {
	title := "Tables"
	if l.tables.More > 0 {
		title = fmt.Sprintf("Tables (and %d more)", l.tables.More)
	}
	list, detail := f.ListPanel(r, title, l.tableList.Idle).CutBottom(min(2, r.H/5))
	l.tableList.Draw(f, list)
	if f.Describes() {
		return
	}
	if t, ok := l.currentTable(); ok {
		f.Paragraph(detail.Inset(1, 0), describe(t), ui.Faint)
	} else if _, summary, ok := l.about(l.gameList.ID()); ok {
		f.Paragraph(detail.Inset(1, 0), summary, ui.Faint)
	}
}

func (l *Lobby) drawScores(f *ui.Frame, r ui.Rect) {
	if f.Describes() {
		l.describeScores(f, r)
		return
	}
	if r.H < 4 || l.currentGame() == "" {
		return
	}
	name, me := l.currentGame(), l.Client.Player().Name
	inside := f.Panel(r, "High scores", game.Style{FG: game.Grey, Dim: true})
	otherGame := func(s protocol.HighScore) bool { return s.Game != name }
	scores, bots := slices.DeleteFunc(slices.Clone(l.tables.Scores), otherGame), slices.DeleteFunc(slices.Clone(l.tables.BotScores), otherGame)
	if len(scores)+len(bots) == 0 {
		f.Notice(inside, "None yet for "+l.title(name)+".", ui.Faint)
		return
	}
	// The player's own line takes the last row if it would be out of sight.
	if own := slices.IndexFunc(scores, func(s protocol.HighScore) bool { return s.Name == me }); own >= inside.H-1 {
		scores[inside.H-2] = scores[own]
	}
	c, nameWidth := f.In(inside), inside.W-len("  best wins")
	c.Text(0, 0, ui.Pad(l.title(name), nameWidth)+"  best wins", game.Style{FG: game.Grey, Bold: true})
	if len(bots) > 0 {
		c.Text(0, len(scores)+1, "Bots", game.Style{FG: game.Grey, Bold: true})
	}
	for i, score := range slices.Concat(scores, bots) {
		if i >= len(scores) {
			i++ // below their heading
		}
		style := ui.Plain
		if score.Name == me {
			style = ui.Accent
		}
		c.Text(0, i+1, fmt.Sprintf("%s%6d%5d", ui.Pad(score.Name, nameWidth), score.Best, score.Wins), style)
	}
}

// drawInvitation says how friends join, and returns the room below.
func drawInvitation(f *ui.Frame, r ui.Rect, addresses []link.Address) ui.Rect {
	loud := game.Style{FG: game.Yellow, Bold: true}
	lines := []ui.Line{
		ui.Styled("Friends choose Join, or run  ", ui.Plain).Add("world "+addresses[0].String(), loud),
		ui.Styled("or open, in any browser,     ", ui.Plain).Add(addresses[0].Page("/"), loud),
	}
	for _, other := range addresses[1:] {
		lines[0] = lines[0].Add("  or "+other.String(), ui.Faint)
	}
	if ip, err := netip.ParseAddr(addresses[0].Host); err == nil && ip.IsLoopback() {
		lines = append(lines, ui.Styled("Only this machine can reach that. For friends, connect to their network.", ui.Warning))
	}
	top, rest := r.CutTop(len(lines) + 2)
	inside := f.In(f.Panel(top, "You are the host", ui.Good))
	for y, line := range lines {
		line.Draw(inside, 0, y)
	}
	return rest
}
