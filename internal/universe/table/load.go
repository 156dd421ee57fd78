package table

import (
	"cmp"
	"errors"
	"io"
	"runtime"
	"slices"

	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/history"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table/pace"
	"github.com/universe/universe/internal/universe/table/standin"
	"github.com/universe/universe/protocol"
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
		err = t.play.replayFinished(renames.Record{Table: t.ID, Text: record, Owners: owners, Settings: t.Game.Settings})
	} else {
		err = t.play.replay(record)
	}
	if err != nil {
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
func (p *play) replay(text io.Reader) (err error) {
	p.standIns = standin.Log{}
	p.match, err = p.Game.Load(text, func(m *runner.Match, outcomes []runner.Outcome) error {
		for i := range outcomes {
			p.audience.noteNews(m.Events-int64(len(outcomes)-1-i), &outcomes[i])
			p.standIns.Note(&m.Status, &outcomes[i], false)
		}
		if isClosed(p.config.Closing) {
			return link.ErrShuttingDown
		}
		runtime.Gosched() // on one core, other tables would otherwise wait for whole time slices
		return nil
	})
	switch {
	case errors.Is(err, match.ErrDraft):
		return unplayable{match.ErrDraft}
	case errors.Is(err, runner.ErrRecordFails):
		return unplayable{err}
	}
	return unplayableIfDamaged(err)
}

// unplayableIfDamaged tells damage, which lasts, from a disk that is only busy.
func unplayableIfDamaged(err error) error {
	if errors.Is(err, store.ErrDamaged) {
		return unplayable{err}
	}
	return err
}
