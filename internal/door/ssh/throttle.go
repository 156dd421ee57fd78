package ssh

import (
	"context"
	"net"

	"golang.org/x/time/rate"
)

// wireBytesPerSecond is far more than typing makes. It bounds what a client can cost
// with requests and key exchanges, which never reach its world's own limits.
const wireBytesPerSecond = 64 << 10

// throttled is a connection that is read slowly.
type throttled struct {
	net.Conn
	ctx   context.Context
	limit *rate.Limiter
}

// throttle slows the reading of a connection until the context ends.
func throttle(ctx context.Context, conn net.Conn) net.Conn {
	return throttled{conn, ctx, rate.NewLimiter(wireBytesPerSecond, wireBytesPerSecond)}
}

func (c throttled) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p[:min(len(p), wireBytesPerSecond)])
	_ = c.limit.WaitN(c.ctx, n) // once the context has ended, the connection soon closes
	return n, err
}
