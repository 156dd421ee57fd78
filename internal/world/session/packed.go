package session

import (
	"context"
	"errors"
	"io"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/games"
)

// packedGames gets packed games ready, one at a time. It fetches those that the world lacks.
type packedGames struct {
	loop   *ui.Loop
	games  runner.Games
	client *client.Client

	// file is on its way, if it is not nil. It is for this order, until ctx ends.
	file  *transfer.File
	order games.Order
	ctx   context.Context
}

// get is a [games.Getter].
func (p *packedGames) get(order games.Order) (cancel func()) {
	ctx, stop := context.WithCancel(p.loop.Context())
	p.load(ctx, order, nil)
	return func() {
		if stop(); p.file != nil && p.ctx == ctx {
			p.file = nil
			p.client.Downloads.Start(nil)
		}
	}
}

// load has a goroutine of its own, because a game that is new to this machine takes seconds to compile.
func (p *packedGames) load(ctx context.Context, order games.Order, compressed []byte) {
	go func() {
		g, err := p.games.Version(order.Name, order.Digest, compressed)
		p.loop.Post(ctx, func() {
			if compressed != nil || p.games.Packed == nil || !errors.Is(err, runner.ErrNoVersion) || p.client.Status() == client.Stopped {
				order.Done(g, err)
				return
			}
			p.file, p.order, p.ctx = p.client.Downloads.StartGame(order.Digest), order, ctx
		})
	}()
}

// receive is called when a piece has arrived.
func (p *packedGames) receive() {
	file := p.file
	if file == nil {
		return
	}
	if p.order.Progress(file.Received, file.Size); file.Complete() {
		p.file = nil
		compressed, _ := io.ReadAll(file.Open()) // each piece was checked
		p.load(p.ctx, p.order, compressed)
	}
}

// refused reports whether the refusal of a download was for a game.
func (p *packedGames) refused(why error) bool {
	if p.file == nil {
		return false
	}
	p.file = nil
	p.order.Done(nil, why)
	return true
}
