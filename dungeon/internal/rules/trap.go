package rules

import (
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
)

// alarmReach is how far an alarm is heard.
const alarmReach = 8

func (t *turn) spring(trap terrain.Tile) {
	h := t.hero
	h.halt()
	switch trap {
	case terrain.Spikes:
		t.say("Spikes shoot up (-%d).", catalogue.SpikeDamage)
		t.injure(catalogue.SpikeDamage, "impaled on spikes")
	case terrain.Alarm:
		t.say("An alarm rings, and doors fly open!")
		for p := range terrain.Around(h.at, alarmReach).Points() {
			if t.level.Tiles.At(p) == terrain.Door {
				t.openDoor(p)
			}
		}
		t.look(h)
		for _, m := range t.level.monsters {
			if m.hunts == nobody && m.at.Distance(h.at) <= alarmReach {
				m.hunt(h.seat)
			}
		}
	default:
		t.say("A portal throws you back to where this wing began.")
		t.place(h, t.nearestStart(h.at), 1)
	}
}
