package stopwatch

import (
	"errors"
	"slices"

	"github.com/universe/universe/game"
)

const (
	target, limit = 10 * game.Second, 15 * game.Second
	rest          = 5 * game.Second
	interval      = 200 * game.Millisecond
)

// watch is the universe's state, and also every seat's view.
type watch struct {
	Round   int  `json:"round"`
	Running bool `json:"running"`
	// Clock is the time since the round began. Between rounds it counts up to 0.
	Clock   game.Time `json:"clock"`
	Players []player  `json:"players"`
	starts  game.Time
}

type player struct {
	Seat game.Seat `json:"seat"`
	Name string    `json:"name"`
	// Timer is what their world last said, and Clock what the universe's said when that arrived.
	Timer   game.Time `json:"timer"`
	Clock   game.Time `json:"clock"`
	Stopped bool      `json:"stopped"`
	Score   int       `json:"score"`
}

// reading is a move. A world sends one at each second of its own timer, and one to stop.
type reading struct {
	Round int       `json:"round"`
	Timer game.Time `json:"timer"`
	Stop  bool      `json:"stop,omitempty"`
}

// wake keeps the universe's time: the alarm rings five times a second, and every world is sent a view.
func wake(w *watch, step game.Step) {
	waiting := slices.ContainsFunc(w.Players, func(p player) bool { return !p.Stopped && step.IsPresent(p.Seat) })
	switch {
	case !w.Running && step.Now() >= w.starts:
		w.Round, w.Running = w.Round+1, true
		for i, p := range w.Players {
			w.Players[i] = player{Seat: p.Seat, Score: p.Score}
		}
	case !w.Running || waiting && step.Now() < w.starts+limit:
	case w.Round < step.Settings().Int("rounds"):
		w.Running, w.starts = false, step.Now()+rest
	default:
		finish(w, step)
		return
	}
	step.SetAlarm(step.Now() + interval)
}

// move notes what a world's timer says, but gives points only by the universe's clock.
func move(w *watch, step game.Step, seat game.Seat, r reading) error {
	p := &w.Players[w.index(seat)]
	switch late := !w.Running || r.Round != w.Round || p.Stopped; {
	case r.Timer < 0 || r.Timer > 100*limit:
		return errors.New("send the milliseconds since the round began")
	case late && r.Stop:
		return errors.New("your stop arrived when your round was over")
	case late:
		return nil
	}
	p.Timer, p.Clock, p.Stopped = r.Timer, step.Now()-w.starts, r.Stop
	if r.Stop {
		p.Score += max(100-int(distance(p.Clock, target)/20), 0)
	}
	return nil
}

func join(w *watch, step game.Step, seat game.Seat) error {
	w.Players = append(w.Players, player{Seat: seat})
	if !step.Begun() {
		step.Begin()
		w.starts = step.Now() + rest
		step.SetAlarm(step.Now() + interval)
	}
	return nil
}

func leave(w *watch, step game.Step, seat game.Seat) {
	w.Players = slices.DeleteFunc(w.Players, func(p player) bool { return p.Seat == seat })
	if len(w.Players) == 0 {
		finish(w, step)
	}
}

func finish(w *watch, step game.Step) {
	var scores []game.Score
	for _, p := range w.Players {
		beaten := slices.ContainsFunc(w.Players, func(other player) bool { return other.Score > p.Score })
		scores = append(scores, game.Score{Seat: p.Seat, Score: p.Score, Won: p.Score > 0 && !beaten})
	}
	w.Running = false
	step.Finish("The stopwatches have stopped.", scores...)
}

func view(w *watch, table game.Table, _ game.Seat) watch {
	v := watch{Round: w.Round, Running: w.Running, Clock: table.Now() - w.starts, Players: slices.Clone(w.Players)}
	for i, p := range v.Players {
		v.Players[i].Name = table.Name(p.Seat)
	}
	return v
}

// index returns a seat's place among the players, or -1.
func (w *watch) index(seat game.Seat) int {
	return slices.IndexFunc(w.Players, func(p player) bool { return p.Seat == seat })
}

func distance(a, b game.Time) game.Time { return max(a-b, b-a) }
