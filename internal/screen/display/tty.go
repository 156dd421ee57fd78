package display

import (
	"bytes"
	"errors"
	"sync"

	"github.com/gdamore/tcell/v2"
)

// A larger terminal is treated as having this size, because a guest may claim any size.
const (
	mostColumns = 500
	mostRows    = 200
)

// longestSequence limits input that produces no event. tcell would store such input without limit.
const longestSequence = 64 << 10

// guardedTty wraps a terminal, and filters out the input and sizes that tcell cannot handle.
type guardedTty struct {
	tcell.Tty
	unread bytes.Buffer // only tcell's reader uses it

	mu      sync.Mutex
	changed *sync.Cond
	// handing is true from the moment that tcell is given input until it asks for more.
	handing, stopped bool
	unexplained      int
}

func guard(tty tcell.Tty) *guardedTty {
	g := &guardedTty{Tty: tty}
	g.changed = sync.NewCond(&g.mu)
	return g
}

func (g *guardedTty) Read(p []byte) (int, error) {
	g.mu.Lock()
	g.handing = false
	g.changed.Broadcast()
	g.mu.Unlock()

	n, err := g.read(p)

	g.mu.Lock()
	defer g.mu.Unlock()
	if g.stopped || err != nil {
		return 0, err
	}
	if g.unexplained += n; g.unexplained > longestSequence {
		return 0, errors.New("the terminal sent an escape sequence with no end")
	}
	g.handing = n > 0
	return n, nil
}

// escapeKey is a code for the Esc key that cannot be mistaken for the start of another sequence.
const escapeKey = "\x1b[27u"

// read replaces with escapeKey each Esc that arrived together with the next key. Otherwise
// tcell would read the two as the start of a sequence, and might discard what follows.
func (g *guardedTty) read(p []byte) (int, error) {
	if g.unread.Len() == 0 {
		n, err := g.Tty.Read(p)
		if err != nil {
			return 0, err
		}
		for i, b := range p[:n] {
			if b == '\x1b' && i+1 < n && p[i+1] != '[' && p[i+1] != 'O' {
				g.unread.WriteString(escapeKey)
			} else {
				g.unread.WriteByte(b)
			}
		}
	}
	return copy(p, g.unread.Next(len(p))), nil
}

// understood notes that the input has made an event.
func (g *guardedTty) understood() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.unexplained = 0
}

// stopInput discards all further input, and waits until tcell's reader has passed on what it
// holds. If that goroutine were stopped while it held input, it would block for ever.
func (g *guardedTty) stopInput() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.stopped = true
	for g.handing {
		g.changed.Wait()
	}
}

func (g *guardedTty) WindowSize() (tcell.WindowSize, error) {
	size, err := g.Tty.WindowSize()
	if size.Width <= 0 || size.Height <= 0 {
		size.Width, size.Height = UsualWidth, UsualHeight
	}
	size.Width, size.Height = min(size.Width, mostColumns), min(size.Height, mostRows)
	return size, err
}
