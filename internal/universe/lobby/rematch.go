package lobby

import (
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/protocol"
)

// successorMark is in the names of successors only, so nobody can open one early.
const successorMark = "~"

func (l *Lobby) joinSuccessor(s *session.Session, m protocol.Join) error {
	name, p, err := l.directory.successor(m.Table)
	if err != nil {
		return err
	}
	p.allowance = s.Allowance.Costly
	return l.joinNamed(s, name, p, protocol.Join{Watch: m.Watch})
}

// successor returns the table at which a finished table's players play again, and the
// plan to open it from. Its name follows from the old one's, so all who ask agree on it
// and nothing need be stored.
func (d *directory) successor(name string) (string, *plan, error) {
	last, err := d.config.Store.Table(name)
	switch {
	case err != nil:
		return "", nil, refusal.New(protocol.NoTable, "there is no table %.50q; choose one from the lobby", name)
	case !last.IsFinished():
		return "", nil, refusal.New(protocol.NotOver, "the game at %s is not over yet", last.Name())
	}
	for {
		next, err := d.config.Store.Table(successorName(last.Name()))
		if err != nil || !next.IsFinished() {
			break
		}
		last = next
	}
	given := map[string]string{}
	maps.Copy(given, last.Settings)
	maps.Copy(given, last.Rematch)
	delete(given, settings.Seed)
	p, err := d.plan(last.Game, given)
	if err != nil {
		return "", nil, err
	}
	p.Public, p.Follows, p.Asked = last.Public, last.Name(), time.Now()
	return successorName(last.Name()), p, nil
}

// successorName gives demo~2 for demo, and demo~3 for that.
func successorName(name string) string {
	first, suffix, _ := strings.Cut(name, successorMark)
	round, err := strconv.Atoi(suffix)
	if err != nil {
		round = 1
	}
	return first + successorMark + strconv.Itoa(round+1)
}
