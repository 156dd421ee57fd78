package rounds

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Standing is how one player has done so far.
type Standing struct {
	Player int64
	// Place counts from 1. Players who are level share one.
	Place       int
	Games, Byes int
	// Out is true of somebody who has been knocked out.
	Out bool

	// earned is the sum of their games' points.
	earned float64
	// reached is the round that they got to in a knock-out, and last is how they did there.
	reached int
	last    float64
}

// Share is the average of the player's games: the share of their opponents that they have beaten.
func (s Standing) Share() float64 {
	if s.Games == 0 {
		return 0.5
	}
	return s.earned / float64(s.Games)
}

// Points are those of the player's games, and their own average for each bye, which so neither
// helps nor harms them. They are rounded, so that thirds add up to a tie in any order.
func (s Standing) Points() float64 {
	return math.Round(1000*s.Share()*float64(s.Games+s.Byes)) / 1000
}

// Interval returns the 95% confidence interval of [Standing.Share]. It is Wilson's, for games
// that are won or lost. Draws and middle places vary less than that, so it errs on the wide side.
func (s Standing) Interval() (low, high float64) {
	if s.Games == 0 {
		return 0, 1
	}
	const z = 1.96
	games := float64(s.Games)
	margin := z * math.Sqrt(s.earned*(games-s.earned)/games+z*z/4)
	return max((s.earned+z*z/2-margin)/(games+z*z), 0), min((s.earned+z*z/2+margin)/(games+z*z), 1)
}

// Standings ranks all who have taken part, best first. A league goes by points. A knock-out goes
// by the round that each reached, and then by how they did in it.
func (h History) Standings(knockOut bool) []Standing {
	byPlayer := map[int64]Standing{}
	for number, round := range h {
		for _, p := range round {
			s := byPlayer[p.Player]
			s.Player, s.earned = p.Player, s.earned+p.Points
			s.Games += count(p.Outcome == Played || p.Outcome == Forfeit)
			s.Byes += count(p.Outcome == Bye)
			s.reached, s.last = number, p.Points-float64(count(p.Outcome == Forfeit))
			if p.Through || p.Outcome == Playing {
				s.reached, s.last = number+1, -1 // as for a forfeit, if they miss the next round
			}
			s.Out = knockOut && s.reached < len(h)
			byPlayer[p.Player] = s
		}
	}
	order := func(a, b Standing) int {
		if knockOut {
			return cmp.Or(cmp.Compare(b.reached, a.reached), cmp.Compare(b.last, a.last))
		}
		return cmp.Compare(b.Points(), a.Points())
	}
	all := slices.SortedFunc(maps.Values(byPlayer), func(a, b Standing) int { return cmp.Or(order(a, b), cmp.Compare(a.Player, b.Player)) })
	for i := range all {
		if all[i].Place = i + 1; i > 0 && order(all[i-1], all[i]) == 0 {
			all[i].Place = all[i-1].Place
		}
	}
	return all
}
