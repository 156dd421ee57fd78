// Package tap is a student's game, in which everybody taps once. A test makes many games of it,
// by changing the label's bytes in the packed file.
package tap

import (
	"fmt"
	"os"
	"strings"

	"github.com/universe/universe/game"
)

// label is the game's name, its team and its mistake.
var label = "tap00 team00 flawless"

var Game = game.Game[int, bool, int, struct{}]{
	Name: strings.Fields(label)[0], Seating: game.Seating{Least: 4, Most: 4},
	Rules: game.Rules[int, bool, int]{
		Begin: func(*int, game.Step) {},
		Move: func(taps *int, step game.Step, _ game.Seat, _ bool) error {
			if strings.Contains(label, "exit") {
				os.Exit(3)
			}
			for strings.Contains(label, "loop") {
				*taps++
			}
			if *taps++; *taps == 4 {
				step.Finish("Everybody has tapped.")
			}
			return nil
		},
		View: func(taps *int, _ game.Table, _ game.Seat) int { return *taps },
	},
	Screen: game.Screen[struct{}, bool, int]{
		Key: func(_ *game.World[struct{}, int], key game.Key) (bool, bool) { return true, key == "t" },
		Draw: func(w *game.World[struct{}, int], c *game.Canvas) {
			if strings.Contains(label, "draw") && w.View > 0 {
				panic("out of paint")
			}
			c.Text(0, 0, fmt.Sprintf("%s has %d taps", strings.Fields(label)[1], w.View), game.Style{})
		},
	},
	Instructions: game.Instructions{Controls: []game.Control{{Keys: []game.Key{"t"}, Does: "tap"}}},
}
