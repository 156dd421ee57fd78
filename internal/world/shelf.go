package world

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/home/profile"
	"github.com/universe/universe/protocol"
)

// shelf is the page of this machine's games, in every profile: Continue, or Review.
type shelf struct {
	h         *home
	reviewing bool
	games     []shelved
	list      ui.List
	// note says which games could not be listed.
	note string
}

// shelved is a table of a local universe, or a seat that was kept at another.
type shelved struct {
	protocol.Table
	// dir is the profile's folder, for a local table.
	dir   string
	visit profile.Visit
}

func (h *home) showShelf(reviewing bool) {
	p := &shelf{h: h, reviewing: reviewing}
	p.list = ui.List{Header: []string{"Game", "Players", "Status", "Last played"}, Empty: "No games yet. Press o to open one from a file."}
	if !reviewing {
		p.list.Empty = "No unfinished games. Press o to open one from a file."
	}
	p.load()
	h.w.open(p)
}

func (p *shelf) load() {
	h := p.h
	p.games, p.note = nil, ""
	for _, dir := range h.Profile.All() {
		tables, err := h.Locals.Tables(profile.UniverseDir(dir), profile.LocalToken(dir))
		if err != nil {
			p.note = sentence(err)
		}
		for _, t := range tables {
			if p.reviewing || t.Status != protocol.Over {
				p.games = append(p.games, shelved{Table: t, dir: dir})
			}
		}
	}
	for _, visit := range h.Profile.Visits {
		if visit.Table != "" && !p.reviewing {
			players := []string{fmt.Sprintf("%s at %s", visit.Name, visit.Title)}
			t := protocol.Table{Table: visit.Table, Game: visit.Game, Players: players, Status: "elsewhere", Updated: visit.When.Unix()}
			p.games = append(p.games, shelved{Table: t, visit: visit})
		}
	}
	slices.SortStableFunc(p.games, func(a, b shelved) int { return cmp.Compare(b.Updated, a.Updated) })
	items := make([]ui.Item, len(p.games))
	for i, g := range p.games {
		t := g.Table
		t.Seat = nil // they are all the player's own, so the status is the news
		cells := ui.Styled(h.w.titleOf(t.Game), ui.Strong).Add(playersOf(t), ui.Plain)
		items[i] = ui.Item{ID: g.dir + t.Table, Cells: append(cells, statusOf(t)).Add(ageOf(t), ui.Faint)}
	}
	p.list.Set(items)
}

func (p *shelf) handle(event display.Event) {
	h := p.h
	switch outcome, key := p.list.Handle(event), event.Key.Lower(); {
	case outcome == ui.Cancelled:
		h.w.close(p)
	case asksForHelp(event, false):
		h.w.showInstructions(nil)
	case key == "o":
		h.askForRecord(p.opened)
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
		h.export(p.games[p.list.At].dir, p.games[p.list.At].Table.Table)
	case key == game.KeyDelete:
		p.offerToDelete(p.games[p.list.At])
	}
}

func (p *shelf) resume(g shelved) {
	h := p.h
	if g.dir == "" {
		address, err := link.ParseAddress(g.visit.Address)
		if err != nil {
			h.w.fail("Cannot join", err)
			return
		}
		h.w.close(p)
		e := h.join(address, g.visit.Universe)
		e.Name, e.Table = g.visit.Asked, g.visit.Table
		e.begin()
		return
	}
	choices := seatChoices(g.Table, func(join protocol.Join) {
		h.w.close(p)
		h.enterLocal(g.dir, &join)
		if played, err := h.Games.Find(g.Game); err == nil && h.w.session != nil {
			h.w.session.afresh = func() { h.play(played) }
		}
	})
	if len(choices) == 1 {
		choices[0].then()
		return
	}
	h.w.choose("Which seat is yours?", "Friends can take the others when you choose Host.", choices...)
}

