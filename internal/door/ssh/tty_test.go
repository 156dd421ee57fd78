package ssh

import (
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/door/guest/guesttest"
	"github.com/universe/universe/internal/universe"
)

// These tests run on a fake clock.

func TestAFloodIsLeftUnread(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		flood := strings.NewReader(strings.Repeat("x", 1<<20))
		terminal := newTty(struct {
			io.Reader
			io.Writer
		}{flood, io.Discard}, nil)
		go terminal.listen(t.Context())
		go func() { _, _ = io.Copy(io.Discard, terminal) }()
		time.Sleep(10 * time.Second)
		synctest.Wait()
		if read := 1<<20 - flood.Len(); read < 10*bytesPerSecond || read > byteBurst+11*bytesPerSecond {
			t.Errorf("%d bytes were read in ten seconds", read)
		}
	})
}

func TestTheWireIsReadSlowly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		go func() { _, _ = far.Write(make([]byte, 4*wireBytesPerSecond)) }()
		start := time.Now()
		_, err := io.ReadFull(throttle(t.Context(), near), make([]byte, 4*wireBytesPerSecond))
		if took := time.Since(start).Round(time.Second); err != nil || took != 3*time.Second {
			t.Errorf("a burst and three seconds' allowance were read in %v (%v)", took, err)
		}
	})
}

func TestAClientThatStopsReadingIsHungUpOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, _ := net.Pipe()
		start := time.Now()
		_, err := newTty(near, func() { _ = near.Close() }).Write([]byte("a screen"))
		if !errors.Is(err, io.ErrClosedPipe) || time.Since(start) != writeTimeout {
			t.Errorf("Write returned %v after %v", err, time.Since(start))
		}
	})
}

func TestAHandshakeThatNeverEndsIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		door, err := New(guesttest.Start(t, universe.Config{}, guest.UsualLimits), t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		near, far := net.Pipe()
		go door.admit(t.Context(), far)
		start := time.Now()
		said, _ := io.ReadAll(near)
		if !strings.HasPrefix(string(said), "SSH-2.0-universe") || time.Since(start) != startTimeout {
			t.Errorf("the door said %q, and hung up after %v", said, time.Since(start))
		}
		time.Sleep(closeTimeout)
	})
}
