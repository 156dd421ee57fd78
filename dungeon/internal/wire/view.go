package wire

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/game"
)

// View is what one seat knows. Worlds are sent the difference between two views'
// text, so what seldom changes comes first and lists keep their order.
type View struct {
	// Classic is true on the open grid, where everything is visible.
	Classic    bool            `json:"classic"`
	Level      int             `json:"level"`
	Levels     int             `json:"levels"`
	FullHealth int             `json:"full_health"`
	Theme      catalogue.Theme `json:"theme,omitempty"`
	// Fury is added to the damage of every blow, but not of a counter.
	Fury int `json:"fury,omitempty"`
	// Lives is zero where the team shares none: in Classic, and under version 1 of the rules.
	Lives Lives `json:"lives,omitzero"`
	// Vault is there until it is opened.
	Vault *Vault `json:"vault,omitempty"`
	// Pace is the most actions a second that a hero gets now, or 0 for no limit.
	Pace int `json:"pace"`
	// Reach is how far from the hero monsters and loot are listed, or 0 for no limit.
	Reach    int             `json:"reach,omitempty"`
	Map      Window          `json:"map"`
	Loot     []terrain.Point `json:"loot"`
	Items    []Item          `json:"items"`
	Marks    []Spot          `json:"marks"`
	Goal     Goal            `json:"goal"`
	Keys     int             `json:"keys"`
	Score    int             `json:"score"`
	You      *You            `json:"you,omitempty"`
	Heroes   []Hero          `json:"heroes"`
	Monsters []Monster       `json:"monsters"`
	Flashes  []Flash         `json:"flashes"`
	// Attacks are the guardian's. A hero is told of their own, and spectators of all.
	Attacks []Attack `json:"attacks,omitempty"`
	// News is what just happened, oldest first. Only spectators get it.
	News []string `json:"news,omitempty"`
	// Awards come when the game is over.
	Awards []Award `json:"awards,omitempty"`
}

// IsShared reports whether the team shares lives and fights side by side.
func (v *View) IsShared() bool { return v.Lives.Of > 0 }

// IsUnderAttack reports whether one of the guardian's attacks will reach a tile.
func (v *View) IsUnderAttack(p terrain.Point) bool {
	return slices.ContainsFunc(v.Attacks, func(a Attack) bool { return a.Covers(p) })
}

// MonsterAt returns the monster on a tile, or nil.
func (v *View) MonsterAt(p terrain.Point) *Monster {
	for i := range v.Monsters {
		if v.Monsters[i].Point == p {
			return &v.Monsters[i]
		}
	}
	return nil
}

// Window is a part of what the team knows of the map.
type Window struct {
	// Width and Height are those of the whole map.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Point is where the first row starts.
	terrain.Point
	Rows []string `json:"rows"`
	// Dug is the part of the whole map that the level fills. If it is zero, that is all of it.
	Dug terrain.Rect `json:"dug,omitzero"`
}

// At returns a tile, or [terrain.Nothing] outside the window.
func (w *Window) At(p terrain.Point) terrain.Tile {
	p = p.Sub(w.Point)
	if p.Y < 0 || p.Y >= len(w.Rows) || p.X < 0 || p.X >= len(w.Rows[p.Y]) {
		return terrain.Nothing
	}
	return terrain.Tile(w.Rows[p.Y][p.X])
}

// Task is what the team has to do next.
type Task string

// The tasks. The first four are the choices of the setting "goal".
const (
	Either       Task = "either"
	KillMonsters Task = "monsters"
	CollectLoot  Task = "loot"
	Both         Task = "both"
	TakeStairs   Task = "stairs"
	KillGuardian Task = "guardian"
)

// Goal is how far the team has got with a level.
type Goal struct {
	Task Task `json:"task"`
	// Monsters and Loot count what is left, seen or not.
	Monsters int `json:"monsters"`
	Loot     int `json:"loot"`
	// Killed counts the monsters that have died on this level.
	Killed int `json:"killed"`
	// Compass is the direction of the stairs, the guardian or one of the last monsters.
	Compass string `json:"compass,omitempty"`
	// Descent is when everybody goes down, once somebody has taken the stairs.
	Descent game.Time `json:"descent,omitempty"`
	// Deadline is when the level ends, reached or not, if the run has a time limit.
	Deadline game.Time `json:"deadline,omitempty"`
	Guardian Guardian  `json:"guardian,omitzero"`
}

