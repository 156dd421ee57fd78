package tournament

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/tournament/rounds"
	"github.com/universe/universe/protocol"
)

// This file ends a round's games.

// refereeRound counts the games that have ended, and ends those that are held up.
func (d *Director) refereeRound() error {
	if d.t.isPlaying() && !d.round.opened && d.isOn() {
		if err := d.openTables(); !d.round.opened {
			return err
		}
	}
	timed := d.isOn() && d.hasQuorum()
	for number, board := range d.t.history.Last().Unfinished() {
		saved, err := d.config.Store.Table(d.t.tableName(number))
		switch {
		case errors.Is(err, store.ErrNotFound) && !d.round.opened:
			err = nil
		case errors.Is(err, store.ErrNotFound), err == nil && saved.IsFinished():
			err = d.endGame(board, "")
		case err != nil:
		case !timed || saved.Paused:
			delete(d.round.clocks, number)
		default:
			err = d.checkStall(board, saved.ID)
		}
		if err != nil {
			return err
		}
	}
	if !d.t.finished && !d.t.isPlaying() && d.t.isDecided() {
		return d.save() // the teacher has removed the last of those who were to play
	}
	return nil
}

// checkStall ends a game in which nobody moves, nobody is left to play against, or the time is up.
func (d *Director) checkStall(board []rounds.Pairing, table int64) error {
	clock, patience := d.round.clock(board), d.t.Patience
	if time.Since(clock.read) < readEvery {
		return nil
	}
	if err := clock.update(d.config.Store, table); errors.Is(err, store.ErrDamaged) {
		return d.endGame(board, "its record is damaged, so the tournament has ended the game")
	} else if err != nil {
		return err
	}
	gone := clock.gone(patience)
	d.fetchStrays(board, gone)
	stays := slices.DeleteFunc(playersOf(board), func(player int64) bool { return slices.Contains(gone, player) })
	switch {
	case len(gone) > 0 && len(stays) < 2:
		return d.endGame(board, "nobody was left to play against, so the tournament has ended the game")
	case clock.idle() >= patience:
		return d.endGame(board, fmt.Sprintf("nobody moved for %.0f seconds, so the tournament has ended the game", patience.Seconds()))
	case d.t.TimeLimit > 0 && time.Since(clock.started) >= d.t.TimeLimit:
		return d.endGame(board, "the time for this round is up")
	case clock.idle() >= patience/2 && !clock.warned:
		clock.warned = true
		d.tell(board, fmt.Sprintf("Unless somebody moves, this game ends in %.0f seconds.", (patience-clock.idle()).Seconds()))
	}
	return nil
}

// fetchStrays takes players from a finished table to their own. A world that connects just as a
// round begins may have asked for its last table too late.
func (d *Director) fetchStrays(board []rounds.Pairing, gone []int64) {
	for _, p := range board {
		if s := d.config.Sessions.Of(p.Player); s != nil && !slices.Contains(gone, p.Player) {
			if at := s.Place(); at != nil && !at.Table.Occupancy().InPlay {
				_ = d.takeBack(s, d.t.tableName(p.Board)) // it is tried again at the next reading
			}
		}
	}
}

// tell puts some news in the logs of a table's players.
func (d *Director) tell(board []rounds.Pairing, news string) {
	for _, p := range board {
		if s := d.config.Sessions.Of(p.Player); s != nil {
			s.Send(protocol.Mail{Notice: true, Text: news})
		}
	}
}

// endGame commits one table's outcomes. With a reason, it then closes the table if its game goes on.
func (d *Director) endGame(board []rounds.Pairing, reason string) error {
	t, name, clock := d.t, d.t.tableName(board[0].Board), d.round.clock(board)
	saved, err := d.config.Store.Table(name)
	if err == nil {
		err = clock.update(d.config.Store, saved.ID)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrDamaged) {
		return err
	}
	round := t.history.Last()
	if clock.record.result == nil && (saved.Status == protocol.Broken || err != nil && d.round.opened) {
		d.config.Log.Warn("a tournament's table is broken, and counts as a draw", "table", name)
		if d.round.broken++; d.round.broken == len(round.Boards()) {
			t.RunOn = false // the same fault would spoil every round
		}
	}
	var statements []store.Statement
	for _, p := range t.history.Settle(board, d.finishes(board, clock, reason != ""), d.random) {
		round[slices.IndexFunc(round, func(old rounds.Pairing) bool { return old.Player == p.Player })] = p
		statements = append(statements, t.writeOutcome(p))
		// Somebody who is connected but never moves would otherwise hold up every round.
		if p.Outcome == rounds.Forfeit && t.history[:t.Round-1].Last().Of(p.Player).Outcome == rounds.Forfeit {
			d.benched.Store(p.Player, true)
		}
	}
	t.Ended = time.Now()
	if err := d.save(statements...); err != nil {
		return err
	}
	delete(d.round.clocks, board[0].Board)
	if reason != "" && clock.record.result == nil {
		_ = d.config.Tables.CloseTableBecause(name, reason) // it no longer counts, even if it goes on
	}
	return nil
}

// heldUpAfter is how long a game must have waited for somebody to be blamed when it is ended.
const heldUpAfter = 10 * time.Second

// finishes says how each seat did. An unfinished game is a draw among those who did not give it
// up or, if it is being cut short, hold it up.
func (d *Director) finishes(board []rounds.Pairing, clock *stallClock, cutShort bool) (all []rounds.Finish) {
	r, players := &clock.record, playersOf(board)
	if r.result != nil {
		return r.finishes(players)
	}
	blamed := clock.gone(d.t.Patience)
	if cutShort && clock.idle() >= min(heldUpAfter, d.t.Patience) && len(blamed) == 0 {
		blamed = r.waitedFor(d.config.Games())
	}
	for _, c := range r.seats {
		if c.forfeits() || c.neverCame() {
			if blamed = append(blamed, c.player); !slices.Contains(players, c.player) { // they were removed
				players = append(players, c.player)
			}
		}
	}
	for _, player := range players {
		all = append(all, rounds.Finish{Player: player, Forfeit: slices.Contains(blamed, player)})
	}
	return all
}
