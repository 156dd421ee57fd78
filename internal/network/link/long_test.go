package link

import (
	"bufio"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"
)

// slowConn carries 2 KiB a second each way. It holds nothing, so that a write is never done early.
type slowConn struct{ net.Conn }

func (c slowConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p[:min(len(p), 512)])
	time.Sleep(time.Duration(n) * time.Second / (2 << 10))
	return n, err
}

func slowSockets(t *testing.T) (world, universe Conn) {
	t.Helper()
	near, far := net.Pipe()
	accepted := make(chan Conn)
	go func() {
		request, _ := http.ReadRequest(bufio.NewReader(far))
		conn, _ := Accept(pipeWriter{httptest.NewRecorder(), slowConn{far}}, request)
		accepted <- conn
	}()
	dialer := websocket.Dialer{NetDial: func(_, _ string) (net.Conn, error) { return slowConn{near}, nil }}
	ws, response, err := dialer.Dial("ws://universe/ws", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	world, universe = newSocket(ws, LargestFromUniverse, worldPing, worldSilence), <-accepted
	t.Cleanup(func() {
		_ = near.Close()
		world.Close(Goodbye)
		universe.Close(Goodbye)
		time.Sleep(2 * linger)
	})
	return world, universe
}

func TestASlowLinkThatIsMovingIsAlive(t *testing.T) {
	for _, c := range []struct {
		name string
		size int
		up   bool
	}{{"a piece up", LargestFromWorld, true}, {"a piece down", LargestFromWorld, false}, {"a record down", 1 << 20, false}} {
		synctest.Test(t, func(t *testing.T) {
			to, from := slowSockets(t)
			if c.up {
				to, from = from, to
			}
			go func() { _, _ = from.Read() }()
			go func() {
				_ = from.Write(make([]byte, c.size)) // a failure shows in what is read
				_ = from.Write([]byte("next"))
			}()
			for _, want := range []int{c.size, len("next")} {
				if frame, err := to.Read(); err != nil || len(frame) != want {
					t.Fatalf("%s: %d bytes of %d arrived (%v)", c.name, len(frame), want, err)
				}
			}
		})
	}
}

func TestAWriteThatIsNotReadFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, universe := slowSockets(t)
		began := time.Now()
		if err := universe.Write(make([]byte, 1<<20)); err == nil || time.Since(began) > writeTimeout+universePing {
			t.Errorf("it ended with %v after %v", err, time.Since(began))
		}
	})
}
