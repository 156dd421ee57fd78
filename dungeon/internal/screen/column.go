package screen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/universe/universe/dungeon/internal/tiles"
	"github.com/universe/universe/game"
)

// column is a canvas that is written line by line.
type column struct {
	*game.Canvas
	y int
	// letters shows figures as the tileset ascii does.
	letters bool
	// sprites draws the figures of a legend, if the map is in sprites.
	sprites tiles.Set
}

func (c *column) width() int {
	width, _ := c.Size()
	return width
}

func (c *column) linesLeft() int {
	_, height := c.Size()
	return height - c.y
}

// pair writes a line with a text at each end. The left one is shortened if they do not fit.
func (c *column) pair(left, right string, leftStyle, rightStyle game.Style) {
	c.pairFrom(0, left, right, leftStyle, rightStyle)
}

func (c *column) pairFrom(x int, left, right string, leftStyle, rightStyle game.Style) {
	rightX := c.width() - game.Width(right)
	c.Text(x, c.y, game.Fit(left, rightX-x-1), leftStyle)
	c.Text(rightX, c.y, right, rightStyle)
	c.y++
}

// entry names a figure, so the sidebar is a legend too.
func (c *column) entry(f tiles.Figure, name, note string, noteStyle game.Style) {
	c.figure(f)
	c.pairFrom(3, name, note, plain, noteStyle)
}

// legendEntry is an entry that shows a sprite, if the map does.
func (c *column) legendEntry(f tiles.Figure, name, note string, noteStyle game.Style) {
	switch set := c.sprites.(type) {
	case tiles.Pictures:
		set.Ground(c.Sub(0, c.y, 2, 1), f, true)
		c.pairFrom(3, name, note, plain, noteStyle)
	case tiles.Pixels:
		size := set.Size()
		set.Ground(c.Sub(0, c.y, size.X, size.Y), f, true)
		c.pairFrom(size.X+1, name, "", plain, plain)
		c.Text(size.X+1, c.y, note, noteStyle)
		c.y++
	default:
		c.entry(f, name, note, noteStyle)
	}
}

// legendLines is the height of a legendEntry.
func (c *column) legendLines() int {
	if set, ok := c.sprites.(tiles.Pixels); ok {
		return set.Size().Y
	}
	return 1
}

// figure starts a line with a figure, in the characters that the map has for it.
func (c *column) figure(f tiles.Figure) { c.Text(0, c.y, f.Text(c.letters), tiles.BoxStyle(f)) }

func (c *column) paragraph(text string, style game.Style) {
	for _, line := range game.Wrap(text, c.width()) {
		c.Text(0, c.y, line, style)
		c.y++
	}
}

func (c *column) rule() {
	c.Text(0, c.y, strings.Repeat("─", c.width()), faint)
	c.y++
}

// healthColour turns from green to red as something runs out.
func healthColour(left, full int) game.Colour {
	switch {
	case 3*left <= full:
		return game.Red
	case 2*left <= full:
		return game.Yellow
	}
	return game.Green
}

// meter is a bar, which is never empty while there is any left.
func (c *column) meter(name string, left, full int, colour game.Colour) {
	numbers := fmt.Sprintf("%*d/%d", len(strconv.Itoa(full)), left, full)
	length := max(0, c.width()-len(name)-len(numbers)-2)
	filled := max(0, min(length, (left*length+full-1)/max(full, 1)))
	x := c.Text(len(name)+1, c.y, strings.Repeat("█", filled), game.Style{FG: colour})
	c.Text(x, c.y, strings.Repeat("░", length-filled), faint)
	c.pair(name, numbers, plain, game.Style{FG: colour, Bold: true})
}
