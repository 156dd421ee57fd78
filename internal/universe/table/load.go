package table

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/table/pace"
	"github.com/universe/universe/internal/universe/table/standin"
	"github.com/universe/universe/protocol"

	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/history"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/store"
)

// prepare makes sure that the table has a match.
func (t *Table) prepare() error {
	switch t.state {
	case opening:
		return t.play.open()
	case loading:
		return t.load()
	}
	return nil
}

// open starts a new table's match, and its record, from nothing.
func (p *play) open() error {
	// The header is made here, not in the plan, as one plan may open several tables and
	// each needs a seed of its own.
	header, err := p.Game.NewHeader(p.Plan.Changed)
	if err != nil {
		return err
	}
	p.dropMatch()
	p.audience.history = history.New(p.config.Journal, p.ID)
	if p.match, err = p.Game.Open(header); err != nil {
		return err
	}
	line, err := p.match.Header.AppendLine(nil)
	*p.step = step{Entry: journal.Entry{Change: store.Change{Header: line}}, changed: true}
	p.owners, p.recordSize = nil, len(line)
	return err
}

// load builds the match from its record. Continuing a game, and recovering from a crash,
// a fault or a failed commit, all come through here.
func (t *Table) load() error {
	s := t.config.Store
	saved, errTable := s.Table(t.Name)
	owners, errSeats := s.Seats(t.ID)
	record, errRecord := s.Record(t.ID)
	if err := cmp.Or(errTable, errSeats, errRecord); err != nil {
		return unplayableIfDamaged(err)
	}
	t.audience.history.Load(s)
	var err error
	if saved.Status == protocol.Over {
		err = t.replayFinished(renames.Record{Table: t.ID, Text: record, Owners: owners, Settings: t.Game.Settings})
	} else {
		err = t.play.replay(record)
	}
	if err != nil {
		t.dropMatch()
		return err
	}
	t.become(running, nil)
	t.details, t.saved, t.owners, t.play.recordSize = saved, saved, owners, int(record.Size())
	t.clock = pace.ClockAt(max(t.match.Now, t.clock.Now()))
	// Whatever was not committed has not happened: somebody's joining, or an event's mail.
	t.audience.remove(func(m *Member) bool { return !m.wanted.Load() })
	for _, m := range t.audience.members {
		m.held = slices.DeleteFunc(m.held, func(d delivery) bool { return d.event > t.match.Events })
	}
	t.followMerges()
	if err := t.renameSeats(); err != nil {
		return err
	}
	// Those who were here when the universe stopped are away until they return.
	return t.presence.update()
}

// replay builds the match from a record's text. An error is [unplayable], unless it may pass.
func (p *play) replay(text io.Reader) error {
	record := bufio.NewReader(text)
	first, err := record.ReadBytes('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return unplayableIfDamaged(err)
	}
	header, err := match.ParseHeader(first)
	if err == nil {
		p.match, err = p.Game.Reopen(header)
	}
	if errors.Is(err, match.ErrDraft) {
		return unplayable{err}
	} else if err != nil {
		return failsAtLine(1, err)
	}
	p.standIns = standin.Log{}
	batch := make([]match.Event, 0, runner.ReplayBatch)
	for ended := false; !ended; {
		line, err := record.ReadBytes('\n')
		if ended = errors.Is(err, io.EOF); err != nil && !ended {
			return unplayableIfDamaged(err)
		}
		if len(line) > 0 {
			event, err := match.ParseEvent(line)
			if err != nil {
				return failsAtLine(int(p.match.Events)+len(batch)+2, err)
			}
			batch = append(batch, event)
		}
		if len(batch) < cap(batch) && !ended {
			continue
		}
		outcomes, err := p.match.Replay(batch...)
		if err != nil {
			return failsAtLine(int(p.match.Events)+2, err)
		}
		for i := range outcomes {
			p.audience.noteNews(p.match.Events-int64(len(outcomes)-1-i), &outcomes[i])
			p.standIns.Note(&p.match.Status, &outcomes[i], false)
		}
		if batch = batch[:0]; isClosed(p.config.Closing) {
			return unplayable{link.ErrShuttingDown}
		}
		runtime.Gosched() // on one core, other tables would otherwise wait for whole time slices
	}
	return nil
}

func failsAtLine(line int, err error) error {
	return unplayable{fmt.Errorf("its record fails at line %d: %w", line, err)}
}

// unplayableIfDamaged tells damage, which lasts, from a disk that is only busy.
func unplayableIfDamaged(err error) error {
	if errors.Is(err, store.ErrDamaged) {
		return unplayable{err}
	}
	return err
}
