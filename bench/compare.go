package main

import (
	"fmt"
	"time"
)

const (
	usualTables = 250
	// usualGap makes 1,000 moves a second at the usual number of tables.
	usualGap = usualTables * time.Second / 1000
	// rounds of the two servers alternate, so that a noisy moment cannot favour either.
	rounds = 3
)

// contender is one of the two servers, with its measurements.
type contender struct {
	load                      *load
	idleMiB, kibPerConnection float64
	cpu, rate                 []float64
	latencies                 []time.Duration
}

func (b *bench) newContender(isUniverse bool) (c *contender, err error) {
	var s *server
	if isUniverse {
		s, err = b.startUniverse("", "--max-rate", "0")
	} else {
		s, err = b.startRelay()
	}
	if err != nil {
		return nil, err
	}
	time.Sleep(200 * time.Millisecond)
	empty := s.kib()
	l, err := b.seat(s, usualTables, isUniverse)
	if err != nil {
		return nil, err
	}
	time.Sleep(time.Second)
	return &contender{load: l, idleMiB: empty / 1024, kibPerConnection: (s.kib() - empty) / float64(len(l.players))}, nil
}

// compare drives the relay and the universe with the same load.
func (b *bench) compare() error {
	relay, err := b.newContender(false)
	if err != nil {
		return err
	}
	ours, err := b.newContender(true)
	if err != nil {
		return err
	}
	for range rounds {
		for _, c := range []*contender{relay, ours} {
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
	}
	b.print("%-43s %10s %10s %8s\n", fmt.Sprint(usualTables, " tables of four, on one core"), "relay", "universe", "ratio")
	b.pair("cpu_us", "cpu_ratio", "CPU per move, flat out (µs)", median(relay.cpu), median(ours.cpu))
	b.pair("moves_per_second", "", "Moves a second, flat out", median(relay.rate), median(ours.rate))
	b.pair("p50_ms", "", "Median latency at 1,000 moves/s (ms)", relay.latency(0.5), ours.latency(0.5))
	b.pair("p99_ms", "p99_ratio", "p99 latency at 1,000 moves/s (ms)", relay.latency(0.99), ours.latency(0.99))
	b.pair("kib_per_connection", "", "Memory per idle, seated connection (KiB)", relay.kibPerConnection, ours.kibPerConnection)
	b.pair("idle_mib", "", "Memory with nobody connected (MiB)", relay.idleMiB, ours.idleMiB)
	return nil
}

func (c *contender) latency(share float64) float64 {
	return milliseconds(percentile(c.latencies, share))
}

func median(values []float64) float64 { return percentile(values, 0.5) }
