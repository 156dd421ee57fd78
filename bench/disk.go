package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"time"

	"github.com/universe/universe/internal/door/websocket"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/ludo"
)

const slowCommit = 30 * time.Millisecond

// slowDisk measures a universe whose commits are slow. It runs in this process, as the
// real binary has no way to slow its disk.
func (b *bench) slowDisk() error {
	b.print("\nWith a disk whose commits take %v\n", slowCommit)
	for _, tables := range []int{1, usualTables} {
		s, err := b.startSlowUniverse(fmt.Sprint("slow", tables))
		if err != nil {
			return err
		}
		l, err := b.seat(s, tables, true)
		if err != nil {
			return err
		}
		paced, err := l.play(usualGap, b.span)
		if err != nil {
			return err
		}
		for _, p := range []float64{50, 99} {
			label := fmt.Sprintf("p%v latency at %d moves/s (ms)", p, 4*tables)
			b.figure(fmt.Sprintf("disk_%d_tables_p%v_ms", tables, p), label, milliseconds(percentile(paced.latencies, p/100)))
		}
		b.cleanUp()
	}
	s, err := b.startSlowUniverse("slow dungeon")
	if err != nil {
		return err
	}
	m, err := b.playDungeon(s, 30)
	if err == nil {
		b.figure("disk_dungeon_actions_per_second", "Actions per hero and second, of 30 heroes", m.actions)
	}
	return err
}

func (b *bench) startSlowUniverse(folder string) (*server, error) {
	s, err := store.OpenUnsynced(filepath.Join(b.dir, folder))
	if err != nil {
		return nil, err
	}
	b.later(func() { _ = s.Close() })
	u, err := universe.New(universe.Config{
		Games: runner.List{runner.Compiled(ludo.Game), dungeonGame}, Store: s,
		BeforeCommit: func() error { time.Sleep(slowCommit); return nil },
	})
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	websocket.Route(mux, u)
	web := httptest.NewServer(mux)
	b.later(web.Close)
	b.later(u.Close)
	return &server{address: web.Listener.Addr().String(), pid: os.Getpid()}, nil
}
