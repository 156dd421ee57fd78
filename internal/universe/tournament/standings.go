package tournament

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/universe/universe/internal/universe/tournament/rounds"
	"github.com/universe/universe/protocol"
)

// State is a tournament as it is shown. It is never changed.
type State struct {
	// Standings has every entrant.
	protocol.Standings
	// Playing is true during a round, and Held while the class is doing something else.
	Playing, Held, RunOn bool
	// Missing counts those who are not connected, and will be wanted when the teacher goes on.
	Missing int
	// Problem says why the tournament cannot go on, if it cannot.
	Problem string

	entry  Entry
	packed bool
	ended  time.Time
	// These are by player: their index among the entrants, their game, and what to tell them.
	rows   map[int64]int
	tables map[int64]string
	news   map[int64]string
}

// State returns the latest tournament, or nil if there has been none. It never waits.
func (d *Director) State() *State { return d.state.Load() }

// publish brings the state up to date, and sends it to the players unless it did so just now.
func (d *Director) publish() {
	t := d.t
	standings := t.standings()
	state := &State{
		Standings: protocol.Standings{Tournament: t.id, Title: t.Title, Round: t.Round, Rounds: t.Rounds, Over: t.finished, Entrants: []protocol.Entrant{}},
		Playing:   t.isPlaying(), Held: t.Held || d.config.Tables.ClassEnded(), RunOn: t.RunOn, Problem: d.problem,
		entry: t.Entry, packed: t.Packed, ended: t.Ended, rows: map[int64]int{}, tables: map[int64]string{}, news: map[int64]string{},
	}
	for i, s := range standings {
		last := t.history.Last().Of(s.Player)
		if last.Outcome == rounds.Playing {
			state.tables[s.Player] = t.tableName(last.Board)
		}
		low, high := s.Interval()
		state.Entrants = append(state.Entrants, protocol.Entrant{
			Place: s.Place, Name: t.players[s.Player].Name, Points: math.Round(100*s.Points()) / 100, Games: s.Games, Table: state.tables[s.Player], Out: s.Out,
			Share: int(math.Round(100 * s.Share())), Low: int(math.Floor(100 * low)), High: int(math.Ceil(100 * high)),
		})
		state.rows[s.Player], state.news[s.Player] = i, d.newsFor(s, len(standings), last.Outcome)
	}
	switch {
	case t.finished:
	case !state.Playing:
		state.Missing = len(d.absent(t.expected()))
	case state.Held:
		state.Missing = len(d.absent(slices.Collect(maps.Keys(state.tables))))
	}
	state.Next = d.next(state)
	if !reflect.DeepEqual(state, d.State()) {
		d.state.Store(state)
	}
	d.audience.update(d.State())
}

// next says what happens next.
func (d *Director) next(state *State) string {
	t := d.t
	switch round := t.history.Last(); {
	case t.CalledOff:
		return "The tournament was called off."
	case t.finished:
		return state.winners()
	case state.Held:
		return "The tournament is on hold until the teacher goes on."
	case state.Playing:
		return fmt.Sprintf("Tables still playing: %d of %d.", len(round.Unfinished()), len(round.Boards()))
	case !t.RunOn:
		return fmt.Sprintf("The teacher will start round %d.", t.Round+1)
	case !d.hasQuorum() || d.problem != "":
		return fmt.Sprintf("Round %d waits for more players.", t.Round+1)
	}
	return fmt.Sprintf("Round %d starts in a few seconds.", t.Round+1)
}

func (s *State) winners() string {
	first := slices.DeleteFunc(slices.Clone(s.Entrants), func(e protocol.Entrant) bool { return e.Place > 1 })
	switch len(first) {
	case 0:
		return "Nobody is left."
	case 1:
		return first[0].Name + " wins!"
	case 2:
		return first[0].Name + " and " + first[1].Name + " share first place."
	}
	return fmt.Sprintf("%d players share first place.", len(first))
}

// newsFor tells an entrant how they stand.
func (d *Director) newsFor(s rounds.Standing, entrants int, last rounds.Outcome) string {
	news := fmt.Sprintf("You are %s of %d.", ordinal(s.Place), entrants)
	_, benched := d.benched.Load(s.Player)
	switch {
	case d.t.finished:
		return fmt.Sprintf("You came %s of %d.", ordinal(s.Place), entrants)
	case d.t.Held:
		return ""
	case s.Out:
		news = "You are out."
	case last == rounds.Playing && (d.t.isKnockOut() || s.Games == 0):
		return "You are playing."
	case d.t.isKnockOut():
		news = "You are through to the next round."
	}
	switch {
	case benched:
		return news + " After two forfeits you are left out, until you connect again."
	case last == rounds.Forfeit:
		return news + " You forfeited your game: it was given up, held up or left to the computer."
	case last == rounds.Bye:
		return news + " You have a bye in this round."
	case last == "" && !s.Out:
		return news + " You play again in the next round."
	}
	return news
}

func ordinal(n int) string {
	if last := n % 10; last >= 1 && last <= 3 && n/10%10 != 1 {
		return fmt.Sprint(n, [...]string{"st", "nd", "rd"}[last-1])
	}
	return fmt.Sprint(n, "th")
}
