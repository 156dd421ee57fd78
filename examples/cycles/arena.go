package cycles

import "github.com/universe/universe/game"

const width, height = 39, 15

// arena has a row of squares for each y. A square is 0 if it is free, and otherwise
// holds the wall of the rider with that number, from 1.
type arena [height][width]int

type point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

var (
	directions = []game.Key{game.KeyLeft, game.KeyUp, game.KeyDown, game.KeyRight}
	offsets    = map[game.Key]point{game.KeyLeft: {-1, 0}, game.KeyUp: {0, -1}, game.KeyDown: {0, 1}, game.KeyRight: {1, 0}}
)

func (p point) towards(direction game.Key) point {
	return point{p.X + offsets[direction].X, p.Y + offsets[direction].Y}
}

// isTurn reports whether two directions are at a right angle.
func isTurn(from, to game.Key) bool { return (offsets[from].X == 0) != (offsets[to].X == 0) }

func (a *arena) isFree(p point) bool {
	return p.X >= 0 && p.X < width && p.Y >= 0 && p.Y < height && a[p.Y][p.X] == 0
}
