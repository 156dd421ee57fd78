package screen

import (
	"strings"

	"github.com/universe/universe/dungeon/internal/sprites"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/tiles"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

var (
	plain   = game.Style{}
	strong  = game.Style{Bold: true}
	quiet   = game.Style{FG: game.Grey}
	faint   = game.Style{FG: game.Grey, Dim: true}
	danger  = game.Style{FG: game.Red, Bold: true}
	good    = game.Style{FG: game.Green, Bold: true}
	golden  = game.Style{FG: game.Yellow, Bold: true}
	noticed = game.Style{FG: game.Cyan, Bold: true}
)

func groundFigure(w *world, tile terrain.Tile) tiles.Figure {
	if tile == terrain.Stairs && w.View.Goal.Task != wire.TakeStairs {
		return tiles.SealedStairs
	}
	f := tiles.Grounds[tile]
	if wall, ok := tiles.Walls[w.View.Theme]; ok && tile == terrain.Wall {
		f.Box, f.Tint = wall.Box, wall.Tint
	}
	return f
}

func itemFigure(it wire.Item) tiles.Figure {
	f := tiles.Items[it.Kind]
	f.Dim = it.Claimed
	return f
}

// monsterFigure is a letter and a sign: ! for a monster that hunts you.
func monsterFigure(w *world, m *wire.Monster) tiles.Figure {
	f := tiles.Figure{Name: m.Kind.Breed().Name, Colour: game.Red, Solid: true, Sprite: sprites.Monster}
	if sprite, ok := tiles.MonsterSprites[m.Kind]; ok {
		f.Sprite = sprite
	}
	sign := " "
	switch {
	case m.Intent == wire.Shielded:
		sign, f.Colour = ")", game.Cyan
	case m.Exposed:
		sign, f.Colour = "*", game.Orange
	case m.Intent == wire.Asleep:
		sign = "z"
	case m.Intent == wire.Fleeing:
		sign = "$"
	case m.Hunts == nil:
	case w.View.You == nil || m.IsHunting(w.Seat):
		sign = "!"
	default:
		sign = "'"
	}
	f.Box, f.Badge = m.Kind.Breed().Letter+sign, strings.TrimSpace(sign)
	f.Letter = f.Box
	return f
}

// heroFigure returns a hero's figure. Only the hero that the screen follows gets the solid green box.
func heroFigure(w *world, h *wire.Hero) tiles.Figure {
	letters := w.Local.initials.Of[h.Seat]
	f := tiles.Figure{Box: letters, Letter: letters, Badge: letters, Colour: game.Green, Sprite: sprites.Friend, Dim: h.Status == wire.Away}
	switch {
	case h.Health <= 0:
		f.Box, f.Letter, f.Sprite = "††", "+x", sprites.Grave
	case h.Seat == w.Seat:
		return tiles.You
	case w.View.You == nil && h.Seat == focus(w).Seat:
		f.Solid, f.Sprite = true, sprites.You
	}
	return f
}
