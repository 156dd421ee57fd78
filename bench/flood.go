package main

import (
	"bytes"
	"fmt"
	"io"
	"net"

	"github.com/gorilla/websocket"
)

// flood measures the usual paced load while one world at a time misbehaves, under the
// usual limits.
func (b *bench) flood() error {
	racketPort, err := freePort()
	if err != nil {
		return err
	}
	s, err := b.startUniverse("", "--racket", "relay", "--racket-listen", racketPort)
	if err != nil {
		return err
	}
	l, err := b.seat(s, usualTables, true)
	if err != nil {
		return err
	}
	b.print("\nOthers' p99 latency at 1,000 moves/s (ms), beside a world that\n")
	for _, c := range []struct {
		name, label string
		start       func() (io.Closer, error)
	}{
		{"quiet", "behaves", func() (io.Closer, error) { return io.NopCloser(nil), nil }},
		{"websocket", "floods /ws", func() (io.Closer, error) { return floodSocket(s, "/ws", true, worldsFlood) }},
		{"deaf", "floods /ws and reads nothing", func() (io.Closer, error) { return floodSocket(s, "/ws", false, worldsFlood) }},
		{"browser", "floods the browser's door", func() (io.Closer, error) { return floodSocket(s, "/screen", true, pagesFlood) }},
		{"racket", "floods the Racket door", func() (io.Closer, error) { return floodRacket(racketPort) }},
	} {
		offender, err := c.start()
		if err != nil {
			return err
		}
		paced, err := l.play(usualGap, b.span)
		offender.Close()
		if err != nil {
			return err
		}
		b.figure("flood_"+c.name+"_p99_ms", c.label, milliseconds(percentile(paced.latencies, 0.99)))
	}
	return nil
}

// A flood opens with some messages, and then repeats its last until it is closed.
var (
	worldsFlood = []string{`{"type":"register","protocol":1,"name":"Flood"}`, `{"type":"join","game":"relay"}`, `{"type":"move","move":"flood"}`}
	pagesFlood  = []string{`{"type":"hello","name":"Page","game":"dungeon"}`, `{"type":"key","key":"x"}`}
)

func floodSocket(s *server, path string, reads bool, messages []string) (io.Closer, error) {
	conn, response, err := new(websocket.Dialer).Dial("ws://"+s.address+path, nil)
	if err != nil {
		return nil, err
	}
	response.Body.Close()
	go func() {
		for i, err := 0, error(nil); err == nil; i++ {
			err = conn.WriteMessage(websocket.TextMessage, []byte(messages[min(i, len(messages)-1)]))
		}
	}()
	go func() {
		for err := error(nil); reads && err == nil; {
			_, _, err = conn.ReadMessage()
		}
	}()
	return conn, nil
}

func floodRacket(address string) (io.Closer, error) {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return nil, err
	}
	go func() {
		_, err := fmt.Fprintln(conn, `(REGISTER ((name "Flood")))`)
		for data := bytes.Repeat([]byte("(flood 1 2 3)\n"), 100); err == nil; {
			_, err = conn.Write(data)
		}
	}()
	return conn, nil
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}
