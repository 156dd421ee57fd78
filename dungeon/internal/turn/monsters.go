package turn

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
)

// horde is the part of a turn in which the monsters act.
type horde struct{ *turn }

// huntReach is the greatest distance from which a monster finds its way to a hero. Among
// rooms, it stops hunting a hero who is farther away.
const huntReach = 12

// wanderOdds is how seldom a free monster moves: once in this many steps of the hero, on average.
const wanderOdds = 3

// provoke makes a monster hunt the hero. A jackal's pack hunts the hero too.
func (t *turn) provoke(m *board.Monster) {
	wasFree := m.Hunts == board.Nobody
	m.Hunt(t.hero.Seat)
	if !wasFree || m.Kind != catalogue.Jackal {
		return
	}
	for _, mate := range t.Level.Monsters {
		if mate.Kind == catalogue.Jackal && mate.Hunts == board.Nobody && mate.At.Distance(m.At) <= 2 {
			t.provoke(mate)
		}
	}
}

// monstersAnswer lets the hero's hunters act and, if the hero stepped, free monsters wander.
func (t horde) monstersAnswer() {
	h := t.hero
	var hunters []*board.Monster
	for _, m := range t.drawAttention() {
		if m.Hunts == h.Seat {
			hunters = append(hunters, m)
		} else if !m.Asleep && m.Phase == 0 && h.At != t.from && t.isNearest(h, m.At) && t.step.Rand().IntN(wanderOdds) == 0 {
			t.wander(m)
		}
	}
	t.measureDistances(len(hunters))
	// The nearest go first, to make way for those behind.
	slices.SortStableFunc(hunters, func(a, b *board.Monster) int { return t.distanceToHero(a.At) - t.distanceToHero(b.At) })
	for _, m := range hunters {
		if !h.Fallen() && m.Health > 0 {
			t.answer(m)
		}
	}
}

// drawAttention makes the free monsters that notice the hero hunt them, and frees the
// hunters that are now too far away. It returns the hunters and the nearby free monsters.
func (t horde) drawAttention() []*board.Monster {
	h := t.hero
	reached := make([]*board.Monster, 0, 16)
	for _, m := range t.Level.Monsters {
		distance := m.At.Distance(h.At)
		switch {
		case !m.IsFreeOr(h.Seat):
		case t.Plan.Rooms && distance > huntReach:
			m.Hunt(board.Nobody)
		default:
			if min(distance, m.At.Distance(t.from)) <= t.Level.Theme.Notice() && t.Sees(h, m.At) {
				t.provoke(m)
			}
			reached = append(reached, m)
		}
	}
	return reached
}

// isNearest reports whether no active hero is nearer to a tile. Earlier seats win ties.
func (t horde) isNearest(h *board.Hero, to terrain.Point) bool {
	distance := h.At.Distance(to)
	for _, other := range t.Heroes {
		if d := other.At.Distance(to); other.Active() && (d < distance || d == distance && other.Seat < h.Seat) {
			return false
		}
	}
	return true
}

// answer is one hunter's action.
func (t horde) answer(m *board.Monster) {
	// A monster can harm only a hero who was beside it both before and after acting.
	beside := m.At.Distance(t.from) <= 1 && m.At.Distance(t.hero.At) <= 1
	able := !slices.Contains(t.wounded, m)
	switch {
	case m.Phase > 0: // it attacks everybody: see guardian.go
	case m.Stunned > 0:
		m.Stunned--
	case m.Baited > 0:
		m.Baited--
		t.stepBest(m, m.Bait.Steps)
	case m.Kind == catalogue.Ogre || m.Kind == catalogue.Guardian:
		t.answerHeavy(m, beside && able)
	case m.Stolen > 0:
		t.flee(m)
	case beside && !able:
	case beside && m.Kind == catalogue.Thief && t.hero.Purse > 0:
		t.steal(m)
	case beside:
		t.attack(m, "hits you", m.Kind.Breed().Damage)
	case m.Kind == catalogue.Archer:
		t.answerArcher(m)
	case m.Kind == catalogue.Rat && t.step.Rand().IntN(2) == 0:
		t.wander(m)
	default:
		t.chase(m)
	}
}

