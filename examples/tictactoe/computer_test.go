package tictactoe

import (
	"math/rand/v2"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
)

func TestTheComputerWinsBeforeItBlocks(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for want, squares := range map[int][9]string{
		6: {"X", "X", "", "O", "O", "", "X", "", ""},
		3: {"X", "X", "", "", "O", "", "", "", ""},
	} {
		for range 50 {
			if got, ok := computer(board{Squares: squares, Turn: 1}, 1, r); got != want || !ok {
				t.Fatalf("on %q it chose %d, want %d", squares, got, want)
			}
		}
	}
}

func TestAFullBoardIsADraw(t *testing.T) {
	table := gametest.Open(t, Game)
	worlds := []*gametest.World{table.World(table.Join("Ann")), table.World(table.Join("Bob"))}
	for i, digit := range "123546879" {
		if err := worlds[i%2].Press("x", game.Key(digit)); err != nil {
			t.Fatal(err)
		}
	}
	if result := table.Result(); result == nil || result.Text != "It is a draw." {
		t.Errorf("the result is %v on\n%s", result, worlds[0].Draw(80, 18))
	}
}
