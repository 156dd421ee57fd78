package classroom

import (
	"cmp"
	"errors"
	"sync"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/store"
)

// Sent is what came of [Teacher.SendEveryone].
type Sent struct {
	Tables  []string
	LeftOut []LeftOut
}

// SendEveryone splits the connected players evenly among fresh tables of a game, sized
// so that each starts at once. Their old seats are kept. It resumes a class that was ended.
func (t *Teacher) SendEveryone(gameName string, given map[string]string) (Sent, error) {
	chosen, err := t.class.Plan(gameName, given)
	if err != nil {
		return Sent{}, err
	}
	class, leftOut := t.whoCanBeSent(chosen.Game)
	switch {
	case len(class)+len(leftOut) == 0:
		return Sent{}, errors.New("nobody is connected yet")
	case len(class) == 0:
		return Sent{LeftOut: leftOut}, nil
	case t.tables.ClassEnded():
		if err := t.tables.EndClass(false); err != nil {
			return Sent{}, err
		}
	}
	t.class.Begin(nil)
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
	sent := Sent{LeftOut: leftOut}
	for _, result := range results {
		sent.Tables, sent.LeftOut = append(sent.Tables, result.Tables...), append(sent.LeftOut, result.LeftOut...)
	}
	return sent, cmp.Or(errs...)
}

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
