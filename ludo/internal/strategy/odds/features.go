package odds

import (
	"slices"

	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
)

// The network learns on the standard board, and other boards are scaled to it.
const (
	lastOnRing = 51
	home       = 57
)

// reach is the longest gap at which one pawn is thought to chase another.
const reach = 18

// A chase matters differently according to who is in it.
const (
	chasingMe = iota
	chasedByMe
	betweenOthers
	kindsOfChase
)

// Where each group of features starts among the network's inputs.
const (
	// One for each position, counting the pawns there. Mine have a second set, as I may
	// make better use of a place than others would.
	atPosition   = 0
	atMyPosition = atPosition + home + 1
	// How far each pawn has come, from the hindmost to the leader.
	ranked = atMyPosition + home + 1
	// Whether the player is me, and how many turns away their next roll is.
	waiting = ranked + engine.PawnsEach
	// How many players are still racing.
	racing = waiting + 2*4
	// How many pawns are on the ring, and how many of those are exposed.
	mobile = racing + 5
	// Pawns that share an exposed field, and so can be lost together.
	stacked = mobile + 5*5
	// The rest come in threes: a count, that count weighed by the steps that the chased
	// pawn would lose, and by those that the chaser would.
	// The chance of being captured before the player's next roll.
	atRisk = stacked + 1
	// Opponents behind a pawn, by kind of chase, by whether it is exposed, and by gap.
	chased = atRisk + 3*kindsOfChase
	// Opponents' yards behind an exposed pawn, by gap from their start.
	ambushed = chased + 3*kindsOfChase*2*(reach+1)
	inputs   = ambushed + 3*kindsOfChase*(reach+1)
)

// feature is an input that is not zero.
type feature struct {
	input int32
	value float32
}

// features describe one player's prospects.
type features struct {
	count int
	// Each pawn has two for its position, a rank, a stack and, for each of three
	// opponents, three for each chaser and three for the risk.
	all [3 + engine.PawnsEach*(4+3*3*(engine.PawnsEach+1))]feature
}

func (f *features) list() []feature { return f.all[:f.count] }

func (f *features) add(input int, value float32) {
	f.all[f.count] = feature{int32(input), value}
	f.count++
}

func (f *features) addChase(group, index int, value, quarry, chaser float32) {
	f.add(group+3*index, value)
	f.add(group+3*index+1, value*quarry)
	if chaser > 0 {
		f.add(group+3*index+2, value*chaser)
	}
}

// Situation is a game as one player, "me", sees it between rolls.
type Situation struct {
	// players has me first, and then each opponent who is still racing.
	players [len(board.Colours)]features
	count   int
}

// Describe fills in the situation of a colour that has not finished.
func (s *Situation) Describe(g *engine.Game, me board.Colour) {
	var waits [len(board.Colours)]int
	racers := append(make([]board.Colour, 0, len(board.Colours)), me)
	c := g.Turn
	for wait := range g.Order() {
		if waits[c] = wait; g.Rules.Opposed(me, c) {
			racers = append(racers, c)
		}
		if c = g.After(c); c == g.Turn {
			break
		}
	}
	s.count = len(racers)
	for i, c := range racers {
		f := &s.players[i]
		f.count = 0
		f.add(waiting+4*min(i, 1)+waits[c], 1)
		f.add(racing+len(racers), 1)
		pawns := needed(g, c)
		f.addPawns(g, c, pawns, c == me)
		for _, p := range pawns {
			for _, other := range racers {
				if g.Rules.Board().OnRing(p) && g.Rules.Opposed(c, other) {
					f.addChasers(g, c, p, other, kindOfChase(me, c, other), waits[other] < waits[c])
				}
			}
		}
	}
}

// needed returns a colour's pawns, hindmost first. In a quick game, those that need not
// get home are taken to be there.
func needed(g *engine.Game, c board.Colour) [engine.PawnsEach]board.Position {
	pawns := g.Pawns[c]
	slices.Sort(pawns[:])
	for spare := range engine.PawnsEach - g.Rules.Goal() {
		pawns[spare] = g.Rules.Board().Home
	}
	slices.Sort(pawns[:])
	return pawns
}

func kindOfChase(me, quarry, chaser board.Colour) int {
	switch me {
	case quarry:
		return chasingMe
	case chaser:
		return chasedByMe
	}
	return betweenOthers
}

func (f *features) addPawns(g *engine.Game, c board.Colour, pawns [engine.PawnsEach]board.Position, mine bool) {
	b, onRing, exposed := g.Rules.Board(), 0, 0
	for rank, p := range pawns {
		steps := standardised(b, p)
		f.add(atPosition+steps, 1)
		f.add(ranked+rank, float32(steps)/home)
		if mine {
			f.add(atMyPosition+steps, 1)
		}
		if b.OnRing(p) {
			onRing++
		}
		if g.Rules.Exposed(p) {
			if exposed++; g.At(c, p).Len() > 1 {
				f.add(stacked, float32(steps)/home)
			}
		}
	}
	f.add(mobile+5*onRing+exposed, 1)
}

// addChasers describes how one opponent threatens a colour's pawn at p, on the ring.
func (f *features) addChasers(g *engine.Game, c board.Colour, p board.Position, other board.Colour, kind int, rollsFirst bool) {
	b := g.Rules.Board()
	// Where the pawn stands, as the opponent counts.
	target := 1 + b.Distance(b.Field(other, board.Start), b.Field(c, p))
	if target > int(b.Last) {
		return
	}
	stake, exposed := float32(p)/float32(b.Last), 0
	if g.Rules.Exposed(p) && (!g.Rules.Blockades || g.At(c, p).Len() == 1) {
		exposed = 1
	}
	var hits [engine.Six + 1]bool
	chance, inYard := float32(0), false
	for _, q := range g.Pawns[other] {
		gap := target - int(q)
		if q == board.Yard {
			inYard = true
		} else if gap >= 0 && gap <= reach {
			f.addChase(chased, (kind*2+exposed)*(reach+1)+gap, 1, stake, float32(q)/float32(b.Last))
			if gap >= 1 && gap <= engine.Six && !hits[gap] {
				hits[gap], chance = true, chance+1.0/engine.Six
			}
		}
	}
	if inYard && exposed == 1 && target <= reach {
		f.addChase(ambushed, kind*(reach+1)+target, 1, stake, 0)
		if target == int(board.Start) {
			chance += 1.0 / engine.Six
		}
	}
	if chance > 0 && exposed == 1 && rollsFirst {
		f.addChase(atRisk, kind, 3*chance, stake, 0) // scaled to be about as large as the rest
	}
}

// standardised returns the position on the standard board that is most like p.
func standardised(b *board.Board, p board.Position) int {
	switch {
	case b == board.Standard || p <= board.Start:
		return int(p)
	case b.OnRing(p):
		return int(p) * lastOnRing / int(b.Last)
	}
	return max(home-int(b.Home-p), lastOnRing+1)
}
