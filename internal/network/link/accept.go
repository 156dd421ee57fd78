package link

import (
	"bufio"
	"bytes"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// Small buffers, with write buffers shared, keep an idle connection cheap. Compression
// stays off: it would let a small frame unpack past the size limit.
var upgrader = websocket.Upgrader{
	ReadBufferSize:  512,
	WriteBufferSize: 8 << 10,
	WriteBufferPool: &sync.Pool{},
	CheckOrigin:     sameOrigin,
}

// Accept turns an HTTP request into the universe's end of a WebSocket. On failure it
// has answered the request.
func Accept(w http.ResponseWriter, r *http.Request) (Conn, error) {
	if !sameOrigin(r) {
		err := errors.New("a page may connect only to the universe that served it; a program should send no Origin")
		http.Error(w, err.Error(), http.StatusForbidden)
		return nil, err
	}
	ws, err := upgrader.Upgrade(corkingWriter{w}, r, nil)
	if err != nil {
		return nil, err
	}
	return newSocket(ws, LargestFromWorld, universePing, universeSilence), nil
}

// sameOrigin keeps out pages from other sites. A program sends no origin. A reverse
// proxy may have moved the host into X-Forwarded-Host, which a page cannot set.
func sameOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" {
		return true
	}
	page, err := url.Parse(origin)
	if err != nil || page.Host == "" {
		return false
	}
	forwarded, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Host"), ",")
	return strings.EqualFold(page.Host, r.Host) || strings.EqualFold(page.Host, strings.TrimSpace(forwarded))
}

// corkingWriter hands the upgrader a [corkedConn].
type corkingWriter struct{ http.ResponseWriter }

func (w corkingWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	return &corkedConn{Conn: conn}, buffered, nil
}

// corkedConn can gather several frames into one system call, which is most of what
// sending a small frame costs.
type corkedConn struct {
	net.Conn
	mu       sync.Mutex
	gathered *bytes.Buffer // nil unless corked
	// hasDeadline is false while writes have none.
	hasDeadline atomic.Bool
}

var gatherings = sync.Pool{New: func() any { return new(bytes.Buffer) }}

const mostGathered = 64 << 10

// SetWriteDeadline skips the work of clearing no deadline, which is asked for every frame.
func (c *corkedConn) SetWriteDeadline(deadline time.Time) error {
	if deadline.IsZero() && !c.hasDeadline.Load() {
		return nil
	}
	c.hasDeadline.Store(!deadline.IsZero())
	return c.Conn.SetWriteDeadline(deadline)
}

func (c *corkedConn) cork() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.gathered, _ = gatherings.Get().(*bytes.Buffer)
}

func (c *corkedConn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.gathered == nil {
		return c.Conn.Write(p)
	}
	if c.gathered.Len()+len(p) <= mostGathered {
		return c.gathered.Write(p)
	}
	if _, err := c.gathered.WriteTo(c.Conn); err != nil {
		return 0, err
	}
	return c.Conn.Write(p)
}

func (c *corkedConn) uncork() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, err := c.gathered.WriteTo(c.Conn)
	c.gathered.Reset()
	gatherings.Put(c.gathered)
	c.gathered = nil
	return err
}
