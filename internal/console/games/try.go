package games

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strconv"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/panel"
	"github.com/universe/universe/internal/world/session"
	"github.com/universe/universe/protocol"
)

// Try lets the teacher play a game as a student would. It has a universe of its own, which
// nobody else can reach and which is thrown away afterwards.
func Try(loop *ui.Loop, g *runner.Game) error {
	header, err := g.NewHeader(nil)
	if err != nil {
		return err
	}
	dial, closeUniverse, err := scratchUniverse(g)
	if err != nil {
		return err
	}
	join, news := protocol.Join{Game: g.Name, Table: "trial"}, "Only you can see this table. Esc leaves it."
	others := max(g.SeatingFor(header.Settings).Least-1, 0)
	if g.HasComputer {
		join.Settings, others = protocol.Settings{settings.Computers: strconv.Itoa(others)}, 0
	} else if others > 0 {
		news += " The game has no computer player, so the others will not move."
	}
	ctx, stop := context.WithCancel(loop.Context())
	loop.Go(func() { <-ctx.Done(); closeUniverse() })
	only := func(string, []byte) (*runner.Game, error) { return g, nil }
	session.Open(session.Config{
		Loop: loop, Games: &games.Library{Games: runner.Games{List: runner.List{g}, Packed: only}, Loop: loop},
		Place: panel.Place{Title: g.Title, Local: true}, Client: client.Config{Dial: dial, Name: "You"},
		Join: &join, SingleTable: true, News: news, OnClose: stop,
		OnChange: func(state session.State) {
			for ; state.HasSat && others > 0; others-- {
				loop.Go(func() { sitStill(ctx, dial, join) })
			}
		},
	})
	return nil
}

func scratchUniverse(g *runner.Game) (dial link.Dialer, closeAll func(), err error) {
	dir, err := os.MkdirTemp("", "universe-trial")
	if err != nil {
		return nil, nil, err
	}
	s, err := store.OpenUnsynced(dir)
	if err != nil {
		return nil, nil, errors.Join(err, os.RemoveAll(dir))
	}
	u, err := universe.New(universe.Config{Games: runner.List{g}, Store: s})
	if err != nil {
		return nil, nil, errors.Join(err, s.Close(), os.RemoveAll(dir))
	}
	return u.Dialer(universe.Peer{Door: "local", Owner: true}), func() {
		u.Close()
		_ = cmp.Or(s.Close(), os.RemoveAll(dir)) // nothing in it is wanted
	}, nil
}

// sitStill takes a seat, so that a game which needs several players can begin.
func sitStill(ctx context.Context, dial link.Dialer, join protocol.Join) {
	c := client.Start(client.Config{Dial: dial, Name: "Player"})
	defer c.Close()
	c.Join(join)
	for err := error(nil); err == nil; {
		_, err = c.Next(ctx)
	}
}
