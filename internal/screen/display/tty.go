package display

import (
	"slices"

	"github.com/gdamore/tcell/v2"
)

// A larger terminal is treated as having this size, because a guest may claim any size.
const (
	mostColumns = 500
	mostRows    = 200
)

// outputTty is a terminal as tcell sees it. tcell only draws: the input and the news of a
// new size go to channels instead.
type outputTty struct {
	tcell.Tty
	typed   chan []byte
	resized chan struct{}
	// drained is closed when tcell wants its Read to return.
	drained chan struct{}
}

func (o *outputTty) Start() error {
	o.drained = make(chan struct{})
	return o.Tty.Start()
}

func (o *outputTty) Drain() error {
	close(o.drained)
	return o.Tty.Drain()
}

func (o *outputTty) Read(p []byte) (int, error) {
	n, err := o.Tty.Read(p)
	if n > 0 {
		select {
		case o.typed <- slices.Clone(p[:n]):
		case <-o.drained:
		}
	}
	return 0, err
}

func (o *outputTty) NotifyResize(func()) {
	o.Tty.NotifyResize(func() {
		select {
		case o.resized <- struct{}{}:
		default:
		}
	})
}

func (o *outputTty) WindowSize() (tcell.WindowSize, error) {
	size, err := o.Tty.WindowSize()
	if size.Width <= 0 || size.Height <= 0 {
		size.Width, size.Height = UsualWidth, UsualHeight
	}
	size.Width, size.Height = min(size.Width, mostColumns), min(size.Height, mostRows)
	return size, err
}
