package screen

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/table"
)

// How long each part of a play is shown.
const (
	tumbleTime  = 200 * game.Millisecond
	stepTime    = 90 * game.Millisecond
	pauseTime   = 400 * game.Millisecond
	captureTime = 500 * game.Millisecond
	// hurryTime is how far behind a world is when it shows plays at twice their speed.
	hurryTime = 2 * game.Second
)

// longestQueue is the most plays by which a world falls behind its table.
const longestQueue = 10

// animatedPlay is one play, with all that is needed to show it.
type animatedPlay struct {
	play   table.Play
	before engine.Layout
	// move is set if moved is.
	move  engine.Move
	moved bool
	// chosen is true if the die was shown by an earlier play.
	chosen bool
	// needsSix is true if no other roll could have been used.
	needsSix bool
}

func (b animatedPlay) tumble() game.Time {
	if b.chosen {
		return 0
	}
	return tumbleTime
}

// walk counts one step more than the pawn takes, for the moment before it sets off.
func (b animatedPlay) walk() game.Time { return stepTime * game.Time(b.move.To-b.move.From+1) }

func (b animatedPlay) length() game.Time {
	switch {
	case b.play.Outcome() == table.ChoiceDue:
		return b.tumble()
	case !b.moved:
		return b.tumble() + pauseTime
	case b.move.Captures() > 0:
		return b.tumble() + b.walk() + captureTime
	case b.move.From == board.Yard:
		return b.tumble() + pauseTime
	}
	return b.tumble() + b.walk()
}

// animation shows plays one after another, a little behind the view.
type animation struct {
	queue []animatedPlay
	// shown has the last few that left the queue, oldest first.
	shown []animatedPlay
	// elapsed is how much of the queue's first play had been shown at the time clock.
	elapsed, clock game.Time
}

// add queues the plays between two views. If they do not lead from the one to the other,
// because views were skipped or a review has jumped, the new view is shown at once.
func (a *animation) add(previous, view *table.View, clock game.Time) {
	a.advance(clock)
	layout, fresh := previous.Layout(), view.Plays-previous.Plays
	layout.Rules = view.Rules
	for i := max(len(view.Recent)-fresh, 0); i < len(view.Recent); i++ {
		b := animatedPlay{play: view.Recent[i], before: layout}
		b.chosen = i > 0 && view.Recent[i-1].Outcome() == table.ChoiceDue
		b.needsSix = b.play.Die() != engine.Six && !layout.OnBoard(b.play.Colour())
		if pawn, ok := b.play.Pawn(); ok {
			b.move, b.moved = layout.Plan(b.play.Colour(), pawn, b.play.Die()), true
			layout.Apply(b.move)
		}
		a.queue = append(a.queue, b)
	}
	if fresh < 0 || layout != view.Layout() {
		a.restart(view)
	}
	for len(a.queue) > longestQueue {
		a.next()
	}
}

// restart lists the recent plays. Their details are missing, as the earlier board is not known.
func (a *animation) restart(view *table.View) {
	a.queue, a.shown = nil, nil
	for _, play := range view.Recent {
		a.queue = append(a.queue, animatedPlay{play: play})
	}
	a.skip()
	a.elapsed = 0
}

// advance lets time pass. It goes faster when more plays are waiting.
func (a *animation) advance(clock game.Time) {
	passed := max(clock-a.clock, 0)
	a.clock = clock
	for len(a.queue) > 0 {
		speed := hurryTime
		for _, waiting := range a.queue[1:] {
			speed += waiting.length()
		}
		needed := (a.queue[0].length() - a.elapsed) * hurryTime / speed
		if passed < needed {
			a.elapsed += passed * speed / hurryTime
			return
		}
		passed -= needed
		a.next()
	}
}

func (a *animation) next() {
	if done := a.queue[0]; done.play.Outcome() != table.ChoiceDue {
		a.shown = append(a.shown[max(len(a.shown)-longestQueue, 0):], done)
	}
	a.queue, a.elapsed = a.queue[1:], 0
}

// running reports whether there is anything left to show.
func (a *animation) running(clock game.Time) bool {
	a.advance(clock)
	return len(a.queue) > 0
}

func (a *animation) skip() {
	for len(a.queue) > 0 {
		a.next()
	}
}

// scene is the game as it is shown at one moment.
type scene struct {
	engine.Layout
	turn board.Colour
	die  int
	// moving is true while a play is being shown. The die tumbles, then a pawn walks, and
	// then any capture bursts.
	moving, tumbling, bursting bool
	playing                    animatedPlay
}

func (a *animation) scene(view *table.View, clock game.Time) scene {
	if !a.running(clock) {
		return scene{Layout: view.Layout(), turn: table.ColourOf(view.Turn), die: view.Die}
	}
	b := a.queue[0]
	s := scene{Layout: b.before, turn: b.play.Colour(), die: b.play.Die(), moving: true, playing: b}
	switch walked := a.elapsed - b.tumble(); {
	case walked < 0:
		s.tumbling, s.die = true, 1+int(clock/50*5)%engine.Six
	case !b.moved:
	case walked < b.walk():
		s.Pawns[s.turn][b.move.Pawn] += board.Position(walked / stepTime)
	default:
		s.Apply(b.move)
		s.bursting = b.move.Captures() > 0
	}
	return s
}
