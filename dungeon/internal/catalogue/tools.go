package catalogue

import (
	"fmt"
	"slices"
)

// The tools. A hero carries a few, and each works once.
const (
	Bomb  Item = "bomb"
	Blink Item = "blink"
	Horn  Item = "horn"
	Bait  Item = "bait"
)

// Tools lists every tool.
var Tools = []Item{Bomb, Blink, Horn, Bait}

// The numbers of tools. Turns are those of the hero whom a monster hunts.
const (
	MostTools  = 2
	ThrowRange = 6
	// BombPower is a bomb's damage, in strikes.
	BombPower = 3
	HornReach = 3
	StunTurns = 5
	BaitTurns = 8
)

// IsTool reports whether an item is one of the [Tools].
func (i Item) IsTool() bool { return slices.Contains(Tools, i) }

// Use says what a tool does.
func (i Item) Use() string {
	switch i {
	case Bomb:
		return fmt.Sprintf("Thrown at the nearest monster. It and those beside it take %d strikes.", BombPower)
	case Blink:
		return "You jump to the safest place in sight, and your hunters lose you."
	case Horn:
		return fmt.Sprintf("Stuns monsters within %d tiles for %d turns.", HornReach, StunTurns)
	case Bait:
		return fmt.Sprintf("Thrown. Monsters in sight crowd round it for %d turns, and ignore you.", BaitTurns)
	default:
		return ""
	}
}
