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
		if read := 1<<20 - flood.Len(); read < 10*eventsPerSecond || read > eventBurst+12*eventsPerSecond {
			t.Errorf("%d bytes were read in ten seconds", read)
		}
	})
}

// A key that had to wait would move the hero after the player has let go.
func TestFastTypingNeverWaitsHoweverATerminalSpellsIt(t *testing.T) {
	for name, press := range map[string]string{
		"xterm": "\x1b[C", "Windows Terminal": "\x1b[39;77;0;1;288;1_\x1b[39;77;0;0;288;1_",
		"kitty, with the mouse moving": "\x1b[1074::100;1:1;1074u\x1b[<35;120;40M\x1b[<35;121;40M\x1b[1074::100;1:3u",
	} {
		synctest.Test(t, func(t *testing.T) {
			near, far := net.Pipe()
			defer func() { _ = far.Close() }()
			terminal := newTty(near, nil)
			go terminal.listen(t.Context())
			go func() { _, _ = io.Copy(io.Discard, terminal) }()
			for i := range 60 * 60 { // a minute at 60 keys a second
				time.Sleep(time.Second / 60)
				pressed := time.Now()
				if _, _ = far.Write([]byte(press)); time.Since(pressed) > 0 {
					t.Fatalf("%s: key %d waited %v", name, i, time.Since(pressed))
				}
			}
		})
	}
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
