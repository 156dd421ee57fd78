package catalogue

// Gift is a lasting power that a hero picks at the stairs, by its name in a view.
type Gift string

// The gifts.
const (
	Spear     Gift = "spear"
	Charge    Gift = "charge"
	Hammer    Gift = "hammer"
	Ambush    Gift = "ambush"
	Poise     Gift = "poise"
	Frenzy    Gift = "frenzy"
	Thorns    Gift = "thorns"
	Dancer    Gift = "dancer"
	Greed     Gift = "greed"
	LastStand Gift = "last stand"
	Tinker    Gift = "tinker"
	Medic     Gift = "medic"
	Toast     Gift = "toast"
	Shield    Gift = "shield"
)

// Gifts lists those that are of use to a hero alone, and FriendlyGifts those that help friends.
var (
	Gifts         = []Gift{Spear, Charge, Hammer, Ambush, Poise, Frenzy, Thorns, Dancer, Greed, LastStand, Tinker}
	FriendlyGifts = []Gift{Medic, Toast, Shield}
)

// The numbers of gifts.
const (
	GiftsOffered = 3
	// FriendlyReach is how far the friendly gifts work.
	FriendlyReach = 4
	ShieldBlock   = 25
)

// Each text fits on one line of a phone.
var giftTexts = map[Gift]string{
	Spear:     "Strike two tiles far in a line",
	Charge:    "Walk into a monster: a sure hit",
	Hammer:    "Strikes knock monsters back",
	Ambush:    "Double damage to the unhurt",
	Poise:     "Strike air: next hit is triple",
	Frenzy:    "A kill dazes monsters near you",
	Thorns:    "What hits you is wounded too",
	Dancer:    "No blow lands as you step",
	Greed:     "Loot heals you when below half",
	LastStand: "Survive one death each level",
	Tinker:    "A tool often works again",
	Medic:     "Revive from afar, to full health",
	Toast:     "Your potions heal friends too",
	Shield:    "Block blows for friends nearby",
}

// Does says what a gift does.
func (g Gift) Does() string { return giftTexts[g] }
