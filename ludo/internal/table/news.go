package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
)

// Places are the words for the places in a standing.
var Places = [MostPlayers]string{"1st", "2nd", "3rd", "4th"}

// What a score is made of.
const (
	pointsForOpponent = 100
	pointsForCapture  = 10
)

// announce tells of a capture or a finish. Worlds show the rest from the view.
func (s *State) announce(step game.Step, made engine.Move) {
	for _, victim := range board.Colours {
		if count := made.Captured[victim].Len(); count == 1 {
			step.Announce("%s captures a %s pawn.", s.title(step, made.Colour), victim)
		} else if count > 1 {
			step.Announce("%s captures %d %s pawns at once!", s.title(step, made.Colour), count, victim)
		}
	}
	if made.To == s.rules.Board().Home && s.game.Finished(made.Colour) {
		place := slices.Index(s.game.Standing(), made.Colour)
		step.Announce("%s finishes %s!", s.title(step, made.Colour), Places[place])
	}
}

// tellStandIn tells a person what the computer has played for them.
func tellStandIn(step game.Step, seat game.Seat, play Play) {
	if pawn, moved := play.Pawn(); moved {
		step.Tell(seat, "The computer moved your pawn %d with a %d.", pawn.Number(), play.Die())
	} else if play.Outcome() != ChoiceDue {
		step.Tell(seat, "The computer rolled a %d for you, and no pawn moved.", play.Die())
	}
}

func (s *State) finish(step game.Step) {
	standing := s.game.Standing()
	text := s.winner(step, standing[0]) + " wins!"
	if s.rules.Teams {
		text = fmt.Sprintf("%s and %s win!", s.winner(step, standing[0]), s.winner(step, standing[1]))
	}
	s.end(step, text, true)
}

// abandon ends a game that every person has resigned. Only those who had finished
// score, so that nobody wins by giving up while ahead.
func (s *State) abandon(step game.Step) {
	s.game.Stop()
	s.end(step, "The game was given up.", false)
}

func (s *State) end(step game.Step, text string, playedOut bool) {
	standing := s.game.Standing()
	scores := make([]game.Score, len(standing))
	for place, c := range standing {
		p := s.playerOf(c)
		scores[place] = game.Score{Seat: p.seat, Name: p.guest}
		if playedOut || s.game.Finished(c) && !s.rules.Teams {
			scores[place].Score = pointsForOpponent*(len(standing)-1-place) + pointsForCapture*p.captures
			scores[place].Won = s.game.Won(c)
		}
	}
	s.setRematch(step)
	step.Finish(text, scores...)
}

// setRematch changes the settings so that the next table has the same players.
func (s *State) setRematch(step game.Step) {
	var strategies, guests []string
	keyboard, host := "", game.Spectator
	for _, p := range s.players {
		switch {
		case !p.isPerson():
			strategies = append(strategies, p.strategy)
		case !p.ownsSeat() && (host == game.Spectator || host == p.seat):
			guests, host = append(guests, p.guest), p.seat
			keyboard = step.Name(host) + ": " + strings.Join(guests, ", ")
		}
	}
	step.SetRematch("players", strconv.Itoa(len(s.players)))
	step.SetRematch("computers", strconv.Itoa(len(strategies)))
	step.SetRematch("strategies", strings.Join(strategies, ", "))
	step.SetRematch("keyboard", keyboard)
	if s.rules.Quirks { // a rematch of an imported game does not need the console Ludo's bugs
		step.SetRematch("console-quirks", "off")
		step.SetRematch("autoroll", "on")
	}
}
