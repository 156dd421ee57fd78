package try

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/gamescreen"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// longestTick limits the game time of one tick, so that a slow moment does not rush the game.
const longestTick = 250 * time.Millisecond

// page shows one seat of a table at a time, with the pane.
type page struct {
	loop *ui.Loop
	// folder has the game's source. It is empty for a packed file.
	title, folder string
	seating       seating
	history       history

	// game is the last build that loaded. It and its table are nil until there is one.
	game  *runner.Game
	table *table
	// file is that build as it was packed, if it was loaded here.
	file []byte
	// seats has one for each person, and then the spectators'. shown is an index into it.
	seats []*seat
	shown int
	// wanted is the number of events to wind to at the next tick, or 0.
	wanted int
	// mail is data from the rules that the screens have yet to get.
	mail   []match.Mail
	ticked time.Time
	// viewed counts the events that the screens' views come after.
	viewed int

	pane pane
	// problem is shown in place of the game, unless it is nil.
	problem *problem
	// building is when the build that is running began, or zero.
	building time.Time
	// stale is true if the last build failed, so that the game is an older one.
	stale bool
	// news is shown in the title until a time.
	news      string
	newsUntil time.Time
}

// seat is one world.
type seat struct {
	game.Seat
	screen *gamescreen.Screen
	view   json.RawMessage
}

func openPage(loop *ui.Loop, options Options) *page {
	p := &page{loop: loop, seating: seating{Options: options, seed: rand.Text()}, ticked: time.Now()}
	loop.Open(p)
	return p
}

// loaded takes a new build, or the reason why there is none.
func (p *page) loaded(b build) {
	if p.building, p.stale = (time.Time{}), b.err != nil; p.stale {
		p.fail(b.err)
		return
	}
	first := p.table == nil
	if p.game, p.file, p.title = b.game, b.file, b.game.Title; p.replay() && !first {
		p.tell("reloaded")
	}
}

// replay opens a new table, and plays the old one's moves at it. It reports whether all went well.
func (p *page) replay() bool {
	old := p.table
	if old == nil {
		return p.start(nil, 0)
	}
	moves := old.record.Events[old.seated:]
	if old.unfinished {
		return p.start(moves, len(moves))
	}
	return p.start(moves, max(old.at()-old.seated, 0))
}

// start opens a new table with some moves in its record, and applies the first of them.
func (p *page) start(moves []match.Event, applied int) bool {
	p.history.dropAfter(-1)
	t, err := openTable(p.game, p.seating, &p.history)
	if err != nil {
		p.fail(err)
		return false
	}
	p.Close()
	p.table, p.problem, p.mail, p.seats, p.wanted = t, nil, nil, nil, 0
	t.record.Events = append(t.record.Events, moves...)
	t.onMail = func(mail match.Mail) { p.mail = append(p.mail, mail) }
	for i, info := range t.match.Seats {
		if !info.Computer {
			p.seats = append(p.seats, &seat{Seat: game.Seat(i), screen: gamescreen.New(p.game, game.Seat(i))})
		}
	}
	p.seats = append(p.seats, &seat{Seat: game.Spectator, screen: gamescreen.New(p.game, game.Spectator)})
	p.shown, p.viewed = min(p.shown, len(p.seats)-1), -1
	return p.seek(t.seated+applied) && p.problem == nil
}

// newGame starts again with other luck.
func (p *page) newGame() {
	if p.seating.seed, p.pane.open = rand.Text(), false; p.game != nil && p.start(nil, 0) {
		p.tell("new game")
	}
}

// seek winds the table to an event, and reports whether it got there.
func (p *page) seek(events int) bool {
	err := p.table.seek(events)
	if runner.AsFault(err) != nil {
		p.fail(err)
	} else if err != nil {
		p.loop.Notify(ui.Sentence(err)+" The game goes on from before it.", game.Orange)
	}
	p.refresh()
	return err == nil
}

// play applies a new event, and shows what came of it.
func (p *page) play(event match.Event) {
	switch err := p.table.play(event); {
	case runner.AsFault(err) != nil:
		p.fail(err)
	case err == nil:
		p.refresh()
	case p.pane.tab != messagesTab || p.table.match.Result != nil:
		p.loop.NotifyBriefly(ui.Sentence(err), game.Orange)
	}
}

// move plays a screen's move, if it made one.
func (p *page) move(s *seat, move json.RawMessage) {
	p.checkScreen(s)
	if move != nil && s.Seat != game.Spectator && p.running() && p.table.match.Result == nil {
		p.play(match.Event{Kind: match.Move, Seat: s.Seat, Move: move})
	}
}

