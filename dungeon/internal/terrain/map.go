package terrain

import (
	"slices"
	"strings"
)

// Map is a rectangle of tiles with (0, 0) at the top left. The zero value is empty.
type Map struct {
	size  Point
	tiles []Tile
}

// Parse makes a map from rows of tiles' characters.
func Parse(rows ...string) Map {
	var m Map
	m.Paste(Point{}, rows)
	return m
}

// Bounds returns the map's extent.
func (m *Map) Bounds() Rect { return Rect{Max: m.size} }

// At returns a tile, or [Nothing] outside the map.
func (m *Map) At(p Point) Tile {
	if uint(p.X) >= uint(m.size.X) || uint(p.Y) >= uint(m.size.Y) {
		return Nothing
	}
	return m.tiles[p.Y*m.size.X+p.X]
}

// Set changes a tile inside the map.
func (m *Map) Set(p Point, tile Tile) { m.tiles[p.Y*m.size.X+p.X] = tile }

// Fill sets a rectangle, and grows the map to hold it.
func (m *Map) Fill(area Rect, tile Tile) {
	m.Grow(area.Max)
	for p := range area.Points() {
		m.Set(p, tile)
	}
}

// Grow adds [Nothing] to the east and south until the map has at least the given size.
// Existing tiles keep their coordinates.
func (m *Map) Grow(size Point) {
	size = Point{max(size.X, m.size.X), max(size.Y, m.size.Y)}
	if size == m.size {
		return
	}
	tiles := slices.Repeat([]Tile{Nothing}, size.X*size.Y)
	for y := range m.size.Y {
		copy(tiles[y*size.X:], m.tiles[y*m.size.X:(y+1)*m.size.X])
	}
	m.size, m.tiles = size, tiles
}

// Rows returns a part of the map as text.
func (m *Map) Rows(area Rect) []string {
	size := area.Size()
	all := make([]byte, size.X*size.Y)
	for y := range size.Y {
		row := all[y*size.X:][:size.X]
		for x, tile := range m.tiles[(area.Min.Y+y)*m.size.X+area.Min.X:][:size.X] {
			row[x] = byte(tile)
		}
	}
	text, rows := string(all), make([]string, size.Y)
	for y := range rows {
		rows[y] = text[y*size.X:][:size.X]
	}
	return rows
}

// Paste is the reverse of [Map.Rows]. It grows the map if need be.
func (m *Map) Paste(corner Point, rows []string) {
	for y, row := range rows {
		m.Grow(corner.Add(Point{len(row), len(rows)}))
		for x := range len(row) {
			m.Set(corner.Add(Point{x, y}), Tile(row[x]))
		}
	}
}

func (m *Map) String() string { return strings.Join(m.Rows(m.Bounds()), "\n") }

// HasLine reports whether two points share a row or a column, with nothing opaque between.
func (m *Map) HasLine(from, to Point) bool {
	if from.X != to.X && from.Y != to.Y {
		return false
	}
	for p := from.Towards(to); p != to; p = p.Towards(to) {
		if m.At(p).IsOpaque() {
			return false
		}
	}
	return true
}
