package rules

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/generate"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// apart is the mode of Classic, and of rooms under version 1 of the rules. Each hero starts in
// a part of their own, and the team loses only when nobody is left standing. Stored games
// replay with it, so what it does must never change.
type apart struct {
	// returnDelay is how long a fallen hero waits.
	returnDelay game.Time
}

// mostParts is the number of wings or plots at which a level stops growing, so that no settings
// can make a table slow. The default settings never reach it.
func mostParts(plan generate.Plan) int {
	const mostTiles, mostThings = 150_000, 3000
	return min(mostSeats, mostTiles/(plan.Size.X*plan.Size.Y), mostThings/(plan.Monsters+plan.Loot))
}

func (apart) layOut(s *State, step game.Step, number int) {
	layout, contents := generate.New(s.Plan, number, max(1, min(s.Present(), mostParts(s.Plan))), step.Rand())
	s.Level = board.Level{Layout: layout, Number: number}
	s.Level.Stock(s.Plan, contents)
	next := 0
	for _, h := range s.Heroes {
		start := s.Level.Starts[0]
		if !h.Away {
			start = s.Level.Starts[next%len(s.Level.Starts)]
			next++
		}
		if h.Fallen() {
			s.raise(step, h, s.Health)
		}
		s.Place(h, start, 1)
	}
}

func (a apart) admit(s *State, step game.Step, h *board.Hero) { s.Place(h, a.makeEntrance(s, step), 1) }

// makeEntrance returns where the newest hero starts, and adds a part if it needs one.
func (apart) makeEntrance(s *State, step game.Step) terrain.Point {
	l, seated := &s.Level, s.Seated()
	switch {
	case l.Cleared:
		return l.Stairs
	case s.Plan.Fixed && seated > 1:
		open := slices.DeleteFunc(slices.Collect(l.Tiles.Bounds().Points()), func(p terrain.Point) bool { return !l.Tiles.At(p).IsClear() })
		return open[step.Rand().IntN(len(open))]
	case seated > len(l.Starts) && len(l.Starts) < mostParts(s.Plan):
		l.Stock(s.Plan, l.Extend(s.Plan, l.Number, step.Rand()))
	}
	return l.Starts[min(seated, len(l.Starts))-1]
}

func (a apart) fall(s *State, step game.Step, h *board.Hero) {
	if s.Count((*board.Hero).Active) == 0 {
		s.finish(step, false, step.Name(h.Seat)+" was "+h.Cause+s.onLevel()+".")
		return
	}
	h.Returns = step.Now() + a.returnDelay
	s.Announce(step, "%s was %s.", step.Name(h.Seat), h.Cause)
}

func (apart) comeBack(s *State, step game.Step, h *board.Hero) {
	s.raise(step, h, s.Health)
	s.Place(h, s.NearestStart(h.At), catalogue.NoticeDistance)
	step.Tell(h.Seat, "You are back on your feet.")
}

func (apart) revive(s *State, step game.Step, h, friend *board.Hero) bool {
	if !s.Plan.Rooms || friend.Away || friend.At.Distance(h.At) > 1 {
		return false
	}
	s.raise(step, friend, s.Health)
	return true
}

// raiseGuardian gives it more health in a larger team, so that many heroes get to strike it.
func (apart) raiseGuardian(s *State, _ game.Step) {
	at, _ := s.NearestTile(s.Level.Stairs, s.IsFree)
	s.Level.AddMonster(catalogue.Guardian, at, catalogue.Guardian.Health(s.Level.Number)*(s.Present()+1)/2)
}

func (apart) offerGifts(*State, game.Step, *board.Hero) {}

func (apart) addToView(*State, game.Table, *wire.View) {}
