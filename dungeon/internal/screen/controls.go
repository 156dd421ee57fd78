package screen

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

var (
	arrows = []game.Key{game.KeyUp, game.KeyLeft, game.KeyDown, game.KeyRight}

	moveControl     = game.Control{Keys: slices.Concat(arrows, []game.Key{"w", "a", "s", "d"}), Label: "wasd/arrows", Does: "move"}
	strikeControl   = control(wire.Strike, "strike")
	exploreControl  = control(wire.Explore, "explore")
	healControl     = control(wire.Heal, "heal")
	stairsControl   = control(wire.Descend, "stairs")
	lookControl     = control(keyLook, "look")
	markControl     = control(wire.Mark, "mark")
	goControl       = control(wire.Travel, "to mark")
	overviewControl = control(keyOverview, "overview")
	tilesetControl  = control(keyTileset, "tiles")
)

// Controls are all the keys, for the instructions.
var Controls = []game.Control{
	moveControl, strikeControl, exploreControl, healControl, stairsControl, lookControl,
	markControl, goControl, overviewControl, tilesetControl,
}

func control(key game.Key, does string) game.Control {
	return game.Control{Keys: []game.Key{key}, Does: does}
}

// controls offers each key only when it is of use, so that the hint line stays short.
func controls(w *world) []game.Control {
	v := &w.View
	switch {
	case w.Local.cursor != nil:
		return lookControls(w)
	case v.You == nil:
		follow := game.Control{Keys: []game.Key{game.KeyLeft, game.KeyRight}, Label: "←/→", Does: "follow"}
		return []game.Control{follow, overviewControl, lookControl, tilesetControl}
	}
	offered := []game.Control{moveControl, strikeControl}
	offer := func(control game.Control, useful bool) {
		if useful {
			offered = append(offered, control)
		}
	}
	offer(stairsControl, v.Goal.Task == wire.TakeStairs)
	offer(control(wire.Descend, "guardian"), v.Goal.Task == wire.KillGuardian)
	offer(exploreControl, !v.Classic)
	offer(healControl, v.You.Potions > 0)
	offer(goControl, len(v.Marks) > 0)
	offer(lookControl, true)
	offer(markControl, len(v.Heroes) > 1)
	return append(offered, tilesetControl, overviewControl)
}
