package table_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/ludo/internal/table"
)

// The seats of the first people to join.
const ann, bob, cy game.Seat = 0, 1, 2

// company is a table with some people at it.
type company struct {
	*gametest.Table[table.State, table.Move, table.View]
	t *testing.T
}

// open seats the first few of Ann, Bob and Cy, after fixing the first rolls.
func open(t *testing.T, settings string, people int, rolls ...int) company {
	t.Helper()
	c := company{gametest.Open(t, ludo.Game, strings.Fields(settings)...), t}
	c.FixRolls(rolls...)
	for i, name := range []string{"Ann", "Bob", "Cy"}[:people] {
		if c.Join(name); i == 0 {
			c.JoinComputers()
		}
	}
	return c
}

func (c company) view() table.View { return c.View(game.Spectator) }

// order gives an order as Ann, who is the host.
func (c company) order(order table.Order) {
	c.t.Helper()
	c.Move(ann, table.Move{Order: order})
}

func (c company) refuses(seat game.Seat, move table.Move, reason string) {
	c.t.Helper()
	if err := c.TryMove(seat, move); err == nil || !strings.Contains(err.Error(), reason) {
		c.t.Errorf("%+v gave %v, want a refusal with %q", move, err, reason)
	}
}

// expect compares something, as it prints.
func (c company) expect(what string, got any, want string) {
	c.t.Helper()
	if fmt.Sprint(got) != want {
		c.t.Errorf("%s: got %v, want %s", what, got, want)
	}
}

func (c company) expectPlayers(want string) {
	c.t.Helper()
	var players []string
	for _, p := range c.view().Players {
		players = append(players, strings.TrimSpace(fmt.Sprintf("%s %s %s%s", p.Colour, p.Name, p.Strategy, p.Absence)))
	}
	c.expect("the players", strings.Join(players, ", "), want)
}

func (c company) expectNews(want string) {
	c.t.Helper()
	if log := c.Log(game.Spectator); !slices.Contains(log, want) {
		c.t.Errorf("%q is not in the log %q", want, log)
	}
}

// playsIn counts the plays that happen by themselves in some time.
func (c company) playsIn(span game.Time) int {
	before := c.view().Plays
	c.Wait(span)
	return c.view().Plays - before
}
