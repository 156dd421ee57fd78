package main

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/ludo"
)

const (
	storedGames = 10_000
	longDungeon = 100_000 // events
)

// stored compares a universe that holds many games with an empty one, and reopens a
// long dungeon in it while other tables play.
func (b *bench) stored() error {
	empty, full := filepath.Join(b.dir, "empty"), filepath.Join(b.dir, "full")
	long, events, err := fill(full)
	if err == nil {
		err = exec.Command("sync", "-f", full).Run() // or the first commit would wait for all of it
	}
	if err != nil {
		return err
	}
	var startUp, memory [2][]float64
	for range 5 {
		for i, data := range []string{empty, full} {
			s, err := b.startUniverse(data)
			if err != nil {
				return err
			}
			time.Sleep(200 * time.Millisecond)
			startUp[i], memory[i] = append(startUp[i], milliseconds(s.startUp)), append(memory[i], s.kib()/1024)
			b.cleanUp()
		}
	}
	b.print("\nWith %d stored games\n", storedGames)
	b.figure("stored_start_ms", "Start-up (ms)", median(startUp[1]))
	b.figure("stored_start_ratio", "The same, over an empty universe's", median(startUp[1])/median(startUp[0]))
	b.figure("stored_mib", "Memory (MiB)", median(memory[1]))
	b.figure("stored_memory_ratio", "The same, over an empty universe's", median(memory[1])/median(memory[0]))
	return b.reopen(full, long, events)
}

func (b *bench) reopen(data, table string, events int) error {
	watch := func(s *server) (time.Duration, error) {
		conn, err := b.register(s, "Watcher")
		started := time.Now()
		if err == nil {
			_, err = ask(conn, fmt.Sprintf(`{"type":"join","table":%q,"watch":true}`, table), "view")
		}
		return time.Since(started), err
	}
	s, err := b.startUniverse(data)
	if err != nil {
		return err
	}
	took, err := watch(s)
	if err != nil {
		return err
	}
	b.figure("reopen_events_per_second", fmt.Sprint("Reopening a dungeon of ", events, " events (events/s)"), float64(events)/took.Seconds())
	b.cleanUp()

	if s, err = b.startUniverse(data); err != nil {
		return err
	}
	l, err := b.seat(s, usualTables, true)
	if err != nil {
		return err
	}
	watched := make(chan error, 1)
	time.AfterFunc(took/5, func() {
		_, err := watch(s)
		watched <- err
	})
	paced, err := l.play(usualGap, took)
	if err = errors.Join(err, <-watched); err == nil {
		b.figure("reopen_others_p99_ms", "Others' p99 latency meanwhile, on the same core (ms)", milliseconds(percentile(paced.latencies, 0.99)))
	}
	return err
}

// fill stores many copies of a finished game of Ludo, and one long dungeon.
func fill(data string) (dungeonTable string, events int, err error) {
	ludoGame := runner.Compiled(ludo.Game)
	finished, errLudo := computersGame(ludoGame, map[string]string{"computers": "4"}, longDungeon)
	party := partySettings(30)
	party[settings.Computers], party["levels"] = "30", "20"
	long, errDungeon := computersGame(dungeonGame, party, longDungeon)
	if err := errors.Join(errLudo, errDungeon); err != nil {
		return "", 0, err
	}
	s, err := store.OpenUnsynced(data)
	if err != nil {
		return "", 0, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	u, err := universe.New(universe.Config{Games: runner.List{ludoGame, dungeonGame}, Store: s})
	if err != nil {
		return "", 0, err
	}
	defer u.Close()
	for range storedGames {
		if _, err := u.Import(finished); err != nil {
			return "", 0, err
		}
	}
	// The dungeon is stored an event at a time, as play would have stored it.
	all := long.Events
	long.Events = nil
	if dungeonTable, err = u.Import(long); err != nil {
		return "", 0, err
	}
	saved, err := s.Table(dungeonTable)
	changes := make([]*store.Change, len(all))
	for i := 0; err == nil && i < len(all); i++ {
		changes[i] = &store.Change{TableID: saved.ID}
		changes[i].Events, err = all[i].AppendLine(nil)
	}
	if err != nil {
		return "", 0, err
	}
	return dungeonTable, len(all), s.Commit(changes...)
}

// computersGame lets computers play a game, to its end or for so many events.
func computersGame(g *runner.Game, given map[string]string, events int) (runner.File, error) {
	header, err := g.NewHeader(given)
	if err != nil {
		return runner.File{}, err
	}
	m, err := g.Open(header)
	if err != nil {
		return runner.File{}, err
	}
	defer m.Close()
	file := runner.File{Record: match.Record{Header: m.Header}, Game: g}
	for seed := uint64(0); len(file.Events) < events && err == nil && (m.IsDue || !m.Begun); seed++ {
		var outcome *runner.Outcome
		if len(m.Seats) < header.Settings.Int(settings.Computers) {
			outcome, err = m.Apply(m.ComputerJoin(0))
		} else {
			outcome, err = m.Advance(m.Due, seed)
		}
		if outcome != nil {
			file.Events = append(file.Events, outcome.Event)
		}
	}
	file.End = m.Status
	return file, err
}
