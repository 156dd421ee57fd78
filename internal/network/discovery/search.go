package discovery

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/zeroconf/v2"

	"github.com/universe/universe/internal/network/link"
)

// Nearby is a universe that answered a search. Its text is safe to print, but may be false:
// anybody can announce any id.
type Nearby struct {
	Notice
	// Address is the universe's address that is most likely to work from here.
	Address link.Address
}

// The reasons why [Search] may not start.
var (
	ErrOff       = errors.New("searching is turned off by UNIVERSE_DISCOVERY; type the address")
	ErrNoNetwork = errors.New("this machine is not on a network; check the cable or the Wi-Fi")
)

const (
	// Wi-Fi often loses multicast packets, so a search asks several times.
	questions    = 3
	questionTime = 600 * time.Millisecond
	mostNearby   = 64
)

// Search listens for universes for just under two seconds. It calls found once for each,
// as soon as it is heard, on the caller's goroutine.
func Search(ctx context.Context, found func(Nearby)) error {
	if Off() {
		return ErrOff
	}
	ours := localAddresses()
	if len(multicasting(ours)) == 0 {
		return ErrNoNetwork
	}
	type place struct {
		id      string
		address link.Address
	}
	seen := map[place]bool{}
	for i := 0; i < questions && ctx.Err() == nil; i++ {
		err := ask(ctx, ours, func(entry *zeroconf.ServiceEntry) {
			nearby, ok := readEntry(entry, ours)
			if at := (place{nearby.ID, nearby.Address}); ok && !seen[at] && len(seen) < mostNearby {
				seen[at] = true
				found(nearby)
			}
		})
		if err != nil {
			return fmt.Errorf("cannot search the network (%w); type the address", err)
		}
	}
	return nil
}

// ask sends one question and passes the answers to heard. It asks over IPv4 and IPv6
// separately, because the library gives up on both if the machine lacks either.
func ask(ctx context.Context, ours []localAddress, heard func(*zeroconf.ServiceEntry)) error {
	ctx, stop := context.WithTimeout(ctx, questionTime)
	defer stop()
	answers := make(chan *zeroconf.ServiceEntry)
	var failures [2]error
	var browsing sync.WaitGroup
	for i, family := range []zeroconf.IPType{zeroconf.IPv4, zeroconf.IPv6} {
		browsing.Go(func() { failures[i] = browse(ctx, family, ours, answers) })
	}
	go func() {
		browsing.Wait()
		close(answers)
	}()
	for entry := range answers {
		heard(entry)
	}
	if failures[1] == nil {
		return nil
	}
	return failures[0]
}

// browse forwards answers until the context ends. The library closes its channel then,
// but not if it fails to start.
func browse(ctx context.Context, family zeroconf.IPType, ours []localAddress, answers chan<- *zeroconf.ServiceEntry) error {
	entries := make(chan *zeroconf.ServiceEntry)
	ended := make(chan error, 1)
	go func() {
		ended <- zeroconf.Browse(ctx, service, domain, entries,
			zeroconf.SelectIPTraffic(family), zeroconf.SelectIfaces(multicasting(ours)))
	}()
	for {
		select {
		case err := <-ended:
			return err
		case entry, open := <-entries:
			if !open {
				return <-ended
			}
			answers <- entry
		}
	}
}

// readEntry reads an answer, and picks an address on one of our own networks if it can.
func readEntry(entry *zeroconf.ServiceEntry, ours []localAddress) (Nearby, bool) {
	notice, ok := readNotice(entry.Text)
	var ips []netip.Addr
	for _, raw := range slices.Concat(entry.AddrIPv4, entry.AddrIPv6) {
		if ip, _ := netip.AddrFromSlice(raw); usable(ip.Unmap()) {
			ips = append(ips, ip.Unmap())
		}
	}
	if !ok || len(ips) == 0 || entry.Port == 0 {
		return Nearby{}, false
	}
	best := max(0, slices.IndexFunc(ips, func(ip netip.Addr) bool {
		return slices.ContainsFunc(ours, func(c localAddress) bool { return c.prefix.Contains(ip) })
	}))
	nearby := Nearby{notice, address(ips[best], uint16(entry.Port))}
	nearby.Address.Secure = notice.Secure
	if nearby.Title == "" {
		nearby.Title = nearby.Address.Host
	}
	return nearby, true
}
