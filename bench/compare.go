package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

const (
	usualTables = 250
	// usualGap makes 1,000 moves a second at the usual number of tables.
	usualGap = usualTables * time.Second / 1000
)

// contender is one of the servers, with its measurements.
type contender struct {
	// binary is a universe's, or empty for the relay.
	binary                               string
	load                                 *load
	idleMiB, kibPerConnection, cpu, rate []float64
	latencies                            []time.Duration
}

// startSeated starts a contender's server, and measures its memory before and after the worlds sit down.
func (b *bench) startSeated(c *contender) (err error) {
	var s *server
	isUniverse := c.binary != ""
	if isUniverse {
		s, err = b.startBinary(c.binary, "", "--max-rate", "0")
	} else {
		s, err = b.startRelay()
	}
	if err != nil {
		return err
	}
	time.Sleep(200 * time.Millisecond)
	empty := s.kib()
	if c.load, err = b.seat(s, usualTables, isUniverse); err != nil {
		return err
	}
	time.Sleep(time.Second)
	c.idleMiB, c.kibPerConnection = append(c.idleMiB, empty/1024), append(c.kibPerConnection, (s.kib()-empty)/float64(len(c.load.players)))
	return nil
}

// compare drives the relay and the universe with the same load.
func (b *bench) compare() error {
	relay, ours := &contender{}, &contender{binary: b.universeBinary}
	all := []*contender{relay, ours}
	for _, binary := range b.Beside {
		all = append(all, &contender{binary: binary})
	}
	// Memory varies by a tenth from one start to the next. The last servers stay for the load.
	for range b.Rounds {
		b.cleanUp()
		for _, c := range all {
			if err := b.startSeated(c); err != nil {
				return err
			}
		}
	}
	var syncs []time.Duration
	for range b.Rounds {
		for _, c := range all {
			flat, err := c.load.play(0, b.span*3/4)
			if err != nil {
				return err
			}
			paced, err := c.load.play(usualGap, b.span*3/4)
			if err != nil {
				return err
			}
			c.cpu, c.rate = append(c.cpu, flat.cpuPerMove), append(c.rate, flat.movesPerSecond)
			c.latencies = append(c.latencies, paced.latencies...)
		}
		more, err := b.timeSyncs(b.span * 3 / 4)
		if err != nil {
			return err
		}
		syncs = append(syncs, more...)
	}
	b.print("%-43s %10s %10s %8s\n", fmt.Sprint(usualTables, " tables of four, on one core"), "relay", "universe", "ratio")
	b.pair("cpu_us", "cpu_ratio", "CPU per move, flat out (µs)", median(relay.cpu), median(ours.cpu))
	b.pair("moves_per_second", "", "Moves a second, flat out", median(relay.rate), median(ours.rate))
	b.pair("p50_ms", "", "Median latency at 1,000 moves/s (ms)", relay.latency(0.5), ours.latency(0.5))
	b.pair("p99_ms", "p99_ratio", "p99 latency at 1,000 moves/s (ms)", relay.latency(0.99), ours.latency(0.99))
	b.pair("kib_per_connection", "", "Memory per idle, seated connection (KiB)", median(relay.kibPerConnection), median(ours.kibPerConnection))
	b.pair("idle_mib", "", "Memory with nobody connected (MiB)", median(relay.idleMiB), median(ours.idleMiB))
	b.figure("sync_p50_ms", "The disk's own commit, median (ms)", milliseconds(percentile(syncs, 0.5)))
	b.figure("sync_p99_ms", "The disk's own commit, p99 (ms)", milliseconds(percentile(syncs, 0.99)))
	for i, other := range all[2:] {
		b.print("\n%-43s %10s %10s %8s\n", "Beside "+filepath.Base(b.Beside[i]), "that", "this", "ratio")
		key := fmt.Sprint("beside_", i+1, "_")
		b.pair(key+"cpu_us", key+"cpu_ratio", "CPU per move, flat out (µs)", median(other.cpu), median(ours.cpu))
		b.pair(key+"p99_ms", key+"p99_ratio", "p99 latency at 1,000 moves/s (ms)", other.latency(0.99), ours.latency(0.99))
		b.pair(key+"kib", key+"kib_ratio", "Memory per idle, seated connection (KiB)", median(other.kibPerConnection), median(ours.kibPerConnection))
	}
	return nil
}

// timeSyncs does for a while what a commit does to the disk, with no universe: 1,000 times a
// second it writes a page and waits for it. Like a move's latency, each time is counted from
// when it was due, so one stall of the disk delays all that fall within it.
func (b *bench) timeSyncs(span time.Duration) (times []time.Duration, err error) {
	file, err := os.CreateTemp(b.dir, "sync")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	const pages = 1000 // SQLite's log is written round and round too
	page, started := make([]byte, 4096), time.Now()
	for due := started; due.Sub(started) < span; {
		time.Sleep(time.Until(due))
		began := time.Now()
		if _, err := file.WriteAt(page, int64(len(times)%pages*len(page))); err != nil {
			return nil, err
		}
		if err := file.Sync(); err != nil {
			return nil, err
		}
		// Sleeping overshoots, which is not the disk's fault.
		times = append(times, time.Since(began))
		for due = began.Add(time.Millisecond); time.Since(due) > 0; due = due.Add(time.Millisecond) {
			times = append(times, time.Since(due))
		}
	}
	return times, nil
}

func (c *contender) latency(share float64) float64 {
	return milliseconds(percentile(c.latencies, share))
}

func median(values []float64) float64 { return percentile(values, 0.5) }
