package cycles

import (
	"math/rand/v2"

	"github.com/universe/universe/game"
)

// computer steers towards the most free squares. It counts them only up to a limit, and
// sometimes turns at random, so that it can be beaten.
func computer(r race, seat game.Seat, luck *rand.Rand) (game.Key, bool) {
	i := r.number(seat)
	if i < 0 || r.Riders[i].Crashed || r.riding() < 2 {
		return "", false
	}
	const farEnough = 40
	me := r.Riders[i]
	choice, best := me.Heading, 0
	for _, direction := range directions {
		scratch := r.Arena
		room := min(scratch.flood(me.At.towards(direction)), farEnough)
		worth := room * (100 + luck.IntN(10))
		if direction == me.Heading {
			worth += 6 * room
		}
		if worth > best {
			choice, best = direction, worth
		}
	}
	return choice, choice != me.Heading
}

// flood fills the free squares that can be reached from a point, and counts them.
func (a *arena) flood(from point) int {
	if !a.isFree(from) {
		return 0
	}
	a[from.Y][from.X] = -1
	filled := 1
	for _, direction := range directions {
		filled += a.flood(from.towards(direction))
	}
	return filled
}
