package board

import (
	"fmt"
	"strings"
)

// Colour is one side of the board.
type Colour uint8

// The colours, clockwise from the top left.
const (
	Red Colour = iota
	Green
	Yellow
	Blue
)

// Colours lists them all, clockwise.
var Colours = [...]Colour{Red, Green, Yellow, Blue}

var colourNames = [...]string{"red", "green", "yellow", "blue"}

// String returns the colour's name on the wire.
func (c Colour) String() string { return colourNames[c] }

// Letter returns the colour's initial, which marks its pawns.
func (c Colour) Letter() string { return "RGYB"[c : c+1] }

// Next returns the colour that sits clockwise from this one.
func (c Colour) Next() Colour { return (c + 1) % 4 }

// Opposite returns the colour across the board.
func (c Colour) Opposite() Colour { return (c + 2) % 4 }

// ParseColour reads a colour's name or initial, as somebody typed it.
func ParseColour(typed string) (Colour, error) {
	typed = strings.TrimSpace(typed)
	for _, c := range Colours {
		if strings.EqualFold(typed, c.String()) || strings.EqualFold(typed, c.Letter()) {
			return c, nil
		}
	}
	return 0, fmt.Errorf("%.20q is not a colour; choose red, green, yellow or blue", typed)
}
