package catalogue

// Item is a kind of thing that lies on the floor, by its name in a view.
type Item string

// The kinds of item.
const (
	Loot   Item = "loot"
	Key    Item = "key"
	Chest  Item = "chest"
	Potion Item = "potion"
	Weapon Item = "weapon"
	Armour Item = "armour"
)

// The numbers of treasure.
const (
	LeastLoot = 25
	MostLoot  = 300
	// ChestWorth is what each hero gets from a chest, besides a potion.
	ChestWorth  = 150
	MostPotions = 3
)

// Healing is the health that a potion restores: half of full health, rounded up.
func Healing(fullHealth int) int { return (fullHealth + 1) / 2 }

// Gear is what a hero fights with, as grades from 0.
type Gear struct {
	Weapon int `json:"weapon"`
	Armour int `json:"armour"`
}

var (
	weaponNames = []string{"dagger", "sword", "axe"}
	armourNames = []string{"tunic", "leather", "chain mail", "plate"}
)

// BestGear is the best that can have been found by the end of a level.
func BestGear(level int) Gear {
	return Gear{Weapon: min(level/2, len(weaponNames)-1), Armour: min((level+1)/2, len(armourNames)-1)}
}

// Prize is what lies in a level's locked rooms: armour on odd levels, and a weapon on even ones.
func Prize(level int) Item {
	if level%2 == 0 {
		return Weapon
	}
	return Armour
}

// Damage is the health that a strike takes.
func (g Gear) Damage() int { return 1 + g.Weapon }

// Block is the chance that the armour stops a monster's blow.
func (g Gear) Block() int { return 15 * g.Armour }

// WeaponName is like "sword".
func (g Gear) WeaponName() string { return weaponNames[max(0, min(g.Weapon, len(weaponNames)-1))] }

// ArmourName is like "chain mail".
func (g Gear) ArmourName() string { return armourNames[max(0, min(g.Armour, len(armourNames)-1))] }