// running reports whether game time is passing.
func (p *page) running() bool {
	return p.table != nil && p.problem == nil && !p.pane.open && !p.table.woundBack() && p.loop.Top() == p
}

// refresh gives every screen its view.
func (p *page) refresh() {
	t := p.table
	p.pane.state = nil
	for _, s := range p.seats {
		view, err := t.view(s.Seat)
		if err != nil {
			p.failAt(s, "view", err)
			return
		}
		if t.at() != p.viewed && !t.woundBack() && !slices.Equal(s.view, view) {
			p.history.addView(t.at(), s.Seat, view, &t.match.Status)
		}
		// The table keeps the time, so the screen's own estimate must stand still.
		s.view, s.screen.Context.Reviewing = view, t.woundBack()
		s.screen.Update(protocol.View{Event: t.match.Events, Time: t.now, Status: protocol.Paused, View: s.view, Result: t.match.Result})
		p.checkScreen(s)
	}
	p.viewed = t.at()
}

// checkScreen follows each call of a screen's code.
func (p *page) checkScreen(s *seat) {
	p.history.collect(p.table.at())
	if fault := s.screen.Fault; fault != nil {
		s.screen.Fault = nil
		if p.problem == nil {
			p.failAt(s, "screen", fault)
		}
	}
}

// Tick implements [ui.Ticker].
func (p *page) Tick() (animated bool) {
	elapsed := min(time.Since(p.ticked), longestTick).Truncate(time.Millisecond)
	p.ticked = time.Now()
	p.wind()
	if !p.running() {
		return true
	}
	if err := p.table.pass(game.Time(elapsed.Milliseconds())); err != nil {
		p.fail(err)
	}
	if p.table.at() != p.viewed {
		p.refresh()
	}
	mail := p.mail
	p.mail = nil
	for _, s := range p.seats {
		s.screen.SetTime(p.table.now)
		for _, m := range mail {
			if m.IsFor(s.Seat) {
				p.move(s, s.screen.Mail(m.Data))
			}
		}
		p.move(s, s.screen.Tick())
	}
	return true
}

// step asks to go some events back or forward. Going back plays the whole game again, so
// the steps of a key that is held down are added up until the next tick.
func (p *page) step(events int) {
	if t := p.table; t != nil {
		if p.wanted == 0 {
			p.wanted = t.at()
		}
		p.wanted = min(max(p.wanted+events, t.seated), len(t.record.Events))
	}
}

// wind makes the steps that were asked for.
func (p *page) wind() {
	wanted := p.wanted
	if p.wanted = 0; wanted != 0 && wanted != p.table.at() {
		p.problem, p.table.unfinished = nil, false
		p.seek(wanted)
	}
}

// playOn goes back to the game, at the event that is shown.
func (p *page) playOn() {
	if p.table != nil {
		p.problem, p.pane.open = nil, false
		p.table.dropFuture()
		p.refresh()
	}
}

// addComputer seats a computer. At a full table, it takes the last person's place.
func (p *page) addComputer() {
	switch {
	case p.table == nil:
	case !p.game.HasComputer:
		p.loop.NotifyBriefly("This game has no Computer yet.", game.Orange)
	case p.table.match.Room:
		p.play(p.table.match.ComputerJoin(p.table.now))
	case len(p.seats) == 1:
		p.loop.NotifyBriefly("Computers have every seat.", game.Orange)
	default:
		name := p.table.match.Seat(p.seats[len(p.seats)-2].Seat).Name
		if p.seating.standIns++; p.shown == len(p.seats)-2 {
			p.shown = 0
		}
		if p.replay() {
			p.tell(fmt.Sprintf("a computer has %s's seat", name))
		}
	}
}

func (p *page) tell(news string) { p.news, p.newsUntil = news, time.Now().Add(4*time.Second) }

func (p *page) fail(err error) { p.problem = explain(err, p.folder) }

// failAt shows a fault that only one seat may have.
func (p *page) failAt(s *seat, part string, err error) {
	p.fail(err)
	p.problem.heading += " in the " + part + " of " + nameOf(s.Seat, &p.table.match.Status, "a spectator, whose seat is -1")
}

// Close implements [ui.Closer].
func (p *page) Close() {
	for _, s := range p.seats {
		s.screen.Close()
	}
	if p.table != nil {
		p.table.close()
	}
}
