package browser

import (
	"context"
	"encoding/json"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
)

const (
	// eventsPerSecond is twice what a held key makes. More than that is left unread,
	// which slows the sender and nobody else.
	eventsPerSecond = 60
	eventBurst      = 200
	resizeCost      = 10
	framesPerSecond = 30
	// heartbeat is how often an idle page is sent a message. A page cannot see WebSocket pings.
	heartbeat = 3 * time.Second
)

// screen is a [display.Display] in a page. Only the newest frame waits to be sent, so a
// page that is slow to read skips frames, and never slows its world.
type screen struct {
	conn   link.Conn
	events chan display.Event
	// changed wakes the writer.
	changed chan struct{}
	// worked is the time that the writer has spent on frames, until the budget is told of it.
	worked atomic.Int64

	mu sync.Mutex
	// A phone has two sizes: 80 small columns for the games that need them, and fewer
	// but larger ones for everything else.
	wide, narrow size
	isWide       bool
	// The newest of each waits here for the writer.
	frame      *display.Frame
	savedState *savedState
	file       *download
}

func newScreen(conn link.Conn, hello request) *screen {
	return &screen{
		conn: conn, events: make(chan display.Event, 16), changed: make(chan struct{}, 1),
		wide: hello.Wide.limited(), narrow: hello.Narrow.limited(),
	}
}

// Size implements [display.Display].
func (s *screen) Size() (width, height int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.size()[0], s.size()[1]
}

func (s *screen) size() size {
	if s.isWide {
		return s.wide
	}
	return s.narrow
}

// Traits implements [display.Display].
func (s *screen) Traits() display.Traits { return display.Traits{} }

// Events implements [display.Display]. The channel is never closed. The world stops
// when its context ends.
func (s *screen) Events() <-chan display.Event { return s.events }

// Show implements [display.Display].
func (s *screen) Show(f display.Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.isWide = f.Wide
	if sizeOf(f.Canvas) == s.size() {
		s.frame = &f
		s.wake()
		return
	}
	select {
	case s.events <- display.Event{Kind: display.Resize}:
	default: // the world draws again after the events that are waiting
	}
}

// Worked implements [guest.Encoder].
func (s *screen) Worked() time.Duration { return time.Duration(s.worked.Swap(0)) }

// remember tells the page what to keep for its next connection.
func (s *screen) remember(m savedState) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.savedState = &m
	s.wake()
}

// download has the page download a table's record. The browser shows the progress.
func (s *screen) download(table, password string) {
	address := "records/" + url.PathEscape(table)
	if password != "" {
		address += "?password=" + url.QueryEscape(password)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.file = &download{"download", address}
	s.wake()
}

func (s *screen) wake() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// read passes on keys and clicks, until the page disconnects or the context ends.
func (s *screen) read(ctx context.Context) {
	limit := rate.NewLimiter(eventsPerSecond, eventBurst)
	for limit.Wait(ctx) == nil {
		data, err := s.conn.Read()
		if err != nil {
			return
		}
		event, ok := s.decode(data)
		if ok {
			select {
			case s.events <- event:
			case <-ctx.Done():
			}
		}
		// A large message counts as several events, and so does drawing a whole screen.
		extra := len(data) >> 10
		if event.Kind == display.Resize {
			extra += resizeCost
		}
		_ = limit.WaitN(ctx, extra) // the loop notices if the context has ended
	}
}

func (s *screen) decode(data []byte) (display.Event, bool) {
	var r request
	if json.Unmarshal(data, &r) != nil {
		return display.Event{}, false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.Type == "size" {
		s.wide, s.narrow = r.Wide.limited(), r.Narrow.limited()
		return display.Event{Kind: display.Resize}, true
	}
	return r.event(s.size())
}

// write keeps the page up to date, until it stops reading or the context ends.
func (s *screen) write(ctx context.Context) {
	limit := rate.NewLimiter(framesPerSecond, 2)
	var shown display.Frame
	for limit.Wait(ctx) == nil {
		var messages [][]byte
		select {
		case <-ctx.Done():
			return
		case <-s.changed:
			messages = s.takeUnsent(&shown)
		case <-time.After(heartbeat):
			messages = [][]byte{encode(notice{Type: "alive"})}
		}
		if s.conn.Write(messages...) != nil {
			return
		}
	}
}

// takeUnsent takes what is waiting to be sent, and notes what the page will then show.
func (s *screen) takeUnsent(shown *display.Frame) (messages [][]byte) {
	s.mu.Lock()
	next, saved, file := s.frame, s.savedState, s.file
	s.frame, s.savedState, s.file = nil, nil, nil
	s.mu.Unlock()
	if file != nil {
		messages = append(messages, encode(*file))
	}
	if saved != nil {
		messages = append(messages, encode(remember{"remember", *saved}))
	}
	if next != nil {
		started := time.Now()
		messages = append(messages, encode(difference(*shown, *next)))
		s.worked.Add(int64(time.Since(started)))
		*shown = *next
	}
	return messages
}
