package tournament

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/tournament/rounds"
)

// record is a table's record, and what it says of each seat.
type record struct {
	match.Record
	seats map[game.Seat]conduct
	// moves counts everybody's. result is nil unless the game was played to its end.
	moves  int
	result *game.Result
	// size is how many of its bytes have been read.
	size int64
}

// conduct is what was done at one seat.
type conduct struct {
	// player is 0 for a computer.
	player int64
	// own counts the moves that its player made, and standIn those that were made for them.
	own, standIn   int
	resigned, away bool
	// replaced is true if a stand-in has moved since the player resigned.
	replaced bool
}

// read takes in what has been added to a stored record. It runs none of the game's code, so it
// works for a table that is broken.
func (r *record) read(s *store.Store, table int64) error {
	reader, errRecord := s.Record(table)
	owners, errSeats := s.Seats(table)
	if err := cmp.Or(errRecord, errSeats); err != nil {
		return err
	}
	text, err := io.ReadAll(io.NewSectionReader(reader, r.size, reader.Size()-r.size))
	if err != nil {
		return err
	}
	for _, owner := range owners {
		seat := r.seats[owner.Seat]
		seat.player = owner.Player
		r.seats[owner.Seat] = seat
	}
	for line := range bytes.Lines(text) {
		var event match.Event
		if r.size == 0 {
			r.Header, err = match.ParseHeader(line)
		} else if event, err = match.ParseEvent(line); err == nil {
			r.add(event)
		}
		if err != nil {
			return store.ErrDamaged
		}
		r.size += int64(len(line))
	}
	return nil
}

func (r *record) add(e match.Event) {
	r.Events, r.result = append(r.Events, e), e.Result
	seat := r.seats[e.Seat]
	switch {
	case e.Kind == match.Wake:
		return
	case e.Kind == match.Timeout, e.Kind == match.Move && e.Computer:
		r.moves, seat.standIn, seat.replaced = r.moves+1, seat.standIn+1, seat.resigned
	case e.Kind == match.Move:
		r.moves, seat.own = r.moves+1, seat.own+1
	case e.Kind == match.Leave:
		seat.resigned = true
	case e.Kind == match.Join:
		seat.resigned = seat.resigned && seat.replaced // they have thought better of it in time
	case e.Kind == match.Away, e.Kind == match.Back:
		seat.away = e.Kind == match.Away
	}
	r.seats[e.Seat] = seat
}

// forfeits reports whether a player resigned, or left most of their moves to a stand-in.
func (c conduct) forfeits() bool { return c.player != 0 && (c.resigned || c.standIn > c.own) }

func (c conduct) neverCame() bool { return c.player != 0 && c.own == 0 && c.away }

// finishes returns how the computers and some players did in a game that has a result. Somebody
// who sat down uninvited does not count.
func (r *record) finishes(players []int64) (all []rounds.Finish) {
	for seat, c := range r.seats {
		finish := rounds.Finish{Player: c.player}
		if i := slices.IndexFunc(r.result.Scores, func(s game.Score) bool { return s.Seat == seat }); i >= 0 {
			finish.Won, finish.Score = r.result.Scores[i].Won, r.result.Scores[i].Score
		}
		// A winner may leave while the others play on.
		c.resigned = c.resigned && (c.replaced || !finish.Won)
		if finish.Forfeit = c.forfeits(); finish.Forfeit {
			all = append(all, finish)
		} else if c.player == 0 || slices.Contains(players, c.player) {
			all = slices.Insert(all, 0, finish) // if a merged player has two seats, the first counts
		}
	}
	return all
}

// waitedFor returns the players for whom an unfinished game is waiting: those who are away, or else
// those whose turn it is. Rules do not say whose, but a computer player finds a move only for
// such a seat. Failing that, of two players it is one who has never answered the other.
func (r *record) waitedFor(games runner.Games) []int64 {
	var away, silent []int64
	for _, c := range r.seats {
		if c.away {
			away = append(away, c.player)
		} else if c.own == 0 && c.player != 0 {
			silent = append(silent, c.player)
		}
	}
	if len(away) > 0 {
		return away
	}
	if due := r.movesDue(games); len(due) > 0 && len(due) < len(r.seats) {
		return due
	}
	if len(r.seats) == 2 && len(silent) == 1 && r.moves > 0 {
		return silent
	}
	return nil
}

// movesDue returns nobody if the game's code cannot tell, or fails.
func (r *record) movesDue(games runner.Games) (players []int64) {
	g, err := games.ForRecord(r.Header)
	if err != nil || !g.HasComputer {
		return nil
	}
	m, err := g.Reopen(r.Header)
	if err != nil {
		return nil
	}
	defer m.Close()
	for batch := range slices.Chunk(r.Events, runner.ReplayBatch) {
		if _, err := m.Replay(batch...); err != nil {
			return nil
		}
	}
	for seat, c := range r.seats {
		view, err := m.View(seat)
		if err != nil {
			return nil
		}
		if move, _ := g.Computer(view, seat, 0); move != nil && c.player != 0 {
			players = append(players, c.player)
		}
	}
	return players
}
