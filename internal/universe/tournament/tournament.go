// Package tournament runs a league or a knock-out for the class. The package rounds does its
// arithmetic, and ordinary tables play its games.
//
// A [Director] does not follow events. At each step it compares the stored rounds with the stored
// tables, and does what is missing. A round is committed before its tables are opened, their
// names follow from it, and a result is read from a table's record. So going on after a crash
// is just another step.
package tournament

import (
	"errors"
	"fmt"
	"time"

	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/internal/universe/tournament/rounds"
)

// Entry says who may take part.
type Entry string

// The entries. A program is a player who registered as a bot.
const (
	Everyone Entry = "everyone"
	People   Entry = "people"
	Programs Entry = "programs"
)

func (e Entry) admits(player *store.Player) bool {
	return !player.Removed && (e == Everyone || player.Bot == (e == Programs))
}

// Options are what the teacher chooses.
type Options struct {
	Game     string            `json:"-"`
	Settings map[string]string `json:"settings"`
	// Rounds is the length of a league, or 0 for a knock-out.
	Rounds int   `json:"rounds"`
	Entry  Entry `json:"entry"`
	// RunOn has each round start by itself.
	RunOn bool `json:"run_on"`
	// Patience is how long a table may be held up before it is ended.
	Patience time.Duration `json:"patience"`
	// TimeLimit is how long a game may last, or 0 for any time.
	TimeLimit time.Duration `json:"time_limit"`
}

// MostRounds is the length of the longest league.
const MostRounds = 1000

// crowdTable is how many share a table of a game that takes any number, like the dungeon.
var crowdTable = rounds.Size{Least: 2, Most: 4}

func (o *Options) isKnockOut() bool { return o.Rounds == 0 }

// tournament is all that is stored of one.
type tournament struct {
	Options
	Title string      `json:"title"`
	Size  rounds.Size `json:"size"`
	// Round counts those that have begun.
	Round int `json:"round"`
	// Held is true from when the class is given something else to do until the teacher goes on.
	Held bool `json:"held"`
	// Packed is true of a game that not every world can show.
	Packed bool `json:"packed"`
	// Ended is when the latest round did. CalledOff is true if no game ever did.
	Ended     time.Time `json:"ended,omitzero"`
	CalledOff bool      `json:"called_off"`

	id       int64
	finished bool
	history  rounds.History
	// players has all who are in the history.
	players map[int64]store.Player
}

// newTournament refuses a game or settings with which a tournament makes no sense.
func newTournament(id int64, o Options, plan table.Plan) (*tournament, error) {
	g, computers := plan.Game, plan.Settings.Int(settings.Computers)
	seats := g.SeatingFor(plan.Settings).Most
	size := rounds.Size{Least: seats - computers, Most: seats - computers}
	if seats == 0 {
		size, seats = crowdTable, crowdTable.Most
	} else if players, ok := settings.Find(g.Settings, settings.Players); ok {
		size.Least = min(max(players.Min-computers, 2), size.Most)
	}
	switch {
	case o.Rounds < 0 || o.Rounds > MostRounds:
		return nil, fmt.Errorf("a league has 1 to %d rounds", MostRounds)
	case seats < 2:
		return nil, errors.New("a tournament needs tables of two or more players")
	case size.Most < 1, size.Most < 2 && o.isKnockOut():
		return nil, errors.New("the computers leave too few seats for a tournament; choose fewer")
	case size.Least > 2 && o.isKnockOut() && !g.HasComputer:
		return nil, fmt.Errorf("%s needs %d players and has no computer, so the last two could not play a final; choose a league", g.Title, size.Least)
	case plan.Settings[settings.Seed] != "":
		return nil, errors.New("with a seed every game would have the same luck; leave it empty")
	}
	o.Game, o.Settings = g.Name, plan.Changed
	t := &tournament{Options: o, Title: g.Title + " league", Size: size, Packed: g.Digest != "", id: id, players: map[int64]store.Player{}}
	if o.isKnockOut() {
		t.Title = g.Title + " knock-out"
	}
	return t, g.CheckSettings(plan.Changed)
}

// tableName is that of a board in the latest round.
func (t *tournament) tableName(board int) string { return store.RoundTableName(t.id, t.Round, board) }

// isPlaying reports whether any of the latest round's games go on.
func (t *tournament) isPlaying() bool { return len(t.history.Last().Unfinished()) > 0 }

// standings has nobody if the tournament was called off.
func (t *tournament) standings() []rounds.Standing {
	if t.CalledOff {
		return nil
	}
	return t.history.Standings(t.isKnockOut())
}

// isDecided reports whether no more rounds are needed, once the latest has ended.
func (t *tournament) isDecided() bool {
	if !t.isKnockOut() {
		return t.Round >= t.Rounds
	}
	return len(t.expected()) < 2
}

// expected returns those who get a seat in the next round even if they are not connected, as a
// phone is not while it sleeps.
func (t *tournament) expected() (players []int64) {
	for _, p := range t.history.Last() {
		if p.Through || !t.isKnockOut() && p.Outcome != rounds.Forfeit {
			players = append(players, p.Player)
		}
	}
	return players
}
