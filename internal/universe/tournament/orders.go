package tournament

import (
	"errors"
	"fmt"
)

// This file has what the teacher can order. Each order waits until it is committed.

// Start starts a tournament among those who are connected, and its first round.
func (d *Director) Start(o Options) error {
	return d.order(func() error {
		var last int64
		if d.t != nil && !d.t.finished {
			return fmt.Errorf("the %s is still running; end it first", d.t.Title)
		} else if d.t != nil {
			last = d.t.id
		}
		plan, err := d.config.Class.Plan(o.Game, o.Settings)
		if err != nil {
			return err
		}
		t, err := newTournament(last+1, o, plan)
		if err != nil {
			return err
		}
		d.benched.Clear()
		if err = d.beginRound(t); err != nil && d.t == t && !d.stale {
			_ = d.end() // its tables cannot be opened, which is what the teacher must hear
		}
		return err
	})
}

// GoOn starts the next round. If the tournament was held in the middle of one, it takes the
// players back to their games instead. Either way, it resumes a class that was ended.
func (d *Director) GoOn() error {
	return d.orderRunning(func(t *tournament) error {
		switch {
		case !t.isPlaying():
			return d.beginRound(t)
		case d.isOn():
			return fmt.Errorf("round %d is still being played; wait for it, or end it", t.Round)
		}
		t.Held, d.round = false, liveRound{absent: d.absent(playersOf(t.history.Last()))}
		if err := d.save(); err != nil {
			return err
		}
		return d.resume()
	})
}

func (d *Director) resume() error {
	if err := d.config.Tables.AllowNewTables(); err != nil {
		return err
	}
	for board := range d.t.history.Last().Unfinished() {
		_ = d.config.Tables.PauseTable(d.t.tableName(board), false) // it may not be open yet
	}
	d.gather()
	return nil
}

// SetRunOn has the rounds start by themselves, or wait for the teacher.
func (d *Director) SetRunOn(on bool) error {
	return d.orderRunning(func(t *tournament) error {
		t.RunOn = on
		return d.save()
	})
}

// EndRound ends the games of a round that are still being played. It does nothing to a later round.
func (d *Director) EndRound(round int) error {
	return d.orderRunning(func(t *tournament) error {
		if round != t.Round {
			return nil
		}
		return d.endGames("the teacher has ended the round")
	})
}

// End ends the games that are being played, and makes the standings final. If no game has ended
// yet, the tournament is called off, and gives no places.
func (d *Director) End() error { return d.orderRunning(func(*tournament) error { return d.end() }) }

func (d *Director) end() error {
	t := d.t
	t.CalledOff = t.Ended.IsZero()
	if err := d.endGames("the teacher has ended the tournament"); err != nil {
		d.stale = true
		return err
	}
	t.finished = true
	return d.save()
}

func (d *Director) endGames(reason string) error {
	for _, board := range d.t.history.Last().Unfinished() {
		if err := d.endGame(board, reason); err != nil {
			return err
		}
	}
	return nil
}

func (d *Director) orderRunning(work func(*tournament) error) error {
	return d.order(func() error {
		if d.t == nil || d.t.finished {
			return errors.New("no tournament is running")
		}
		return work(d.t)
	})
}

func (d *Director) order(work func() error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	defer d.wakeUp()
	if err := d.reload(); err != nil {
		return err
	}
	err := work()
	if d.reload() == nil && d.t != nil {
		d.publish()
	}
	return err
}