// Status says why a hero is not playing. It is empty for one who is.
type Status string

// The statuses.
const (
	Playing Status = ""
	Away    Status = "away"
	Fallen  Status = "fallen"
)

// Hero is what everybody knows of a hero.
type Hero struct {
	Seat game.Seat `json:"seat"`
	Name string    `json:"name"`
	terrain.Point
	Health int    `json:"health"`
	Score  int    `json:"score"`
	Status Status `json:"status,omitempty"`
	// Wing is the one that the hero explores first. Heroes with the same wing are a group.
	Wing int `json:"wing,omitempty"`
	// BeyondHelp is true of a hero who was revived after their last fall, and so cannot be again.
	BeyondHelp bool `json:"beyond_help,omitempty"`
}

// You is the seat's own hero, who is among the Heroes too.
type You struct {
	Hero
	catalogue.Gear
	Potions int `json:"potions"`
	Kills   int `json:"kills"`
	// Flanked counts the jackals beside the hero, apart from the first. In a doorway or hallway it is
	// 0.
	Flanked int `json:"flanked,omitempty"`
	// Stops goes up by one whenever the rules end a journey or stop a held key.
	Stops int `json:"stops"`
	// Returns is when a fallen hero comes back, and Cause is what killed them.
	Returns game.Time `json:"returns,omitempty"`
	Cause   string    `json:"cause,omitempty"`

	Tools []catalogue.Item `json:"tools,omitempty"`
	Gifts []catalogue.Gift `json:"gifts,omitempty"`
	// Offer has the gifts from which the hero may pick one, at any time.
	Offer []catalogue.Gift `json:"offer,omitempty"`
	// Poised is true if the next hit has the power of [catalogue.Poise].
	Poised bool `json:"poised,omitempty"`
}

// Intent is what a player can see of a monster's next action.
type Intent string

// The intents.
const (
	Asleep    Intent = "asleep"
	Aiming    Intent = "aiming"
	Reloading Intent = "reloading"
	WindingUp Intent = "winding up"
	Fleeing   Intent = "fleeing"
	Stunned   Intent = "stunned"
	Baited    Intent = "baited"
	// A guardian that fights in phases stays where it is. It is shielded while its guards live.
	Standing Intent = "standing"
	Shielded Intent = "shielded"
)

// Monster is a monster in the team's sight.
type Monster struct {
	Kind catalogue.Monster `json:"kind,omitempty"`
	terrain.Point
	// Health is left out for a plain monster, which has 1.
	Health     int `json:"health,omitempty"`
	FullHealth int `json:"full_health,omitempty"`
	// Hunts is the seat that the monster is hunting, if any.
	Hunts  *game.Seat `json:"hunts,omitempty"`
	Intent Intent     `json:"intent,omitempty"`
	// Exposed is true if the monster can neither dodge nor counter this seat's strike.
	Exposed bool `json:"exposed,omitempty"`
}

// IsHunting reports whether the monster is hunting a seat.
func (m *Monster) IsHunting(seat game.Seat) bool { return m.Hunts != nil && *m.Hunts == seat }

// Item is something on the floor, other than loot.
type Item struct {
	Kind catalogue.Item `json:"kind"`
	terrain.Point
	// Claimed is true of a chest from which this seat has had its share.
	Claimed bool `json:"claimed,omitempty"`
}

// Spot is a tile that a hero has marked for the team. The newest comes last.
type Spot struct {
	Seat game.Seat `json:"seat"`
	terrain.Point
}

// Effect is the kind of a [Flash].
type Effect string

// The effects.
const (
	Hit     Effect = "hit"
	Kill    Effect = "kill"
	Dodge   Effect = "dodge"
	Counter Effect = "counter"
	Hurt    Effect = "hurt"
	Block   Effect = "block"
	Healed  Effect = "healed"
	Swing   Effect = "swing"
	// SureHit is a hit on an exposed monster.
	SureHit Effect = "sure hit"
	// Blast covers the tiles within Amount of its own.
	Blast Effect = "blast"
)

// Flash is something that has just happened on a tile, for a world to animate.
type Flash struct {
	// ID is higher for each new flash, so that a world can show each one once.
	ID     int    `json:"id"`
	Effect Effect `json:"effect"`
	terrain.Point
	Amount int `json:"amount,omitempty"`
}
