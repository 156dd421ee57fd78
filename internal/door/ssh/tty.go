package ssh

import (
	"context"
	"io"
	"regexp"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/time/rate"

	"github.com/universe/universe/internal/door/guest"
)

const (
	// eventsPerSecond is several times what a held key and a moving mouse send together. More
	// than that is left unread, which slows the sender and nobody else.
	eventsPerSecond = 500
	eventBurst      = 2048
	// writeTimeout is how long a client may leave its screen unread.
	writeTimeout = 10 * time.Second
)

// tty is a [tcell.Tty] at the far end of an SSH channel.
type tty struct {
	channel io.ReadWriter
	hangUp  func()

	typed  chan []byte // closed when the client has no more to say
	unread []byte
	// drained is closed when tcell wants no more input.
	drained chan struct{}
	drain   sync.Once

	mu      sync.Mutex
	size    tcell.WindowSize
	resized func()
}

// newTty returns a tty that calls hangUp if the client stops reading.
func newTty(channel io.ReadWriter, hangUp func()) *tty {
	return &tty{channel: channel, hangUp: hangUp, typed: make(chan []byte), drained: make(chan struct{})}
}

// listen reads the channel until it or the context ends. A read of a channel cannot be
// interrupted, so it is done here and not in [tty.Read].
func (t *tty) listen(ctx context.Context) {
	defer close(t.typed)
	limit := rate.NewLimiter(eventsPerSecond, eventBurst)
	for {
		chunk := make([]byte, 512)
		n, err := t.channel.Read(chunk)
		if err != nil {
			return
		}
		select {
		case t.typed <- chunk[:n]:
		case <-ctx.Done():
		}
		if limit.WaitN(ctx, countEvents(chunk[:n])) != nil {
			return
		}
	}
}

// sequence matches one report of a key or of the mouse.
var sequence = regexp.MustCompile("\x1b\\[[0-?]{0,48}[@-~]")

// countEvents counts a sequence as one, and any other byte as one. Counting only bytes would
// be unfair: for one key press, some terminals send 1 and Windows Terminal sends about 36.
func countEvents(input []byte) int { return len(sequence.ReplaceAll(input, []byte{0})) }

func (t *tty) Read(p []byte) (int, error) {
	if len(t.unread) == 0 {
		select {
		case <-t.drained:
			return 0, io.EOF
		case t.unread = <-t.typed:
		}
		if t.unread == nil {
			return 0, io.EOF
		}
	}
	n := copy(p, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

func (t *tty) Write(p []byte) (int, error) {
	timeout := time.AfterFunc(writeTimeout, t.hangUp)
	defer timeout.Stop()
	return t.channel.Write(p)
}

// Drain ends a Read that is waiting, and any later one.
func (t *tty) Drain() error {
	t.drain.Do(func() { close(t.drained) })
	return nil
}

func (t *tty) resize(columns, rows uint32) {
	t.mu.Lock()
	t.size = tcell.WindowSize{Width: int(min(columns, guest.MostColumns)), Height: int(min(rows, guest.MostRows))}
	resized := t.resized
	t.mu.Unlock()
	if resized != nil {
		resized()
	}
}

func (t *tty) NotifyResize(resized func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.resized = resized
}

func (t *tty) WindowSize() (tcell.WindowSize, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.size, nil
}

// The client makes its own terminal raw, and the session closes the channel.

func (t *tty) Start() error { return nil }
func (t *tty) Stop() error  { return nil }
func (t *tty) Close() error { return nil }
