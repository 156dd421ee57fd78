package ui

import (
	"strings"

	"github.com/universe/universe/game"
)

// Span is text in one style.
type Span struct {
	Text  string
	Style game.Style
}

// Line is a row of text in several styles.
type Line []Span

// Styled returns a line in one style.
func Styled(text string, style game.Style) Line { return Line{{text, style}} }

// Add returns the line with more text at its end.
func (l Line) Add(text string, style game.Style) Line {
	return append(l[:len(l):len(l)], Span{text, style})
}

// String returns the text without its styles.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Draw writes the line, cut short at the canvas's edge, and returns the column after it.
func (l Line) Draw(c *game.Canvas, x, y int) int {
	width, _ := c.Size()
	for _, span := range l {
		x = c.Text(x, y, game.Fit(span.Text, width-x), span.Style)
	}
	return x
}

// Wrap breaks the last span of a line between words. The spans before it are a label,
// which the further lines are indented past if that leaves them room.
func Wrap(l Line, width int) []Line {
	if len(l) == 0 || game.Width(l.String()) <= width {
		return []Line{l}
	}
	label, last := l[:len(l)-1], l[len(l)-1]
	indent := game.Width(label.String())
	var lines []Line
	if indent > width/2 {
		lines, label, indent = []Line{label}, nil, 0
	}
	for _, text := range game.Wrap(last.Text, width-indent) {
		lines = append(lines, label.Add(text, last.Style))
		label = Styled(strings.Repeat(" ", indent), Plain)
	}
	return lines
}
