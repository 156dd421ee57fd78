package screen

import (
	"fmt"
	"strings"

	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/strategy"
	"github.com/universe/universe/ludo/internal/table"
)

// describePosition says the last roll, whose turn it is, and what this world can do. It waits
// for no animation.
func describePosition(w *world) string {
	v := &w.View
	if v.Room != nil {
		return describeRoom(w)
	}
	player, playing := v.Current()
	switch last := lastRoll(w); {
	case !playing:
		return last
	case v.Waiting:
		return "The game is paused until the others return."
	case idle(w):
		return last + "The computer is playing for you. Take over to play again."
	case !myTurn(w):
		return last + player.Name + "'s turn."
	case v.Due() == 0:
		return last + "Your turn: roll. " + describePawns(w, player.Side())
	}
	layout := v.Layout()
	words := fmt.Sprintf("You rolled %d. Choose a pawn.", v.Die)
	for pawn := range v.Due().All() {
		words += fmt.Sprintf(" Pawn %d %s.", pawn.Number(), strings.TrimSuffix(describe(&layout, layout.Plan(player.Side(), pawn, v.Die)), "!"))
	}
	return words
}

func describeRoom(w *world) string {
	if room := &w.Local.room; room.asking == table.AddComputer {
		return "How should the computer play? " + strategy.All[room.strategy].Name + "."
	} else if room.asking != "" {
		return "Type the player's name."
	}
	words := fmt.Sprintf("Waiting room: %d of %d.", len(w.View.Players), w.View.Room.Size)
	for _, player := range w.View.Players {
		words += fmt.Sprintf(" %s is %s.", player.Name, player.Colour)
	}
	return words
}

func lastRoll(w *world) string {
	if len(w.View.Recent) == 0 {
		return ""
	}
	play := w.View.Recent[len(w.View.Recent)-1]
	player, _ := w.View.Player(play.Colour())
	if pawn, moved := play.Pawn(); moved {
		return fmt.Sprintf("%s rolled %d and moved pawn %d. ", player.Name, play.Die(), pawn.Number())
	}
	return fmt.Sprintf("%s rolled %d and did not move. ", player.Name, play.Die())
}

// describePawns says how far each of a colour's pawns has to go.
func describePawns(w *world, colour board.Colour) string {
	layout := w.View.Layout()
	var places []string
	for pawn := range engine.Pawn(engine.PawnsEach) {
		switch at, home := layout.Pawns[colour][pawn], layout.Rules.Board().Home; at {
		case board.Yard:
			places = append(places, fmt.Sprintf("%d in the yard", pawn.Number()))
		case home:
			places = append(places, fmt.Sprintf("%d home", pawn.Number()))
		default:
			places = append(places, fmt.Sprintf("%d with %d to go", pawn.Number(), home-at))
		}
	}
	return "Your pawns: " + list(places) + "."
}
