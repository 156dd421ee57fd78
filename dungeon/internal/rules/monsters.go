package rules

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// nobody is the seat hunted by a monster that hunts no hero. Such a monster is called free.
const nobody game.Seat = -1

// huntReach is the greatest distance from which a monster finds its way to a hero. Among
// rooms, it stops hunting a hero who is farther away.
const huntReach = 12

// wanderOdds is how seldom a free monster moves: once in this many steps of the hero, on average.
const wanderOdds = 3

type monster struct {
	kind               catalogue.Monster
	at                 terrain.Point
	health, fullHealth int
	hunts              game.Seat
	woundedBy          []game.Seat
	asleep, windingUp  bool
	// rest counts the turns before an archer has reloaded, or a slow monster steps again.
	rest int
	// stolen is the loot that a thief is fleeing with.
	stolen int
}

// hunt makes the monster hunt a seat. An attack that it had prepared for another hero is cancelled.
func (m *monster) hunt(seat game.Seat) {
	if m.hunts != seat {
		m.hunts, m.windingUp, m.asleep = seat, false, false
	}
}

// isFreeOr reports whether a monster is free, or already hunts a seat.
func (m *monster) isFreeOr(seat game.Seat) bool { return m.hunts == nobody || m.hunts == seat }

// provoke makes a monster hunt the hero. A jackal's pack hunts the hero too.
func (t *turn) provoke(m *monster) {
	wasFree := m.hunts == nobody
	m.hunt(t.hero.seat)
	if !wasFree || m.kind != catalogue.Jackal {
		return
	}
	for _, mate := range t.level.monsters {
		if mate.kind == catalogue.Jackal && mate.hunts == nobody && mate.at.Distance(m.at) <= 2 {
			t.provoke(mate)
		}
	}
}

// monstersAnswer lets the hero's hunters act and, if the hero stepped, free monsters wander.
func (t *turn) monstersAnswer() {
	h := t.hero
	var hunters []*monster
	for _, m := range t.drawAttention() {
		if m.hunts == h.seat {
			hunters = append(hunters, m)
		} else if !m.asleep && h.at != t.from && t.isNearest(h, m.at) && t.step.Rand().IntN(wanderOdds) == 0 {
			t.wander(m)
		}
	}
	t.measureDistances(len(hunters))
	// The nearest go first, to make way for those behind.
	slices.SortStableFunc(hunters, func(a, b *monster) int { return t.distanceToHero(a.at) - t.distanceToHero(b.at) })
	for _, m := range hunters {
		if !h.fallen() {
			t.answer(m)
		}
	}
}

// drawAttention makes the free monsters that notice the hero hunt them, and frees the
// hunters that are now too far away. It returns the hunters and the nearby free monsters.
func (t *turn) drawAttention() []*monster {
	h := t.hero
	reached := make([]*monster, 0, 16)
	for _, m := range t.level.monsters {
		distance := m.at.Distance(h.at)
		switch {
		case !m.isFreeOr(h.seat):
		case t.plan.Rooms && distance > huntReach:
			m.hunt(nobody)
		default:
			if min(distance, m.at.Distance(t.from)) <= catalogue.NoticeDistance && t.sees(h, m.at) {
				t.provoke(m)
			}
			reached = append(reached, m)
		}
	}
	return reached
}

// isNearest reports whether no active hero is nearer to a tile. Earlier seats win ties.
func (s *State) isNearest(h *hero, to terrain.Point) bool {
	distance := h.at.Distance(to)
	for _, other := range s.heroes {
		if d := other.at.Distance(to); other.active() && (d < distance || d == distance && other.seat < h.seat) {
			return false
		}
	}
	return true
}

// answer is one hunter's action.
func (t *turn) answer(m *monster) {
	// A monster can harm only a hero who was beside it both before and after acting.
	beside := m.at.Distance(t.from) <= 1 && m.at.Distance(t.hero.at) <= 1
	able := !slices.Contains(t.wounded, m)
	switch {
	case m.kind == catalogue.Ogre || m.kind == catalogue.Guardian:
		t.answerHeavy(m, beside && able)
	case m.stolen > 0:
		t.flee(m)
	case beside && !able:
	case beside && m.kind == catalogue.Thief && t.hero.purse > 0:
		t.steal(m)
	case beside:
		t.blow(m, "hits you", m.kind.Breed().Damage)
	case m.kind == catalogue.Archer:
		t.answerArcher(m)
	case m.kind == catalogue.Rat && t.step.Rand().IntN(2) == 0:
		t.wander(m)
	default:
		t.chase(m)
	}
}

