package launch

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/internal/door/browser"
	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/door/racket"
	"github.com/universe/universe/internal/door/ssh"
	"github.com/universe/universe/internal/door/websocket"
	"github.com/universe/universe/internal/network/discovery"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
)

// doors are the ways into one universe from the network. Only web is required.
type doors struct {
	web, ssh, racket net.Listener
	secure           bool
	racketTable      racket.Config
	// racketProxy is used instead of racketTable if it names a server.
	racketProxy racket.ProxyConfig

	stop    context.CancelFunc
	running sync.WaitGroup
}

// open serves each door, and announces the universe, until close. The folder keeps the
// SSH host key.
func (d *doors) open(u *universe.Universe, folder string, log *slog.Logger) error {
	newProxy, err := u.Conversations()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	d.stop = stop
	pool := guest.NewPool(u, guest.UsualLimits, log)
	if d.ssh != nil {
		door, err := ssh.New(pool, folder)
		if err != nil {
			stop()
			return err
		}
		log.Info("the SSH door is open", "listen", d.ssh.Addr().String(), "fingerprint", door.Fingerprint())
		d.running.Go(func() { door.Serve(ctx, d.ssh) })
	}

	mux := http.NewServeMux()
	websocket.Route(mux, u)
	browser.Route(ctx, mux, pool)
	server := &http.Server{
		Handler: mux, MaxHeaderBytes: 32 << 10, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelDebug),
		ReadTimeout: 10 * time.Second, WriteTimeout: 2 * time.Minute, IdleTimeout: 30 * time.Second,
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	d.running.Go(func() {
		if err := server.Serve(d.web); ctx.Err() == nil {
			log.Error("no longer accepting worlds", "error", err)
		}
	})
	if config := d.racketProxy; config.Server != "" {
		config.NewProxy, config.Log = newProxy, log
		log.Info("the Racket door is open", "listen", d.racket.Addr().String(), "server", config.Server)
		d.running.Go(func() { racket.ServeProxy(ctx, d.racket, config) })
	} else if d.racket != nil {
		config := d.racketTable
		config.Log = log
		config.Dialer = func(address string) link.Dialer {
			return u.Dialer(universe.Peer{Door: "racket", Address: address, SingleGame: true})
		}
		d.running.Go(func() { racket.Serve(ctx, d.racket, config) })
	}
	who := u.Identity()
	notice := discovery.Notice{ID: who.Universe, Title: who.Title, Games: who.Games, Secure: d.secure, Password: who.Password}
	d.running.Go(func() { discovery.Announce(ctx, d.web.Addr(), notice, log) })
	return nil
}

// close stops taking new worlds. Those on WebSockets stay until the universe closes,
// which tells them to wait for it.
func (d *doors) close() {
	d.stop()
	d.running.Wait()
}

// stopListening gives up the ports, whether or not the doors were ever opened.
func (d *doors) stopListening() {
	for _, listener := range []net.Listener{d.web, d.ssh, d.racket} {
		if listener != nil {
			_ = listener.Close() // it may be closed already
		}
	}
}

// withScheme returns the web door's addresses as they must be typed, with TLS or without.
func (d *doors) withScheme(addresses []link.Address) []link.Address {
	addresses = slices.Clone(addresses)
	for i := range addresses {
		addresses[i].Secure = d.secure
	}
	return addresses
}

// otherWays says how to use the SSH and Racket doors, if they are open.
func (d *doors) otherWays() []string {
	hostOf := func(listener net.Listener) string { return discovery.Addresses(listener.Addr())[0].Host }
	var ways []string
	if d.ssh != nil {
		ways = append(ways, fmt.Sprintf("ssh -p %s NAME@%s", portOf(d.ssh), hostOf(d.ssh)))
	}
	if d.racket != nil {
		ways = append(ways, fmt.Sprintf("[register %q] [port %s]    (Racket worlds, to %s; this door has no password)",
			hostOf(d.racket), portOf(d.racket), cmp.Or(d.racketTable.Game, "their server at "+d.racketProxy.Server)))
	}
	return ways
}
