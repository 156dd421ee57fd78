package screen

import "github.com/universe/universe/dungeon/internal/terrain"

// camera says where the map is drawn on its pane. The scale is the ratio of tiles to cells.
// origin is the cell of the map's first tile, and may be outside the pane.
type camera struct{ pane, origin, tiles, cells terrain.Point }

// aim centres a map that fits the pane. A larger map scrolls to follow a tile, but not past
// its own edges.
func (c *camera) aim(size, at terrain.Point) {
	origin := func(pane, size, at, tiles, cells int) int {
		whole := (size*cells + tiles - 1) / tiles
		if whole <= pane {
			return (pane - whole) / 2
		}
		return -max(0, min(at*cells/tiles-(pane-cells)/2, whole-pane))
	}
	c.origin = terrain.Point{X: origin(c.pane.X, size.X, at.X, c.tiles.X, c.cells.X), Y: origin(c.pane.Y, size.Y, at.Y, c.tiles.Y, c.cells.Y)}
}

// centreOn puts a tile in the middle of the pane, even if it is at the edge of the map.
func (c *camera) centreOn(at terrain.Point) {
	c.origin = terrain.Point{X: (c.pane.X-c.cells.X/c.tiles.X)/2 - at.X*c.cells.X/c.tiles.X, Y: (c.pane.Y-c.cells.Y/c.tiles.Y)/2 - at.Y*c.cells.Y/c.tiles.Y}
}

func (c *camera) cellOf(tile terrain.Point) terrain.Point {
	return c.origin.Add(terrain.Point{X: tile.X * c.cells.X / c.tiles.X, Y: tile.Y * c.cells.Y / c.tiles.Y})
}

// tileAt is the reverse of cellOf. It reports false for a cell that is off the map.
func (c *camera) tileAt(x, y int) (terrain.Point, bool) {
	cell := terrain.Point{X: x, Y: y}
	if !(terrain.Rect{Max: c.pane}).Holds(cell) {
		return terrain.Point{}, false
	}
	cell = cell.Sub(c.origin)
	return terrain.Point{X: cell.X * c.tiles.X / c.cells.X, Y: cell.Y * c.tiles.Y / c.cells.Y}, cell.X >= 0 && cell.Y >= 0
}
