// Package faulty is a counter for two, which makes any mistake on request.
package faulty

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"strings"
	"time"

	"github.com/universe/universe/game"
)

var Game = game.Game[state, string, view, local]{
	Name: "faulty", Title: "Faulty \x1b[2JCounter",
	Instructions: game.Instructions{Controls: []game.Control{{Keys: []game.Key{"a", game.KeyBackspace}, Does: "add"}}},
	Settings:     []game.Setting{{Name: "goal", Default: "10", Min: 1, Max: 1000}},
	Seating:      game.Seating{Least: 2, Most: 2},
	Rules:        game.Rules[state, string, view]{Move: move, View: see},
	Screen:       game.Screen[local, string, view]{Draw: draw, Key: key},
	Computer:     func(view, game.Seat, *rand.Rand) (string, bool) { return "add", true },
}

type state struct {
	count int
	note  string
}

type view struct {
	Count int    `json:"count"`
	Note  string `json:"note,omitempty"`
}

type local struct{ mistake string }

func move(s *state, step game.Step, seat game.Seat, m string) error {
	switch m {
	case "add":
		if s.count++; s.count == step.Settings().Int("goal") {
			step.Finish(step.Name(seat)+" wins.", game.Score{Seat: seat, Score: 1, Won: true})
		}
	case "refuse":
		return errors.New("no \x1b[2Jthanks")
	case "view":
		s.note = strings.Repeat("x", 1<<20)
	case "enormous":
		s.note = strings.Repeat("x", 5<<20)
	case "mail":
		for range 5000 {
			step.Announce("hello")
		}
	case "reach":
		_, errRead := os.ReadFile("/etc/hostname")
		errWrite := os.WriteFile("made-by-a-game", nil, 0o600)
		_, errDial := net.Dial("tcp", "127.0.0.1:1")
		s.note = fmt.Sprint(errRead != nil, errWrite != nil, errDial != nil, len(os.Environ()), time.Now().Year())
	default:
		commit(m)
	}
	return nil
}

func see(s *state, _ game.Table, _ game.Seat) view { return view{s.count, s.note} }

var keys = map[game.Key]string{"l": "loop", "p": "panic", "x": "exit"}

// key makes a mistake on the screen for a small letter, and in the rules for a capital.
func key(w *game.World[local, view], k game.Key) (string, bool) {
	if mistake, ok := keys[k.Lower()]; ok && k != k.Lower() {
		return mistake, true
	}
	w.Local.mistake = keys[k]
	return "add", k == "a"
}

func draw(w *game.World[local, view], c *game.Canvas) {
	commit(w.Local.mistake)
	c.SetCursor(c.Text(0, 0, fmt.Sprint("Count: ", w.View.Count, " 世界"), game.Style{FG: game.Green, BG: 99, Bold: true}), 0)
}

var kept [][]byte

func commit(mistake string) {
	switch mistake {
	case "print":
		fmt.Println("a \x1b[2Jclue")
	case "panic":
		fmt.Println("a clue")
		panic("oops") // panic
	case "goroutine":
		go func() { panic("oops") }() // goroutine
		time.Sleep(time.Second)
	case "loop":
		for n := 0; n >= 0; n = len(fmt.Sprint(n)) { // loop
		}
	case "fill":
		for big := make([]byte, 30<<20); len(big) > 0; clear(big) { // fill
		}
	case "sleep":
		time.Sleep(1000 * time.Hour)
	case "block":
		select {} // block
	case "exit":
		os.Exit(3) // exit
	case "recurse":
		recurse(0)
	case "allocate":
		for {
			kept = append(kept, make([]byte, 1<<20)) // allocate
		}
	case "flood":
		for {
			fmt.Println("round and round and round and round and round") // flood
		}
	}
}

func recurse(n int) int { return recurse(n+1) + 1 } // recurse
