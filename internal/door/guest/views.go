package guest

import (
	"bytes"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/internal/network/link"
)

const (
	// decodeAhead is how long before its next frame a guest's world is given what was held back.
	decodeAhead = 50 * time.Millisecond
	// mostHeld is how many messages are held back.
	mostHeld = 256
)

// skippingConn is a guest's connection to the universe. While the guest rests, it holds back
// views and mail, and keeps only the newest view. So no view is decoded that would never be drawn.
type skippingConn struct {
	link.Conn
	share *share
	// arriving is closed, after err is set, when the connection has ended.
	arriving chan []byte
	err      error
	// held are waiting for the rest to end, and ready for Read.
	held, ready [][]byte
	closed      chan struct{}
	close       sync.Once
}

func skipViews(conn link.Conn, s *share) link.Conn {
	c := &skippingConn{Conn: conn, share: s, arriving: make(chan []byte), closed: make(chan struct{})}
	go func() {
		defer close(c.arriving)
		for {
			var message []byte
			if message, c.err = conn.Read(); c.err != nil {
				return
			}
			select {
			case c.arriving <- message:
			case <-c.closed:
			}
		}
	}()
	return c
}

func (c *skippingConn) Close(why link.Farewell) {
	c.close.Do(func() { close(c.closed) })
	c.Conn.Close(why)
}

func (c *skippingConn) Read() ([]byte, error) {
	for len(c.ready) == 0 {
		var due <-chan time.Time
		if len(c.held) > 0 {
			left := c.share.restLeft() - decodeAhead
			if left <= 0 || len(c.held) >= mostHeld {
				c.release()
				break
			}
			due = time.After(left)
		}
		select {
		case message, open := <-c.arriving:
			if !open && len(c.held) == 0 {
				return nil, c.err
			} else if !open || !c.hold(message) {
				c.release()
			}
		case <-c.share.changed:
		case <-due:
		}
	}
	message := c.ready[0]
	c.ready = c.ready[1:]
	return message, nil
}

// hold adds a message to those held, and reports whether it may wait. A view takes the place of
// an older one, so that it still comes before the mail that speaks of it.
func (c *skippingConn) hold(message []byte) bool {
	if older := slices.IndexFunc(c.held, isView); older >= 0 && isView(message) {
		c.held[older] = message
	} else {
		c.held = append(c.held, message)
	}
	return isView(message) || bytes.HasPrefix(message, []byte(`{"type":"mail"`))
}

func (c *skippingConn) release() { c.ready, c.held = c.held, nil }

// isView relies on the universe writing a message's type first.
func isView(message []byte) bool { return bytes.HasPrefix(message, []byte(`{"type":"view"`)) }
