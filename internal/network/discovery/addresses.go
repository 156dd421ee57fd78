// Package discovery lets worlds find a universe without anybody typing an address. It lists
// the addresses that reach a listener, announces them by multicast DNS, and searches for
// announcements.
//
// It learns addresses from the interfaces and never by dialling out, so it works on a
// switch with no gateway. It does not know what a universe does once it is found.
package discovery

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"time"

	"github.com/universe/universe/internal/network/link"
)

// Addresses returns the addresses at which other machines can reach a TCP listener,
// best first. There is always one: loopback, if the listener is on loopback or this
// machine is on no network.
func Addresses(listen net.Addr) []link.Address {
	at := endpoint(listen)
	var addresses []link.Address
	for _, c := range reaching(at.Addr(), localAddresses()) {
		addresses = append(addresses, address(c.prefix.Addr(), at.Port()))
	}
	switch {
	case len(addresses) > 0:
		return addresses
	case at.Addr().IsUnspecified():
		return []link.Address{address(netip.AddrFrom4([4]byte{127, 0, 0, 1}), at.Port())}
	default:
		// The user chose this address, so it is used even if it belongs to a VPN.
		return []link.Address{address(at.Addr(), at.Port())}
	}
}

// Networks returns this machine's address on each real network, best first.
func Networks() []netip.Prefix {
	var networks []netip.Prefix
	for _, c := range localAddresses() {
		networks = append(networks, c.prefix)
	}
	return networks
}

// lookInterval is how often the interfaces are read again. There is no portable way to be
// told when they change.
const lookInterval = time.Second

// Follow calls changed with a listener's [Addresses], at once and whenever they change,
// until the context ends.
func Follow(ctx context.Context, listen net.Addr, changed func([]link.Address)) {
	var known []link.Address
	for {
		if now := Addresses(listen); !slices.Equal(now, known) {
			known = now
			changed(slices.Clone(now))
		}
		if !pause(ctx) {
			return
		}
	}
}

// pause waits until it is time to look again, and reports whether to go on.
func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(lookInterval):
		return true
	}
}

func endpoint(listen net.Addr) netip.AddrPort {
	at, _ := netip.ParseAddrPort(listen.String())
	return netip.AddrPortFrom(at.Addr().Unmap(), at.Port())
}

func address(ip netip.Addr, port uint16) link.Address {
	return link.Address{Host: ip.String(), Port: strconv.Itoa(int(port))}
}

// localAddress is one of this machine's addresses, with the interface that has it.
type localAddress struct {
	device net.Interface
	prefix netip.Prefix
}

// localAddresses returns this machine's addresses on real networks, best first.
func localAddresses() []localAddress {
	devices, _ := net.Interfaces() // an error leaves none, which callers expect anyway
	var all []localAddress
	for _, device := range devices {
		if !isReal(device) {
			continue // reading addresses is slow, and containers can add hundreds of interfaces
		}
		addresses, _ := device.Addrs()
		for _, a := range addresses {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil {
				all = append(all, localAddress{device, prefix})
			}
		}
	}
	return bestFirst(all)
}

// bestFirst sorts addresses, and drops those that another machine cannot use.
func bestFirst(all []localAddress) []localAddress {
	var kept []localAddress
	hasIPv6 := map[string]bool{}
	for _, c := range all {
		ip := c.prefix.Addr()
		// An interface has many temporary IPv6 addresses, and one is enough.
		if !usable(ip) || ip.Is6() && hasIPv6[c.device.Name] {
			continue
		}
		hasIPv6[c.device.Name] = hasIPv6[c.device.Name] || ip.Is6()
		kept = append(kept, c)
	}
	slices.SortStableFunc(kept, func(a, b localAddress) int {
		return cmp.Compare(rank(a), rank(b))
	})
	return kept
}

var (
	// translated is what every Mac on an IPv6-only hotspot calls itself in IPv4 (RFC 7335).
	translated = netip.MustParsePrefix("192.0.0.0/29")
	// internetSharing is the network that a Mac usually makes when it is the hotspot.
	internetSharing = netip.MustParsePrefix("192.168.2.0/24")
)

// usable reports whether an address means the same on another machine. A link-local
// IPv6 address does not: it needs the name of that machine's own interface.
func usable(ip netip.Addr) bool {
	return ip.IsGlobalUnicast() && !translated.Contains(ip) || ip.Is4() && ip.IsLinkLocalUnicast()
}

// rank orders addresses. The lowest is the most likely to work in a classroom, and the
// shortest to type.
func rank(c localAddress) int {
	switch ip, isBridge := c.prefix.Addr(), macBridge.MatchString(c.device.Name); {
	case isBridge && internetSharing.Contains(ip):
		return 0
	case isBridge: // this one probably leads to virtual machines
		return 5
	case ip.Is6():
		return 4
	case ip.IsLinkLocalUnicast(): // a machine gives itself one of these when no router assigns one
		return 3
	case !ip.IsPrivate():
		return 2
	default:
		return 1
	}
}

// reaching returns the local addresses at which a listener can be reached.
func reaching(listen netip.Addr, all []localAddress) []localAddress {
	return slices.DeleteFunc(all, func(c localAddress) bool {
		ip := c.prefix.Addr()
		if listen.IsUnspecified() {
			return listen.Is4() && ip.Is6()
		}
		return ip != listen
	})
}
