package classroom

import (
	"cmp"
	"errors"
	"sync"
	"time"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/store"
)

// Sent is what came of [Teacher.SendEveryone].
type Sent struct {
	Tables  []string
	LeftOut []LeftOut
}

// SendEveryone splits the connected players evenly among fresh tables of a game, sized
// so that each starts at once. Their old seats are kept. Those who connect later follow them.
// If the class was ended, its old tables stay paused.
func (t *Teacher) SendEveryone(gameName string, given map[string]string) (sent Sent, err error) {
	chosen, err := t.class.Plan(gameName, given)
	if err != nil {
		return Sent{}, err
	}
	if len(t.sessions.Online()) == 0 {
		return Sent{}, errors.New("nobody is connected yet")
	}
	// The activity begins first, so that nobody who connects meanwhile is missed.
	activity := t.beginSending(sendingState{Title: chosen.Game.Title, Since: time.Now()})
	defer func() { activity.setTables(sent.Tables) }()
	class, leftOut := t.whoCanBeSent(chosen.Game)
	if len(class) == 0 {
		return Sent{LeftOut: leftOut}, nil
	} else if err := t.tables.AllowNewTables(); err != nil {
		return Sent{}, err
	}
	groups := split(class, PeoplePerTable(chosen, len(class)))
	results, errs := make([]Sent, len(groups)), make([]error, len(groups))
	var moving sync.WaitGroup
	for i, group := range groups {
		// The groups sit down at the same time, but their tables are numbered in order.
		named := make(chan struct{})
		goOn := sync.OnceFunc(func() { close(named) })
		moving.Go(func() {
			defer goOn()
			var name string
			if name, results[i].LeftOut, errs[i] = t.class.OpenFor(chosen, Group{Players: group, named: goOn}); name != "" {
				results[i].Tables = []string{name}
			}
		})
		<-named
	}
	moving.Wait()
	sent = Sent{LeftOut: leftOut}
	for _, result := range results {
		sent.Tables, sent.LeftOut = append(sent.Tables, result.Tables...), append(sent.LeftOut, result.LeftOut...)
	}
	return sent, cmp.Or(errs...)
}

// Doing says what the class is doing together, or is empty. It never waits for a table or the disk.
func (t *Teacher) Doing() string {
	if activity := t.class.Activity(); activity != nil {
		return activity.Title()
	}
	return ""
}

// Free lets those who connect from now on choose where to go. It moves nobody.
func (t *Teacher) Free() { t.class.Begin(nil) }

// whoCanBeSent is asked before the groups are made, so that no table waits for somebody
// who cannot come.
func (t *Teacher) whoCanBeSent(g *runner.Game) (class []store.Player, leftOut []LeftOut) {
	for _, s := range t.sessions.Online() {
		if err := t.class.canSend(s, g); err != nil {
			leftOut = append(leftOut, LeftOut{s.Player().Name, err.Error()})
		} else {
			class = append(class, *s.Player())
		}
	}
	return class, leftOut
}

// split makes as few groups as will do, whose sizes differ by one at most.
func split(class []store.Player, most int) [][]store.Player {
	count := (len(class) + most - 1) / most
	groups := make([][]store.Player, count)
	for i := range groups {
		size := (len(class) + count - i - 1) / (count - i)
		groups[i], class = class[:size], class[size:]
	}
	return groups
}
