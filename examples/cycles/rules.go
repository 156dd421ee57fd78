package cycles

import (
	"errors"
	"slices"
	"strings"

	"github.com/universe/universe/game"
)

// race is the universe's state. It holds no secret, so it is also every seat's view.
type race struct {
	Arena  arena   `json:"arena"`
	Riders []rider `json:"riders"`
	Round  int     `json:"round"`
	// Starts is when the cycles move off, for worlds to count down to.
	Starts game.Time `json:"starts"`
}

type rider struct {
	Seat    game.Seat `json:"seat"`
	Name    string    `json:"name"`
	At      point     `json:"at"`
	Heading game.Key  `json:"heading"`
	Crashed bool      `json:"crashed"`
	Score   int       `json:"score"`
	// JSON leaves out what is not exported, so nobody sees a turn before it is made.
	turns []game.Key
	gone  bool
}

const countdown, pause = 3 * game.Second, 1500 * game.Millisecond

func begin(r *race, step game.Step) {
	for _, seat := range step.Players() {
		r.Riders = append(r.Riders, rider{Seat: seat})
	}
	r.lineUp(step)
}

func (r *race) lineUp(step game.Step) {
	r.Arena, r.Round, r.Starts = arena{}, r.Round+1, step.Now()+countdown
	places := [4]point{{5, 4}, {width - 6, height - 5}, {5, height - 2}, {width - 6, 1}}
	for i := range r.Riders {
		c := &r.Riders[i]
		c.At, c.Heading = places[i], [2]game.Key{game.KeyRight, game.KeyLeft}[i%2]
		c.Crashed, c.turns = c.gone, nil
		r.Arena[c.At.Y][c.At.X] = i + 1
	}
	step.SetAlarm(r.Starts)
}

// steer keeps up to two turns, so that a quick U-turn is not lost between two steps.
func steer(r *race, _ game.Step, seat game.Seat, direction game.Key) error {
	if !slices.Contains(directions, direction) {
		return errors.New("steer left, right, up or down")
	}
	c := &r.Riders[r.number(seat)]
	last := c.Heading
	if len(c.turns) > 0 {
		last = c.turns[len(c.turns)-1]
	}
	if isTurn(last, direction) && len(c.turns) < 2 {
		c.turns = append(c.turns, direction)
	}
	return nil
}

// wake runs each time the alarm is due.
func wake(r *race, step game.Step) {
	switch {
	case r.riding() > 1:
		r.ride(step)
	case r.Round < step.Settings().Int("rounds"):
		r.lineUp(step)
	default:
		r.finish(step)
	}
}

// ride moves every cycle before it judges any, so that no seat has the advantage.
func (r *race) ride(step game.Step) {
	before, arrivals := r.riding(), map[point]int{}
	for i := range r.Riders {
		if c := &r.Riders[i]; !c.Crashed {
			if len(c.turns) > 0 {
				c.Heading, c.turns = c.turns[0], c.turns[1:]
			}
			arrivals[c.At.towards(c.Heading)]++
		}
	}
	for i := range r.Riders {
		c := &r.Riders[i]
		switch next := c.At.towards(c.Heading); {
		case c.Crashed:
		case r.Arena.isFree(next) && arrivals[next] == 1:
			c.At, r.Arena[next.Y][next.X] = next, i+1
		default:
			c.Crashed = true
			step.Announce("%s crashes.", step.Name(c.Seat))
		}
	}
	for i, c := range r.Riders {
		if !c.Crashed {
			r.Riders[i].Score += before - r.riding()
		}
	}
	step.SetAlarm(step.Now() + r.interval(step))
}

// interval is the time until the next step.
func (r *race) interval(table game.Table) game.Time {
	switch {
	case r.riding() <= 1:
		return pause
	case r.count(func(c rider) bool { return !c.Crashed && !table.IsComputer(c.Seat) }) == 0:
		return 25 * game.Millisecond // only computers are left, so finish quickly
	}
	return game.Second / game.Time(table.Settings().Int("speed"))
}

func leave(r *race, step game.Step, seat game.Seat) {
	if !step.Begun() {
		return
	}
	i := r.number(seat)
	r.Riders[i].gone, r.Riders[i].Crashed, r.Riders[i].Score = true, true, 0
	if r.count(func(c rider) bool { return !c.gone }) == 1 {
		r.finish(step)
	}
}

func (r *race) finish(step game.Step) {
	var scores []game.Score
	var winners []string
	for _, c := range r.Riders {
		won := !c.gone && r.count(func(other rider) bool { return other.Score > c.Score }) == 0
		scores = append(scores, game.Score{Seat: c.Seat, Score: c.Score, Won: won})
		if won {
			winners = append(winners, step.Name(c.Seat))
		}
	}
	step.Finish("The race goes to "+strings.Join(winners, " and ")+".", scores...)
}

func view(r *race, table game.Table, _ game.Seat) race {
	v := *r
	v.Riders = slices.Clone(r.Riders) // a view must not change the state
	for i, c := range v.Riders {
		v.Riders[i].Name = table.Name(c.Seat)
	}
	return v
}

// number returns a seat's index among the riders, or -1.
func (r *race) number(seat game.Seat) int {
	return slices.IndexFunc(r.Riders, func(c rider) bool { return c.Seat == seat })
}

func (r *race) riding() int { return r.count(func(c rider) bool { return !c.Crashed }) }

func (r *race) count(matches func(rider) bool) (n int) {
	for _, c := range r.Riders {
		if matches(c) {
			n++
		}
	}
	return n
}
