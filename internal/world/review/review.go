// Package review is the world's page that shows a recorded game, event by event, as any
// seat saw it. It knows no file or connection.
package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/pager"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/panel"
	"github.com/universe/universe/protocol"
)

// speeds are multiples of the pace at which the game was played.
var speeds = []float64{0.25, 0.5, 1, 2, 4, 8, 16, 64}

// longestWait is the most game time that a review spends between two events.
const longestWait = 1500 * game.Millisecond

// page shows a record.
type page struct {
	loop   *ui.Loop
	games  *games.Library
	record *playback
	screen *games.Screen
	log    panel.Log
	mark   *Bookmark

	// position is where the person wants to be. While the record is still being replayed
	// up to there, seeking is true and the screen shows an older position.
	position, shown int
	seeking         bool
	// moment is the game at the position that is shown.
	moment moment

	seat    game.Seat
	speed   int
	playing bool
	// waited is the game time since the last event, as of the last tick.
	waited game.Time
	ticked time.Time
	bar    ui.Rect
	slider display.Widget
}

// Bookmark is a place in a review.
type Bookmark struct {
	Seat     game.Seat `json:"seat"`
	Position int       `json:"position"`
	// Open is true while the review is on the screen.
	Open bool `json:"open"`
}

// Open shows a record, as a seat saw it. It calls read on another goroutine, as a record may be long.
func Open(loop *ui.Loop, library *games.Library, seat game.Seat, read func() (Record, error)) {
	OpenAt(loop, library, &Bookmark{Seat: seat}, read)
}

// OpenAt is [Open] at a bookmark, which it keeps up to date. Position 0 stands for the usual start.
func OpenAt(loop *ui.Loop, library *games.Library, mark *Bookmark, read func() (Record, error)) {
	seat := mark.Seat
	loop.Await("Reading the record…", func(ctx context.Context) func() {
		r := &playback{seat: seat}
		record, err := read()
		if err == nil {
			r.outline, err = newOutline(ctx, library.Games, record)
		}
		if err != nil {
			return func() { loop.Fail("Cannot review", err) }
		}
		return func() {
			if mark.Open = true; seat < 0 || int(seat) >= mostSeats {
				seat, r.seat = game.Spectator, game.Spectator
			}
			p := &page{mark: mark, loop: loop, games: library, record: r, seat: seat, speed: slices.Index(speeds, 1)}
			p.newScreen(game.Spectator)
			loop.Open(p)
			p.show(cmp.Or(mark.Position, r.opening)) // an empty table shows little
			if record.Warning != "" {
				loop.Notify(ui.Sentence(errors.New(record.Warning)), game.Yellow)
			}
		}
	})
}

func (p *page) end() int { return p.record.end }

func (p *page) fail(err error) {
	p.loop.Close(p)
	p.loop.Fail("Cannot review", err)
}

func (p *page) Close() {
	p.mark.Open = false
	p.screen.Close()
	p.record.close()
}

func (p *page) newScreen(seat game.Seat) {
	p.screen, p.shown = p.games.NewScreen(p.record.game, seat, p.log.Warn), 0
	p.screen.Context.Reviewing = true
}

// show goes to a position, or starts replaying towards it.
func (p *page) show(position int) {
	position = max(min(position, p.end()), 0)
	p.position, p.waited = position, 0
	p.mark.Seat, p.mark.Position = p.seat, position
	p.playing = p.playing && position < p.end()
	now, err := p.record.at(position, p.seat)
	if err != nil {
		p.fail(err)
		return
	}
	if p.seeking = now.view == nil; p.seeking {
		return
	}
	seat := p.seat
	if int(seat) >= now.seats {
		seat = game.Spectator
	}
	if p.screen.Context.Seat != seat {
		p.screen.Close()
		p.newScreen(seat)
	}
	// A paused status stops the screen's own clock, because Tick sets the time.
	p.screen.Update(protocol.View{Event: int64(position), Time: now.time, Status: protocol.Paused, View: now.view, Result: now.result})
	p.log = panel.Log{}
	sent := p.record.mailUpTo(position)
	for _, mail := range sent[max(len(sent)-panel.LogLength, 0):] {
		if mail.IsFor(seat) && mail.Text != "" {
			p.log.Add(mail.Text, ui.Plain)
		}
		if mail.IsFor(seat) && mail.Data != nil && mail.position > p.shown {
			p.screen.Mail(mail.Data)
		}
	}
	p.shown, p.moment = position, now
}

func (p *page) Tick() (animated bool) {
	elapsed := time.Since(p.ticked)
	p.ticked = time.Now()
	if p.seeking {
		p.show(p.position)
	} else if p.playing && p.loop.Top() == ui.Page(p) {
		p.play(game.Time(float64(min(elapsed, time.Second).Milliseconds()) * speeds[p.speed]))
	}
	if p.loop.IsOpen(p) {
		p.screen.Tick()
	}
	return true
}

// play lets some game time pass. If the rules cannot keep up, the game is shown more slowly.
func (p *page) play(elapsed game.Time) {
	position, waited, began := p.position, p.waited+elapsed, time.Now()
	for ; position < p.end(); position++ {
		gap, err := p.record.gapAfter(position)
		if err != nil {
			p.fail(err)
			return
		}
		if gap = min(gap, longestWait); waited < gap {
			break
		} else if time.Since(began) > longestReplay {
			waited = gap
			break
		}
		waited -= gap
	}
	if position != p.position {
		p.show(position)
	}
	if p.waited = waited; p.loop.IsOpen(p) {
		p.screen.SetTime(p.moment.time + waited)
	}
}

