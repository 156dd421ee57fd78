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
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/protocol"
)

// timeToGreet is how long a page may take to say hello.
const timeToGreet = 10 * time.Second

// visit is one page's connection.
type visit struct {
	hall *guest.Hall
	conn link.Conn
	peer universe.Peer
}

// serveGuest speaks with one page until either side has finished.
func serveGuest(ctx context.Context, hall *guest.Hall, conn link.Conn, address string) {
	v := visit{hall, conn, universe.Peer{Door: "browser", Address: address, RoundTrip: conn.RoundTrip}}
	defer conn.Close(link.Goodbye)
	defer context.AfterFunc(ctx, func() { conn.Close(link.ShuttingDown) })()
	if err := hall.Admit(address, func() { v.run(ctx) }); err != nil {
		v.end(err.Error())
	}
}

func (v visit) run(ctx context.Context) {
	hello, err := v.greeting()
	if err == nil && hello.Token == "" {
		hello.Token, err = v.register(ctx, hello)
	}
	switch {
	case errors.Is(err, link.ErrShuttingDown):
	case err != nil:
		v.end(err.Error())
	default:
		v.play(ctx, hello)
	}
}

func (v visit) greeting() (hello request, err error) {
	timeout := time.AfterFunc(timeToGreet, func() { v.conn.Close(link.Misbehaved) })
	defer timeout.Stop()
	data, err := v.conn.Read()
	if err == nil && (json.Unmarshal(data, &hello) != nil || hello.Type != "hello") {
		err = errors.New("the page and the universe do not understand each other; reload it")
	}
	return hello, err
}

// register gets a token for whoever filled in the form, before any world starts, so that
// a wrong password or return code is corrected in the form where it was typed.
func (v visit) register(ctx context.Context, hello request) (token string, err error) {
	conn, err := v.hall.Universe.Dialer(v.peer)(ctx)
	if err != nil {
		return "", err
	}
	defer conn.Close(link.Goodbye)
	data, err := protocol.Encode(protocol.Register{Protocol: protocol.Version, Name: hello.Name, Code: hello.Code, Password: hello.Password})
	if err == nil {
		err = conn.Write(data)
	}
	for err == nil {
		data, err = conn.Read()
		switch answer, _ := protocol.Decode(data); answer := answer.(type) {
		case protocol.Welcome:
			return answer.Token, nil
		case protocol.Refused:
			return "", answer
		}
	}
	return "", err
}

func (v visit) play(ctx context.Context, hello request) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := newScreen(v.conn, hello)
	// The reader ends when the socket closes, which happens only after our last words.
	go v.hall.Guard(func() {
		defer stop()
		s.read(ctx)
	})
	var writing sync.WaitGroup
	writing.Go(func() {
		defer stop()
		v.hall.Guard(func() { s.write(ctx) })
	})
	farewell, err := v.hall.Play(ctx, v.peer, world.Guest{
		Display: s, Token: hello.Token, Theme: hello.Theme, Download: s.download,
		Start: world.Start{Name: hello.Name, Password: hello.Password, Game: hello.Game, Table: hello.Table, Watch: hello.Watch},
		Remember: func(m world.Memento) {
			s.remember(memory{Name: m.Name, Token: m.Token, Password: m.Password, Table: m.Table, Watch: m.Watch, Theme: m.Theme})
		},
	})
	if ctx.Err() != nil {
		return
	}
	stop()
	writing.Wait()
	_ = v.conn.Write(s.news(new(display.Frame))...) // the page must not miss a last memory
	if err != nil {
		farewell = err.Error()
	}
	v.end(cmp.Or(farewell, "Goodbye."))
}

// end sends the page back to its entrance.
func (v visit) end(reason string) {
	_ = v.conn.Write(encode(notice{Type: "end", Reason: reason})) // the page may have gone
}
