package table_test

import (
	"slices"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/table"
)

// ones are rolls that pass the turn, with every pawn in its yard.
var ones = slices.Repeat([]int{1}, 20)

const (
	pace  = 800 * game.Millisecond
	clock = 30 * game.Second
	ages  = 1000 * game.Second
)

func TestComputersKeepThePace(t *testing.T) {
	c := open(t, "players=3 computers=2 autoroll=off pace=2000", 1, ones...)
	c.Move(ann, table.Roll)
	c.expect("plays", []int{c.playsIn(1999), c.playsIn(1), c.playsIn(2000)}, "[0 1 1]")
}

func TestThereIsNoClockForOneWorldOrWhenItIsOff(t *testing.T) {
	for _, c := range []company{open(t, "players=3 computers=1 keyboard=Zo autoroll=off", 1), open(t, "players=2 turn-seconds=0", 2)} {
		c.expect("the deadline and the plays", []any{c.view().Deadline, c.playsIn(ages)}, "[0 0]")
	}
}

func TestTwoTimeoutsHandTheSeatToTheComputer(t *testing.T) {
	c := open(t, "players=2 autoroll=off", 2, ones...)
	c.expect("the deadline", c.view().Deadline, "30000")
	for range 2 {
		c.expectPlayers("red Ann, yellow Bob")
		c.expect("plays round the deadline", []int{c.playsIn(clock - 1), c.playsIn(1)}, "[0 1]")
		c.Move(bob, table.Roll)
	}
	c.expectPlayers("red Ann idle, yellow Bob")
	c.expect("plays by the stand-in", c.playsIn(pace), "1")
	c.Move(ann, table.Roll) // out of turn
	c.expectNews("Ann takes over from the computer.")
	c.Move(bob, table.Roll)
	c.expect("plays after she is back", c.playsIn(clock-1), "0")
	c.refuses(ann, table.Do(table.TakeOver), "not playing for you")
}

func TestAMoveBetweenTimeoutsStartsTheCountAgain(t *testing.T) {
	c := open(t, "players=2 autoroll=off", 2, ones...)
	for range 2 {
		c.Wait(clock)
		c.Move(bob, table.Roll)
		c.Move(ann, table.Roll)
		c.Move(bob, table.Roll)
	}
	c.expectPlayers("red Ann, yellow Bob")
}

func TestATimeoutCoversTheRollAndItsChoice(t *testing.T) {
	c := open(t, "players=2 head-start=1", 2, 6)
	c.expect("plays", []int{c.playsIn(clock), c.playsIn(pace), c.playsIn(clock / 2)}, "[1 1 0]")
	c.expectPlayers("red Ann, yellow Bob")
}

func TestComingAndGoingBuysNoTime(t *testing.T) {
	c := open(t, "players=2 autoroll=off", 2, ones...)
	for range clock / 500 {
		c.Away(ann)
		c.Wait(250)
		c.Back(ann)
		c.Wait(250)
	}
	c.expect("plays", c.view().Plays, "1")
}

func TestTheComputerStandsInUntilPeopleReturn(t *testing.T) {
	for absence, ways := range map[string][2]func(company, game.Seat){
		"away": {company.Away, company.Back}, "resigned": {company.Leave, company.Rejoin},
	} {
		c := open(t, "players=2 autoroll=off", 2, ones...)
		ways[0](c, ann)
		c.expectPlayers("red Ann " + absence + ", yellow Bob")
		c.expect("plays by the stand-in", c.playsIn(pace), "1")
		c.expect("plays while Bob keeps nobody waiting", c.playsIn(ages), "0")
		ways[1](c, ann)
		c.expect("plays when Bob's clock has only just started", c.playsIn(clock-1), "0")
		c.Move(bob, table.Roll)
		c.expect("plays now that Ann is back", c.playsIn(clock-1), "0")
	}
}

func TestAGameThatEverybodyLeftWaits(t *testing.T) {
	for name, resume := range map[string]func(company){
		"all are back":     func(c company) { c.Back(cy) },
		"the last resigns": func(c company) { c.Leave(cy) },
		"they go on":       func(c company) { c.Move(ann, table.Do(table.GoOn)) },
	} {
		c := open(t, "players=3 computers=1 autoroll=off", 2, ones...)
		c.refuses(ann, table.Do(table.GoOn), "not waiting")
		c.Move(ann, table.Roll)
		c.Away(ann)
		c.Away(cy) // the second person, since the computer has seat 1
		c.Back(ann)
		c.expect(name+": before", []any{c.playsIn(ages), c.view().Waiting, c.view().Deadline}, "[0 true 0]")
		resume(c)
		c.expect(name+": after", []any{c.playsIn(clock) > 0, c.view().Waiting}, "[true false]")
	}
}

func TestAWaitingGameTakesTheMovesOfThoseWhoAreBack(t *testing.T) {
	c := open(t, "players=2 autoroll=off", 2, ones...)
	c.Away(ann)
	c.Away(bob)
	c.Back(ann)
	c.Move(ann, table.Roll)
	c.expect("plays for Bob", c.playsIn(ages), "0")
}

func TestNobodyWinsAGameThatEverybodyResigned(t *testing.T) {
	c := open(t, "players=3 computers=1", 2)
	c.Leave(ann)
	c.expect("the result after one resigns", c.Result(), "<nil>")
	c.Leave(cy)
	c.expect("the places", len(c.view().Standing), "3")
	for _, score := range c.Result().Scores {
		c.expect(score.Name, []any{score.Score, score.Won}, "[0 false]")
	}
}

func TestAStandInIsAnnouncedWhenItMovesAndGetsTheCredit(t *testing.T) {
	c := open(t, "players=2 autoroll=off", 2, ones...)
	c.Away(ann)
	c.Wait(pace)
	c.expectNews("The computer stands in for Ann.")

	c = open(t, "players=3 quick=1 turn-seconds=1 head-start=1", 3, slices.Repeat([]int{4, 1, 1}, 14)...)
	c.Leave(ann)
	c.Wait(ages)
	c.expect("the result", c.Result().Text, "Computer for Ann (red) wins!")
}
