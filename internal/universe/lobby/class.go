package lobby

import (
	"cmp"
	"errors"
	"maps"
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

// Sent is what came of [Teacher.SendEveryone].
type Sent struct {
	Tables  []string
	LeftOut []LeftOut
}

// LeftOut is a player who could not be sent, and stays where they were.
type LeftOut struct {
	Name string
	// Reason is written to the player.
	Reason string
}

// SendEveryone splits the connected players evenly among fresh tables of a game, sized
// so that each starts at once. Their old seats are kept. It resumes a class that was ended.
func (t *Teacher) SendEveryone(gameName string, given map[string]string) (Sent, error) {
	chosen, err := t.directory.plan(gameName, given)
	if err != nil {
		return Sent{}, err
	}
	class, leftOut := t.whoCanBeSent(chosen.Game)
	switch {
	case len(class)+len(leftOut) == 0:
		return Sent{}, errors.New("nobody is connected yet")
	case len(class) == 0:
		return Sent{LeftOut: leftOut}, nil
	case t.ClassEnded():
		if err := t.EndClass(false); err != nil {
			return Sent{}, err
		}
	}
	groups := split(class, peoplePerTable(chosen, len(class)))
	results, errs := make([]Sent, len(groups)), make([]error, len(groups))
	var moving sync.WaitGroup
	for i, group := range groups {
		// The groups sit down at the same time, but their tables are numbered in order.
		named := make(chan struct{})
		goOn := sync.OnceFunc(func() { close(named) })
		moving.Go(func() {
			defer goOn()
			results[i], errs[i] = t.seatGroup(chosen, group, goOn)
		})
		<-named
	}
	moving.Wait()
	sent := Sent{LeftOut: leftOut}
	for _, result := range results {
		sent.Tables, sent.LeftOut = append(sent.Tables, result.Tables...), append(sent.LeftOut, result.LeftOut...)
	}
	return sent, cmp.Or(errs...)
}

// whoCanBeSent is asked before the groups are made, so that no table waits for somebody
// who cannot come.
func (t *Teacher) whoCanBeSent(g *runner.Game) (class []*session.Session, leftOut []LeftOut) {
	for _, s := range t.sessions.Online() {
		if s.Peer.SingleGame {
			leftOut = append(leftOut, LeftOut{s.Player().Name, "your program cannot change games"})
		} else if g.Digest != "" && !s.ShowsPacked {
			leftOut = append(leftOut, LeftOut{s.Player().Name, "your world is too old to show " + g.Title + "; use a browser"})
			s.Send(protocol.Said{Name: accounts.Console.Name, Teacher: true, Text: "Open this universe's address in a browser to play " + g.Title +
				". Your world is too old to show it. A program can join the game " + g.Name + "."})
		} else if err := checkTableLimit(t.store, s); err != nil {
			leftOut = append(leftOut, LeftOut{s.Player().Name, err.Error()})
			s.Send(protocol.Mail{Text: "The teacher could not send you to a new table: " + err.Error() + "."})
		} else {
			class = append(class, s)
		}
	}
	return class, leftOut
}

func (t *Teacher) seatGroup(chosen *plan, group []*session.Session, named func()) (sent Sent, err error) {
	p, err := t.directory.plan(chosen.Game.Name, sized(chosen.Game, chosen.Changed, len(group)))
	if err != nil {
		return sent, err
	}
	err = t.directory.withNewTable(p, func(at *table.Table) error {
		named()
		sent = Sent{}
		for _, s := range group {
			if refused := enter(t.store, s, at, protocol.Join{}); refused != nil {
				sent.LeftOut = append(sent.LeftOut, LeftOut{s.Player().Name, refused.Error()})
			}
		}
		if len(sent.LeftOut) == len(group) {
			return nil
		}
		sent.Tables = []string{at.Name}
		if len(sent.LeftOut) > 0 && at.Game.SeatingFor(p.Settings).Most > 0 {
			_, _ = at.AddComputers(len(sent.LeftOut)) // in a game with no computer, the seats wait for newcomers
		}
		return nil
	})
	return sent, err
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
