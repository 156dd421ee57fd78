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

// Announce announces a universe on the local network until the context ends, and follows any
// change of network. It returns at once if discovery is [Off] or the listener is on
// loopback. A failure is only logged and tried again, because a typed address still works.
//
// The mDNS library writes warnings to the standard logger. A program that draws on the
// terminal must redirect that logger first.
func Announce(ctx context.Context, listen net.Addr, notice Notice, log *slog.Logger) {
	at := endpoint(listen)
	if Off() || at.Addr().IsLoopback() {
		return
	}
	a := announcer{notice: notice, port: int(at.Port()), log: log}
	defer a.withdraw()
	for {
		a.update(reaching(at.Addr(), localAddresses()))
		if !pause(ctx) {
			return
		}
	}
}

// announcer updates one announcement whenever the interfaces change.
type announcer struct {
	notice Notice
	port   int
	log    *slog.Logger

	server *zeroconf.Server // nil while nothing is announced
	on     []localAddress   // where the server announces
	warned bool
}

func (a *announcer) update(now []localAddress) {
	same := func(a, b localAddress) bool { return a.prefix == b.prefix && a.device.Index == b.device.Index }
	if a.server != nil && slices.EqualFunc(now, a.on, same) {
		return
	}
	a.withdraw()
	devices := multicasting(now)
	if len(devices) == 0 {
		return // the library would take an empty list to mean all interfaces
	}
	var ips []string
	for _, c := range now {
		ips = append(ips, c.prefix.Addr().String())
	}
	// We make up our own host name, so that it cannot clash with the system's mDNS responder.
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
