package board

import "github.com/universe/universe/dungeon/internal/wire"

// Task is what the team has to do next.
func (b *Board) Task() wire.Task {
	switch {
	case !b.Level.Cleared:
		return b.Goal
	case b.Level.Number < b.Levels:
		return wire.TakeStairs
	}
	return wire.KillGuardian
}

// StairsOpen reports whether the stairs lead down.
func (b *Board) StairsOpen() bool { return b.Task() == wire.TakeStairs }

var orders = map[wire.Task]string{
	wire.Either:       "Kill every monster or collect all the loot",
	wire.KillMonsters: "Kill every monster",
	wire.CollectLoot:  "Collect all the loot",
	wire.Both:         "Kill every monster and collect all the loot",
}

// Briefing says what to do next, in a sentence or two.
func (b *Board) Briefing() string {
	switch task := b.Task(); {
	case !b.Plan.Rooms:
		return "Kill every monster. Press e to strike all round you; walking onto one hurts."
	case task == wire.TakeStairs:
		return "The stairs are open! Press > to go there."
	case task == wire.KillGuardian:
		return "The guardian has risen! Press > to go to it."
	case b.Level.Number == b.Levels:
		return orders[task] + " to wake the guardian."
	default:
		return orders[task] + " to open the stairs."
	}
}
