package world

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// speeds are multiples of the pace at which the game was played.
var speeds = []float64{0.25, 0.5, 1, 2, 4, 8, 16, 64}

// longestWait is the most game time that a review spends between two events.
const longestWait = 1500 * game.Millisecond

// review is the page that shows a record.
type review struct {
	w     *world
	reel  *reel
	stage *stage
	log   log

	// position is where the person wants to be. While the reel is still being wound
	// there, the stage shows an older one.
	position, shown int
	winding         bool

	seat    game.Seat
	speed   int
	playing bool
	// waited is the game time since the last event, as of the last tick.
	waited game.Time
	ticked time.Time
	bar    ui.Rect
}

// openReview shows a record, which is read off the loop, since it may be long.
func (w *world) openReview(seat game.Seat, read func() (runner.File, error)) {
	w.await("Reading the record…", func(ctx context.Context) func() {
		var r *reel
		file, err := read()
		if err == nil {
			r, err = newReel(ctx, file)
		}
		if err != nil {
			return func() { w.fail("Cannot review", err) }
		}
		return func() {
			p := &review{w: w, reel: r, seat: seat, speed: slices.Index(speeds, 1)}
			p.setStage(game.Spectator)
			w.open(p)
			// It opens once the first players are seated, for an empty table shows little.
			first := slices.IndexFunc(r.Events, func(e match.Event) bool { return e.Kind != match.Join })
			if first < 0 {
				first = len(r.Events)
			}
			p.show(first)
			if file.Warning != "" {
				w.flash(sentence(errors.New(file.Warning)), game.Yellow)
			}
		}
	})
}

func (p *review) end() int { return len(p.reel.Events) }

func (p *review) setStage(seat game.Seat) {
	p.stage, p.shown = p.w.newStage(p.reel.Game, seat, &p.log), 0
	p.stage.Context.Reviewing = true
}

// show goes to a position, or sets out for it.
func (p *review) show(position int) {
	position = max(min(position, p.end()), 0)
	p.position, p.waited = position, 0
	p.playing = p.playing && position < p.end()
	view, err := p.reel.view(position, p.seat)
	if err != nil {
		p.w.close(p)
		p.w.fail("Cannot review", err)
		return
	}
	if p.winding = view == nil; p.winding {
		return
	}
	seat := p.seat
	if position < p.reel.seatedAt(seat) {
		seat = game.Spectator
	}
	if p.stage.Context.Seat != seat {
		p.setStage(seat)
	}
	// A paused status keeps the stage's own clock from running: tick sets the time.
	p.stage.Update(protocol.View{Event: int64(position), Time: p.reel.timeAt(position), Status: protocol.Paused, View: view, Result: p.reel.resultAt(position)})
	p.log = log{}
	sent := p.reel.mailUpTo(position)
	for _, mail := range sent[max(len(sent)-keptEntries, 0):] {
		if mail.IsFor(seat) && mail.Text != "" {
			p.log.add(mail.Text, ui.Plain)
		}
		if mail.IsFor(seat) && mail.Data != nil && mail.position > p.shown {
			p.stage.Mail(mail.Data)
		}
	}
	p.shown = position
}

func (p *review) tick() {
	elapsed := time.Since(p.ticked)
	p.ticked = time.Now()
	if p.winding {
		p.show(p.position)
	} else if p.playing && p.w.top() == page(p) {
		position, waited := p.position, p.waited+game.Time(float64(min(elapsed, time.Second).Milliseconds())*speeds[p.speed])
		for ; position < p.end(); position++ {
			wait := min(p.reel.timeAt(position+1)-p.reel.timeAt(position), longestWait)
			if waited < wait {
				break
			}
			waited -= wait
		}
		if position != p.position {
			p.show(position)
		}
		p.waited = waited
		p.stage.SetTime(p.reel.timeAt(position) + waited)
	}
	p.stage.Tick()
	p.stage.remember()
}

func (p *review) handle(event display.Event) {
	step := func(position int) {
		p.playing = false
		p.show(position)
	}
	tenth := max(p.end()/10, 1)
	switch key := event.Key.Lower(); key {
	case game.KeyEscape:
		p.w.close(p)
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
		p.seat = (p.seat+2)%game.Seat(len(p.reel.names)+1) - 1
		p.show(p.position)
	default:
		p.handleOther(event)
	}
}

func (p *review) handleOther(event display.Event) {
	digit, err := strconv.Atoi(string(event.Key))
	switch {
	case asksForHelp(event, false):
		p.w.read("Review", "keys", append(controlLines("Review", reviewControls), instructionLines(p.reel.Game)...))
	case err == nil:
		p.show(p.end() * digit / 10)
	case event.Kind == display.Wheel:
		p.show(p.position + event.Rows)
	case event.Kind == display.Click && p.bar.Holds(event.X, event.Y):
		p.show(p.end() * (event.X - p.bar.X) / max(p.bar.W-1, 1))
	default:
		// The screen may have keys for looking. Its moves go nowhere.
		p.stage.Handle(event)
	}
}

func (p *review) togglePlaying() {
	if p.position == p.end() {
		p.show(0)
	}
	p.playing, p.ticked = !p.playing && p.end() > 0, time.Now()
}

func (p *review) askPosition() {
	d := p.w.ask("Go to", fmt.Sprintf("Which event, from 0 to %d?", p.end()), "", func(typed string) {
		position, _ := strconv.Atoi(typed)
		p.playing = false
		p.show(position)
	})
	d.check = func(typed string) error {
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

func (p *review) draw(f *ui.Frame) {
	who := "as spectators saw it"
	if p.seat != game.Spectator {
		who = "as " + p.reel.names[p.seat] + " saw it"
	}
	f.Title(p.reel.Game.Title, "review", who)
	stage, below := gameLayout(f)
	p.stage.Draw(f, stage)
	f.Typing = false
	below, bar := below.CutBottom(1)
	p.drawBar(f, bar)
	if result := p.reel.resultAt(p.shown); result != nil {
		below = drawResult(f, below, result, p.seat)
	}
	p.log.draw(f, below)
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
	}, hintHelp, ui.HintBack)
}

func (p *review) drawBar(f *ui.Frame, r ui.Rect) {
	state := "paused"
	if p.winding {
		state = "wait… "
	} else if p.playing {
		state = "▶ play"
	}
	total := strconv.Itoa(p.end())
	left, right := fmt.Sprintf("%s %-6s", state, fmt.Sprintf("%g×", speeds[p.speed])), fmt.Sprintf(" %*d/%s", len(total), p.position, total)
	_, p.bar = r.CutLeft(game.Width(left))
	p.bar.W = max(p.bar.W-len(right), 1)
	done := (p.bar.W - 1) * p.position / max(p.end(), 1)
	ui.Styled(left, ui.Strong).Add(strings.Repeat("━", done)+"●", ui.Accent).
		Add(strings.Repeat("─", p.bar.W-1-done), ui.Faint).Add(right, ui.Plain).Draw(f.In(r), 0, 0)
}
