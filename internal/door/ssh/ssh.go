// Package ssh lets people play with `ssh NAME@HOST`. The guest's world runs here and
// draws on their terminal, so every game works with no more code.
//
// It grants one session with a terminal, and nothing else that SSH can ask for: there
// is no code here that could run a command, forward a port or open a guest's file.
package ssh

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/universe/universe/internal/door/guest"
)

// Door is an SSH server for one universe.
type Door struct {
	pool    *guest.Pool
	hostKey ssh.Signer
	// secret keeps the tokens that are made from public keys from being guessed.
	secret   []byte
	mementos mementos
}

// New returns a door whose host key lasts in a folder.
func New(pool *guest.Pool, folder string) (*Door, error) {
	key, secret, err := loadHostKey(folder)
	if err != nil {
		return nil, err
	}
	return &Door{pool: pool, hostKey: key, secret: secret}, nil
}

// Fingerprint is what a client shows of the host key the first time that it connects.
func (d *Door) Fingerprint() string { return ssh.FingerprintSHA256(d.hostKey.PublicKey()) }

// Serve takes guests until the context ends. It then closes the listener, and returns
// when every guest's terminal has been restored.
func (d *Door) Serve(ctx context.Context, listener net.Listener) {
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	var clients sync.WaitGroup
	if err := d.mementos.load(d.pool.Universe); err != nil {
		d.pool.Log.Warn("cannot read where the SSH guests were", "error", err)
	}
	defer func() {
		awaitAtMost(&clients, 2*closeTimeout)
		if err := d.mementos.save(d.pool.Universe); err != nil {
			d.pool.Log.Warn("cannot save where the SSH guests are", "error", err)
		}
	}()
	for {
		conn, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(100 * time.Millisecond) // out of file descriptors, until somebody leaves
		default:
			clients.Go(func() { d.admit(ctx, conn) })
		}
	}
}

// awaitAtMost does not wait for a guest whose world is waiting for a game's code, so that
// the universe stops quickly.
func awaitAtMost(clients *sync.WaitGroup, timeout time.Duration) {
	ended := make(chan struct{})
	go func() {
		clients.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(timeout):
	}
}

// refuseTimeout bounds the handshake that it takes to tell a guest there is no room.
const refuseTimeout = 2 * time.Second

func (d *Door) admit(ctx context.Context, conn net.Conn) {
	defer func() { _ = conn.Close() }()
	full := d.pool.Admit(conn.RemoteAddr().String(), func() { d.serveClient(ctx, conn) })
	if full == nil {
		return
	}
	_ = conn.SetDeadline(time.Now().Add(refuseTimeout))
	config := ssh.ServerConfig{NoClientAuth: true, NoClientAuthCallback: func(ssh.ConnMetadata) (*ssh.Permissions, error) {
		return nil, bannerError(full)
	}}
	config.AddHostKey(d.hostKey)
	_, _, _, _ = ssh.NewServerConn(conn, &config) // it fails, as nobody is let in
}
