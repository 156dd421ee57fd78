package tiles

import (
	"slices"
	"strings"
	"unicode"

	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Initials gives each hero two cells that no other hero has.
type Initials struct {
	Of map[game.Seat]string
	// names are those that the initials were chosen for.
	names []string
}

// Update chooses again if the heroes have changed. The earlier seat keeps the usual initials.
func (all *Initials) Update(heroes []wire.Hero) {
	if slices.EqualFunc(all.names, heroes, func(name string, h wire.Hero) bool { return name == h.Name }) {
		return
	}
	all.Of, all.names = map[game.Seat]string{}, nil
	taken := map[string]bool{You.Box: true, You.Letter: true}
	for _, h := range heroes {
		for _, letters := range candidates(h.Name) {
			if !taken[letters] {
				taken[letters], all.Of[h.Seat] = true, letters
				break
			}
		}
		all.names = append(all.names, h.Name)
	}
}

// candidates lists the usual initials, then the first letter with each later one, and at last
// a letter and a digit. There are more of those than seats.
func candidates(name string) []string {
	all := []string{initials(name)}
	for i, letter := range name {
		if i > 0 && (unicode.IsLetter(letter) || unicode.IsDigit(letter)) {
			all = append(all, firstCells(firstCells(name, 1)+string(letter), 2))
		}
	}
	for _, first := range strings.ToUpper(firstCells(name, 1)) + "ABCDEFGHIJKLMNOP" {
		for digit := '1'; digit <= '9'; digit++ {
			all = append(all, firstCells(string(first)+string(digit), 2))
		}
	}
	return all
}

// initials is two cells: "Ann Lee" is AL, "Ann" is An, and "Computer 12" is 12.
func initials(name string) string {
	words := strings.Fields(name)
	if len(words) == 0 {
		return "??"
	}
	first, last := firstCells(words[0], 1), words[len(words)-1]
	switch {
	case len(words) > 1 && len(last) == 2 && unicode.IsDigit(rune(last[0])):
		return last
	case len(words) > 1 && first != " ":
		return first + firstCells(last, 1)
	}
	return firstCells(words[0], 2)
}

// firstCells returns the start of a text, exactly width cells wide. It draws on a canvas,
// which knows how wide each character is.
func firstCells(text string, width int) string {
	c := game.NewCanvas(width, 1)
	c.Text(0, 0, text, game.Style{})
	var cells strings.Builder
	for x := range width {
		cells.WriteString(c.At(x, 0).Glyph)
	}
	return cells.String()
}
