package discovery

import (
	"net"
	"regexp"
	"strings"
)

// virtualName matches the interfaces of containers, virtual machines and VPNs, as each
// system names them. The other end of a container's cable is called eth0, and is real
// to whoever is inside.
var virtualName = regexp.MustCompile(`(?i)` + strings.Join([]string{
	// Linux
	`^(docker|podman|cni|flannel|cali|cilium|kube|lxc|lxd|incus|mpqemu|virbr|vnet|vboxnet|vmnet|dummy)`,
	`(?-i:^veth)`, `^br-[0-9a-f]{12}$`,
	`^(tun|tap|wg|ppp|zt|ham\d|cscotun|gpd|nordlynx|proton)`,
	// macOS
	`^(utun|ipsec|awdl|llw|anpi|gif|stf|vmenet|vnic|feth)\d`, `^bridge1\d\d$`,
	// Windows. A Hyper-V switch with any other name may carry the real network.
	`^vEthernet \((WSL|Default Switch|Docker|nat)`,
	`vpn|virtualbox|vmware|loopback|bluetooth|wireguard|tailscale|zerotier|hamachi|teredo|anyconnect|cloudflare`,
}, "|"))

// virtualHardware starts the hardware addresses of virtual adapters, which Windows may
// call no more than "Ethernet 2".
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

// multicasting returns each interface of some connections that can multicast, once.
func multicasting(all []connection) []net.Interface {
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