func (p *page) Handle(event display.Event) {
	step := func(position int) {
		p.playing = false
		p.show(position)
	}
	tenth := max(p.end()/10, 1)
	switch key := event.Shortcut(); key {
	case game.KeyEscape:
		p.loop.Close(p)
	case game.KeySpace, game.KeyEnter:
		p.togglePlaying()
	case game.KeyLeft:
		step(p.position - 1)
	case game.KeyRight:
		step(p.position + 1)
	case game.KeyUp, "+", "=":
		p.speed = min(p.speed+1, len(speeds)-1)
	case game.KeyDown, "-":
		p.speed = max(p.speed-1, 0)
	case game.KeyHome:
		p.show(0)
	case game.KeyEnd:
		p.show(p.end())
	case display.KeyPageUp:
		p.show(p.position - tenth)
	case display.KeyPageDown:
		p.show(p.position + tenth)
	case "g":
		p.askPosition()
	case "s":
		p.seat = (p.seat+2)%game.Seat(len(p.record.names)+1) - 1
		p.show(p.position)
	default:
		p.handleOther(event)
	}
}

func (p *page) handleOther(event display.Event) {
	digit, err := strconv.Atoi(string(event.Key))
	switch {
	case ui.AsksForHelp(event, false) && p.loop.Touch():
		p.games.ShowInstructions(p.record.game)
	case ui.AsksForHelp(event, false):
		pager.Open(p.loop, "Review", "keys", append(games.ControlLines("Review", reviewControls), games.InstructionLines(p.record.game)...))
	case p.slider.Owns(event):
		position, _ := strconv.Atoi(event.Text)
		p.show(position)
	case err == nil:
		p.show(p.end() * digit / 10)
	case event.Kind == display.Wheel:
		p.show(p.position + event.Rows)
	case event.Kind == display.Click && p.bar.Holds(event.X, event.Y):
		p.show(p.end() * (event.X - p.bar.X) / max(p.bar.W-1, 1))
	default:
		// The screen may have keys for looking. Its moves are not sent.
		p.screen.Handle(event)
	}
}

func (p *page) togglePlaying() {
	if p.position == p.end() {
		p.show(0)
	}
	p.playing, p.ticked = !p.playing && p.end() > 0, time.Now()
}

func (p *page) askPosition() {
	d := p.loop.Ask("Go to", fmt.Sprintf("Which event, from 0 to %d?", p.end()), "", func(typed string) {
		position, _ := strconv.Atoi(typed)
		p.playing = false
		p.show(position)
	})
	d.Check = func(typed string) error {
		if n, err := strconv.Atoi(typed); err != nil || n < 0 || n > p.end() {
			return fmt.Errorf("type a number from 0 to %d", p.end())
		}
		return nil
	}
}

var reviewControls = []game.Control{
	{Label: "Space", Does: "play or pause"},
	{Label: "← →", Does: "one event back or forward; so does the wheel"},
	{Label: "↑ ↓", Does: "faster or slower"},
	{Label: "PgUp PgDn", Does: "a tenth of the game back or forward"},
	{Label: "Home End 0-9", Does: "the start, the end, or so many tenths in; or click the bar"},
	{Label: "g", Does: "go to an event by its number"},
	{Label: "s", Does: "the next seat's view"},
}

func (p *page) Draw(f *ui.Frame) {
	who := "as spectators saw it"
	if p.seat != game.Spectator {
		who = "as " + p.record.nameOf(p.seat) + " saw it"
	}
	f.Title(p.record.game.Title, "review", who)
	above, below := panel.GameLayout(f)
	p.screen.Draw(f, above)
	f.Typing = false
	below, bar := below.CutBottom(1)
	p.drawBar(f, bar)
	if result := p.moment.result; result != nil {
		below = panel.DrawResult(f, below, result, p.seat)
	}
	p.log.Draw(f, below)
	does := "play"
	if p.playing {
		does = "pause"
	}
	f.Hints([]game.Control{
		ui.Hint(game.KeySpace, does),
		{Keys: []game.Key{game.KeyLeft, game.KeyRight}, Does: "step"},
		{Keys: []game.Key{game.KeyUp, game.KeyDown}, Does: "speed"},
		ui.Hint("s", "seat"), ui.Hint("g", "go to"),
		{Keys: []game.Key{game.KeyHome, game.KeyEnd}, Does: "ends"},
	}, ui.HintHelp, ui.HintBack)
}

func (p *page) drawBar(f *ui.Frame, r ui.Rect) {
	state := "paused"
	if p.seeking {
		state = "wait… "
	} else if p.playing {
		state = "▶ play"
	}
	total := strconv.Itoa(p.end())
	left, right := fmt.Sprintf("%s %-6s", state, fmt.Sprintf("%g×", speeds[p.speed])), fmt.Sprintf(" %*d/%s", len(total), p.position, total)
	if f.Describes() {
		f.Describe(r, display.Part{Kind: display.SliderPart, Widget: p.slider.ID(), Inputs: []display.Input{
			{Name: "Event", Value: strconv.Itoa(p.position), Limit: p.end(), Help: left + right},
		}})
		return
	}
	_, p.bar = r.CutLeft(game.Width(left))
	p.bar.W = max(p.bar.W-len(right), 1)
	done := (p.bar.W - 1) * p.position / max(p.end(), 1)
	ui.Styled(left, ui.Strong).Add(strings.Repeat("━", done)+"●", ui.Accent).
		Add(strings.Repeat("─", p.bar.W-1-done), ui.Faint).Add(right, ui.Plain).Draw(f.In(r), 0, 0)
}