// answerHeavy takes one action to wind up and one to smash, so the hero may step back.
func (t horde) answerHeavy(m *board.Monster, lands bool) {
	switch {
	case m.WindingUp:
		m.WindingUp = false
		if lands {
			t.attack(m, "smashes you", m.Kind.Breed().Damage)
		} else {
			t.say("The %s's blow misses.", m.Kind.Breed().Name)
		}
	case m.At.Distance(t.hero.At) <= 1:
		m.WindingUp = true
		t.say("The %s winds up!", m.Kind.Breed().Name)
	case m.Rest > 0:
		m.Rest--
	default:
		t.chase(m)
		if m.Kind == catalogue.Ogre {
			m.Rest = 1
		}
	}
}

// reloadTurns lets a hero who has stepped aside close in.
const reloadTurns = 2

// answerArcher shoots along the line in which the hero stood, and hits if they are still in it.
func (t horde) answerArcher(m *board.Monster) {
	switch {
	case m.Rest > 0:
		m.Rest--
	case m.WindingUp:
		m.WindingUp, m.Rest = false, reloadTurns
		if t.inRange(m.At, t.hero.At) {
			t.attack(m, "shoots you", catalogue.ArrowDamage)
		} else {
			t.say("An arrow flies past.")
		}
		return
	case !t.inRange(m.At, t.hero.At):
		t.stepBest(m, func(p terrain.Point) int {
			if t.inRange(p, t.hero.At) {
				return -1
			}
			return t.distanceToHero(p)
		})
	}
	m.WindingUp = m.Rest == 0 && t.inRange(m.At, t.hero.At)
}

func (t horde) inRange(archer, target terrain.Point) bool {
	distance := archer.Distance(target)
	return distance > 1 && distance <= catalogue.BowRange && t.Level.Tiles.HasLine(archer, target)
}

func (t horde) steal(m *board.Monster) {
	m.Stolen = min(t.hero.Purse, catalogue.MostLoot)
	t.earn(-m.Stolen)
	t.stop("The thief steals your loot (-%d) and runs!", m.Stolen)
}

// flee runs for two turns and rests for one, so a thief can always be caught.
func (t horde) flee(m *board.Monster) {
	if m.Rest = (m.Rest + 1) % 3; m.Rest != 0 {
		t.stepBest(m, func(p terrain.Point) int { return -p.Steps(t.hero.At) })
	}
}

func (t horde) chase(m *board.Monster) { t.stepBest(m, t.distanceToHero) }

// measureDistances searches outwards from the hero until it has reached this many hunters.
func (t horde) measureDistances(hunters int) {
	l, h := &t.Level, t.hero
	t.Search.Find(l.Tiles.Bounds(), h.At,
		func(p terrain.Point) bool { return l.Tiles.At(p).IsClear() && p.Distance(h.At) <= huntReach },
		func(p terrain.Point) bool {
			if m := l.MonsterAt(p); m != nil && m.Hunts == h.Seat {
				hunters--
			}
			return hunters == 0
		})
}

// distanceToHero scores a tile by the length of the walk to the hero. If two walks are
// equally long, the tile that is nearer in a straight line has the lower score.
func (t horde) distanceToHero(p terrain.Point) int {
	const far = 1000
	steps, ok := t.Search.Steps(p)
	if !ok { // the way is not known, so it is a guess
		steps = far + p.Steps(t.hero.At)
	}
	return steps*far + p.Distance(t.hero.At)
}

// stepBest moves a monster to the neighbouring tile with the lowest cost, if that is lower
// than the cost of its own tile.
func (t horde) stepBest(m *board.Monster, cost func(terrain.Point) int) {
	best, least := m.At, cost(m.At)
	for _, direction := range terrain.Directions {
		if p := m.At.Add(direction); t.IsFree(p) && cost(p) < least {
			best, least = p, cost(p)
		}
	}
	t.Level.MoveMonster(m, best)
}

// wander takes a random step. It keeps out of doorways, so rooms keep their monsters.
func (t horde) wander(m *board.Monster) {
	p := m.At.Add(terrain.Directions[t.step.Rand().IntN(len(terrain.Directions))])
	if t.Level.Tiles.At(p) != terrain.OpenDoor && t.IsFree(p) {
		t.Level.MoveMonster(m, p)
	}
}
