package racket

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/universe/universe/internal/door/racket/datum"
	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// ProxyConfig says which server the door stands in front of.
type ProxyConfig struct {
	// Server is the host and port of a 2htdp/universe program. The door connects to nothing else.
	Server   string
	NewProxy universe.NewProxy
	// Password is the universe's, which the door sends for all the worlds.
	Password string
	Log      *slog.Logger
}

// proxy is what the door's connections share.
type proxy struct {
	ProxyConfig
	tokens tokens
	// dialled has the local address of each connection to the server. If one of those comes in at
	// the door, then the server's address is the door's own.
	dialled sync.Map
}

// ServeProxy is like [Serve], but gives each world a connection of its own to a Racket server.
// Neither of them is ever sent a byte that the other did not send.
func ServeProxy(ctx context.Context, listener net.Listener, config ProxyConfig) {
	p := &proxy{ProxyConfig: config}
	accept(ctx, listener, config.Log, func(conn net.Conn) {
		config.Log.Warn("there are too many Racket worlds to let another in", "limit", maxWorlds)
		_ = conn.Close()
	}, p.serve)
}

// serve serves one world until its connection ends. It cannot be told why, so the log is.
func (p *proxy) serve(ctx context.Context, conn net.Conn) {
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	address := conn.RemoteAddr().String()
	c := newConnection(p, conn)
	defer c.close()

	_ = conn.SetReadDeadline(time.Now().Add(timeout))
	first, err := c.fromWorld.Read()
	_ = conn.SetReadDeadline(time.Time{})
	if err != nil {
		c.report("a Racket world", err)
		return
	}
	value, _ := datum.Parse(first) // with no value there is no name either
	name, err := registeredName(value)
	if _, isLoop := p.dialled.Load(address); isLoop {
		err = errors.New("--racket-server names this universe's own Racket door; give it the address of the Racket server")
	}
	if err != nil {
		c.log.Warn("sent a Racket world away", "reason", err)
		return
	}
	c.log = c.log.With("name", name)

	host, _, _ := net.SplitHostPort(address)
	who := identity{host, name}
	player := client.Config{Name: name, Password: p.Password, Token: p.tokens.take(who)}
	defer func() { p.tokens.put(who, player.Token) }()
	player.Dial, c.seat = p.NewProxy(address, func(d conversation.Datum) { c.toServer.put(d) })
	session, welcome, err := client.Register(ctx, player)
	if err != nil {
		if refused, ok := errors.AsType[protocol.Refused](err); ok {
			c.log.Warn("sent a Racket world away", "reason", refused.Reason)
		}
		return
	}
	defer session.Close(link.Goodbye)
	c.link, player.Token = session.Conn, welcome.Token
	c.run(ctx, first)
}

// A Racket server stops listening for a moment each time that its last world leaves.
const dialTries, dialPause = 5, 250 * time.Millisecond

// dial connects to the server. The address is noted until the context ends.
func (p *proxy) dial(ctx context.Context) (net.Conn, error) {
	dialer := net.Dialer{Timeout: timeout}
	for try := 1; ; try++ {
		conn, err := dialer.DialContext(ctx, "tcp", p.Server)
		if err == nil {
			p.dialled.Store(conn.LocalAddr().String(), nil)
			context.AfterFunc(ctx, func() { p.dialled.Delete(conn.LocalAddr().String()) })
			return conn, nil
		}
		if try == dialTries || !link.IsRefused(err) || !pause(ctx, dialPause) {
			return nil, err
		}
	}
}

// pause waits, and reports false if the context ends first.
func pause(ctx context.Context, span time.Duration) bool {
	select {
	case <-time.After(span):
		return true
	case <-ctx.Done():
		return false
	}
}

// identity is all that a Racket world can be known by.
type identity struct{ host, name string }

// tokens has those of the worlds that have gone. A student runs their program again and again,
// and should stay one player.
type tokens struct {
	mu   sync.Mutex
	free map[identity][]string
}

// take returns no token if no such world has gone.
func (t *tokens) take(who identity) (token string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if free := t.free[who]; len(free) > 0 {
		token, t.free[who] = free[0], free[1:]
	}
	return token
}

func (t *tokens) put(who identity, token string) {
	const mostRemembered = 10_000
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.free == nil || len(t.free) >= mostRemembered {
		t.free = map[identity][]string{}
	}
	if token != "" {
		t.free[who] = append(t.free[who], token)
	}
}
