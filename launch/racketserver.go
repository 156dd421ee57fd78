package launch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"
)

const racketPort = "4567"

// racketServer checks --racket-server, and returns it as a host and a port. The server need not be
// running yet, so nothing connects to it here.
func (c *serveCommand) racketServer(ctx context.Context) (string, error) {
	if c.RacketServer == "" {
		return "", nil
	}
	if c.Racket != "" {
		return "", errors.New("--racket and --racket-server both use the Racket door; give --racket for one of our games, or --racket-server for a server of your own")
	}
	host, port := splitAddress(c.RacketServer, racketPort)
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 || strings.ContainsAny(host, `/ "`) {
		return "", fmt.Errorf("--racket-server %q is not an address; give a host, a port or both, like 192.168.1.20, 4568 or localhost:4568", c.RacketServer)
	}
	if host == "" {
		host = "localhost"
	}
	if doorHost, doorPort := splitAddress(c.RacketListen, racketPort); port == doorPort && reachesDoor(ctx, host, doorHost) {
		return "", fmt.Errorf("the Racket server and this universe's Racket door cannot both have port %s on this machine; "+
			"add [port 4568] to the server's universe expression and give --racket-server 4568, or run the server on another machine, "+
			"or move the door with --racket-listen and give each world that port", port)
	}
	return net.JoinHostPort(host, port), nil
}

// reachesDoor reports whether a host is one at which a door on this machine listens. If it cannot
// tell, the door notices later that it has connected to itself.
func reachesDoor(ctx context.Context, host, doorHost string) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	own, _ := net.InterfaceAddrs()
	found, _ := net.DefaultResolver.LookupIP(ctx, "ip", host)
	door := net.ParseIP(doorHost)
	return host == doorHost || slices.ContainsFunc(found, func(ip net.IP) bool {
		if doorHost != "" && !door.IsUnspecified() {
			return ip.Equal(door)
		}
		return ip.IsLoopback() || ip.IsUnspecified() || slices.ContainsFunc(own, func(address net.Addr) bool {
			network, ok := address.(*net.IPNet)
			return ok && network.IP.Equal(ip)
		})
	})
}
