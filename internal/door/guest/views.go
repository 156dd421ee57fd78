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
	// After the answer to a guest's own move, what others do waits for so long for each guest seated at
	// the table. Somebody who is moving will soon get another answer, which shows it all.
	waitPerGuest = 10 * time.Millisecond
	longestWait  = 300 * time.Millisecond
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
	// answered is the number of the guest's last move that a view has answered. Other views
	// are held until othersDue.
	answered  string
	othersDue time.Time
	closed    chan struct{}
	close     sync.Once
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
			if !c.holdsAnswer() {
				left = max(left, time.Until(c.othersDue))
			}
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

func (c *skippingConn) release() {
	if c.holdsAnswer() {
		c.answered = c.heldMove()
		c.othersDue = time.Now().Add(min(waitPerGuest*time.Duration(c.share.crowd()), longestWait))
	}
	c.ready, c.held = c.held, nil
}

func (c *skippingConn) holdsAnswer() bool { return c.heldMove() != c.answered }

// heldMove returns the number of the last move that has been answered, counting a held view.
func (c *skippingConn) heldMove() string {
	view := slices.IndexFunc(c.held, isView)
	if view < 0 {
		return c.answered
	}
	_, rest, _ := bytes.Cut(c.held[view], []byte(`"n":`))
	number, _, _ := bytes.Cut(rest, []byte(","))
	return string(number)
}

// isView relies on the universe writing a message's type first.
func isView(message []byte) bool { return bytes.HasPrefix(message, []byte(`{"type":"view"`)) }
