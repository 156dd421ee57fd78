package lobby

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// This file has the teacher's powers over the whole class.

// ClassEnded reports whether every table is paused by [Teacher.EndClass].
func (t *Teacher) ClassEnded() bool { return t.classEnded.Load() }

// EndClass pauses every table, across restarts, or resumes them.
func (t *Teacher) EndClass(ended bool) error {
	if err := t.journal.SaveSwitch(store.ClassEnded, ended); err != nil {
		return err
	}
	t.classEnded.Store(ended)
	t.listing.refresh()
	for _, at := range t.directory.tables() {
		// One that is slow must not hold up the rest, and one that has stopped will see the
		// switch when it is loaded.
		go func() { _ = at.Refresh() }()
	}
	return nil
}

// SendEveryone splits the connected players evenly among fresh tables of a game, sized
// so that each starts at once, and returns the tables' names. Their old seats are kept.
// It resumes a class that was ended.
func (t *Teacher) SendEveryone(gameName string, given map[string]string) ([]string, error) {
	chosen, err := t.directory.plan(gameName, given)
	if err != nil {
		return nil, err
	}
	class := slices.DeleteFunc(t.sessions.Online(), func(s *session.Session) bool { return s.Peer.SingleGame })
	if len(class) == 0 {
		return nil, errors.New("nobody is connected yet")
	}
	if class = withoutOldWorlds(class, chosen.Game); len(class) == 0 {
		return nil, errors.New("every world here is too old to show " + chosen.Game.Title + "; each was told how else to join")
	}
	if t.ClassEnded() {
		if err := t.EndClass(false); err != nil {
			return nil, err
		}
	}
	groups := split(class, peoplePerTable(chosen, len(class)))
	names, errs := make([]string, len(groups)), make([]error, len(groups))
	var moving sync.WaitGroup
	for i, group := range groups {
		moving.Go(func() { names[i], errs[i] = t.seatGroup(chosen, group) })
	}
	moving.Wait()
	return names, cmp.Or(errs...)
}

// withoutOldWorlds leaves out those who could not show a packed game, and tells them what to do.
func withoutOldWorlds(class []*session.Session, g *runner.Game) []*session.Session {
	return slices.DeleteFunc(class, func(s *session.Session) bool {
		tooOld := g.Digest != "" && !s.ShowsPacked
		if tooOld {
			s.Send(protocol.Said{Name: accounts.Console.Name, Teacher: true, Text: "Open this universe's address in a browser to play " + g.Title +
				". Your world is too old to show it. A program can join the game " + g.Name + "."})
		}
		return tooOld
	})
}

func (t *Teacher) seatGroup(chosen *plan, group []*session.Session) (name string, err error) {
	p, err := t.directory.plan(chosen.Game.Name, sized(chosen.Game, chosen.Changed, len(group)))
	if err != nil {
		return "", err
	}
	err = t.directory.withNewTable(p, func(at *table.Table) (first error) {
		name = at.Name
		for _, s := range group {
			if refused := enter(t.store, s, at, protocol.Join{}); refused != nil && !errors.Is(refused, session.ErrDisconnected) {
				first = cmp.Or(first, fmt.Errorf("%s could not be seated: %s", s.Player().Name, refused.Error()))
			}
		}
		return first
	})
	return name, err
}

// peoplePerTable is the most people that the chosen settings leave room for.
func peoplePerTable(chosen *plan, class int) int {
	seats := chosen.Game.SeatingFor(chosen.Settings).Most
	if seats == 0 {
		return class
	}
	return max(1, seats-chosen.Settings.Int(settings.Computers))
}

// split makes as few groups as will do, whose sizes differ by one at most.
func split(class []*session.Session, most int) [][]*session.Session {
	count := (len(class) + most - 1) / most
	groups := make([][]*session.Session, count)
	for i := range groups {
		size := (len(class) + count - i - 1) / (count - i)
		groups[i], class = class[:size], class[size:]
	}
	return groups
}

// sized returns the settings for a table of so many people, with computers added if
// they are too few to play.
func sized(g *runner.Game, chosen map[string]string, people int) map[string]string {
	given := maps.Clone(chosen)
	players, declared := settings.Find(g.Settings, settings.Players)
	switch {
	case declared:
	case g.DeclaresSeating():
		players.Min = g.Seating.Least
	case g.Seats > 8:
		players.Min = 1 // a game for a crowd is also one for a single player
	default:
		players.Min = min(g.Seats, 2)
	}
	computers := game.Settings(given).Int(settings.Computers)
	if people+computers < players.Min && g.HasComputer {
		computers = players.Min - people
		given[settings.Computers] = strconv.Itoa(computers)
	}
	if declared {
		given[settings.Players] = strconv.Itoa(max(people+computers, players.Min))
	}
	return given
}
