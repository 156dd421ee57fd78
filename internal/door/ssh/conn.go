package ssh

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/term"

	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/world"
)

const (
	// startTimeout covers the handshake, in which a person may have to accept the host
	// key and type a password, and everything else before the world starts.
	startTimeout = time.Minute
	// A client that answers no ping for this long has lost its cable or its Wi-Fi.
	pingInterval   = 5 * time.Second
	longestSilence = 20 * time.Second
	// closeTimeout is how long a client has to take its last screen and hang up.
	closeTimeout = time.Second
)

var (
	errOnlyGames    = errors.New("this is a game server, with no commands or files; run ssh with no command, or with -t and: join TABLE")
	errNoTerminal   = errors.New("playing needs a terminal; run ssh in one, or add -t")
	errShuttingDown = errors.New("the universe has stopped; connect again when it is back")
)

// clientConn is one client's connection.
type clientConn struct {
	login
	conn      net.Conn
	client    *ssh.ServerConn
	roundTrip atomic.Int64
	// asked is when the ping that has had no answer yet was sent, or nil.
	asked atomic.Pointer[time.Time]
}

// serveClient serves one client until either side has finished.
func (d *Door) serveClient(serving context.Context, conn net.Conn) {
	c := &clientConn{conn: conn}
	c.login = login{door: d, peer: universe.Peer{
		Door: "ssh", Address: conn.RemoteAddr().String(),
		RoundTrip: c.latestRoundTrip,
	}}
	ctx, stop := context.WithCancel(serving)
	defer stop()
	context.AfterFunc(ctx, func() { time.AfterFunc(closeTimeout, c.hangUp) })
	_ = conn.SetDeadline(time.Now().Add(startTimeout))

	client, channels, requests, err := ssh.NewServerConn(throttle(ctx, conn), c.config())
	if err != nil {
		return
	}
	c.client = client
	go ssh.DiscardRequests(requests) // which refuses them, port forwarding included
	sessions := make(chan ssh.NewChannel, 1)
	go func() {
		defer stop()
		pickSession(channels, sessions)
	}()
	if asked, ok := <-sessions; ok {
		c.runSession(ctx, asked)
	}
	// Hanging up first could reset the connection, and the client would lose our last output.
	stop()
	_ = client.Wait()
}

func (c *clientConn) hangUp() { _ = c.conn.Close() }

// pickSession hands over the first session that a client opens, and refuses every other
// channel until the connection ends.
func pickSession(channels <-chan ssh.NewChannel, sessions chan<- ssh.NewChannel) {
	defer close(sessions)
	picked := false
	for channel := range channels {
		if picked || channel.ChannelType() != "session" {
			_ = channel.Reject(ssh.Prohibited, "this is a game server, and gives one screen to each connection")
			continue
		}
		picked = true
		sessions <- channel
	}
}

func (c *clientConn) runSession(ctx context.Context, asked ssh.NewChannel) {
	channel, requests, err := asked.Accept()
	if err != nil {
		return
	}
	s := &session{channel: channel, tty: newTty(channel, c.hangUp), variables: map[string]string{}}
	err = s.prepare(requests)
	go c.door.pool.Guard(func() { s.follow(ctx, requests) })
	var farewell string
	if err == nil {
		go s.tty.listen(ctx)
		farewell, err = c.play(ctx, s)
	}
	if ctx.Err() != nil {
		err = errShuttingDown // or the client has gone, and will not read it
	}
	timeout := time.AfterFunc(writeTimeout, c.hangUp)
	defer timeout.Stop()
	s.end(farewell, err)
}

