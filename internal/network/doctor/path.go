package doctor

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// stepTimeout is how long each step may take.
const stepTimeout = 4 * time.Second

// examine tests the connection to a universe one step at a time. It stops at the first step
// that fails, because that is the one to fix.
func (e *examination) examine(ctx context.Context, address link.Address) {
	ip, found := checkName(ctx, address.Host)
	if !e.report("name", found) || !e.report("port", e.checkPort(ctx, address, ip)) {
		return
	}
	identity, trips, err := identify(ctx, address)
	if err != nil {
		failure := problem(err.Error())
		if errors.Is(err, websocket.ErrBadHandshake) {
			failure.advice = []string{"If a reverse proxy is in the way, it must pass on the Upgrade and Connection headers."}
		}
		e.report("handshake", failure)
		return
	}
	text := fmt.Sprintf("%.60s answered", identity.Title)
	if identity.Password {
		text += ", and will ask for its password"
	}
	e.report("handshake", fine(text))
	e.report("version", checkVersion(identity, e.world))
	e.report("round trip", checkRoundTrip(trips))
}

func checkName(ctx context.Context, host string) (netip.Addr, finding) {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip, fine(host + " is a number, and needs no looking up")
	}
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	ips, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if err != nil || len(ips) == 0 {
		return netip.Addr{}, problem("no machine called "+host+" was found",
			"Check the spelling, or use the number that the universe shows, like 10.0.0.7.")
	}
	ip := ips[0].Unmap()
	if ip.IsLoopback() && host != "localhost" {
		return ip, note(fmt.Sprintf("%s is %s, which means this very machine", host, ip),
			"If the universe is elsewhere, use the number that it shows.")
	}
	return ip, fine(fmt.Sprintf("%s is %s", host, ip))
}

func (e *examination) checkPort(ctx context.Context, address link.Address, ip netip.Addr) finding {
	dialer := net.Dialer{Timeout: stepTimeout}
	conn, err := dialer.DialContext(ctx, "tcp", address.HostPort())
	if err != nil {
		return e.explainPort(err, address, ip)
	}
	_ = conn.Close()
	return fine(address.HostPort() + " is open")
}

func (e *examination) explainPort(err error, address link.Address, ip netip.Addr) finding {
	firewall := fmt.Sprintf("On the universe's machine, let TCP port %s through the firewall: "+
		"`sudo ufw allow %[1]s/tcp` on Ubuntu; on macOS and Windows, allow the program `universe`, on public networks too.", address.Port)
	const isolation = "Guest and campus Wi-Fi often isolates its clients from each other. " +
		"Put everybody on a phone's hotspot or your own router, or run the universe on a wired machine."
	silent := address.HostPort() + " does not answer"
	switch {
	case link.IsRefused(err):
		return problem(address.HostPort()+" refused the connection: the machine is there, but nothing listens on that port",
			"Start `universe` there, and compare the port with the one that it shows.",
			"A universe started with --listen 127.0.0.1 takes only its own machine's worlds.")
	case link.IsUnreachable(err) && link.LocalNetworkAdvice != "":
		return problem(address.HostPort()+" is unreachable, or this Mac does not let the program use the network",
			"First "+link.LocalNetworkAdvice+".", "Join the same Wi-Fi or switch as the universe, and turn off any VPN.", isolation)
	case e.heard:
		return problem(silent+", though its announcement arrives", firewall, isolation)
	case slices.ContainsFunc(e.networks, func(n netip.Prefix) bool { return n.Contains(ip) }):
		return problem(silent+", though it is on this machine's network",
			"Check the address, and that the machine is awake.", firewall, isolation)
	default:
		return problem(silent+", and it is not on this machine's network",
			"Join the same Wi-Fi or switch as the universe, and turn off any VPN.", firewall, isolation)
	}
}

// identify asks a universe for its identity several times, and times the answers.
func identify(ctx context.Context, address link.Address) (identity protocol.Identity, trips []time.Duration, err error) {
	conn, err := address.Dial(ctx)
	if err != nil {
		return identity, nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	context.AfterFunc(ctx, func() { conn.Close(link.Goodbye) })
	// On a slow network, fewer answers will do.
	for start := time.Now(); len(trips) < 5 && time.Since(start) < stepTimeout/4; {
		asked := time.Now()
		if identity, err = client.Ask[protocol.Identity](ctx, client.Conn{Conn: conn}, protocol.Identify{}); err != nil {
			return identity, nil, fmt.Errorf("%s took the connection but did not say who it is: %w", address, err)
		}
		trips = append(trips, time.Since(asked))
	}
	return identity, trips, nil
}

func checkVersion(identity protocol.Identity, world World) finding {
	text := fmt.Sprintf("the universe is %.40s (protocol %d) and this world is %s (protocol %d)",
		identity.Release, identity.Protocol, world.Release, protocol.Version)
	const browser = "Use the `world` that came with that universe, or play in a browser."
	if identity.Protocol != protocol.Version {
		return problem(text, browser)
	}
	missing := slices.DeleteFunc(slices.Clone(identity.Games), func(name string) bool {
		return slices.Contains(world.Games, name) || slices.ContainsFunc(identity.Packed, func(p protocol.Packed) bool { return p.Name == name })
	})
	if len(missing) > 0 {
		return note(text, fmt.Sprintf("This world cannot draw %.200s. %s", strings.Join(missing, ", "), browser))
	}
	return fine(text)
}

// slowRoundTrip is the delay at which a key press begins to feel late.
const slowRoundTrip = 150 * time.Millisecond

func checkRoundTrip(trips []time.Duration) finding {
	slices.Sort(trips)
	median, slowest := trips[len(trips)/2], trips[len(trips)-1]
	text := fmt.Sprintf("%.1f ms, and at worst %.1f ms", median.Seconds()*1000, slowest.Seconds()*1000)
	if median > slowRoundTrip {
		return note(text, "Moves will feel late. Move closer to the access point, use a cable, or turn off any VPN.")
	}
	return fine(text)
}
