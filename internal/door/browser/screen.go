package browser

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/world/games"
)

const (
	// eventsPerSecond is twice what a held key makes. More than that is left unread,
	// which slows the sender and nobody else.
	eventsPerSecond = 60
	eventBurst      = 200
	resizeCost      = 10
	framesPerSecond = 30
	// heartbeat is how often an idle page is sent a message. A page cannot see WebSocket pings.
	heartbeat = time.Second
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

	mu     sync.Mutex
	traits display.Traits
	// spare is a canvas that is no longer needed, for the next frame's copy.
	spare *game.Canvas
	// The newest of each waits here for the writer.
	frame                             *display.Frame
	savedState, preferences, download []byte
}

func newScreen(conn link.Conn, hello request) *screen {
	return &screen{conn: conn, events: make(chan display.Event, 16), changed: make(chan struct{}, 1), traits: hello.traits()}
}

// Size implements [display.Display]. The page lays out its own widgets, so this is only large
// enough for no page to leave one out.
func (s *screen) Size() (width, height int) { return 100, 60 }

// Traits implements [display.Display].
func (s *screen) Traits() display.Traits {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.traits
}

// Events implements [display.Display]. The channel is never closed. The world stops
// when its context ends.
func (s *screen) Events() <-chan display.Event { return s.events }

// Show implements [display.Display].
func (s *screen) Show(f display.Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.frame != nil {
		s.spare = s.frame.Canvas
	}
	room := sizeOf(f.Canvas)
	own := display.Reuse(s.spare, room[0], room[1])
	own.Copy(f.Canvas)
	f.Canvas, s.frame, s.spare = own, &f, nil
	s.wake()
}

// Worked implements [guest.Encoder].
func (s *screen) Worked() time.Duration { return time.Duration(s.worked.Swap(0)) }

// remember tells the page what to keep for its next connection.
func (s *screen) remember(m savedState) { s.post(&s.savedState, encode(remember{"remember", m})) }

// offerRecord has the page download a table's record.
func (s *screen) offerRecord(table string) { s.post(&s.download, encode(download{"download", table})) }

// post leaves a message for the writer, in place of an older one of its kind.
func (s *screen) post(place *[]byte, message []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	*place = message
	s.wake()
}

// preferences is a [games.Store] that the page keeps.
type preferences struct {
	games.Memory
	page *screen
}

func (p preferences) Change(game string, set map[string]string, remove ...string) error {
	err := p.Memory.Change(game, set, remove...)
	p.page.post(&p.page.preferences, encode(prefer{"prefer", p.Memory}))
	return err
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
		s.traits = r.traits()
		return display.Event{Kind: display.Resize}, true
	}
	return r.event()
}

// write keeps the page up to date, until it stops reading or the context ends.
func (s *screen) write(ctx context.Context) {
	limit := rate.NewLimiter(framesPerSecond, 2)
	var shown shownState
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
func (s *screen) takeUnsent(shown *shownState) (messages [][]byte) {
	s.mu.Lock()
	next := s.frame
	messages = slices.DeleteFunc([][]byte{s.savedState, s.preferences, s.download}, func(m []byte) bool { return m == nil })
	s.frame, s.savedState, s.preferences, s.download = nil, nil, nil, nil
	s.mu.Unlock()
	if next != nil {
		started, old := time.Now(), shown.frame.Canvas
		messages = append(messages, encode(shown.difference(*next)))
		s.worked.Add(int64(time.Since(started)))
		s.mu.Lock()
		s.spare = old
		s.mu.Unlock()
	}
	return messages
}
