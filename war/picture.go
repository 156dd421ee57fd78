package war

import (
	"strings"

	"github.com/universe/universe/game"
)

const cardWidth, cardHeight = 11, 9

// pictures has five rows for each rank, in which * stands for the suit.
var pictures = map[int][5]string{
	2:   {"*", "", "", "", "*"},
	3:   {"*", "", "*", "", "*"},
	4:   {"*   *", "", "", "", "*   *"},
	5:   {"*   *", "", "*", "", "*   *"},
	6:   {"*   *", "", "*   *", "", "*   *"},
	7:   {"*   *", "*", "*   *", "", "*   *"},
	8:   {"*   *", "*", "*   *", "*", "*   *"},
	9:   {"*   *", "*   *", "*", "*   *", "*   *"},
	10:  {"*   *", "* * *", "", "* * *", "*   *"},
	11:  {"___", "/_*_\\", "(o o)", "\\-/", "/ * \\"},
	12:  {"o o o", "\\_*_/", "(o o)", ")\\u/(", "/ * \\"},
	13:  {"+ + +", "|_*_|", "(o o)", "\\vvv/", "/ * \\"},
	ace: {"", ".-.", "( * )", "'-'", ""},
}

// cardStyle uses exact colours, because a card is white in every theme.
func cardStyle(c card) game.Style {
	if c.suit == "hearts" || c.suit == "diamonds" {
		return game.Style{FG: game.RGB(190, 0, 20), BG: game.White}
	}
	return game.Style{FG: game.Black, BG: game.White}
}

func drawFace(shown card, c *game.Canvas) {
	style, corner := cardStyle(shown), shown.String()
	inside := c.Box(style)
	inside.Text(0, 0, corner, style)
	for y, row := range pictures[shown.rank] {
		inside.Centre(1+y, strings.ReplaceAll(row, "*", symbols[shown.suit]), style)
	}
	width, _ := inside.Size()
	inside.Text(width-game.Width(corner), cardHeight-3, corner, style)
}

func drawBack(c *game.Canvas) {
	style := game.Style{FG: game.White, BG: game.RGB(30, 60, 150)}
	inside := c.Box(style)
	for y := range cardHeight {
		inside.Text(0, y, strings.Repeat("░", cardWidth), style)
	}
}
