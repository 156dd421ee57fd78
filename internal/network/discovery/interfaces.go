package discovery

import (
	"net"
	"regexp"
	"strings"
)

// virtualName matches the names that each system gives to the interfaces of containers,
// virtual machines and VPNs. It does not match eth0, which inside a container is the real
// way to the network.
var virtualName = regexp.MustCompile(`(?i)` + strings.Join([]string{
	// Linux
	`^(docker|podman|cni|flannel|cali|cilium|kube|lxc|lxd|incus|mpqemu|virbr|vnet|vboxnet|vmnet|dummy)`,
	`(?-i:^veth)`, `^br-[0-9a-f]{12}$`,
	`^(tun|tap|wg|ppp|zt|ham\d|cscotun|gpd|nordlynx|proton)`,
	// macOS
	`^(utun|ipsec|awdl|llw|anpi|gif|stf|vmenet|vnic|feth)\d`,
	// Windows. A Hyper-V switch with any other name may carry the real network.
	`^vEthernet \((WSL|Default Switch|Docker|nat)`,
	`vpn|virtualbox|vmware|loopback|bluetooth|wireguard|tailscale|zerotier|hamachi|teredo|anyconnect|cloudflare`,
}, "|"))

// macBridge matches the interfaces that macOS makes both for Internet Sharing, where the class
// is, and for virtual machines.
var macBridge = regexp.MustCompile(`^bridge1\d\d$`)

// virtualHardware lists how the hardware addresses of virtual adapters begin. On Windows
// their names may not give them away: one can be called just "Ethernet 2".
var virtualHardware = []string{
	"0a:00:27",    // VirtualBox, host-only
	"00:50:56:c0", // VMware, the host's side
	"00:05:9a:3c", // Cisco AnyConnect
	"00:ff",       // OpenVPN's TAP driver
}

// isReal reports whether an interface leads to the other machines in the room.
func isReal(device net.Interface) bool {
	const working = net.FlagUp | net.FlagRunning
	if device.Flags&working != working || device.Flags&(net.FlagLoopback|net.FlagPointToPoint) != 0 {
		return false
	}
	for _, start := range virtualHardware {
		if strings.HasPrefix(device.HardwareAddr.String(), start) {
			return false
		}
	}
	return !virtualName.MatchString(device.Name)
}

// multicasting returns the interfaces of the given addresses that can multicast, each once.
func multicasting(all []localAddress) []net.Interface {
	var devices []net.Interface
	seen := map[int]bool{}
	for _, c := range all {
		if c.device.Flags&net.FlagMulticast != 0 && !seen[c.device.Index] {
			seen[c.device.Index] = true
			devices = append(devices, c.device)
		}
	}
	return devices
}
