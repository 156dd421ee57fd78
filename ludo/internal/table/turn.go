package table

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/engine"
)

func (s *State) current() *player { return s.playerOf(s.game.Turn) }

// press plays a key, once the game has started.
func (s *State) press(step game.Step, seat game.Seat, key game.Key) error {
	pawn, picks := PawnOf(key)
	if !picks && !rolls(key) {
		return errors.New("press Enter to roll, and 1 to 4 to choose a pawn")
	}
	if err := s.check(step, seat, pawn, picks); err != nil {
		// Any key takes a seat back from the computer, even out of turn.
		if s.absence(step, seat) == Idle && !step.ByComputer() {
			return s.takeOver(step, seat)
		}
		return err
	}
	late, before := s.countTimeout(step, seat), s.plays
	standsIn := step.ByComputer() && s.current().isPerson()
	if picks {
		s.play(step, pawn)
	} else {
		s.roll(step)
	}
	if standsIn {
		tellStandIn(step, seat, s.recent[len(s.recent)-1])
	}
	s.finishingTurn = late && s.game.Due != 0 && s.plays == before+1
	s.advance(step, before)
	return nil
}

func rolls(key game.Key) bool {
	return key.Lower() == game.KeyEnter || key == game.KeySpace || key == "\r"
}

func (s *State) check(table game.Table, seat game.Seat, pawn engine.Pawn, picks bool) error {
	switch due := s.game.Due; {
	case s.current().seat != seat:
		return fmt.Errorf("it is %s's turn", s.current().name(table))
	case picks && due == 0:
		return errors.New("roll first: press Enter")
	case !picks && due != 0:
		return fmt.Errorf("you rolled a %d; choose pawn %s", s.game.Die, either(due))
	case picks && !due.Has(pawn):
		return fmt.Errorf("pawn %d cannot use a %d; choose pawn %s", pawn.Number(), s.game.Die, either(due))
	}
	return nil
}

// either lists two or more pawns, like "1, 2 or 4".
func either(pawns engine.PawnSet) string {
	var numbers []string
	for pawn := range pawns.All() {
		numbers = append(numbers, strconv.Itoa(pawn.Number()))
	}
	last := len(numbers) - 1
	return strings.Join(numbers[:last], ", ") + " or " + numbers[last]
}

// roll throws the die for the current player, and plays it unless there is a choice.
func (s *State) roll(step game.Step) {
	colour, die := s.game.Turn, step.Roll(engine.Six)
	s.current().rolls++
	void := s.game.Roll(die)
	switch {
	case void:
		s.recordPlay(playOf(colour, die, ThirdSix))
	case s.game.Due == 0:
		s.recordPlay(playOf(colour, die, NoMove))
	case s.game.Forced():
		s.play(step, s.game.Due.First())
	default:
		s.recordPlay(playOf(colour, die, ChoiceDue))
	}
}

func (s *State) play(step game.Step, pawn engine.Pawn) {
	mover := s.current()
	made := s.game.Play(pawn)
	mover.captures += made.Captures()
	s.recordPlay(playOf(made.Colour, s.game.Die, Outcome(pawn.Number())))
	s.announce(step, made)
}

func (s *State) recordPlay(play Play) {
	copy(s.recent[:], s.recent[1:])
	s.recent[len(s.recent)-1] = play
	s.plays++
}

// advance rolls for those who have nothing on the board, and then either ends the game
// or starts the wait for the next move. before is the number of plays before this event.
func (s *State) advance(step game.Step, before int) {
	for s.autoroll && !s.game.Over() && s.game.Due == 0 && !s.game.OnBoard(s.game.Turn) {
		s.roll(step)
	}
	if s.game.Over() {
		s.finish(step)
		return
	}
	s.ready = step.Now() + s.pause(s.plays-before)
	s.schedule(step)
}
