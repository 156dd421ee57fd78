package runner

import (
	"log/slog"
	"sync"
)

// FaultLog writes the faults of games to a log. Thirty people may look at one faulty
// screen, so each fault is written only once.
type FaultLog struct {
	Log *slog.Logger

	logged sync.Map // of faultKey
}

type faultKey struct {
	game, digest, place string
	kind                FaultKind
}

// Wrap returns the same games, with their faults written to the log.
func (l *FaultLog) Wrap(games Games) Games {
	wrapped := Games{List: make(List, len(games.List))}
	for i, g := range games.List {
		wrapped.List[i] = l.wrap(g)
	}
	if games.Packed != nil {
		wrapped.Packed = func(digest string, compressed []byte) (*Game, error) {
			g, err := games.Packed(digest, compressed)
			if err != nil {
				return nil, err
			}
			return l.wrap(g), nil
		}
	}
	return wrapped
}

func (l *FaultLog) wrap(g *Game) *Game {
	return g.OnFault(func(f *Fault) {
		if _, already := l.logged.LoadOrStore(faultKey{g.Name, g.Digest, f.Place, f.Kind}, true); !already {
			l.Log.Error("a game's screen failed", "game", g.Name, "error", f.Error(), "stack", f.Stack, "output", f.Output)
		}
	})
}

// OnFault returns the same game, which also tells a function of each new fault.
func (g *Game) OnFault(hear func(*Fault)) *Game {
	watched := *g
	watched.start = func() Instance { return watchedInstance{g.start(), hear} }
	return &watched
}

type watchedInstance struct {
	Instance
	hear func(*Fault)
}

func (i watchedInstance) Call(request Request) Reply {
	reply := i.Instance.Call(request)
	if f := reply.Fault; f != nil && !f.Repeated {
		i.hear(f)
	}
	return reply
}
