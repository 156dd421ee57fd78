// Package tournaments is the console's page for starting and running a tournament, with its
// standings for the projector.
package tournaments

import (
	"fmt"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe/tournament"
	"github.com/universe/universe/internal/world/standings"
	"github.com/universe/universe/protocol"
)

// Page shows the latest tournament.
type Page struct {
	Loop     *ui.Loop
	Director *tournament.Director
	// ChooseGame asks for one of the games on offer.
	ChooseGame func(title string, then func(*runner.Game))
	// Order does some work away from the loop, and shows its report or its error.
	Order func(work func() (report string, err error), then ...func())
	// Watch shows a table.
	Watch func(table string)

	table standings.Table
	// given has what was last put in the form, by game.
	given map[string]map[string]string
}

const introduction = "Press n to start a tournament among those who are connected: a league of some rounds, or a knock-out. " +
	"Programs take part as people do. The standings are shown here, and on every player's screen."

// Draw paints the page.
func (p *Page) Draw(f *ui.Frame, r ui.Rect) {
	state := p.Director.State()
	if state == nil {
		f.Notice(r, introduction, ui.Faint)
		return
	}
	_, r = r.Inset(1, 0).CutTop(1)
	heading := ui.Styled(state.Title, ui.Accent).Add(" · "+standings.Stage(state.Standings), ui.Strong).Add(" · "+ui.Count(len(state.Entrants), "player"), ui.Faint)
	if state.RunOn && !state.Over {
		heading = heading.Add(" · running on", ui.Faint)
	}
	if state.Missing > 0 {
		heading = heading.Add(fmt.Sprintf(" · %d not here", state.Missing), ui.Warning)
	}
	switch r = f.Lines(r, []ui.Line{heading}); {
	case state.Over:
		r = f.Paragraph(r, state.Next, game.Style{FG: game.Yellow, Bold: true})
	case state.Problem != "":
		r = f.Paragraph(r, "It cannot go on: "+state.Problem+".", ui.Warning)
	case state.Held:
		r = f.Paragraph(r, "The tournament is on hold. Press Enter to go on with it.", ui.Warning)
	case !state.Playing && !state.RunOn:
		r = f.Paragraph(r, fmt.Sprintf("Press Enter to start round %d.", state.Round+1), ui.Good)
	default:
		r = f.Paragraph(r, state.Next, ui.Plain)
	}
	_, r = r.CutTop(1)
	p.table.Standings = state.Standings
	p.table.Draw(f, r)
}

// Commands are the keys that can be used on a tournament, which is nil if there has been none.
func (p *Page) Commands(state *tournament.State) (keys ui.Commands) {
	if state == nil || state.Over {
		return ui.Commands{ui.Bind("n", "new tournament", "start a league or a knock-out", p.start)}
	}
	if state.Held {
		keys = append(keys, ui.Bind(game.KeyEnter, "go on", "start the next round, or go on after something else", p.goOn))
	} else if !state.Playing {
		keys = append(keys, ui.Bind(game.KeyEnter, "next round", "", p.goOn))
	}
	runOn := "run on"
	if state.RunOn {
		runOn = "wait for me"
	}
	keys = append(keys, ui.Bind("r", runOn, "let the rounds start by themselves, or stop that", func() { p.runOn(!state.RunOn) }))
	if state.Playing {
		keys = append(keys,
			ui.Bind("w", "watch", "watch the table of the best player who is still playing", func() { p.watch(state) }),
			ui.Bind("x", "end round", "end the round; its unfinished games are draws", func() { p.endRound(state.Round) }))
	}
	return append(keys, ui.Bind("c", "close tournament", "close the tournament, with the standings as they are", p.close))
}

// AllCommands are for the console's help.
func (p *Page) AllCommands() ui.Commands {
	return append(p.Commands(nil), p.Commands(&tournament.State{Held: true, Playing: true})...)
}

// Controls returns the keys that can be used now.
func (p *Page) Controls() []game.Control {
	controls := p.Commands(p.Director.State()).Hints()
	if p.table.Scrolls() {
		controls = append(controls, ui.HintScroll)
	}
	return controls
}

// Handle reports whether the event was for this page.
func (p *Page) Handle(event display.Event) bool {
	return p.Commands(p.Director.State()).Handle(event) || p.table.Handle(event)
}

func (p *Page) goOn() { p.Order(func() (string, error) { return "", p.Director.GoOn() }) }

func (p *Page) runOn(on bool) { p.Order(func() (string, error) { return "", p.Director.SetRunOn(on) }) }

func (p *Page) watch(state *tournament.State) {
	if i := slices.IndexFunc(state.Entrants, func(e protocol.Entrant) bool { return e.Table != "" }); i >= 0 {
		p.Watch(state.Entrants[i].Table)
	}
}

func (p *Page) endRound(round int) {
	const text = "Each game that is still being played counts as a draw, but whoever is holding it up forfeits."
	p.Loop.Confirm(fmt.Sprintf("End round %d?", round), text, func() {
		p.Order(func() (string, error) { return "", p.Director.EndRound(round) })
	})
}

func (p *Page) close() {
	const text = "Games that are still being played count as draws, and the standings become final. If no game has ended, nobody gets a place."
	p.Loop.Confirm("Close the tournament?", text, func() {
		p.Order(func() (string, error) { return "", p.Director.End() })
	})
}
