package board

import (
	"slices"
	"testing"
)

func TestEveryJourneyIsAnUnbrokenPath(t *testing.T) {
	for name, b := range map[string]*Board{"standard": Standard, "console": Console} {
		for _, c := range Colours {
			visited := map[Square]bool{b.Square(c, Start): true}
			for p := Start + 1; p <= b.Home; p++ {
				from, to := b.Square(c, p-1), b.Square(c, p)
				down, across := to.Row-from.Row, to.Column-from.Column
				if max(down, -down, across, -across) != 1 || visited[to] {
					t.Errorf("on the %s board, %s goes from %v to %v at position %d", name, c, from, to, p)
				}
				visited[to] = true
			}
		}
	}
}

func TestLandmarks(t *testing.T) {
	for _, test := range []struct {
		board    *Board
		colour   Colour
		position Position
		want     Square
	}{
		{Standard, Red, 1, Square{6, 1}}, {Standard, Red, 13, Square{0, 8}}, {Standard, Red, 51, Square{7, 0}},
		{Standard, Red, 52, Square{7, 1}}, {Standard, Red, 57, Square{7, 6}}, {Standard, Green, 1, Square{1, 8}},
		{Standard, Blue, 14, Square{6, 1}}, {Console, Red, 7, Square{6, 6}}, {Console, Blue, 63, Square{7, 7}},
	} {
		if got := test.board.Square(test.colour, test.position); got != test.want {
			t.Errorf("%s's position %d is at %v, want %v", test.colour, test.position, got, test.want)
		}
	}
}

func TestTheStartsAndStarsAreMarked(t *testing.T) {
	var marked []Position
	for p := Yard; p <= Standard.Home; p++ {
		if Standard.IsMarked(p) {
			marked = append(marked, p)
		}
	}
	if want := []Position{1, 9, 14, 22, 27, 35, 40, 48}; !slices.Equal(marked, want) {
		t.Errorf("the marked positions are %v, want %v", marked, want)
	}
}

func TestColoursAreReadAsPeopleTypeThem(t *testing.T) {
	for _, typed := range []string{"yellow", " Yellow ", "Y", "y"} {
		if c, err := ParseColour(typed); c != Yellow || err != nil {
			t.Errorf("%q is %v, %v", typed, c, err)
		}
	}
	if _, err := ParseColour("purple"); err == nil {
		t.Error("purple was taken for a colour")
	}
}