// answerHeavy takes one action to wind up and one to smash, so the hero may step back.
func (t *turn) answerHeavy(m *monster, lands bool) {
	switch {
	case m.windingUp:
		m.windingUp = false
		if lands {
			t.blow(m, "smashes you", m.kind.Breed().Damage)
		} else {
			t.say("The %s's blow misses.", m.kind.Breed().Name)
		}
	case m.at.Distance(t.hero.at) <= 1:
		m.windingUp = true
		t.say("The %s winds up!", m.kind.Breed().Name)
	case m.rest > 0:
		m.rest--
	default:
		t.chase(m)
		if m.kind == catalogue.Ogre {
			m.rest = 1
		}
	}
}

// reloadTurns lets a hero who has stepped aside close in.
const reloadTurns = 2

// answerArcher shoots along the line in which the hero stood, and hits if they are still in it.
func (t *turn) answerArcher(m *monster) {
	switch {
	case m.rest > 0:
		m.rest--
	case m.windingUp:
		m.windingUp, m.rest = false, reloadTurns
		if t.inRange(m.at, t.hero.at) {
			t.blow(m, "shoots you", catalogue.ArrowDamage)
		} else {
			t.say("An arrow flies past.")
		}
		return
	case !t.inRange(m.at, t.hero.at):
		t.stepBest(m, func(p terrain.Point) int {
			if t.inRange(p, t.hero.at) {
				return -1
			}
			return t.distanceToHero(p)
		})
	}
	m.windingUp = m.rest == 0 && t.inRange(m.at, t.hero.at)
}

func (s *State) inRange(archer, target terrain.Point) bool {
	distance := archer.Distance(target)
	return distance > 1 && distance <= catalogue.BowRange && s.level.Tiles.HasLine(archer, target)
}

func (t *turn) steal(m *monster) {
	m.stolen = min(t.hero.purse, catalogue.MostLoot)
	t.earn(-m.stolen)
	t.stop("The thief steals your loot (-%d) and runs!", m.stolen)
}

// flee runs for two turns and rests for one, so a thief can always be caught.
func (t *turn) flee(m *monster) {
	if m.rest = (m.rest + 1) % 3; m.rest != 0 {
		t.stepBest(m, func(p terrain.Point) int { return -p.Steps(t.hero.at) })
	}
}

func (t *turn) chase(m *monster) { t.stepBest(m, t.distanceToHero) }

// measureDistances searches outwards from the hero until it has reached this many hunters.
func (t *turn) measureDistances(hunters int) {
	l, h := &t.level, t.hero
	t.search.Find(l.Tiles.Bounds(), h.at,
		func(p terrain.Point) bool { return l.Tiles.At(p).IsClear() && p.Distance(h.at) <= huntReach },
		func(p terrain.Point) bool {
			if m := l.monsterAt(p); m != nil && m.hunts == h.seat {
				hunters--
			}
			return hunters == 0
		})
}

// distanceToHero scores a tile by the length of the walk to the hero. If two walks are
// equally long, the tile that is nearer in a straight line has the lower score.
func (t *turn) distanceToHero(p terrain.Point) int {
	const far = 1000
	steps, ok := t.search.Steps(p)
	if !ok { // the way is not known, so it is a guess
		steps = far + p.Steps(t.hero.at)
	}
	return steps*far + p.Distance(t.hero.at)
}

// stepBest moves a monster to the neighbouring tile with the lowest cost, if that is lower
// than the cost of its own tile.
func (t *turn) stepBest(m *monster, cost func(terrain.Point) int) {
	best, least := m.at, cost(m.at)
	for _, direction := range terrain.Directions {
		if p := m.at.Add(direction); t.isFree(p) && cost(p) < least {
			best, least = p, cost(p)
		}
	}
	t.level.moveMonster(m, best)
}

// wander takes a random step. It keeps out of doorways, so rooms keep their monsters.
func (t *turn) wander(m *monster) {
	p := m.at.Add(terrain.Directions[t.step.Rand().IntN(len(terrain.Directions))])
	if t.level.Tiles.At(p) != terrain.OpenDoor && t.isFree(p) {
		t.level.moveMonster(m, p)
	}
}

// isFree reports whether a monster may step on a tile. A hero who is away is not there.
func (s *State) isFree(p terrain.Point) bool {
	return s.level.Tiles.At(p).IsClear() && !s.level.hasMonster.Holds(p) &&
		!slices.ContainsFunc(s.heroes, func(h *hero) bool { return h.at == p && !h.away })
}

func (m *monster) intent() wire.Intent {
	switch archer := m.kind == catalogue.Archer; {
	case m.asleep:
		return wire.Asleep
	case m.stolen > 0:
		return wire.Fleeing
	case archer && m.windingUp:
		return wire.Aiming
	case archer && m.rest > 0:
		return wire.Reloading
	case m.windingUp:
		return wire.WindingUp
	}
	return ""
}
