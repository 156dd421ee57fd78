package discovery

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/internal/network/link"
)

const plugged = net.FlagUp | net.FlagRunning | net.FlagMulticast

func TestOnlyInterfacesThatLeadToTheRoomAreReal(t *testing.T) {
	for want, names := range map[bool][]string{
		true: {
			"eth0", "enp3s0", "eno1", "wlan0", "wlp2s0", "br0", "br-lan", "bond0", "usb0", "en0", "en7", "bridge0", "bridge100",
			"Ethernet", "Ethernet 2", "Wi-Fi", "WLAN", "以太网", "vEthernet (External)",
		},
		false: {
			"docker0", "br-0123456789ab", "veth1a2b3c", "virbr0", "lxdbr0", "podman0", "cni0", "vboxnet0", "vmnet8",
			"tun0", "tap0", "wg0", "tailscale0", "ztabcdef", "utun3", "awdl0", "llw0",
			"vEthernet (WSL (Hyper-V firewall))", "vEthernet (Default Switch)", "VirtualBox Host-Only Network",
			"VMware Network Adapter VMnet1", "Loopback Pseudo-Interface 1", "Bluetooth Network Connection", "OpenVPN Wintun",
		},
	} {
		for _, name := range names {
			if got := isReal(net.Interface{Name: name, Flags: plugged}); got != want {
				t.Errorf("isReal(%q) = %v", name, got)
			}
		}
	}
	for why, device := range map[string]net.Interface{
		"its cable is pulled":  {Name: "eth0", Flags: net.FlagUp},
		"it is loopback":       {Name: "lo", Flags: plugged | net.FlagLoopback},
		"it is a tunnel":       {Name: "work", Flags: plugged | net.FlagPointToPoint},
		"it is VirtualBox's":   {Name: "Ethernet 2", Flags: plugged, HardwareAddr: net.HardwareAddr{0x0a, 0, 0x27, 0, 0, 5}},
		"it is not brought up": {Name: "wlan0"},
	} {
		if isReal(device) {
			t.Errorf("%s counts as real, though %s", device.Name, why)
		}
	}
}

// on returns one interface's addresses.
func on(prefixes ...string) []localAddress {
	var all []localAddress
	for _, prefix := range prefixes {
		all = append(all, localAddress{net.Interface{Name: "eth0", Flags: plugged}, netip.MustParsePrefix(prefix)})
	}
	return all
}

func TestAddressesThatReachAListenerComeBestFirst(t *testing.T) {
	machine := on("fe80::1/64", "2001:db8::5/64", "2001:db8::6/64", "169.254.3.4/16", "127.0.1.1/8", "203.0.113.9/24", "10.0.0.7/24")
	for listen, want := range map[string]string{
		"::":        "10.0.0.7 203.0.113.9 169.254.3.4 2001:db8::5",
		"0.0.0.0":   "10.0.0.7 203.0.113.9 169.254.3.4",
		"10.0.0.7":  "10.0.0.7",
		"127.0.0.1": "",
	} {
		var got []string
		for _, c := range reaching(netip.MustParseAddr(listen), bestFirst(machine)) {
			got = append(got, c.prefix.Addr().String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("a listener on %s is reached at %q, want %q", listen, got, want)
		}
	}
}

func TestAMacShowsTheAddressThatTheClassCanReach(t *testing.T) {
	bridge := func(prefix string) localAddress {
		return localAddress{net.Interface{Name: "bridge100", Flags: plugged}, netip.MustParsePrefix(prefix)}
	}
	for want, machine := range map[string][]localAddress{
		"2001:db8::5":           on("192.0.0.2/32", "2001:db8::5/64"),
		"192.168.2.1 10.0.0.7":  append(on("10.0.0.7/24"), bridge("192.168.2.1/24")),
		"10.0.0.7 192.168.64.1": append([]localAddress{bridge("192.168.64.1/24")}, on("10.0.0.7/24")...),
	} {
		var got []string
		for _, c := range bestFirst(machine) {
			got = append(got, c.prefix.Addr().String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("the addresses are %q, want %q", got, want)
		}
	}
}

func TestALoopbackListenerIsFollowedAtLoopback(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	var got []link.Address
	Follow(ctx, &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 99}, func(now []link.Address) {
		got = now
		stop()
	})
	if want := []link.Address{{Host: "127.0.0.1", Port: "99"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