func (c *clientConn) play(ctx context.Context, s *session) (farewell string, err error) {
	g := world.Guest{Start: world.Start{Name: c.client.User(), Password: c.password, Table: s.table}}
	newKey, err := c.recognise(s, &g)
	if err != nil {
		return "", err
	}
	g.Resume, g.Remember = c.door.mementos.resume, c.remember(newKey)
	g.NameTaken = g.Token == "" && c.door.pool.Universe.HasPlayer(g.Start.Name)
	_ = c.conn.SetDeadline(time.Time{})
	go c.ping(ctx)
	terminal, err := display.OpenTty(s.tty, s.variable)
	if err != nil {
		return "", err
	}
	defer terminal.Close()
	// The world may be waiting for a game's code when the universe stops. Restore the
	// terminal without it, before the connection is closed.
	defer context.AfterFunc(ctx, terminal.Close)()
	g.Display = terminal
	farewell, err = c.door.pool.Play(ctx, c.peer, g)
	// A guest who was not replaced, and whose client still answers, has left on purpose.
	c.door.mementos.end(c, err != nil || ctx.Err() != nil || c.keepAlive() != nil)
	return farewell, err
}

// remember is for [world.Guest.Remember]. It also saves the token of a new key, if there is
// one, for the player as whom the guest registers.
func (c *clientConn) remember(newKey string) func(world.Memento) {
	bound := ""
	return func(m world.Memento) {
		c.door.mementos.remember(c, m)
		// If the disk refuses, the return code still brings the player back.
		if newKey != "" && m.Token != bound && c.door.pool.Universe.AddToken(m.Token, newKey) == nil {
			bound = m.Token
		}
	}
}

// recognise looks up the player who owns the client's key. If nobody does, it returns
// the key's token.
func (c *clientConn) recognise(s *session, g *world.Guest) (newKey string, err error) {
	u, token := c.door.pool.Universe, c.token(c.client.User())
	if token == "" {
		return "", nil
	}
	forget := func() error { return u.RemoveToken(token) }
	name, online, known := u.Holder(token)
	if !known {
		g.Forget = forget
		return token, nil
	}
	// A class may share one account and its key, and must not take each other's seats unasked.
	if online || !isCalled(name, c.client.User()) {
		if same, err := confirm(s, name, online); !same {
			return "", err
		}
	}
	g.Token, g.Start.Name, g.Forget = token, name, forget
	return "", nil
}

// isCalled reports whether a player has a name, perhaps with the number that the
// universe adds to one that is taken.
func isCalled(player, name string) bool {
	return strings.EqualFold(player, name) || strings.EqualFold(strings.TrimRight(player, "0123456789"), name+" ")
}

func confirm(s *session, name string, online bool) (bool, error) {
	question := fmt.Sprintf("Continue as %s? [Y/n] ", name)
	if online {
		question = fmt.Sprintf("%s is playing now. %s", name, question)
	}
	answer, err := term.NewTerminal(s.tty, question).ReadLine()
	if err != nil {
		return false, errors.New("no answer was given")
	}
	return !strings.HasPrefix(strings.ToLower(strings.TrimSpace(answer)), "n"), nil
}

// keepAlive waits for the client to answer a request, and hangs up on one that has vanished.
// A client refuses the request, and that refusal counts as its answer.
func (c *clientConn) keepAlive() error {
	defer time.AfterFunc(longestSilence, c.hangUp).Stop()
	_, _, err := c.client.SendRequest("keepalive@openssh.com", true, nil)
	if err != nil {
		c.hangUp() // without reading any input that is still in the socket
	}
	return err
}

// ping measures the round trip until the connection ends.
func (c *clientConn) ping(ctx context.Context) {
	for {
		sent := time.Now()
		c.asked.Store(&sent)
		_ = c.keepAlive() // if it fails, the context is about to end
		c.roundTrip.Store(int64(time.Since(sent)))
		c.asked.Store(nil)
		select {
		case <-ctx.Done():
			return
		case <-time.After(pingInterval):
		}
	}
}

// latestRoundTrip grows while a ping has no answer, as a WebSocket's does.
func (c *clientConn) latestRoundTrip() time.Duration {
	latest := time.Duration(c.roundTrip.Load())
	if asked := c.asked.Load(); asked != nil {
		return max(latest, time.Since(*asked))
	}
	return latest
}
