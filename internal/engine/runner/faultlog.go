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
	game  *Game
	kind  FaultKind
	place string
}

// Wrap returns the same games, with their faults written to the log.
func (l *FaultLog) Wrap(games List) List {
	wrapped := make(List, len(games))
	for i, g := range games {
		wrapped[i] = &Game{Info: g.Info, start: func() Instance { return loggedInstance{g.start(), g, l} }}
	}
	return wrapped
}

type loggedInstance struct {
	Instance
	game   *Game
	faults *FaultLog
}

func (i loggedInstance) Call(request Request) Reply {
	reply := i.Instance.Call(request)
	if f := reply.Fault; f != nil && !f.Repeated {
		if _, already := i.faults.logged.LoadOrStore(faultKey{i.game, f.Kind, f.Place}, true); !already {
			i.faults.Log.Error("a game's screen failed", "game", i.game.Name, "error", f.Error(), "stack", f.Stack)
		}
	}
	return reply
}
