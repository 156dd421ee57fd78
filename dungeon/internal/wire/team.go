package wire

import (
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
)

// Lives are shared by the team, which loses when none is left.
type Lives struct {
	Left int `json:"left"`
	Of   int `json:"of"`
}

// Vault opens when there is a hero on each of its plates.
type Vault struct {
	Gate   terrain.Point    `json:"gate"`
	Plates [2]terrain.Point `json:"plates"`
}

// Guardian is how the last fight is going, for those who cannot see it too.
type Guardian struct {
	Health     int             `json:"health"`
	FullHealth int             `json:"full_health"`
	Phase      catalogue.Phase `json:"phase"`
	// Guards counts the monsters that shield it.
	Guards int `json:"guards,omitempty"`
}

// Attack is a blow that the guardian has aimed at one hero. It harms nobody else.
type Attack struct {
	Phase catalogue.Phase `json:"phase"`
	// Point is where the hero stood when it was aimed.
	terrain.Point
	// In counts the hero's actions until it lands.
	In int `json:"in"`
}

// Covers reports whether the attack will reach a tile.
func (a Attack) Covers(p terrain.Point) bool { return a.In > 0 && a.Phase.Covers(p.X-a.X, p.Y-a.Y) }

// Award names the hero who did something best.
type Award struct {
	Title string `json:"title"`
	Name  string `json:"name"`
	// Deed is like "12 kills".
	Deed string `json:"deed"`
}
