package rounds

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func numbered(players int) (ids []int64) {
	for id := range int64(players) {
		ids = append(ids, id+1)
	}
	return ids
}

// play adds a round whose games all end with the scores that a function gives.
func play(h History, players []int64, size Size, r *rand.Rand, score func(player int64) int) History {
	paired := h.Pair(players, size, r)
	round := slices.DeleteFunc(slices.Clone(paired), func(p Pairing) bool { return p.Outcome != Bye })
	boards := paired.Boards()
	for _, number := range slices.Sorted(maps.Keys(boards)) {
		var finishes []Finish
		for _, p := range boards[number] {
			finishes = append(finishes, Finish{Player: p.Player, Score: score(p.Player)})
		}
		round = append(round, h.Settle(boards[number], finishes, r)...)
	}
	return append(h, round)
}

func draw(int64) int { return 0 }

func spread(counts []int) int { return slices.Max(counts) - slices.Min(counts) }

func TestEveryRoundSeatsEverybodyOnceWithFairByes(t *testing.T) {
	for seed := range 40 {
		r := seeded(seed)
		size := Size{Least: 2 + r.IntN(3)}
		size.Most = size.Least + r.IntN(3)
		players := numbered(size.Least + r.IntN(20))
		var h History
		for range 6 {
			h = play(h, players, size, r, func(int64) int { return r.IntN(3) })
			var sizes, byes []int
			for _, board := range h.Last().Boards() {
				sum := 0.0
				for _, p := range board {
					sum += p.Points
				}
				if sizes = append(sizes, len(board)); math.Abs(sum-float64(len(board))/2) > 1e-9 {
					t.Fatalf("seed %d: a game is not worth a half on average: %v", seed, board)
				}
			}
			for _, s := range h.Standings(false) {
				if byes = append(byes, s.Byes); s.Games+s.Byes != len(h) {
					t.Fatalf("seed %d: after %d rounds: %+v", seed, len(h), s)
				}
			}
			if len(byes) != len(players) || spread(byes) > 1 || spread(sizes) > 1 || slices.Min(sizes) < size.Least || slices.Max(sizes) > size.Most {
				t.Fatalf("seed %d, %d players, %+v: tables of %v, byes %v", seed, len(players), size, sizes, byes)
			}
		}
	}
}

func TestOpponentsAndSeatsRotate(t *testing.T) {
	for _, c := range []struct{ players, seats, rounds, mostMeetings int }{{30, 2, 10, 1}, {32, 4, 4, 1}, {8, 2, 70, 11}, {8, 4, 70, 31}} {
		r := seeded(c.players)
		var h History
		for range c.rounds {
			h = play(h, numbered(c.players), Size{c.seats, c.seats}, r, draw)
		}
		past := h.past()
		if most := slices.Max(slices.Collect(maps.Values(past.meetings))); most > c.mostMeetings {
			t.Errorf("%+v: two players met %d times", c, most)
		}
		for _, player := range numbered(c.players) {
			had := make([]int, c.seats)
			for seat := range had {
				had[seat] = past.seats[seatOf{player, seat}]
			}
			if spread(had) > 3 {
				t.Errorf("%+v: player %d had the seats %v times", c, player, had)
			}
		}
	}
}

func TestWhatAGameIsWorth(t *testing.T) {
	for name, c := range map[string]struct {
		finishes []Finish
		want     []float64
	}{
		"places":                    {[]Finish{{Score: 1}, {Score: 9, Won: true}, {Score: 5}}, []float64{0, 1, 0.5}},
		"a draw":                    {[]Finish{{}, {}}, []float64{0.5, 0.5}},
		"the lowest score wins":     {[]Finish{{Score: 1, Won: true}, {Score: 9}}, []float64{1, 0}},
		"a team's win, by score":    {[]Finish{{Score: 1, Won: true}, {Score: 9, Won: true}}, []float64{0, 1}},
		"a stand-in's win":          {[]Finish{{Score: 9, Won: true, Forfeit: true}, {}}, []float64{0, 1}},
		"nobody played":             {[]Finish{{Forfeit: true}, {Forfeit: true}}, []float64{0, 0}},
		"a computer is an opponent": {[]Finish{{Score: 1}, {Score: 0}, {Won: true}}, []float64{0.5, 0}},
	} {
		var board []Pairing
		for i := range c.want {
			c.finishes[i].Player = int64(i + 1)
			board = append(board, Pairing{Player: int64(i + 1), Board: 1})
		}
		for i, p := range (History{}).Settle(board, c.finishes, seeded(1)) {
			if p.Points != c.want[i] || p.Through && p.Outcome == Forfeit {
				t.Errorf("%s: seat %d has %+v, want %v points", name, i, p, c.want[i])
			}
		}
	}
}

func TestAByeIsWorthThePlayersOwnAverage(t *testing.T) {
	r := seeded(1)
	var h History
	for range 5 {
		h = play(h, numbered(5), Size{2, 2}, r, func(player int64) int { return int(player) })
	}
	for _, s := range h.Standings(false) {
		if s.Byes != 1 || s.Player == 5 && s.Points() != 5 || s.Player == 1 && s.Points() != 0 {
			t.Errorf("%+v", s)
		}
	}
}

func TestAKnockOutEndsWithOneWinner(t *testing.T) {
	for seed := range 30 {
		r := seeded(seed)
		left, size, score := numbered(2+r.IntN(30)), Size{2, 2 + r.IntN(3)}, draw
		strongest := int64(len(left))
		if seed%2 == 0 {
			score = func(player int64) int { return int(player) }
		}
		var h History
		for len(left) > 1 && len(h) < 20 {
			h = play(h, left, size, r, score)
			left = slices.DeleteFunc(left, func(player int64) bool { return !h.Last().Of(player).Through })
		}
		all := h.Standings(true)
		if len(left) != 1 || all[0].Player != left[0] || all[0].Out || !all[1].Out || all[1].Place != 2 || seed%2 == 0 && left[0] != strongest {
			t.Errorf("seed %d: %v are left after %d rounds: %+v", seed, left, len(h), all)
		}
	}
}

func TestTheIntervalHoldsTheTruthNineteenTimesInTwenty(t *testing.T) {
	if low, high := (Standing{Games: 100, earned: 50}).Interval(); math.Abs(low-0.4038) > 1e-4 || math.Abs(high-0.5962) > 1e-4 {
		t.Errorf("50 of 100 gives %v to %v", low, high)
	}
	r := seeded(1)
	for _, opponents := range []int{1, 3} {
		for _, truth := range []float64{0.1, 0.5, 0.7} {
			held := 0
			for range 500 {
				s := Standing{Games: 200}
				for range s.Games * opponents {
					s.earned += float64(count(r.Float64() < truth)) / float64(opponents)
				}
				low, high := s.Interval()
				held += count(low <= truth && truth <= high)
			}
			if held < 460 {
				t.Errorf("%d opponents, %v: the interval held it %d times in 500", opponents, truth, held)
			}
		}
	}
}
