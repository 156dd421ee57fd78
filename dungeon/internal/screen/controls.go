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
	stairsControl   = control(wire.Descend, "go on")
	toolControls    = []game.Control{control(wire.FirstTool, "tool c"), control(wire.SecondTool, "tool v")}
	giftControl     = game.Control{Keys: wire.GiftKeys, Label: "1/2/3", Does: "gift"}
	lookControl     = control(keyLook, "look")
	markControl     = control(wire.Mark, "mark")
	goControl       = control(wire.Travel, "to mark")
	overviewControl = control(keyOverview, "overview")
	tilesetControl  = control(keyTileset, "tiles")
)

// Controls are the keys for the instructions. Each has a button of its own on a phone, so the
// gifts are left out: a finger taps those on the map.
var Controls = []game.Control{
	moveControl, strikeControl, exploreControl, healControl, stairsControl, toolControls[0], toolControls[1], lookControl,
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
	offer(giftControl, len(v.You.Offer) > 0 && !w.Touch) // a finger taps the gift itself
	offer(stairsControl, v.Goal.Task == wire.TakeStairs || v.Goal.Task == wire.KillGuardian)
	offer(exploreControl, !v.Classic)
	offer(healControl, v.You.Potions > 0)
	for hand, tool := range v.You.Tools[:min(len(v.You.Tools), len(toolControls))] {
		if w.Touch { // a button keeps its name, and so its place
			offer(toolControls[hand], true)
		} else {
			offer(control(wire.ToolKeys[hand], string(tool)), true)
		}
	}
	offer(goControl, len(v.Marks) > 0)
	offer(lookControl, true)
	offer(markControl, len(v.Heroes) > 1)
	return append(offered, tilesetControl, overviewControl)
}
