package link

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

// dialTimeout leaves time to say why within five seconds.
const dialTimeout = 4 * time.Second

// Dial opens a WebSocket to the universe at this address. It is a [Dialer]. An error
// says what to try.
func (a Address) Dial(ctx context.Context) (Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	// No proxy: schools set HTTP_PROXY, and their proxies cannot reach the classroom.
	dialer := websocket.Dialer{HandshakeTimeout: dialTimeout}
	ws, response, err := dialer.DialContext(ctx, "ws"+strings.TrimPrefix(a.Page("/ws"), "http"), nil)
	if response != nil {
		defer response.Body.Close()
	}
	if err != nil {
		return nil, &dialError{a.explain(err, response), err}
	}
	return newSocket(ws, LargestFromUniverse, worldPing, worldSilence), nil
}

type dialError struct {
	advice string
	cause  error
}

func (e *dialError) Error() string { return e.advice }
func (e *dialError) Unwrap() error { return e.cause }

func (a Address) explain(err error, response *http.Response) string {
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Sprintf("no machine called %s was found; check the spelling, or use the number that the universe shows", a.Host)
	}
	if bad, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Sprintf("the certificate of %s is not trusted (%v); install it, or name it in SSL_CERT_FILE", a.Host, bad.Err)
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return fmt.Sprintf("%s does not use TLS; try it without wss:// or https://", a.HostPort())
	}
	timeout, isNet := errors.AsType[net.Error](err)
	switch {
	case response != nil && response.StatusCode == http.StatusServiceUnavailable:
		return fmt.Sprintf("the universe at %s is full or not ready; try again in a moment", a)
	case response != nil && response.StatusCode == http.StatusBadRequest && !a.Secure:
		return fmt.Sprintf("%s answered %q; if it uses TLS, try wss://%[1]s", a.HostPort(), response.Status)
	case response != nil:
		return fmt.Sprintf("%s answered %q, so it is not a universe; check the port", a.HostPort(), response.Status)
	case IsRefused(err):
		return fmt.Sprintf("%s refused the connection; check that the universe is running there, on that port", a.HostPort())
	case IsUnreachable(err) && LocalNetworkAdvice != "":
		return fmt.Sprintf("%s is unreachable; check that both machines are on the same network, or else %s", a.Host, LocalNetworkAdvice)
	case IsUnreachable(err):
		return fmt.Sprintf("%s is unreachable; check that both machines are on the same network", a.Host)
	case isNet && timeout.Timeout():
		return fmt.Sprintf("%s did not answer in time; check the address, or look for a firewall with `world doctor`", a.HostPort())
	default:
		return fmt.Sprintf("%s did not answer as a universe does (%v); check the address and the port", a.HostPort(), err)
	}
}
