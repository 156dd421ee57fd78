package launch

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"github.com/universe/universe/internal/door/racket"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/network/link"
)

// listen checks the flags that concern the doors, and takes their ports.
func (c *serveCommand) listen(p program) (_ *doors, err error) {
	d := &doors{secure: c.TLSCert != "" || c.TLSKey != ""}
	defer func() {
		if err != nil {
			d.stopListening()
		}
	}()
	if d.racketTable, err = c.racketTable(p); err != nil {
		return nil, err
	}
	if d.racketProxy.Server, err = c.racketServer(p.ctx); err != nil {
		return nil, err
	}
	d.racketProxy.Password = c.Password
	if d.web, err = listen("--listen", c.Listen, link.DefaultPort); err != nil {
		return nil, err
	}
	if d.secure {
		config, err := c.tlsConfig()
		if err != nil {
			return nil, err
		}
		d.web = tls.NewListener(d.web, config)
	}
	if c.SSHListen != "" {
		if d.ssh, err = listen("--ssh-listen", c.SSHListen, "2222"); err != nil {
			return nil, err
		}
	}
	if c.Racket != "" || c.RacketServer != "" {
		if d.racket, err = listen("--racket-listen", c.RacketListen, racketPort); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (c *serveCommand) tlsConfig() (*tls.Config, error) {
	if c.TLSCert == "" || c.TLSKey == "" {
		return nil, errors.New("TLS needs both --tls-cert and --tls-key")
	}
	certificate, err := tls.LoadX509KeyPair(c.TLSCert, c.TLSKey)
	if err != nil {
		return nil, fmt.Errorf("cannot use --tls-cert and --tls-key, which must be a matching pair of PEM files: %w", err)
	}
	return &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}, nil
}

func (c *serveCommand) racketTable(p program) (racket.Config, error) {
	if c.Racket == "" {
		if len(c.Set) > 0 {
			return racket.Config{}, errors.New("--set is for the Racket worlds' table, so it needs --racket GAME; other worlds choose their own settings")
		}
		return racket.Config{}, nil
	}
	g, err := p.games.Find(c.Racket)
	if err != nil {
		return racket.Config{}, fmt.Errorf("--racket: %w", err)
	}
	given, err := settings.Parse(c.Set)
	if err == nil {
		err = g.CheckSettings(given)
	}
	if err != nil {
		return racket.Config{}, fmt.Errorf("--set: %w", err)
	}
	return racket.Config{Game: g.Name, Settings: given, Verbatim: g.AnyMove, Password: c.Password}, nil
}

// splitAddress takes an address, a port alone or a host alone.
func splitAddress(typed, usualPort string) (host, port string) {
	typed = strings.TrimSpace(typed)
	if _, err := strconv.Atoi(typed); err == nil {
		return "", typed
	}
	host, port, err := net.SplitHostPort(typed)
	if err != nil {
		return strings.Trim(typed, "[]"), usualPort
	}
	return host, port
}

// listen says the way out if an address cannot be had.
func listen(flag, typed, usualPort string) (net.Listener, error) {
	host, port := splitAddress(typed, usualPort)
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err == nil {
		return listener, nil
	}
	number, _ := strconv.Atoi(port)
	switch {
	case link.IsInUse(err):
		user := "another universe"
		if usualPort == racketPort {
			user += " or a Racket server"
		}
		return nil, fmt.Errorf("port %s is in use, perhaps by %s; stop that, or choose another port with %s %s",
			port, user, flag, net.JoinHostPort(host, strconv.Itoa(number%65535+1)))
	case link.IsForbidden(err) && number > 1023: // Windows keeps whole ranges of ports for its virtual machines
		return nil, fmt.Errorf("this machine keeps port %s for itself; choose another, like %s :%d", port, flag, 1024+(number+1000)%40000)
	case link.IsForbidden(err):
		return nil, fmt.Errorf("you may not use port %s; choose one above 1023, like %s :%s", port, flag, usualPort)
	default:
		return nil, fmt.Errorf("cannot listen on %q (%w); give %s a port like :%s, or one of this machine's own addresses",
			typed, errors.Unwrap(err), flag, usualPort)
	}
}

// portOf returns a listener's port, or nothing for a door that is not open.
func portOf(listener net.Listener) string {
	if listener == nil {
		return ""
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}
