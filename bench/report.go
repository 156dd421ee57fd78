package main

import (
	"fmt"
	"math"
	"slices"
	"time"
)

func (b *bench) print(format string, args ...any) {
	if !b.JSON {
		fmt.Printf(format, args...)
	}
}

func (b *bench) keep(name string, value float64) {
	b.figures[name] = math.Round(value*1000) / 1000
}

// figure reports one measurement.
func (b *bench) figure(name, label string, value float64) {
	b.keep(name, value)
	b.print("  %-52s %10.2f\n", label, value)
}

// pair reports a measurement of both servers, and their ratio if it has a name.
func (b *bench) pair(name, ratioName, label string, relay, universe float64) {
	b.keep("relay_"+name, relay)
	b.keep(name, universe)
	if ratioName != "" {
		b.keep(ratioName, universe/relay)
	}
	b.print("  %-41s %10.2f %10.2f %7.2fx\n", label, relay, universe, universe/relay)
}

// percentile returns the value that a share of the others do not exceed.
func percentile[T float64 | time.Duration](values []T, share float64) T {
	sorted := slices.Sorted(slices.Values(values))
	return sorted[max(0, int(math.Ceil(share*float64(len(sorted))))-1)]
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
