package stopwatch

import "github.com/universe/universe/game"

type world = game.World[timer, watch]

// timer is the world's own stopwatch. It is set once a round, and then hears nothing from the universe.
type timer struct {
	round         int
	started, time game.Time
	stopped       bool
}

// update starts the timer when the world learns that a round has begun.
func update(w *world, _ watch) {
	if w.View.Running && w.View.Round != w.Local.round {
		w.Local = timer{round: w.View.Round, started: w.Clock - w.View.Clock, time: w.View.Clock}
	}
}

// tick keeps the world's time, and tells the universe of each whole second.
func tick(w *world) (reading, bool) {
	if !isTiming(w) {
		return reading{}, false
	}
	before := w.Local.time
	w.Local.time = w.Clock - w.Local.started
	return reading{Round: w.Local.round, Timer: w.Local.time}, w.Local.time/game.Second > before/game.Second
}

func stop(w *world) (reading, bool) {
	if !isTiming(w) || w.Seat == game.Spectator {
		return reading{}, false
	}
	w.Local.time, w.Local.stopped = w.Clock-w.Local.started, true
	return reading{Round: w.Local.round, Timer: w.Local.time, Stop: true}, true
}

func key(w *world, k game.Key) (reading, bool) {
	if k != game.KeySpace && k != game.KeyEnter {
		return reading{}, false
	}
	return stop(w)
}

func click(w *world, _, _ int) (reading, bool) { return stop(w) }

func isTiming(w *world) bool {
	i := w.View.index(w.Seat)
	return w.View.Running && !w.Local.stopped && (i < 0 || !w.View.Players[i].Stopped)
}
