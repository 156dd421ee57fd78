package screen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
)

// column is a canvas that is written line by line.
type column struct {
	*game.Canvas
	y int
	// letters shows figures as the tileset ascii does.
	letters bool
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
func (c *column) entry(f figure, name, note string, noteStyle game.Style) {
	c.figure(f)
	c.pairFrom(3, name, note, plain, noteStyle)
}

// figure starts a line with a figure, in the characters that the map has for it.
func (c *column) figure(f figure) { c.Text(0, c.y, f.text(c.letters), boxStyle(f)) }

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

// meter is a health bar, which is never empty while there is any left.
func (c *column) meter(health, full int) {
	colour := game.Green
	if 3*health <= full {
		colour = game.Red
	} else if 2*health <= full {
		colour = game.Yellow
	}
	numbers := fmt.Sprintf("%*d/%d", len(strconv.Itoa(full)), health, full)
	length := max(0, c.width()-len("Health ")-len(numbers)-1)
	filled := max(0, min(length, (health*length+full-1)/max(full, 1)))
	x := c.Text(len("Health "), c.y, strings.Repeat("█", filled), game.Style{FG: colour})
	c.Text(x, c.y, strings.Repeat("░", length-filled), faint)
	c.pair("Health", numbers, plain, game.Style{FG: colour, Bold: true})
}
