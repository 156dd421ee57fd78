package engine

import (
	"slices"

	"github.com/universe/universe/ludo/internal/board"
)

// Game is a [Layout] with players who take turns. Each turn is a [Game.Roll], and then
// a [Game.Play] if the roll left anything [Game.Due]. Copying a Game copies all of it.
type Game struct {
	Layout
	// Turn is the colour to roll or to choose.
	Turn board.Colour
	// Die is the last roll, and Due the pawns that may use it, until one has.
	Die int
	Due PawnSet

	order    colourList // of turns
	standing colourList
	sixes    int // in a row, this turn
}

// colourList is a list of colours that needs no allocation.
type colourList struct {
	colours [len(board.Colours)]board.Colour
	count   int
}

func (l *colourList) list() []board.Colour { return l.colours[:l.count] }

func (l *colourList) add(c board.Colour) {
	l.colours[l.count] = c
	l.count++
}

// New starts a game between two to four different colours, in the order they joined.
func New(rules Rules, joined []board.Colour) Game {
	g := Game{Layout: Layout{Rules: rules}, Turn: joined[0]}
	for _, c := range joined {
		g.order.add(c)
		for pawn := range rules.HeadStart {
			g.Pawns[c][pawn] = board.Start
		}
	}
	if !rules.JoiningOrder {
		slices.Sort(g.order.list())
	}
	if rules.Quirks {
		g.Turn = g.After(g.Turn)
	}
	return g
}

// Order lists the players' colours in the order that the turn passes.
func (g *Game) Order() []board.Colour { return g.order.list() }

// After returns the next player, after a colour, who still has pawns to bring home.
func (g *Game) After(c board.Colour) board.Colour {
	order := g.Order()
	at := slices.Index(order, c)
	for range order {
		if at++; at == len(order) {
			at = 0
		}
		if !g.Finished(order[at]) {
			break
		}
	}
	return order[at]
}

// Roll uses a throw of the die, when nothing is due. If no pawn is due afterwards, the
// roll is over. It reports whether the roll was cancelled, as a third 6 is.
func (g *Game) Roll(die int) (void bool) {
	g.Die = die
	if g.sixes++; die != Six {
		g.sixes = 0
	}
	if g.sixes == 3 && !g.Rules.UnlimitedSixes {
		g.pass()
		return true
	}
	g.Due = g.Movable(g.Turn, die)
	if g.Due == 0 && die != Six {
		g.pass()
	}
	return false
}

// Forced reports whether something is due, and it makes no difference which pawn goes.
func (g *Game) Forced() bool {
	if g.Due == 0 || g.Rules.Quirks {
		return g.Due.Len() == 1
	}
	stack := g.At(g.Turn, g.Pawns[g.Turn][g.Due.First()])
	return g.Due&^stack == 0
}

// Option returns what a pawn that is due would do.
func (g *Game) Option(pawn Pawn) Move { return g.Plan(g.Turn, pawn, g.Die) }

// Play moves a pawn that is due.
func (g *Game) Play(pawn Pawn) Move {
	move := g.Option(pawn)
	g.Apply(move)
	g.Due = 0
	home := move.To == g.Rules.Board().Home
	switch {
	case home && g.Finished(move.Colour):
		g.place(move.Colour)
		g.pass()
		if g.Rules.Quirks && g.Die != Six {
			g.pass()
		}
	case g.Die == Six, home && g.Rules.HomeBonus, g.Rules.CaptureBonus && move.Captures() > 0:
		// The same player rolls again.
	default:
		g.pass()
	}
	return move
}

func (g *Game) pass() { g.Turn, g.sixes = g.After(g.Turn), 0 }
