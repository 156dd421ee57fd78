package home

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/home/profile"
	"github.com/universe/universe/internal/world/lobby"
	"github.com/universe/universe/internal/world/panel"
	"github.com/universe/universe/internal/world/review"
	"github.com/universe/universe/internal/world/session"
	"github.com/universe/universe/protocol"
)

// savedGames is the page for Continue and for Review. It lists the games of all profiles.
type savedGames struct {
	loop    *ui.Loop
	library *games.Library
	me      *account
	local   *localUniverses
	remote  *remoteUniverses
	// reviewing is true for Review, which lists finished games too.
	reviewing bool

	games []savedGame
	list  ui.List
	// note says which games could not be listed.
	note string
}

// savedGame is a table of a local universe, or a seat that was kept at another.
type savedGame struct {
	protocol.Table
	// dir is the profile's folder, for a local table.
	dir   string
	visit profile.Visit
}

func (p *savedGames) open() {
	p.list = ui.List{Header: []string{"Game", "Players", "Status", "Last played"}, Empty: "No games yet. Press o to open one from a file."}
	if !p.reviewing {
		p.list.Empty = "No unfinished games. Press o to open one from a file."
	}
	p.load()
	p.loop.Open(p)
}

func (p *savedGames) load() {
	p.games, p.note = nil, ""
	for _, dir := range p.me.profile.All() {
		tables, err := p.local.Tables(profile.UniverseDir(dir), profile.LocalToken(dir))
		if err != nil {
			p.note = ui.Sentence(err)
		}
		for _, t := range tables {
			if t.Status == protocol.Playing || t.Status == protocol.Idle {
				t.Status = "saved" // nobody is playing it while this list is open
			}
			if p.reviewing || t.Status != protocol.Over {
				p.games = append(p.games, savedGame{Table: t, dir: dir})
			}
		}
	}
	for _, visit := range p.me.profile.Visits {
		if visit.Table != "" && !p.reviewing {
			players := []string{fmt.Sprintf("%s at %s", visit.Name, visit.Title)}
			t := protocol.Table{Table: visit.Table, Game: visit.Game, Players: players, Status: "elsewhere", Updated: visit.When.Unix()}
			p.games = append(p.games, savedGame{Table: t, visit: visit})
		}
	}
	slices.SortStableFunc(p.games, func(a, b savedGame) int { return cmp.Compare(b.Updated, a.Updated) })
	items := make([]ui.Item, len(p.games))
	for i, g := range p.games {
		t := g.Table
		t.Seat = nil // otherwise every row would say "your seat"
		cells := ui.Styled(p.library.Title(t.Game), ui.Strong).Add(lobby.Players(t), ui.Plain)
		items[i] = ui.Item{ID: g.dir + t.Table, Cells: append(cells, lobby.Status(t)).Add(lobby.Age(t), ui.Faint)}
	}
	p.list.Set(items)
}

func (p *savedGames) Handle(event display.Event) {
	switch outcome, key := p.list.Handle(event), event.Shortcut(); {
	case outcome == ui.Cancelled:
		p.loop.Close(p)
	case ui.AsksForHelp(event, false):
		p.library.ShowHelp("")
	case key == "o":
		askForRecord(p.loop, p.library.Games, p.opened)
	case len(p.games) == 0:
	case outcome == ui.Chosen && !p.reviewing:
		p.resume(p.games[p.list.At])
	case p.games[p.list.At].dir == "":
		if key == game.KeyDelete {
			p.forget(p.games[p.list.At].visit)
		}
	case outcome == ui.Chosen, key == "v":
		p.review(p.games[p.list.At])
	case key == "f":
		p.save(p.games[p.list.At])
	case key == game.KeyDelete:
		p.offerToDelete(p.games[p.list.At])
	}
}

