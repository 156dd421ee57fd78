package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/classroom"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/internal/universe/tournament/rounds"
	"github.com/universe/universe/protocol"
)

// This file begins a round.

// liveRound is what is known of the latest round and is not stored. The zero value is right after a restart.
type liveRound struct {
	// opened is true once this run of the universe has opened its tables, or found that it cannot.
	opened bool
	// absent has those who were not connected when it began.
	absent []int64
	// clocks are by board, and broken counts the boards that failed.
	clocks map[int]*stallClock
	broken int
	// rested is when the rest after it ends, or zero if that has not begun.
	rested time.Time
}

func (r *liveRound) clock(board []rounds.Pairing) *stallClock {
	if r.clocks == nil {
		r.clocks = map[int]*stallClock{}
	}
	if r.clocks[board[0].Board] == nil {
		r.clocks[board[0].Board] = newStallClock()
	}
	return r.clocks[board[0].Board]
}

// absent returns those of some players who are not connected.
func (d *Director) absent(players []int64) []int64 {
	return slices.DeleteFunc(slices.Clone(players), func(player int64) bool { return d.config.Sessions.Of(player) != nil })
}

// hasQuorum reports whether at least half of those who began the round are connected. Without
// that, no clock runs: the universe may have been restarted, or the network may be down.
func (d *Director) hasQuorum() bool {
	players := playersOf(slices.DeleteFunc(slices.Clone(d.t.history.Last()), func(p rounds.Pairing) bool {
		return p.Outcome == rounds.Forfeit || slices.Contains(d.round.absent, p.Player) || d.t.isKnockOut() && p.Outcome == rounds.Played && !p.Through
	}))
	return 2*len(d.absent(players)) <= len(players)
}

// runOn begins the next round, if that is to happen by itself. Programs need no rest.
func (d *Director) runOn() error {
	t := d.t
	if !t.RunOn || !d.isOn() || t.isPlaying() || !d.hasQuorum() {
		d.round.rested = time.Time{}
		return nil
	}
	if d.round.rested.IsZero() {
		d.round.rested = time.Now().Add(Rest)
	}
	hasPeople := slices.ContainsFunc(t.history.Last(), func(p rounds.Pairing) bool { return !t.players[p.Player].Bot })
	if time.Now().Before(d.round.rested) && (hasPeople || len(d.absent(t.expected())) > 0) {
		return nil
	}
	return d.beginRound(t)
}

// beginRound commits a tournament's next round, and only then opens its tables.
func (d *Director) beginRound(t *tournament) error {
	plan, err := d.config.Class.Plan(t.Game, t.Settings)
	if err != nil {
		return err
	}
	players := d.entrants(t, plan)
	least := max(t.Size.Least, 2)
	if plan.Game.HasComputer {
		least = 2
	}
	if len(players) < least {
		who := map[Entry]string{Everyone: "players"}[t.Entry]
		return fmt.Errorf("a round needs %d %s, and %d can play; wait for more to connect", least, cmp.Or(who, string(t.Entry)), len(players))
	}
	t.history = append(t.history, t.history.Pair(players, t.Size, d.random))
	t.Round, t.Held = t.Round+1, false
	d.t, d.round = t, liveRound{absent: d.absent(players)}
	if err := d.save(t.writeRound()...); err != nil {
		return err
	}
	d.publish() // whoever arrives from now on must be taken to the new tables
	if !d.isOn() {
		if err := d.resume(); err != nil {
			return err
		}
	}
	return d.openTables()
}

// entrants returns the players of the next round. A league takes latecomers, and a knock-out does not.
func (d *Director) entrants(t *tournament, plan table.Plan) []int64 {
	players := t.expected()
	if t.isKnockOut() && t.Round > 0 {
		return players
	}
	for _, s := range d.config.Sessions.Online() {
		player := s.Player()
		_, benched := d.benched.Load(player.ID)
		if !benched && t.Entry.admits(player) && !slices.Contains(players, player.ID) && classroom.CanShow(s, plan.Game) == nil {
			players, t.players[player.ID] = append(players, player.ID), *player
		}
	}
	return players
}

// openTables opens those of the round's tables that have not begun, and takes everybody to theirs. A failure that is not the
// game's own is tried again at the next step.
func (d *Director) openTables() error {
	plan, err := d.config.Class.Plan(d.t.Game, d.t.Settings)
	if err != nil {
		return err
	}
	boards := d.t.history.Last().Unfinished()
	failures := make(chan error, len(boards))
	var opening sync.WaitGroup
	for _, board := range boards {
		opening.Go(func() { failures <- d.openTable(plan, board) })
	}
	opening.Wait()
	close(failures)
	for failure := range failures {
		if errors.Is(failure, link.ErrShuttingDown) || refusal.Is(failure, protocol.NotSaved) {
			return failure
		}
		err = cmp.Or(err, failure)
	}
	d.round.opened = true
	return err
}

func (d *Director) openTable(plan table.Plan, board []rounds.Pairing) error {
	t := d.t
	group := classroom.Group{Table: t.tableName(board[0].Board), KeepSeats: true}
	for _, p := range board {
		group.Players = append(group.Players, t.players[p.Player])
	}
	switch saved, err := d.config.Store.Table(group.Table); {
	case err == nil && saved.Status != protocol.Waiting:
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return refusal.From(err, protocol.NotSaved)
	default:
		if _, _, err := d.config.Class.OpenFor(plan, group); err != nil {
			return fmt.Errorf("%s cannot be opened: %w", group.Table, err)
		}
	}
	// After a failed commit, or a hold, somebody may have a seat and yet be elsewhere.
	for _, p := range board {
		s := d.config.Sessions.Of(p.Player)
		if s == nil {
			continue
		}
		if err := d.takeBack(s, group.Table); refusal.Is(err, protocol.NotSaved) {
			return err
		}
		news := fmt.Sprintf("This is round %d of the %s.", t.Round, t.Title)
		if !s.WantsStandings { // a released world does not connect again by itself, if the game puts it out
			news += " Afterwards, go to the lobby to wait for the next."
		}
		s.Send(protocol.Mail{Notice: true, Text: news})
	}
	return nil
}

func playersOf(pairings []rounds.Pairing) (players []int64) {
	for _, p := range pairings {
		players = append(players, p.Player)
	}
	return players
}
