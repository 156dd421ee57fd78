package catalogue

// Phase is a part of the fight with the guardian, from 1. Each takes a third of its health.
type Phase int

// The numbers of the fight. Actions are those of the hero who is attacked.
const (
	LastPhase Phase = 3
	// GuardianReach is the distance from which the guardian attacks.
	GuardianReach = 6
	// AttackDelay counts the actions from the warning to the blow, and AttackRest those from
	// the blow to the next warning.
	AttackDelay  = 2
	AttackRest   = 2
	AttackDamage = 3
	// AttackRadius is how far an attack spreads from the tile that it is aimed at.
	AttackRadius = 2
)

// Attack names the phase's attack.
func (p Phase) Attack() string {
	switch p {
	case 1:
		return "sweep"
	case 2:
		return "cross of fire"
	default:
		return "quake"
	}
}

// Covers reports whether the phase's attack reaches a tile, given by its offset from the target.
func (p Phase) Covers(x, y int) bool {
	x, y = max(x, -x), max(y, -y)
	switch {
	case max(x, y) > AttackRadius:
		return false
	case p == 1:
		return y == 0
	case p == 2:
		return x == 0 || y == 0
	default: // only a diagonal neighbour or a tile far away is safe
		return x != 1 || y != 1
	}
}

// Guards lists the monsters that the guardian calls as a phase begins. A large team gets the
// list several times.
func (p Phase) Guards() []Monster {
	if p == 2 {
		return []Monster{Goblin, Skeleton, Jackal}
	}
	return []Monster{Skeleton, Ogre, Archer}
}
