package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// helloTimeout is how long a page may take to say hello.
const helloTimeout = 10 * time.Second

// pageConn is one page's connection.
type pageConn struct {
	pool *guest.Pool
	conn link.Conn
	peer universe.Peer
}

// serveGuest serves one page until either side has finished.
func serveGuest(ctx context.Context, pool *guest.Pool, conn link.Conn, address string) {
	c := pageConn{pool, conn, universe.Peer{Door: "browser", Address: address, RoundTrip: conn.RoundTrip}}
	defer conn.Close(link.Goodbye)
	defer context.AfterFunc(ctx, func() { conn.Close(link.ShuttingDown) })()
	if err := pool.Admit(address, func() { c.run(ctx) }); err != nil {
		c.end(err.Error())
	}
}

func (c pageConn) run(ctx context.Context) {
	hello, err := c.readHello()
	if err == nil && hello.Universe != "" && hello.Universe != c.pool.Universe.Identity().Universe {
		_ = c.conn.Write(encode(notice{Type: "reload"})) // the page may have gone
		return
	}
	if err == nil && hello.Token == "" {
		hello.Token, err = c.register(ctx, hello)
	}
	switch {
	case errors.Is(err, link.ErrShuttingDown):
	case err != nil && !isNameTaken(err):
		c.end(err.Error())
	default:
		c.play(ctx, hello)
	}
}

// isNameTaken reports the one refusal that the world deals with, by asking "Is that you?".
func isNameTaken(err error) bool {
	refusal, _ := errors.AsType[protocol.Refused](err)
	return refusal.Code == protocol.NameTaken
}

func (c pageConn) readHello() (hello request, err error) {
	timeout := time.AfterFunc(helloTimeout, func() { c.conn.Close(link.Misbehaved) })
	defer timeout.Stop()
	data, err := c.conn.Read()
	if err == nil && (json.Unmarshal(data, &hello) != nil || hello.Type != "hello") {
		err = errors.New("the page and the universe do not decode each other; reload it")
	}
	return hello, err
}

// register gets a token for whoever filled in the form, before any world starts, so that
// a wrong password or return code is corrected in the form where it was typed.
func (c pageConn) register(ctx context.Context, hello request) (token string, err error) {
	conn, welcome, err := client.Register(ctx, client.Config{
		Dial: c.pool.Universe.Dialer(c.peer), Name: hello.Name, Code: hello.Code, Password: hello.Password, ExactName: true,
	})
	if err == nil {
		conn.Close(link.Goodbye)
	}
	return welcome.Token, err
}

func (c pageConn) play(ctx context.Context, hello request) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := newScreen(c.conn, hello)
	// The reader ends when the socket closes, which happens only after our last message.
	go c.pool.Guard(func() {
		defer stop()
		s.read(ctx)
	})
	var writing sync.WaitGroup
	writing.Go(func() {
		defer stop()
		c.pool.Guard(func() { s.write(ctx) })
	})
	farewell, err := c.pool.Play(ctx, c.peer, world.Guest{
		Display: s, Token: hello.Token, Theme: hello.Theme, Download: s.offerRecord,
		Preferences: preferences{hello.preferences(), s},
		NameTaken:   hello.Token == "", Quiet: hello.Quiet, Resume: hello.resume,
		Forget: func() error {
			s.remember(savedState{})
			return nil
		},
		Start: world.Start{Name: hello.Name, Password: hello.Password, Game: hello.Game, Table: hello.Table, Watch: hello.Watch},
		Remember: func(m world.Memento) {
			s.remember(savedState{
				Name: m.Name, Token: m.Token, Password: m.Password, Table: m.Table, Watch: m.Watch,
				Theme: m.Theme, Quiet: m.Quiet, Activity: &m.Activity,
			})
		},
	})
	if ctx.Err() != nil {
		return
	}
	stop()
	writing.Wait()
	_ = c.conn.Write(s.takeUnsent(new(shownState))...) // the page must get the last state to remember
	if err != nil {
		farewell = err.Error()
	}
	c.end(cmp.Or(farewell, "Goodbye."))
}

// end sends the page back to its first form.
func (c pageConn) end(reason string) {
	_ = c.conn.Write(encode(notice{Type: "end", Reason: reason})) // the page may have gone
}
