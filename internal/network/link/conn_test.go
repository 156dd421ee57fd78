package link

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"
)

func addressOf(t *testing.T, text string) Address {
	t.Helper()
	address, err := ParseAddress(text)
	if err != nil {
		t.Fatal(err)
	}
	return address
}

func sockets(t *testing.T) (world, universe Conn) {
	t.Helper()
	accepted := make(chan Conn, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, _ := Accept(w, r)
		accepted <- conn
	}))
	t.Cleanup(server.Close)
	world, err := addressOf(t, server.URL).Dial(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	universe = <-accepted
	t.Cleanup(func() {
		world.Close(Goodbye)
		universe.Close(Goodbye)
	})
	return world, universe
}

func TestWhatWasWrittenArrivesBeforeTheFarewell(t *testing.T) {
	for name, connect := range map[string]func(*testing.T) (Conn, Conn){"socket": sockets, "pipe": func(*testing.T) (Conn, Conn) { return Pipe() }} {
		for why, want := range map[Farewell]error{Goodbye: ErrClosed, ShuttingDown: ErrShuttingDown} {
			world, universe := connect(t)
			frames := [][]byte{[]byte("one"), bytes.Repeat([]byte("x"), mostGathered+1), []byte("three")}
			go func() {
				_ = universe.Write(frames...) // a failure shows in what is read
				universe.Close(why)
			}()
			for i, frame := range frames {
				if got, err := world.Read(); err != nil || !bytes.Equal(got, frame) {
					t.Fatalf("%s: frame %d has %d bytes, %v", name, i, len(got), err)
				}
			}
			if _, err := world.Read(); !errors.Is(err, want) {
				t.Errorf("%s: after farewell %d it reads %v", name, why, err)
			}
		}
	}
}

func TestAnOversizedFrameIsSkipped(t *testing.T) {
	world, universe := sockets(t)
	go func() {
		_ = world.Write(make([]byte, LargestFromWorld), make([]byte, 4*LargestFromWorld), []byte("next"))
	}()
	if frame, err := universe.Read(); err != nil || len(frame) != LargestFromWorld {
		t.Fatalf("the largest frame gives %d bytes, %v", len(frame), err)
	}
	if _, err := universe.Read(); !errors.Is(err, ErrTooLarge) {
		t.Fatalf("a larger one gives %v", err)
	}
	if frame, err := universe.Read(); string(frame) != "next" {
		t.Fatalf("the next gives %.20q, %v", frame, err)
	}
}

// pipeWriter lets [Accept] take over one end of a net.Pipe.
type pipeWriter struct {
	*httptest.ResponseRecorder
	conn net.Conn
}

func (w pipeWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return w.conn, bufio.NewReadWriter(bufio.NewReader(w.conn), bufio.NewWriter(w.conn)), nil
}

func TestPingsKeepAnIdleWorldAndExposeASilentOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		ended, working, quiet := make(chan error), make(chan time.Duration, 1), make(chan time.Duration, 1)
		go func() {
			request, _ := http.ReadRequest(bufio.NewReader(far))
			universe, err := Accept(pipeWriter{httptest.NewRecorder(), far}, request)
			if err == nil {
				time.AfterFunc(time.Hour-time.Second, func() { working <- universe.RoundTrip() })
				time.AfterFunc(time.Hour+2*universePing, func() { quiet <- universe.RoundTrip() })
				_, err = universe.Read()
			}
			ended <- err
		}()
		dialer := websocket.Dialer{NetDial: func(_, _ string) (net.Conn, error) { return near, nil }}
		world, response, err := dialer.Dial("ws://universe/ws", nil)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		// The world answers pings for an hour, and then its cable is pulled.
		pulled, answer := time.Now().Add(time.Hour), world.PingHandler()
		world.SetPingHandler(func(data string) error {
			if time.Now().After(pulled) {
				return nil
			}
			return answer(data)
		})
		go func() { _, _, _ = world.ReadMessage() }()
		if err := <-ended; !errors.Is(err, os.ErrDeadlineExceeded) && !strings.Contains(err.Error(), "timeout") {
			t.Errorf("the connection ended with %v", err)
		}
		if after := time.Since(pulled); after < universeSilence-universePing || after > universeSilence+universePing {
			t.Errorf("it ended %v after the cable was pulled", after)
		}
		if before, after := <-working, <-quiet; before > time.Millisecond || after < universePing {
			t.Errorf("the round trip was %v before the cable was pulled, and %v after", before, after)
		}
	})
}

func TestAPipeThatIsNotReadTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, _ := Pipe()
		if err := near.Write(make([][]byte, pipeFrames+1)...); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestOnlyOurOwnPagesMayConnect(t *testing.T) {
	for _, c := range []struct {
		origin, forwarded string
		want              bool
	}{
		{"", "", true}, {"http://Lab-3:4560", "", true}, {"https://school.example", "school.example, inner", true},
		{"http://lab-3", "", false}, {"http://evil.example", "", false}, {"null", "", false},
	} {
		r := httptest.NewRequest(http.MethodGet, "http://lab-3:4560/ws", nil)
		r.Header.Set("Origin", c.origin)
		r.Header.Set("X-Forwarded-Host", c.forwarded)
		if sameOrigin(r) != c.want {
			t.Errorf("%+v was judged otherwise", c)
		}
	}
}

func TestAFailedDialSaysWhatToTry(t *testing.T) {
	web, secure := httptest.NewServer(http.NotFoundHandler()), httptest.NewUnstartedServer(http.NotFoundHandler())
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer secure.Close()
	for address, want := range map[string]string{
		web.URL: "not a universe", "wss://" + web.Listener.Addr().String(): "does not use TLS",
		secure.URL: "not trusted", secure.Listener.Addr().String(): "try wss://",
	} {
		if _, err := addressOf(t, address).Dial(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", address, err, want)
		}
	}
	web.Close()
	if _, err := addressOf(t, web.URL).Dial(t.Context()); err == nil || !strings.Contains(err.Error(), "is running there") {
		t.Errorf("a closed port gives %v", err)
	}
}
