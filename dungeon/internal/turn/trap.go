package turn

import (
	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
)

// alarmReach is how far an alarm is heard.
const alarmReach = 8

func (t *turn) spring(trap terrain.Tile) {
	h := t.hero
	h.Halt()
	switch trap {
	case terrain.Spikes:
		t.say("Spikes shoot up (-%d).", catalogue.SpikeDamage)
		t.injure(catalogue.SpikeDamage, "impaled on spikes")
	case terrain.Alarm:
		t.say("An alarm rings, and doors fly open!")
		for p := range terrain.Around(h.At, alarmReach).Points() {
			if t.Level.Tiles.At(p) == terrain.Door {
				t.openDoor(p)
			}
		}
		t.Look(h)
		for _, m := range t.Level.Monsters {
			if m.Hunts == board.Nobody && m.At.Distance(h.At) <= alarmReach {
				m.Hunt(h.Seat)
			}
		}
	default:
		t.say("A portal throws you back to where this wing began.")
		t.Place(h, t.NearestStart(h.At), 1)
	}
}
