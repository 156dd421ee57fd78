package engine

import (
	"cmp"
	"slices"

	"github.com/universe/universe/ludo/internal/board"
)

// Finished reports whether a colour has as many pawns home as the rules ask.
func (l *Layout) Finished(c board.Colour) bool { return l.PawnsHome(c) >= l.Rules.Goal() }

// Progress returns the steps made by the pawns that count towards a colour's goal, and
// the steps that they need in all.
func (l *Layout) Progress(c board.Colour) (steps, of int) {
	pawns, goal := l.Pawns[c], l.Rules.Goal()
	slices.Sort(pawns[:])
	for _, p := range pawns[PawnsEach-goal:] {
		steps += int(p)
	}
	return steps, goal * int(l.Rules.Board().Home)
}

// Standing lists those who have taken a place, winner first. Once the game is over
// it lists everybody.
func (g *Game) Standing() []board.Colour { return g.standing.list() }

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.standing.count > 0 && g.standing.count == g.order.count }

// Won reports whether a colour took first place, or its partner did.
func (g *Game) Won(c board.Colour) bool {
	return g.standing.count > 0 && !g.Rules.Opposed(c, g.Standing()[0])
}

// Stop ends the game, and places those who have not finished by their progress.
func (g *Game) Stop() {
	placed := g.standing.count
	for _, c := range g.Order() {
		if !slices.Contains(g.Standing(), c) {
			g.standing.add(c)
		}
	}
	slices.SortStableFunc(g.Standing()[placed:], func(a, b board.Colour) int {
		stepsA, _ := g.Progress(a)
		stepsB, _ := g.Progress(b)
		return cmp.Compare(stepsB, stepsA)
	})
	g.Due = 0
}

// place gives the next place to a colour that has finished, and ends the game if that
// settles it.
func (g *Game) place(c board.Colour) {
	g.standing.add(c)
	switch {
	case g.Rules.Teams && (g.Rules.Quick > 0 || g.Finished(c.Opposite())):
		g.Stop()
		g.promoteTeam(c)
	case g.Rules.Quick > 0, g.standing.count == g.order.count-1:
		g.Stop()
	}
}

// promoteTeam puts a colour and its partner ahead of the others.
func (g *Game) promoteTeam(winner board.Colour) {
	before := g.standing
	g.standing.count = 0
	for _, losers := range [...]bool{false, true} {
		for _, c := range before.list() {
			if g.Rules.Opposed(c, winner) == losers {
				g.standing.add(c)
			}
		}
	}
}
