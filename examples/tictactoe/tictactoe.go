// Package tictactoe is the game that docs/tutorial.md builds.
package tictactoe

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/universe/universe/game"
)

// board is the universe's state. It holds no secret, so it is also every seat's view.
type board struct {
	Squares [9]string `json:"squares"` // "X", "O" or "", row by row
	Turn    game.Seat `json:"turn"`
	Playing bool      `json:"playing"` // false in the waiting room
}

type world = game.World[struct{}, board] // a world keeps nothing but its view

// Game is tic-tac-toe. A move is the number of a square, from 1 to 9.
var Game = game.Game[board, int, board, struct{}]{
	Name: "tictactoe", Title: "Tic-tac-toe",
	Seating: game.Seating{Least: 2, Most: 2},
	Instructions: game.Instructions{
		Objective: "Take turns to mark a square. Three of your marks in a line win.",
		Controls:  []game.Control{{Label: "1-9", Does: "mark", Keys: []game.Key{"1", "2", "3", "4", "5", "6", "7", "8", "9"}}},
	},
	Rules:    game.Rules[board, int, board]{Begin: begin, Move: move, View: view},
	Screen:   game.Screen[struct{}, int, board]{Draw: draw, Key: key},
	Computer: computer,
}

var marks = [2]string{"X", "O"}
var lines = [8][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

func begin(b *board, step game.Step) {
	b.Playing = true
	step.Announce("%s plays X, and %s plays O.", step.Name(0), step.Name(1))
}

func move(b *board, step game.Step, seat game.Seat, square int) error {
	if seat != b.Turn {
		return errors.New("wait for the other player")
	}
	if square < 1 || square > 9 || b.Squares[square-1] != "" {
		return errors.New("choose an empty square, from 1 to 9")
	}
	b.Squares[square-1], b.Turn = marks[seat], 1-seat
	if b.winsAt(square-1, seat) {
		step.Finish(step.Name(seat)+" wins.", game.Score{Seat: seat, Score: 1, Won: true}, game.Score{Seat: 1 - seat})
	} else if !slices.Contains(b.Squares[:], "") {
		step.Finish("It is a draw.", game.Score{Seat: 0}, game.Score{Seat: 1})
	}
	return nil
}

// winsAt reports whether a seat would have a line with its mark at index i.
func (b board) winsAt(i int, seat game.Seat) bool {
	b.Squares[i] = marks[seat] // b is a copy
	return slices.ContainsFunc(lines[:], func(l [3]int) bool {
		return b.Squares[l[0]] == marks[seat] && b.Squares[l[1]] == marks[seat] && b.Squares[l[2]] == marks[seat]
	})
}

func view(b *board, _ game.Table, _ game.Seat) board { return *b }

func key(_ *world, k game.Key) (int, bool) {
	square, err := strconv.Atoi(string(k))
	return square, err == nil
}

func draw(w *world, c *game.Canvas) {
	styles := map[string]game.Style{"X": {FG: game.Red, Bold: true}, "O": {FG: game.Blue, Bold: true}, "": {Dim: true}}
	width, _ := c.Size()
	for i, mark := range w.View.Squares {
		inside := c.Sub(width/2-16+i%3*11, i/3*5, 11, 5).Box(styles[mark])
		inside.Centre(1, cmp.Or(mark, strconv.Itoa(i+1)), styles[mark])
	}
	if w.View.Turn == w.Seat && w.Result == nil {
		c.Centre(16, "Your turn: place an "+marks[w.Seat]+".", styles[marks[w.Seat]])
	}
}

// computer wins if it can, else blocks, else takes any empty square.
func computer(b board, seat game.Seat, r *rand.Rand) (int, bool) {
	choice := 0
	for _, i := range r.Perm(9) {
		if b.Squares[i] == "" && (choice == 0 || b.winsAt(i, seat) || b.winsAt(i, 1-seat) && !b.winsAt(choice-1, seat)) {
			choice = i + 1
		}
	}
	return choice, choice != 0 && b.Turn == seat
}
