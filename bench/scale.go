package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/universe/universe/internal/network/link"
)

// scale compares ten times the usual tables with the usual number.
func (b *bench) scale() error {
	var cpu [2]float64
	for i, tables := range []int{usualTables, 10 * usualTables} {
		s, err := b.startUniverse("", "--max-rate", "0")
		if err != nil {
			return err
		}
		l, err := b.seat(s, tables, true)
		if err != nil {
			return err
		}
		flat, err := l.play(0, 2*b.span)
		if err != nil {
			return err
		}
		if cpu[i] = flat.cpuPerMove; i == 0 {
			b.cleanUp()
			continue
		}
		b.print("\n%d worlds at %d tables\n", len(l.players), tables)
		b.figure("scale_mib", "Memory, flat out (MiB)", s.kib()/1024)
		b.figure("scale_cpu_us", "CPU per move (µs)", cpu[1])
		b.figure("scale_cpu_ratio", fmt.Sprint("The same, over that at ", usualTables, " tables"), cpu[1]/cpu[0])
		if err := b.timeLobby(s); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) timeLobby(s *server) error {
	conn, err := b.register(s, "Looker")
	if err != nil {
		return err
	}
	var times []time.Duration
	var lobby []byte
	for range 21 {
		started := time.Now()
		if lobby, err = ask(conn, `{"type":"list"}`, "tables"); err != nil {
			return err
		}
		times = append(times, time.Since(started))
	}
	b.figure("scale_lobby_ms", "Asking for the lobby (ms)", milliseconds(percentile(times, 0.5)))
	b.figure("scale_lobby_kib", "Its size (KiB)", float64(len(lobby))/1024)
	return nil
}

func (s *server) dial(ctx context.Context) (link.Conn, error) {
	address, err := link.ParseAddress(s.address)
	if err != nil {
		return nil, err
	}
	return address.Dial(ctx)
}

// register connects one more world, until the part ends.
func (b *bench) register(s *server, name string) (link.Conn, error) {
	conn, err := s.dial(context.Background())
	if err != nil {
		return nil, err
	}
	b.later(func() { conn.Close(link.Goodbye) })
	_, err = ask(conn, fmt.Sprintf(`{"type":"register","protocol":1,"name":%q}`, name), "welcome")
	return conn, err
}

// ask sends a message, and returns the next one of a type.
func ask(conn link.Conn, message, answer string) ([]byte, error) {
	for err := conn.Write([]byte(message)); ; {
		if err != nil {
			return nil, err
		}
		var frame []byte
		frame, err = conn.Read()
		switch kind := string(between(frame, `"type":"`, `"`)); kind {
		case answer:
			return frame, nil
		case "refused":
			return nil, fmt.Errorf("%.80s was answered with %s", strings.TrimSpace(message), frame)
		}
	}
}