func (p *shelf) review(g shelved) {
	p.h.w.openReview(seatOrSpectator(g.Table), func() (runner.File, error) {
		record, err := p.h.Locals.Export(profile.UniverseDir(g.dir), g.Table.Table)
		if err != nil {
			return runner.File{}, err
		}
		return runner.Read(p.h.Games, bytes.NewReader(record))
	})
}

// opened takes a record from a file: to review it, or to play on.
func (p *shelf) opened(file runner.File) {
	h := p.h
	if p.reviewing || file.End.Result != nil {
		h.w.openReview(game.Spectator, func() (runner.File, error) { return file, nil })
		return
	}
	table, err := h.importGame(file)
	if err != nil {
		h.w.fail("Cannot load the game", err)
		return
	}
	p.load()
	if p.list.Select(h.Profile.Dir() + table); p.list.ID() == h.Profile.Dir()+table {
		p.resume(p.games[p.list.At])
	}
	if file.Warning != "" {
		h.w.flash(sentence(errors.New(file.Warning)), game.Yellow)
	}
}

func (h *home) importGame(file runner.File) (table string, err error) {
	local, err := h.openLocal(h.Profile.Dir(), false)
	if err != nil {
		return "", err
	}
	defer local.close()
	return local.Import(file)
}

func (p *shelf) offerToDelete(g shelved) {
	text := fmt.Sprintf("%s with %s, played %s. This cannot be undone.", p.h.w.titleOf(g.Game), game.Fit(playersOf(g.Table), 80), ageOf(g.Table))
	p.h.w.choose("Delete this game?", text, choice{"Keep it", nil}, choice{"Delete it", func() {
		if err := p.h.deleteGame(g); err != nil {
			p.h.w.fail("Cannot delete", err)
		}
		p.load()
	}})
}

func (h *home) deleteGame(g shelved) error {
	if g.dir != h.Profile.Dir() {
		other, err := profile.Lock(g.dir)
		if err != nil {
			return err
		}
		defer other.Close()
	}
	return h.Locals.Delete(profile.UniverseDir(g.dir), g.Table.Table)
}

// forget takes a seat at another universe off the list. The seat itself is kept.
func (p *shelf) forget(visit profile.Visit) {
	visit.Table, visit.Game = "", ""
	p.h.Profile.Remember(visit)
	p.h.w.report(p.h.Profile.Save())
	p.load()
}

func (p *shelf) draw(f *ui.Frame) {
	title, panel := "Continue", "Unfinished games"
	if p.reviewing {
		title, panel = "Review", "Games on this machine"
	}
	f.Title(title, "", p.h.name())
	list, below := f.Body().Inset(1, 1).Centre(110, max(p.list.Len()+5, 20)).CutBottom(2)
	p.list.Draw(f, f.ListPanel(list, panel, p.list.Idle))
	about := p.note
	if len(p.games) > 0 {
		g := p.games[p.list.At]
		about = cmp.Or(about, g.Table.Table+"  "+g.visit.Address+settings.Format(g.Settings))
	}
	f.Paragraph(below.Inset(1, 0), about, ui.Faint)
	f.Hints(p.controls(), ui.HintBack)
}

// controls returns the keys that work on the game under the cursor.
func (p *shelf) controls() []game.Control {
	open := ui.Hint("o", "open a file")
	switch {
	case len(p.games) == 0:
		return []game.Control{open}
	case p.games[p.list.At].dir == "":
		return []game.Control{ui.Hint(game.KeyEnter, "continue"), open, ui.Hint(game.KeyDelete, "take off this list")}
	case p.reviewing:
		return []game.Control{ui.Hint(game.KeyEnter, "review"), open, hintSave, ui.Hint(game.KeyDelete, "delete")}
	}
	return []game.Control{ui.Hint(game.KeyEnter, "continue"), ui.Hint("v", "review"), open, ui.Hint("f", "save"), ui.Hint(game.KeyDelete, "delete")}
}
