package link

import (
	"encoding/binary"
	"errors"
	"io"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// Both ends ping, so that each notices a pulled cable and no proxy finds the socket
// idle. A world gives up sooner than a universe: somebody is watching it, and it
// loses nothing by connecting again.
const (
	worldPing       = 2 * time.Second
	worldSilence    = 6 * time.Second
	universePing    = 5 * time.Second
	universeSilence = 20 * time.Second
	// linger is how long a closed socket keeps reading. Closing with unread input
	// would reset the connection, and the other end would lose our last words.
	linger = time.Second
)

// socket is a [Conn] over a WebSocket.
type socket struct {
	ws *websocket.Conn
	// corked is the connection beneath, if this end gathers its writes.
	corked *corkedConn
	limit  int

	born          time.Time
	ping, silence time.Duration
	// heard is when the other end last spoke, as time since born. The pinger reads it,
	// which is cheaper than moving a read deadline for every frame.
	heard     atomic.Int64
	roundTrip atomic.Int64
	reading   atomic.Bool
	// answered is when a pong last came. It shows that the other end still reads.
	answered atomic.Int64
	// asked is when the oldest ping that has had no pong was sent, or zero.
	asked atomic.Int64
	// unsentPing is when the ping that is now being written was begun, or zero.
	unsentPing atomic.Int64
	// pong is the data of the latest ping, until it has been answered.
	pong atomic.Pointer[string]

	mu     sync.Mutex
	pinger *time.Timer
	closed bool
}

func newSocket(ws *websocket.Conn, limit int, ping, silence time.Duration) *socket {
	s := &socket{ws: ws, limit: limit, born: time.Now(), ping: ping, silence: silence}
	s.corked, _ = ws.NetConn().(*corkedConn)
	ws.SetPongHandler(func(stamp string) error {
		s.hear()
		s.answered.Store(s.heard.Load())
		s.asked.Store(0)
		if len(stamp) == 8 {
			s.roundTrip.Store(max(1, s.heard.Load()-int64(binary.BigEndian.Uint64([]byte(stamp)))))
		}
		return nil
	})
	ws.SetPingHandler(func(data string) error {
		s.hear()
		if s.pong.Swap(&data) == nil {
			go s.answer()
		}
		return nil
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pinger = time.AfterFunc(ping/10, s.keepAlive)
	return s
}

func (s *socket) hear() { s.heard.Store(int64(time.Since(s.born))) }

func (s *socket) keepAlive() {
	now := time.Since(s.born)
	// Pongs are seen only within Read, so silence at other times proves nothing.
	if s.reading.Load() && now-time.Duration(s.heard.Load()) > s.silence {
		_ = s.ws.SetReadDeadline(time.Now())
		return
	}
	// A ping waits behind any write that is stuck, so it finds them all. A write that is
	// only slow is let be, for as long as earlier pings are being answered.
	unsent := s.unsentPing.Load()
	if unsent != 0 && now-time.Duration(max(unsent, s.answered.Load())) >= writeTimeout {
		s.Close(TryLater)
		return
	}
	s.mu.Lock()
	if !s.closed {
		s.pinger.Reset(s.ping)
	}
	s.mu.Unlock()
	s.asked.CompareAndSwap(0, int64(now))
	if s.unsentPing.CompareAndSwap(0, int64(now)) {
		defer s.unsentPing.Store(0)
		if s.ws.WriteControl(websocket.PingMessage, binary.BigEndian.AppendUint64(nil, uint64(now)), time.Time{}) != nil {
			s.Close(TryLater)
		}
	}
}

// answer sends pongs until the latest ping has had one. It has a goroutine of its own, so
// that reading goes on while a pong waits behind a slow write.
func (s *socket) answer() {
	for {
		data := s.pong.Load()
		_ = s.ws.WriteControl(websocket.PongMessage, []byte(*data), time.Time{}) // the reader will meet any failure
		if s.pong.CompareAndSwap(data, nil) {
			return
		}
	}
}

func (s *socket) Read() ([]byte, error) {
	s.hear()
	s.reading.Store(true)
	defer s.reading.Store(false)
	_, r, err := s.ws.NextReader()
	var frame []byte
	if err == nil {
		frame, err = s.readUpTo(r, s.limit+1)
	}
	switch {
	case err == nil && len(frame) > s.limit:
		// The next read skips the rest, so the caller may refuse it and go on.
		return nil, ErrTooLarge
	case err == nil:
		return frame, nil
	}
	s.stop()
	_ = s.ws.Close()
	if websocket.IsCloseError(err, websocket.CloseGoingAway) {
		return nil, ErrShuttingDown
	}
	if _, ok := errors.AsType[*websocket.CloseError](err); ok || errors.Is(err, net.ErrClosed) {
		return nil, ErrClosed
	}
	return nil, err
}

// readUpTo is io.ReadAll with a limit, and a first buffer that suits a move. A long
// frame that is still arriving is not silence.
func (s *socket) readUpTo(r io.Reader, limit int) ([]byte, error) {
	const usualFrame = 96
	frame := make([]byte, 0, usualFrame)
	for len(frame) < limit {
		frame = slices.Grow(frame, 1)
		n, err := r.Read(frame[len(frame):min(cap(frame), limit)])
		if frame = frame[:len(frame)+n]; errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(frame) > usualFrame {
			s.hear()
		}
	}
	return frame, nil
}

func (s *socket) Write(frames ...[]byte) (err error) {
	gather := s.corked != nil && len(frames) > 1
	if gather {
		s.corked.cork()
	}
	for i := 0; err == nil && i < len(frames); i++ {
		if len(frames[i]) <= longFrame {
			err = s.ws.WriteMessage(websocket.TextMessage, frames[i])
		} else {
			err = WriteLong(s, func(w io.Writer) error {
				_, err := w.Write(frames[i])
				return err
			})
		}
	}
	if gather {
		err = errors.Join(err, s.corked.uncork())
	}
	return err
}

func (s *socket) Close(why Farewell) {
	if !s.stop() {
		return
	}
	// The reader closes the socket when the other end answers; this is in case it never does.
	time.AfterFunc(linger, func() { _ = s.ws.Close() })
	// A stalled socket may not take the farewell, and Close must not wait for it.
	_ = s.ws.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(int(why), ""), time.Now().Add(linger/20))
}

// stop ends the pings, and reports whether they were still going.
func (s *socket) stop() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	wasOpen := !s.closed
	s.closed = true
	s.pinger.Stop()
	return wasOpen
}

func (s *socket) RoundTrip() time.Duration {
	latest := time.Duration(s.roundTrip.Load())
	if asked := s.asked.Load(); asked != 0 && s.reading.Load() { // pongs are seen only within Read
		return max(latest, time.Since(s.born)-time.Duration(asked))
	}
	return latest
}
