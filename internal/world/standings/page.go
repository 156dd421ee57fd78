package standings

import (
	"fmt"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// resultTime is how long the result of a game is shown before the standings cover it.
const resultTime = 4 * time.Second

// Page is a world's page for the latest standings. It opens by itself when they have news for
// the player, as soon as the player is not busy.
type Page struct {
	Loop  *ui.Loop
	table Table
	// due is true while there is news that the player has not seen.
	due bool
	// playing is when the player was last seen in a game.
	playing time.Time
}

// Exists reports whether there is a tournament to show.
func (p *Page) Exists() bool { return p.table.Tournament != 0 }

// Update takes new standings for a player.
func (p *Page) Update(next protocol.Standings, me string) {
	before, now := entrant(p.table.Standings, p.table.Me), entrant(next, me)
	hasNews := next.Tournament != p.table.Tournament || next.Over != p.table.Over || now.Games != before.Games ||
		next.Round != p.table.Round && !now.Out && now.Name != ""
	if now.Games != before.Games {
		p.playing = time.Now()
	}
	p.due = (p.due || hasNews) && next.You != "" && now.Table == ""
	p.table.Standings, p.table.Me = next, me
}

func entrant(s protocol.Standings, name string) protocol.Entrant {
	if i := slices.IndexFunc(s.Entrants, func(e protocol.Entrant) bool { return e.Name == name }); i >= 0 {
		return s.Entrants[i]
	}
	return protocol.Entrant{}
}

// OpenIfDue is called at each tick. It is told whether a game goes on, and whether the player is
// busy with something else, like chat or a menu.
func (p *Page) OpenIfDue(playing, busy bool) {
	switch {
	case playing:
		p.playing = time.Now()
	case p.Loop.IsOpen(p):
		p.due = false
	case p.due && !busy && time.Since(p.playing) >= resultTime:
		p.Open()
	}
}

// Open shows the page.
func (p *Page) Open() {
	p.due = false
	p.Loop.Open(p)
}

// Draw implements [ui.Page].
func (p *Page) Draw(f *ui.Frame) {
	t := &p.table
	f.Title(t.Title, Stage(t.Standings), t.Me)
	body := f.Body().Inset(1, 0)
	if t.You != "" {
		body = f.Paragraph(body, t.You, ui.Accent)
	}
	_, body = f.Paragraph(body, t.Next, ui.Plain).CutTop(1)
	var below ui.Rect
	if t.More > 0 {
		body, below = body.CutBottom(1)
	}
	if t.Draw(f, body); t.More > 0 {
		f.Paragraph(below, fmt.Sprintf("And %d more.", t.More), ui.Faint)
	}
	var controls []game.Control
	if t.Scrolls() {
		controls = append(controls, ui.HintScroll)
	}
	f.Hints(controls, ui.HintBack)
}

// Handle implements [ui.Page].
func (p *Page) Handle(event display.Event) {
	if !p.table.Handle(event) && event.Key == game.KeyEscape {
		p.Loop.Close(p)
	}
}
