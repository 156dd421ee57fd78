package world

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// lobby shows a universe's games, its live tables, its high scores and its chat.
type lobby struct {
	s      *session
	tables protocol.Tables
	// The keys go to the list that is not idle.
	gameList, tableList ui.List
	log                 log
	// heard is true after the first list of tables.
	heard bool
}

func newLobby(s *session) *lobby {
	return &lobby{
		s: s, gameList: ui.List{Letters: true},
		tableList: ui.List{Idle: true, Header: []string{"Table", "Game", "Status", "Players"}, Empty: "No tables yet. Choose a game to open the first."},
	}
}

func (l *lobby) update(tables protocol.Tables) {
	// An order that does not depend on activity keeps the rows from jumping about.
	slices.SortStableFunc(tables.Tables, func(a, b protocol.Table) int {
		if isFinished(a) && isFinished(b) {
			return cmp.Compare(b.Updated, a.Updated)
		}
		return cmp.Or(compareBools(isFinished(a), isFinished(b)), compareBools(b.Seat != nil, a.Seat != nil),
			cmp.Compare(a.Game, b.Game), cmp.Compare(len(a.Table), len(b.Table)), cmp.Compare(a.Table, b.Table))
	})
	l.tables = tables
	l.refresh()
	// A local universe's seats are reached by Continue, so its lobby is for something new.
	if !l.heard && l.s.local == nil {
		l.focusOwnSeat()
	}
	l.heard = true
}

// focusOwnSeat is for somebody who comes back, and most likely wants a seat that they
// kept: one where others are waiting, or else the latest.
func (l *lobby) focusOwnSeat() {
	own := slices.DeleteFunc(slices.Clone(l.tables.Tables), func(t protocol.Table) bool { return t.Seat == nil || isFinished(t) })
	if len(own) == 0 {
		return
	}
	l.tableList.Select(slices.MaxFunc(own, func(a, b protocol.Table) int {
		return cmp.Or(compareBools(a.Present > 0, b.Present > 0), cmp.Compare(a.Updated, b.Updated))
	}).Table)
	l.focusTables(true)
}

func (l *lobby) refresh() {
	var games, tables []ui.Item
	for _, name := range l.s.client.Player().Games {
		item := ui.Row(name, l.s.w.titleOf(name))
		if _, err := l.s.w.games.Find(name); err != nil {
			item.Cells = ui.Styled(name+" (not here)", ui.Faint)
		}
		games = append(games, item)
	}
	for _, t := range l.tables.Tables {
		cells := ui.Styled(t.Table, game.Style{Bold: t.Seat != nil}).Add(l.s.w.titleOf(t.Game), ui.Plain)
		tables = append(tables, ui.Item{ID: t.Table, Cells: append(cells, statusOf(t)).Add(playersOf(t), ui.Faint)})
	}
	l.gameList.Set(games)
	l.tableList.Set(tables)
	if l.tableList.Idle { // or the hidden cursor would follow some table down the list
		l.tableList.At = 0
	}
	l.focusTables(!l.tableList.Idle)
}

func (l *lobby) focusTables(tables bool) {
	tables = tables && l.tableList.Len() > 0
	l.gameList.Idle, l.tableList.Idle = tables, !tables
}

func (l *lobby) handle(event display.Event) {
	onTables := !l.tableList.Idle
	switch key := event.Key; {
	case asksForHelp(event, l.log.typing != nil):
		g, _ := l.s.w.games.Find(l.currentGame()) // nil gives the common keys
		l.s.w.showInstructions(g)
	case (key != display.KeyPageUp || !onTables || l.log.typing != nil) && l.log.handle(l.s, event):
	case key == game.KeyEscape:
		l.offerToLeave()
	case key == game.KeyLeft, key == game.KeyRight:
		l.focusTables(key == game.KeyRight)
	case key == game.KeyDown && !onTables && l.gameList.At == l.gameList.Len()-1 && l.tableList.Len() > 0:
		l.focusTables(true)
	case key == game.KeyUp && onTables && l.tableList.At == 0:
		l.focusTables(false)
	default:
		// Clicks and letters find their own list.
		either := event.Kind == display.Click || display.IsCharacter(key)
		if onTables || either {
			if t, ok := l.chooseTable(event); ok {
				l.focusTables(true)
				l.offerTable(t)
				return
			}
		}
		if (!onTables || either) && l.gameList.Handle(event) == ui.Chosen {
			l.focusTables(false)
			l.offerGame(l.gameList.ID())
		}
	}
}

func (l *lobby) chooseTable(event display.Event) (protocol.Table, bool) {
	if l.tableList.Handle(event) != ui.Chosen {
		return protocol.Table{}, false
	}
	return l.s.listed(l.tableList.ID())
}

// currentGame is the name of the game under the cursor, in whichever list.
func (l *lobby) currentGame() string {
	if t, ok := l.s.listed(l.tableList.ID()); ok && !l.tableList.Idle {
		return t.Game
	}
	return l.gameList.ID()
}

func (l *lobby) offerToLeave() {
	s := l.s
	text := fmt.Sprintf("Your seats are kept. From any machine, you can return as %s with the code %s.", s.client.Player().Name, s.client.Player().Code)
	switch {
	case s.hosting():
		text = "Your friends will be disconnected until you host again. Every game is saved."
	case s.local != nil:
		s.w.close(s)
		return
	}
	s.w.choose("Leave "+s.entry.title()+"?", text, choice{"Leave", func() { s.w.close(s) }}, choice{"Stay", nil})
}

func (l *lobby) draw(f *ui.Frame) {
	f.Title("Lobby", cmp.Or(l.s.client.Player().Title, l.s.entry.title()), l.s.who(f))
	body := f.Body()
	if l.s.hosting() {
		body = drawInvitation(f, body, l.s.local.Addresses())
	}
	body, below := body.CutBottom(min(max(3, body.H/6), body.H/4))
	var games, scores, tables ui.Rect
	if body.W >= 70 {
		games, tables = body.CutLeft(max(26, min(body.W/4, 40)))
		games, scores = games.CutTop(l.gameList.Len() + 2)
	} else {
		games, tables = body.CutTop(l.gameList.Len() + 2)
		if tables.H >= 14 {
			tables, scores = tables.CutBottom(6)
		}
	}
	l.gameList.Draw(f, f.ListPanel(games, "Play", l.gameList.Idle))
	l.drawTables(f, tables)
	l.drawScores(f, scores)
	l.log.draw(f, below.Inset(1, 0))
	if !l.log.drawHints(f) {
		sides := game.Control{Keys: []game.Key{game.KeyLeft, game.KeyRight}, Does: "games/tables"}
		l.s.drawHints(f, []game.Control{ui.HintMove, hintChoose, sides})
	}
}

func (l *lobby) drawTables(f *ui.Frame, r ui.Rect) {
	title := "Tables"
	if l.tables.More > 0 {
		title = fmt.Sprintf("Tables (and %d more)", l.tables.More)
	}
	list, detail := f.ListPanel(r, title, l.tableList.Idle).CutBottom(min(2, r.H/5))
	l.tableList.Draw(f, list)
	if t, ok := l.s.listed(l.tableList.ID()); ok && !l.tableList.Idle {
		f.Paragraph(detail.Inset(1, 0), describe(t), ui.Faint)
	} else if g, err := l.s.w.games.Find(l.gameList.ID()); err == nil {
		f.Paragraph(detail.Inset(1, 0), g.Summary, ui.Faint)
	}
}
