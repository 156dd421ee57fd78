// Package catalogue lists the dungeon's monsters, items and gifts, with the numbers of combat.
// The rules play by these numbers and the screen quotes them, so the two cannot
// disagree. It knows no map and no state.
package catalogue

// The numbers of combat. Chances are percentages.
const (
	DodgeChance   = 20
	CounterChance = 30
	CounterDamage = 1
	// FlankDodge is added to a jackal's dodge for each other jackal beside the hero.
	FlankDodge = 25
	mostDodge  = 70

	// NoticeDistance is how near a hero must act for a free monster to start hunting.
	NoticeDistance = 3
	// BowRange is how far an archer shoots.
	BowRange    = 4
	ArrowDamage = 2

	// Walking onto a monster costs this much for each point of its health.
	TrampleDamage  = 2
	TramplePenalty = 100

	// BumpDamage is the cost of walking into a monster, where it cannot be trampled.
	BumpDamage = 1

	DeathPenalty = 100
	SpikeDamage  = 2
)

// Monster is a kind of monster, by its name in a view.
type Monster string

// The kinds of monster.
const (
	// Plain is the only kind on the open grid. It has no name in a view, which lists
	// hundreds of them.
	Plain    Monster = ""
	Rat      Monster = "rat"
	Goblin   Monster = "goblin"
	Jackal   Monster = "jackal"
	Archer   Monster = "archer"
	Thief    Monster = "thief"
	Ogre     Monster = "ogre"
	Guardian Monster = "guardian"
	Skeleton Monster = "skeleton"
)

// Monsters lists every kind.
var Monsters = []Monster{Plain, Rat, Goblin, Jackal, Archer, Thief, Ogre, Skeleton, Guardian}

// Breed is what all monsters of one kind have in common.
type Breed struct {
	Name   string
	Letter string
	// Health is for the first level. It rises by one every Toughens levels, if ever.
	Health, Toughens int
	Damage           int
	Dodge            int
	Reward           int
	// Sleeps keeps the monster in its place until it notices somebody.
	Sleeps bool
	// Habit says how it behaves, and what to do about it.
	Habit string
}

var breeds = map[Monster]*Breed{
	Plain: {Name: "monster", Letter: "M", Health: 1, Damage: 1, Dodge: DodgeChance, Reward: 50,
		Habit: "Chases you. Strike as soon as it is beside you."},
	Rat: {Name: "rat", Letter: "r", Health: 1, Toughens: 4, Damage: 1, Dodge: DodgeChance, Reward: 50,
		Habit: "Scurries about, and bites if you linger."},
	Goblin: {Name: "goblin", Letter: "g", Health: 2, Toughens: 2, Damage: 1, Dodge: DodgeChance, Reward: 75,
		Habit: "Chases you. A wound stops its blow, so keep striking."},
	Jackal: {Name: "jackal", Letter: "j", Health: 1, Toughens: 3, Damage: 1, Dodge: DodgeChance, Reward: 50, Sleeps: true,
		Habit: "Hard to hit in a pack. Fight in a doorway or hallway."},
	Archer: {Name: "archer", Letter: "a", Health: 1, Toughens: 2, Damage: 1, Dodge: DodgeChance, Reward: 100,
		Habit: "Shoots along a line. Step aside, then rush it."},
	Thief: {Name: "thief", Letter: "t", Health: 2, Toughens: 2, Damage: 1, Dodge: 40, Reward: 100,
		Habit: "Steals loot and flees, but soon tires. Run it down."},
	Ogre: {Name: "ogre", Letter: "O", Health: 4, Toughens: 1, Damage: 4, Dodge: DodgeChance, Reward: 200, Sleeps: true,
		Habit: "Slow and heavy. Step back when it raises its club."},
	Skeleton: {Name: "skeleton", Letter: "s", Health: 2, Toughens: 4, Damage: 2, Dodge: DodgeChance, Reward: 50,
		Habit: "Brittle, but hits hard. Strike first."},
	Guardian: {Name: "guardian", Letter: "G", Health: 20, Toughens: 1, Damage: 5, Dodge: DodgeChance, Reward: 1000, Sleeps: true,
		Habit: "Step off the marked tiles before its blow lands."},
}

// Breed describes the kind. A kind that only a newer universe knows is treated as a plain monster.
func (m Monster) Breed() *Breed {
	if breed, ok := breeds[m]; ok {
		return breed
	}
	return breeds[Plain]
}

// Health is a fresh monster's health on a level.
func (m Monster) Health(level int) int {
	breed := m.Breed()
	if breed.Toughens == 0 {
		return breed.Health
	}
	return breed.Health + (level-1)/breed.Toughens
}

// Dodge is the monster's chance of dodging a strike. flanked counts the jackals beside the
// hero, apart from the first.
func (m Monster) Dodge(flanked int) int {
	if m != Jackal {
		flanked = 0
	}
	return min(m.Breed().Dodge+flanked*FlankDodge, mostDodge)
}
