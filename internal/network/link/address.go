package link

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// DefaultPort is where a universe listens unless it is told otherwise.
const DefaultPort = "4560"

// Address is where a universe is.
type Address struct {
	Host, Port string
	// Secure asks for TLS.
	Secure bool
	// Prefix is the path under which a reverse proxy offers the universe, or empty.
	Prefix string
}

var (
	hostName   = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.-]*$`)
	zoneName   = regexp.MustCompile(`^[\pL\pN_. -]*$`)
	pathPrefix = regexp.MustCompile(`^[\pL\pN_.~/-]*$`)
	// socketPath is what a pasted link may end with that is no part of the address.
	socketPath = regexp.MustCompile(`(/[wW][sS]|/)*$`)
)

// ParseAddress reads an address as people type or paste it.
func ParseAddress(typed string) (Address, error) {
	var a Address
	rest := strings.Trim(typed, " \t\r\n\u00a0\ufeff\"'<>")
	if scheme, after, ok := strings.Cut(rest, "://"); ok {
		switch strings.ToLower(scheme) {
		case "https", "wss":
			a.Secure = true
		case "http", "ws":
		default:
			return Address{}, fmt.Errorf("an address cannot start with %.20q; try it without", scheme+"://")
		}
		rest = strings.Replace(after, "%25", "%", 1)
	}
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	rest, path, _ := strings.Cut(rest, "/")
	a.Prefix = socketPath.ReplaceAllString("/"+path, "")
	if !pathPrefix.MatchString(a.Prefix) {
		return Address{}, fmt.Errorf("%.60q is not an address; try it without %.30q", typed, a.Prefix)
	}
	host, port, err := net.SplitHostPort(rest)
	if err != nil {
		host, port = strings.TrimSuffix(strings.TrimPrefix(rest, "["), "]"), ""
	} else if host = strings.TrimSpace(host); host == "" {
		host = "localhost"
	}
	if ip, err := netip.ParseAddr(host); err == nil && zoneName.MatchString(ip.Zone()) {
		a.Host = ip.String()
	} else if a.Host = strings.ToLower(host); a.Host == "" {
		return Address{}, errors.New("the address is empty; type one like lab-3 or 10.0.0.7")
	} else if !hostName.MatchString(a.Host) {
		return Address{}, fmt.Errorf("%.60q is not an address; type one like lab-3, 10.0.0.7 or 10.0.0.7:%s", typed, DefaultPort)
	}
	number, err := strconv.ParseUint(cmp.Or(strings.TrimSpace(port), a.usualPort()), 10, 16)
	if err != nil || number == 0 {
		return Address{}, fmt.Errorf("the port must be a number from 1 to 65535, not %.20q", port)
	}
	a.Port = strconv.FormatUint(number, 10)
	return a, nil
}

// usualPort is the port that need not be typed. With TLS it is the web's, as a link
// to a reverse proxy would mean.
func (a Address) usualPort() string {
	if a.Secure {
		return "443"
	}
	return DefaultPort
}

// String returns the shortest text that [ParseAddress] reads as this address.
func (a Address) String() string {
	text := a.HostPort()
	if a.Port == a.usualPort() {
		text = strings.TrimSuffix(text, ":"+a.Port)
	}
	if a.Secure {
		text = "wss://" + strings.Replace(text, "%", "%25", 1)
	}
	return text + a.Prefix
}

// HostPort returns the address as net.Dial takes it.
func (a Address) HostPort() string { return net.JoinHostPort(a.Host, a.Port) }

// Page returns the URL of one of the universe's pages, like "/" or "/healthz".
func (a Address) Page(path string) string {
	page := url.URL{Scheme: "http", Host: a.HostPort(), Path: a.Prefix + path}
	if a.Secure {
		page.Scheme = "https"
	}
	return page.String()
}
