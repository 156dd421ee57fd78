package link

import (
	"os"
	"slices"
	"sync"
	"time"
)

// pipeFrames is how many frames a pipe holds each way, as a socket's buffer would.
const pipeFrames = 64

// Pipe returns the two ends of a connection within this process.
func Pipe() (Conn, Conn) {
	there, back := make(chan []byte, pipeFrames), make(chan []byte, pipeFrames)
	end := &pipeEnding{closed: make(chan struct{})}
	return &pipe{in: back, out: there, pipeEnding: end}, &pipe{in: there, out: back, pipeEnding: end}
}

type pipe struct {
	in, out chan []byte
	*pipeEnding
}

// pipeEnding is shared, so that closing either end closes both.
type pipeEnding struct {
	once   sync.Once
	closed chan struct{}
	err    error
}

func (p *pipe) Read() ([]byte, error) {
	select {
	case frame := <-p.in:
		return frame, nil
	case <-p.closed:
	}
	select {
	case frame := <-p.in:
		return frame, nil
	default:
		return nil, p.err
	}
}

func (p *pipe) Write(frames ...[]byte) error {
	timeout := time.NewTimer(writeTimeout)
	defer timeout.Stop()
	for _, frame := range frames {
		select {
		case <-p.closed:
			return p.err
		default:
		}
		select {
		case p.out <- slices.Clone(frame):
		case <-p.closed:
			return p.err
		case <-timeout.C:
			return os.ErrDeadlineExceeded
		}
	}
	return nil
}

func (p *pipe) Close(why Farewell) {
	p.once.Do(func() {
		p.err = ErrClosed
		if why == ShuttingDown {
			p.err = ErrShuttingDown
		}
		close(p.closed)
	})
}

func (p *pipe) RoundTrip() time.Duration { return 0 }
