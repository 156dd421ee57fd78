package universe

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
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// Tables returns every table where somebody is, oldest first, then the most recent others.
func (u *Universe) Tables() []protocol.Table { return u.lobby.all() }

// OpenTable opens a table with nobody at it but its computers, and returns its name.
// With no name given, it is public and is given one.
func (u *Universe) OpenTable(gameName, name string, given map[string]string) (string, error) {
	p, err := u.plan(gameName, given)
	if err != nil {
		return "", err
	}
	var t *table
	if name = tidy(name); name == "" {
		t, err = u.openPublic(p)
	} else if err = checkTableName(name); err == nil {
		t, err = u.find(name, p)
	}
	if err != nil {
		return "", err
	}
	defer t.release()
	if t.origin != p {
		return "", fmt.Errorf("there is a table called %s already", t.name)
	}
	err = t.call(t.openEmpty)
	if refused := t.stillborn.Load(); refused != nil {
		return "", *refused
	}
	return t.name, err
}

func (u *Universe) openPublic(p *plan) (*table, error) {
	p.public = true
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.openLocked("", p)
}

func (t *table) openEmpty() error {
	if !t.unborn {
		return nil // somebody has sat down first
	}
	return t.seatFirstComputers(nil)
}

// PauseTable stops a table's time and refuses its moves, or lets it go on.
func (u *Universe) PauseTable(name string, paused bool) error {
	if !paused && u.classEnded.Load() {
		return errors.New("the class has ended, which pauses every table; resume the class first")
	}
	return u.at(name, func(t *table) error {
		if t.status() == protocol.Over {
			return fmt.Errorf("the game at %s is over", t.name)
		}
		t.details.Paused = paused
		return t.refresh()
	})
}

// CloseTable ends a table and sends everybody there to the lobby. Its record is kept.
func (u *Universe) CloseTable(name string) error {
	t, err := u.closeTable(name)
	if err == nil && t != nil {
		u.sendToLobby(t, "the teacher has closed the table")
	}
	return err
}

// closeTable returns the table, or nil if it was broken and so has nobody at it.
func (u *Universe) closeTable(name string) (closed *table, err error) {
	err = u.at(name, func(t *table) error {
		closed, t.details.Closed = t, true
		return t.refresh()
	})
	if !hasCode(err, protocol.TableBroken) {
		return closed, err
	}
	saved, err := u.store.Table(name)
	if err == nil {
		saved.Closed = true
		err = u.journal.save(store.Change{TableID: saved.ID, Table: &saved})
	}
	if err == nil {
		u.lobby.list(saved)
	}
	return nil, err
}

func (u *Universe) sendToLobby(t *table, reason string) {
	u.evict(t, reason)
	_ = t.call(func() error { // a table that is gone has forgotten its visits
		t.dropVisits(func(*visit) bool { return true })
		return nil
	})
}

// RestartTable closes a table and moves everybody there to a fresh one like it, whose
// name it returns.
func (u *Universe) RestartTable(name string) (string, error) {
	old, err := u.closeTable(name)
	if err != nil {
		return "", err
	}
	var company []*visit
	for _, w := range u.players() {
		if at := w.out.place(); at != nil && at.table == old {
			company = append(company, at)
		}
	}
	// The seated go first, in their order, and so keep their seats.
	order := func(v *visit) game.Seat {
		if v.seat == game.Spectator {
			return worldsPerTable
		}
		return v.seat
	}
	slices.SortStableFunc(company, func(a, b *visit) int { return cmp.Compare(order(a), order(b)) })
	next, p, err := u.successor(name)
	if err == nil {
		err = u.withTable(next, p, func(t *table) error {
			for _, v := range company {
				// Whoever is refused there goes to the lobby.
				_ = v.world.enter(t, protocol.Join{Watch: v.seat == game.Spectator})
			}
			return t.call(t.openEmpty)
		})
	}
	if old != nil {
		u.sendToLobby(old, "the teacher has restarted the table")
	}
	return next, err
}

// AddComputers seats computers at a table, and returns how many there was room for.
func (u *Universe) AddComputers(name string, count int) (added int, err error) {
	result := make(chan int, 1)
	err = u.at(name, func(t *table) error {
		if !t.game.HasComputer {
			return fmt.Errorf("%s has no computer player", t.game.Title)
		}
		added, err := t.addComputers(min(count, worldsPerTable-len(t.match.Seats)))
		if added == 0 || isPanic(err) {
			return err
		}
		result <- added
		return nil
	})
	if err != nil || len(result) == 0 {
		return 0, err
	}
	return <-result, nil
}

// ClassEnded reports whether every table is paused by [Universe.EndClass].
func (u *Universe) ClassEnded() bool { return u.classEnded.Load() }

// EndClass pauses every table, across restarts, or resumes them.
func (u *Universe) EndClass(ended bool) error {
	if err := u.saveSwitch(store.ClassEnded, ended); err != nil {
		return err
	}
	u.classEnded.Store(ended)
	u.lobby.refresh()
	for _, t := range u.loadedTables() {
		// One that hangs must not hold up the rest, and one that is gone will see the
		// switch when it is loaded.
		go func() { _ = t.post(request{work: t.refresh}) }()
	}
	return nil
}

// SendEveryone splits the connected players evenly among fresh tables of a game, sized
// so that each starts at once, and returns the tables' names. Their old seats are kept.
// It resumes a class that was ended.
func (u *Universe) SendEveryone(gameName string, given map[string]string) ([]string, error) {
	chosen, err := u.plan(gameName, given)
	if err != nil {
		return nil, err
	}
	class := slices.DeleteFunc(u.players(), func(w *world) bool { return w.peer.Rooted })
	if len(class) == 0 {
		return nil, errors.New("nobody is connected yet")
	}
	if u.ClassEnded() {
		if err := u.EndClass(false); err != nil {
			return nil, err
		}
	}
	groups := split(class, peoplePerTable(chosen, len(class)))
	names, errs := make([]string, len(groups)), make([]error, len(groups))
	var moving sync.WaitGroup
	for i, group := range groups {
		p, err := u.plan(gameName, sized(chosen.game, chosen.changed, len(group)))
		var t *table
		if err == nil {
			t, err = u.openPublic(p)
		}
		if errs[i] = err; err == nil {
			names[i] = t.name
			moving.Go(func() { errs[i] = seatGroup(t, group) })
		}
	}
	moving.Wait()
	for _, err := range errs {
		if err != nil {
			return names, err
		}
	}
	return names, nil
}

func seatGroup(t *table, group []*world) (err error) {
	defer t.release()
	for _, w := range group {
		refused := w.enter(t, protocol.Join{})
		if failure := t.stillborn.Load(); failure != nil {
			return *failure
		}
		if refused != nil && !errors.Is(refused, errDisconnected) && err == nil {
			err = fmt.Errorf("%s could not be seated: %w", w.player.Load().Name, refused)
		}
	}
	return err
}

// peoplePerTable is the most people that the chosen settings leave room for.
func peoplePerTable(chosen *plan, class int) int {
	if chosen.seats() == 0 {
		return class
	}
	return max(1, chosen.seats()-chosen.settings.Int(settings.Computers))
}

// split makes as few groups as will do, whose sizes differ by one at most.
func split(class []*world, most int) [][]*world {
	count := (len(class) + most - 1) / most
	groups := make([][]*world, count)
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
	if !declared {
		players.Min = min(g.Seats, 2)
		if g.Seats > 8 {
			players.Min = 1 // a game for a crowd is also one for a single player
		}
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
