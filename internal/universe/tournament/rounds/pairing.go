package rounds

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Size is how many entrants can sit at one table.
type Size struct{ Least, Most int }

// tables returns how many sit at each table: as few tables as will do, whose sizes differ by one
// at most. Whoever is left over has a bye. Too few for one table still get one.
func (s Size) tables(players int) []int {
	count := (players + s.Most - 1) / s.Most
	if count > 1 && players/count < s.Least {
		count--
		players = count * s.Most
	}
	sizes := make([]int, count)
	for i := range sizes {
		sizes[i] = (players + count - 1 - i) / count
	}
	return sizes
}

// past is what the earlier rounds mean for the next.
type past struct {
	byes     map[int64]int
	meetings map[[2]int64]int
	seats    map[seatOf]int
}

type seatOf struct {
	player int64
	seat   int
}

func (h History) past() past {
	all := past{map[int64]int{}, map[[2]int64]int{}, map[seatOf]int{}}
	for _, round := range h {
		for _, p := range round {
			all.byes[p.Player] += count(p.Outcome == Bye)
		}
		for _, board := range round.Boards() {
			for _, p := range board {
				all.seats[seatOf{p.Player, p.Seat}]++
				for _, other := range board {
					all.meetings[[2]int64{p.Player, other.Player}] += count(p.Player != other.Player)
				}
			}
		}
	}
	return all
}

// Pair makes the next round for some players. Byes go to those who have had fewest, tables to
// those who have met least, and seats to those who have had them least. Luck does the rest.
func (h History) Pair(players []int64, size Size, r *rand.Rand) Round {
	past := h.past()
	players = slices.Clone(players)
	r.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	slices.SortStableFunc(players, func(a, b int64) int { return cmp.Compare(past.byes[b], past.byes[a]) })
	var tables [][]int64
	for _, seats := range size.tables(len(players)) {
		tables, players = append(tables, players[:seats]), players[seats:]
	}
	past.mix(tables, r)
	var round Round
	for i, table := range tables {
		past.rotate(table)
		for seat, player := range table {
			round = append(round, Pairing{Player: player, Board: i + 1, Seat: seat, Outcome: Playing})
		}
	}
	for _, player := range players {
		round = append(round, Pairing{Player: player, Outcome: Bye, Through: true})
	}
	return round
}

// swapsPerTable bounds the search for a good round. The very best is too costly to find.
const swapsPerTable = 200

// mix swaps players between tables at random, and keeps each swap that adds no repeated meeting.
func (p past) mix(tables [][]int64, r *rand.Rand) {
	met := func(player int64, table []int64) (repeats int) {
		for _, other := range table {
			times := p.meetings[[2]int64{player, other}]
			repeats += times * times
		}
		return repeats
	}
	for range swapsPerTable * len(tables) {
		one, other := tables[r.IntN(len(tables))], tables[r.IntN(len(tables))]
		a, b := &one[r.IntN(len(one))], &other[r.IntN(len(other))]
		before := met(*a, one) + met(*b, other)
		if *a, *b = *b, *a; met(*a, one)+met(*b, other) > before {
			*a, *b = *b, *a
		}
	}
}

// rotate swaps players at one table for as long as that gives them seats that they have had less.
func (p past) rotate(table []int64) {
	had := func(who, seat int) int { return p.seats[seatOf{table[who], seat}] }
	for swapped := true; swapped; {
		swapped = false
		for i := range table {
			for j := range i {
				if had(i, j)+had(j, i) < had(i, i)+had(j, j) {
					table[i], table[j], swapped = table[j], table[i], true
				}
			}
		}
	}
}
