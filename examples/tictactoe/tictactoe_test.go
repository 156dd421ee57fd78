package tictactoe

import (
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
)

func TestThreeInALineWin(t *testing.T) {
	table := gametest.Open(t, Game)
	table.Join("Ann")
	table.Join("Bob")
	for i, square := range []int{5, 1, 3, 2, 7} {
		table.Move(game.Seat(i%2), square)
	}
	if result := table.Result(); result == nil || result.Text != "Ann wins." {
		t.Errorf("the result is %v", result)
	}
}

func TestRefusals(t *testing.T) {
	table := gametest.Open(t, Game)
	ann, bob := table.Join("Ann"), table.Join("Bob")
	table.Move(ann, 5)
	if table.TryMove(ann, 1) == nil {
		t.Error("Ann moved twice")
	}
	if table.TryMove(bob, 5) == nil {
		t.Error("Bob marked Ann's square")
	}
}

func TestRandomGames(t *testing.T) {
	gametest.Check(t, Game, gametest.Trial[board, int, board]{Moves: []int{0, 10}, People: 3})
}
