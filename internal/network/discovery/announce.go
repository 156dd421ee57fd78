package discovery

import (
	"context"
	"log/slog"
	"net"
	"os"
	"slices"
	"strings"

	"github.com/libp2p/zeroconf/v2"
)

const (
	service = "_universe._tcp"
	domain  = "local."
	// lifetime is how many seconds other programs may remember an announcement.
	lifetime = 120
)

// Off reports whether UNIVERSE_DISCOVERY has turned announcing and searching off.
func Off() bool {
	value := strings.ToLower(strings.TrimSpace(os.Getenv("UNIVERSE_DISCOVERY")))
	return slices.Contains([]string{"off", "0", "no", "false"}, value)
}

// Announce tells the room about a universe until the context ends, and follows any
// change of network. It returns at once if discovery is [Off] or the listener is on
// loopback. A failure is logged and tried again, since a typed address still works.
//
// The mDNS library writes warnings to the standard logger, which a program that draws
// on the terminal must have sent elsewhere.
func Announce(ctx context.Context, listen net.Addr, notice Notice, log *slog.Logger) {
	at := endpoint(listen)
	if Off() || at.Addr().IsLoopback() {
		return
	}
	a := announcer{notice: notice, port: int(at.Port()), log: log}
	defer a.withdraw()
	for {
		a.update(reaching(at.Addr(), connections()))
		if !pause(ctx) {
			return
		}
	}
}

// announcer keeps one announcement in step with the interfaces.
type announcer struct {
	notice Notice
	port   int
	log    *slog.Logger

	server *zeroconf.Server // nil while nothing is announced
	on     []connection     // where the server announces
	warned bool
}

func (a *announcer) update(now []connection) {
	same := func(a, b connection) bool { return a.prefix == b.prefix && a.device.Index == b.device.Index }
	if a.server != nil && slices.EqualFunc(now, a.on, same) {
		return
	}
	a.withdraw()
	devices := multicasting(now)
	if len(devices) == 0 {
		return // to the library, no interfaces would mean all of them
	}
	var ips []string
	for _, c := range now {
		ips = append(ips, c.prefix.Addr().String())
	}
	// The host's name is our own, so that it cannot clash with the system's responder.
	label := a.notice.label()
	server, err := zeroconf.RegisterProxy(label, service, domain, a.port, "universe-"+label, ips,
		a.notice.text(), devices, zeroconf.TTL(lifetime))
	if err != nil && !a.warned {
		a.log.Warn("cannot announce the universe, so worlds must type its address", "error", err)
	}
	a.server, a.on, a.warned = server, now, err != nil
}

func (a *announcer) withdraw() {
	if a.server != nil {
		a.server.Shutdown()
		a.server = nil
	}
}
