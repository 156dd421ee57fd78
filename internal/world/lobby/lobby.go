// Package lobby is the world's page for a universe's games, tables, high scores and chat.
// It asks the client for a table, and does not know what happens after that.
package lobby

import (
	"cmp"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/panel"
	"github.com/universe/universe/internal/world/standings"
	"github.com/universe/universe/protocol"
)

// Config is what a lobby needs.
type Config struct {
	Loop      *ui.Loop
	Games     *games.Library
	GetPacked games.Getter
	Client    *client.Client
	Place     *panel.Place
	// Review and Save are for finished games.
	Review func(table string, seat game.Seat)
	Save   func(table string)
	// Leave offers to disconnect from the universe.
	Leave     func()
	Standings *standings.Page
}

// standingsRow is the id of the row that leads to the standings. No game has a capital.
const standingsRow = "Standings"

// Lobby is the page on which a player chooses a game or a table.
type Lobby struct {
	Config
	Log panel.Log

	tables protocol.Tables
	// The keys go to the list that is not idle.
	gameList, tableList ui.List
	// updated is true after the first list of tables.
	updated bool
}

// New returns a lobby with no tables.
func New(config Config) *Lobby {
	return &Lobby{
		Config: config, gameList: ui.List{Letters: true},
		tableList: ui.List{Idle: true, Header: []string{"Table", "Game", "Status", "Players"}, Empty: "No tables yet. Choose a game to open the first."},
	}
}

// Update shows a new list of tables.
func (l *Lobby) Update(tables protocol.Tables) {
	// The order does not depend on activity, so that the rows do not jump about.
	slices.SortStableFunc(tables.Tables, func(a, b protocol.Table) int {
		if isFinished(a) && isFinished(b) {
			return cmp.Compare(b.Updated, a.Updated)
		}
		return cmp.Or(panel.TrueFirst(!isFinished(a), !isFinished(b)), panel.TrueFirst(a.Seat != nil, b.Seat != nil),
			panel.TrueFirst(a.Status != protocol.Idle, b.Status != protocol.Idle),
			cmp.Compare(a.Game, b.Game), cmp.Compare(len(a.Table), len(b.Table)), cmp.Compare(a.Table, b.Table))
	})
	l.tables = tables
	l.Refresh()
	// In a local universe, Continue leads to old seats, and people come here for a new game.
	if !l.updated && !l.Place.Local {
		l.focusOwnSeat()
	}
	l.updated = true
}

// focusOwnSeat puts the cursor on a table where the player has kept a seat. It prefers
// one where others are present, and then the latest.
func (l *Lobby) focusOwnSeat() {
	own := slices.DeleteFunc(slices.Clone(l.tables.Tables), func(t protocol.Table) bool { return t.Seat == nil || isFinished(t) })
	if len(own) == 0 {
		return
	}
	l.tableList.Select(slices.MaxFunc(own, func(a, b protocol.Table) int {
		return cmp.Or(panel.TrueFirst(a.Present == 0, b.Present == 0), cmp.Compare(a.Updated, b.Updated))
	}).Table)
	l.focusTables(true)
}

// Refresh makes the lists again, from the client's games and the latest tables.
func (l *Lobby) Refresh() {
	var offered, tables []ui.Item
	for _, name := range l.Client.Player().Games {
		title, summary, ok := l.about(name)
		item := ui.Row(name, title)
		if item.About = summary; !ok {
			item.Cells = ui.Styled(name+" (not here)", ui.Faint)
		}
		offered = append(offered, item)
	}
	if !l.Place.Local {
		offered = append(offered, ui.Row(byCodeRow, "Join with a code…"))
	}
	if l.Standings.Exists() {
		offered = append(offered, ui.Row(standingsRow, "Tournament standings"))
	}
	for _, t := range l.tables.Tables {
		cells := ui.Styled(t.Table, game.Style{Bold: t.Seat != nil}).Add(l.title(t.Game), ui.Plain)
		tables = append(tables, ui.Item{ID: t.Table, Cells: append(cells, Status(t)).Add(Players(t), ui.Faint)})
	}
	l.gameList.Set(offered)
	l.tableList.Set(tables)
	if l.tableList.Idle { // or the hidden cursor would follow some table down the list
		l.tableList.At = 0
	}
	l.focusTables(!l.tableList.Idle)
}

// about returns the title and the summary of a game that this world can show.
func (l *Lobby) about(name string) (title, summary string, ok bool) {
	if offer, ok := l.Client.Packed(name); ok {
		return offer.Title, offer.Summary, true
	}
	if g, err := l.Games.Find(name); err == nil {
		return g.Title, g.Summary, true
	}
	return name, "", false
}

func (l *Lobby) title(name string) string {
	title, _, _ := l.about(name)
	return title
}

func (l *Lobby) showHelp() {
	if offer, ok := l.Client.Packed(l.currentGame()); ok {
		l.withGame(offer.Name, offer.Digest, l.Games.ShowInstructions)
	} else {
		l.Games.ShowHelp(l.currentGame())
	}
}

func (l *Lobby) focusTables(tables bool) {
	tables = tables && l.tableList.Len() > 0
	l.gameList.Idle, l.tableList.Idle = tables, !tables
}

// Handle implements [ui.Page].
func (l *Lobby) Handle(event display.Event) {
	onTables := !l.tableList.Idle
	switch key := event.Key; {
	case ui.AsksForHelp(event, l.Log.Typing()):
		l.showHelp()
	case (key != display.KeyPageUp || !onTables || l.Log.Typing()) && l.Log.Handle(event, l.Loop, l.Client.Say):
	case key == game.KeyEscape:
		l.Leave()
	case key == game.KeyLeft, key == game.KeyRight:
		l.focusTables(key == game.KeyRight)
	case key == game.KeyDown && !onTables && l.gameList.At == l.gameList.Len()-1 && l.tableList.Len() > 0:
		l.focusTables(true)
	case key == game.KeyUp && onTables && l.tableList.At == 0:
		l.focusTables(false)
	default:
		// A click or a letter may be for either list.
		either := event.Kind == display.Click || display.IsCharacter(key)
		if (onTables || either) && l.tableList.Handle(event) == ui.Chosen {
			l.focusTables(true)
			t := l.tables.Tables[l.tableList.At]
			l.withGame(t.Game, t.Digest, func(g *runner.Game) { l.offerTable(g, t) })
		} else if (!onTables || either) && l.gameList.Handle(event) == ui.Chosen {
			l.focusTables(false)
			if offer, _ := l.Client.Packed(l.gameList.ID()); l.gameList.ID() == byCodeRow {
				l.askCode()
			} else if l.gameList.ID() == standingsRow {
				l.Standings.Open()
			} else {
				l.withGame(l.gameList.ID(), offer.Digest, l.offerGame)
			}
		}
	}
}

// currentTable returns the table under the cursor, if the cursor is on the tables.
func (l *Lobby) currentTable() (t protocol.Table, ok bool) {
	if l.tableList.Idle {
		return t, false
	}
	return l.tables.Tables[l.tableList.At], true
}

// currentGame is the name of the game under the cursor, in whichever list.
func (l *Lobby) currentGame() string {
	if t, ok := l.currentTable(); ok {
		return t.Game
	}
	if l.gameList.ID() == byCodeRow || l.gameList.ID() == standingsRow {
		return ""
	}
	return l.gameList.ID()
}
