package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/strategy"
)

func join(s *State, step game.Step, seat game.Seat) error {
	if step.IsComputer(seat) {
		s.sit(player{seat: seat, strategy: s.nextStrategy()})
	} else {
		s.sitWithGuests(step, seat)
	}
	s.beginIfFull(step)
	return nil
}

func (s *State) sitWithGuests(table game.Table, seat game.Seat) {
	s.sit(player{seat: seat})
	if s.guestsOf != "" && !strings.EqualFold(s.guestsOf, table.Name(seat)) {
		return
	}
	for _, name := range s.guests[:min(len(s.guests), s.size-len(s.players))] {
		s.sit(player{seat: seat, guest: name})
	}
	s.guests = nil
}

// sit adds a player in a free colour. Two sit opposite each other, which is fairest if
// nobody else comes, but computers fill a larger table in the order that they will play.
func (s *State) sit(p player) {
	usual := []board.Colour{board.Red, board.Yellow, board.Green, board.Blue}
	if !p.isPerson() && s.size > 2 {
		usual = board.Colours[:]
	}
	wanted := slices.Concat(s.colours, usual)
	p.colour = wanted[slices.IndexFunc(wanted, func(c board.Colour) bool { return s.playerOf(c) == nil })]
	s.players = append(s.players, p)
}

func (s *State) nextStrategy() string {
	if seated := len(s.players) - s.people(); seated < len(s.strategies) {
		return s.strategies[seated]
	}
	return s.strategy
}

// applyOrder carries out an order in the waiting room. A bare key is never one, so that
// a program which is waiting to roll cannot start the game by accident.
func (s *State) applyOrder(step game.Step, seat game.Seat, order Order) error {
	subject := s.owner(seat)
	if order.Player != "" {
		c, err := board.ParseColour(order.Player)
		if err != nil {
			return err
		}
		if subject = s.playerOf(c); subject == nil {
			return fmt.Errorf("nobody plays %s", c)
		}
	}
	switch order.Do {
	case PickColour:
		return s.pickColour(step, seat, subject, order.Colour)
	case AddComputer, AddPerson, Rename, Remove, Begin:
		if host := step.Host(); seat != host {
			return fmt.Errorf("only %s can do that at this table", step.Name(host))
		}
		return s.applyHostOrder(step, seat, subject, order)
	}
	return errors.New("the game has not started yet")
}

func (s *State) applyHostOrder(step game.Step, host game.Seat, subject *player, order Order) error {
	switch order.Do {
	case AddComputer:
		chosen, err := strategy.Find(cmp.Or(order.Strategy, s.nextStrategy()))
		if err != nil {
			return err
		}
		s.addComputer(step, chosen.Name)
	case AddPerson:
		name, err := s.freeName(step, order.Name, nil)
		if err != nil {
			return err
		}
		s.sit(player{seat: host, guest: name})
	case Rename:
		return s.rename(step, subject, order.Name)
	case Remove:
		return s.remove(step, subject)
	default:
		if len(s.players) == 1 {
			s.fill(step, s.size)
		}
		step.Begin()
	}
	s.beginIfFull(step)
	return nil
}

// pickColour takes a free colour, or swaps with a computer or a person at one's keyboard.
func (s *State) pickColour(table game.Table, seat game.Seat, subject *player, typed string) error {
	c, err := board.ParseColour(typed)
	if err != nil {
		return err
	}
	if subject.seat != seat && (subject.isPerson() || seat != table.Host()) {
		return fmt.Errorf("you cannot choose for %s", subject.name(table))
	}
	if holder := s.playerOf(c); holder != nil {
		if holder.isPerson() && holder.seat != seat {
			return fmt.Errorf("%s has %s; pick a free colour", holder.name(table), c)
		}
		holder.colour = subject.colour
	}
	subject.colour = c
	return nil
}

// freeName checks that no player has a name, apart from the guest who is being renamed.
func (s *State) freeName(table game.Table, typed string, guest *player) (string, error) {
	name, err := guestName(typed)
	if err != nil {
		return "", err
	}
	holder := s.find(func(p player) bool { return strings.EqualFold(p.name(table), name) })
	if holder != nil && holder != guest {
		return "", fmt.Errorf("%s is at this table already; choose another name", name)
	}
	return name, nil
}

func (s *State) rename(table game.Table, subject *player, typed string) error {
	if subject.ownsSeat() {
		return errors.New("only somebody who shares a keyboard can be renamed here")
	}
	name, err := s.freeName(table, typed, subject)
	if err == nil {
		subject.guest = name
	}
	return err
}

func (s *State) remove(step game.Step, subject *player) error {
	gone := *subject
	switch {
	case !gone.ownsSeat():
		s.players = slices.DeleteFunc(s.players, func(p player) bool { return p.colour == gone.colour })
	case gone.isPerson() && step.IsPresent(gone.seat):
		return fmt.Errorf("%s is here, and cannot be removed", gone.name(step))
	default:
		step.Dismiss(gone.seat, "Your place was given away while you were not there.")
		s.removeSeat(gone.seat)
	}
	return nil
}

func (s *State) removeSeat(seat game.Seat) {
	s.players = slices.DeleteFunc(s.players, func(p player) bool { return p.seat == seat })
}

func (s *State) addComputer(step game.Step, strategy string) {
	for number := 1; ; number++ {
		if name, err := s.freeName(step, fmt.Sprintf("Computer %d", number), nil); err == nil {
			s.sit(player{seat: step.AddComputer(name), strategy: strategy})
			return
		}
	}
}

func (s *State) fill(step game.Step, size int) {
	for len(s.players) < size {
		s.addComputer(step, s.nextStrategy())
	}
}

// beginIfFull also counts the guests, who have no seat for the universe to count.
func (s *State) beginIfFull(step game.Step) {
	if len(s.players) == s.size {
		step.Begin()
	}
}

func begin(s *State, step game.Step) {
	if s.rules.Teams {
		s.fill(step, MostPlayers)
	}
	colours := make([]board.Colour, len(s.players))
	for i, p := range s.players {
		colours[i] = p.colour
	}
	s.game = engine.New(s.rules, colours)
	step.Announce("The game begins. %s goes first.", s.title(step, s.game.Turn))
	if s.autoroll && s.rules.HeadStart == 0 && s.people() > 0 {
		step.Announce("The die is rolled for you while you have no pawn on the board.")
	}
	s.advance(step, s.plays)
}