func (p *savedGames) resume(g savedGame) {
	if g.dir == "" {
		address, err := link.ParseAddress(g.visit.Address)
		if err != nil {
			p.loop.Fail("Cannot join", err)
			return
		}
		p.loop.Close(p)
		p.remote.join(address, g.visit.Universe, g.visit.Asked, g.visit.Table)
		return
	}
	choices := lobby.SeatChoices(g.Table, func(join protocol.Join) {
		config := session.Config{Join: &join}
		if played, err := p.library.Find(g.Game); err == nil {
			config.OnBroken = func(reason string) { p.local.play(played, "This is a fresh table: "+reason+".") }
		}
		p.loop.Close(p)
		p.local.enter(g.dir, false, config)
	})
	if len(choices) == 1 {
		choices[0].Then()
		return
	}
	p.loop.Choose("Which seat is yours?", "Friends can take the others when you choose Host.", choices...)
}

func (p *savedGames) save(g savedGame) {
	if record, err := p.local.export(g.dir, g.Table.Table); err != nil {
		p.loop.Fail("Cannot save", err)
	} else {
		saveAs(p.loop, g.Table.Table, record)
	}
}

func (p *savedGames) review(g savedGame) {
	review.Open(p.loop, p.library, lobby.OwnSeat(g.Table), func() (review.Record, error) {
		record, err := p.local.export(g.dir, g.Table.Table)
		return review.Record{Open: record.Open}, err
	})
}

// opened takes a record from a file: to review it, or to play on.
func (p *savedGames) opened(file review.Record) {
	if p.reviewing || file.Over {
		review.Open(p.loop, p.library, game.Spectator, func() (review.Record, error) { return file, nil })
		return
	}
	table, err := p.local.importGame(file)
	if err != nil {
		p.loop.Fail("Cannot load the game", err)
		return
	}
	p.load()
	if p.list.Select(p.me.profile.Dir() + table); p.list.ID() == p.me.profile.Dir()+table {
		p.resume(p.games[p.list.At])
	}
	if file.Warning != "" {
		p.loop.Notify(ui.Sentence(errors.New(file.Warning)), game.Yellow)
	}
}

func (p *savedGames) offerToDelete(g savedGame) {
	text := fmt.Sprintf("%s with %s, played %s. This cannot be undone.", p.library.Title(g.Game), game.Fit(lobby.Players(g.Table), 80), lobby.Age(g.Table))
	p.loop.Choose("Delete this game?", text, ui.Option("Keep it", nil), ui.Option("Delete it", func() {
		if err := p.local.deleteGame(g.dir, g.Table.Table); err != nil {
			p.loop.Fail("Cannot delete", err)
		}
		p.load()
	}))
}

// forget takes a seat at another universe off the list. The seat itself is kept.
func (p *savedGames) forget(visit profile.Visit) {
	visit.Table, visit.Game = "", ""
	p.me.profile.Remember(visit)
	p.loop.NotifyError(p.me.profile.Save())
	p.load()
}

func (p *savedGames) Draw(f *ui.Frame) {
	title, heading := "Continue", "Unfinished games"
	if p.reviewing {
		title, heading = "Review", "Games on this machine"
	}
	f.Title(title, "", p.me.name())
	list, below := f.Body().Inset(1, 1).Centre(110, max(p.list.Len()+5, 20)).CutBottom(2)
	p.list.Draw(f, f.ListPanel(list, heading, p.list.Idle))
	about := p.note
	if len(p.games) > 0 {
		g := p.games[p.list.At]
		about = cmp.Or(about, g.Table.Table+"  "+g.visit.Address+settings.Format(g.Settings))
	}
	f.Paragraph(below.Inset(1, 0), about, ui.Faint)
	f.Hints(p.controls(), ui.HintBack)
}

// controls returns the keys that work on the game under the cursor.
func (p *savedGames) controls() []game.Control {
	open := ui.Hint("o", "open a file")
	switch {
	case len(p.games) == 0:
		return []game.Control{open}
	case p.games[p.list.At].dir == "":
		return []game.Control{ui.Hint(game.KeyEnter, "continue"), open, ui.Hint(game.KeyDelete, "take off this list")}
	case p.reviewing:
		return []game.Control{ui.Hint(game.KeyEnter, "review"), open, panel.HintSave, ui.Hint(game.KeyDelete, "delete")}
	}
	return []game.Control{ui.Hint(game.KeyEnter, "continue"), ui.Hint("v", "review"), open, ui.Hint("f", "save"), ui.Hint(game.KeyDelete, "delete")}
}
