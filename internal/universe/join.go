package universe

import (
	"errors"
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// loadingNotice is how long a join may take before the world is told that it is loading.
const loadingNotice = 300 * time.Millisecond

// join finds the table that a world asks for, and takes it there.
func (w *world) join(m protocol.Join) error {
	m.Table = tidy(m.Table)
	if at := w.out.place(); m.Again && m.Table == "" && at != nil {
		m.Table = at.table.name
	}
	switch {
	case m.Table == "" && (m.Again || m.Seat != nil):
		return errors.New(`"again" and "seat" need a "table"`)
	case m.Table == "" && m.Game == "":
		return refuse(protocol.NoGame, `name a "table", or a "game" from %s`, strings.Join(w.u.config.Games.Names(), ", "))
	case m.Again:
		return w.joinSuccessor(m)
	case m.Seat != nil || m.Game == "":
		return w.joinNamed(m.Table, nil, m)
	}
	p, err := w.u.plan(m.Game, m.Settings)
	if err != nil {
		return err
	}
	p.allow, p.public = w.allow.chores.Allow, m.Table == ""
	if m.Table == "" {
		return w.joinPublic(p, m)
	}
	// A name that could not be opened may still be that of a table, such as a successor.
	if badName := checkTableName(m.Table); badName != nil {
		if err := w.joinNamed(m.Table, nil, m); !hasCode(err, protocol.NoTable) {
			return err
		}
		return badName
	}
	return w.joinNamed(m.Table, p, m)
}

func (w *world) joinNamed(name string, orOpen *plan, m protocol.Join) error {
	return w.u.withTable(name, orOpen, func(t *table) error {
		if m.Game != "" && !strings.EqualFold(strings.TrimSpace(m.Game), t.game.Name) {
			return refuse(protocol.NoGame, "the table %s is for %s; choose another name", t.name, t.game.Name)
		}
		err := w.enter(t, m)
		if err == nil && orOpen != nil && len(m.Settings) > 0 && t.terms != settings.Format(orOpen.changed) {
			w.send(protocol.Mail{Text: "The table " + t.name + " was open already, and keeps its own settings."})
		}
		return err
	})
}

// joinPublic looks for the player's own seat, then for company, then opens a table.
func (w *world) joinPublic(p *plan, m protocol.Join) error {
	var news error
	if own, ok := w.ownTableLike(p); ok && !m.Watch {
		news = w.joinNamed(own, nil, m)
		if !hasCode(news, protocol.TableBroken) && !hasCode(news, protocol.TableOver) {
			return news
		}
	}
	passedOver := map[*table]bool{}
	err := using(func() (*table, error) { return w.u.place(p, m.Watch, passedOver) }, p, func(t *table) error {
		passedOver[t] = true
		err := w.enter(t, m)
		if hasCode(err, protocol.NoRoom) || hasCode(err, protocol.TableOver) || hasCode(err, protocol.TableBroken) {
			return errGone // it has filled, ended or broken since it was found
		}
		return err
	})
	if err == nil && hasCode(news, protocol.TableBroken) {
		w.send(protocol.Mail{Text: "This is a fresh table: " + news.Error() + "."})
	}
	return err
}

func (w *world) ownTableLike(p *plan) (name string, ok bool) {
	for _, own := range w.ownTables() {
		if own.Public && own.Game == p.game.Name && maps.Equal(own.Settings, p.changed) {
			return own.Name(), true
		}
	}
	return "", false
}

// ownTables returns the unfinished tables where the player keeps a seat.
func (w *world) ownTables() []store.Table {
	id := w.player.Load().ID
	if id == observer.ID {
		return nil
	}
	tables, err := w.u.store.Tables(store.Filter{Player: id, Unfinished: true})
	if err != nil {
		w.u.log.Error("cannot read a player's tables", "error", err)
	}
	return tables
}

func (w *world) joinSuccessor(m protocol.Join) error {
	name, p, err := w.u.successor(m.Table)
	if err != nil {
		return err
	}
	p.allow = w.allow.chores.Allow
	return w.joinNamed(name, p, protocol.Join{Watch: m.Watch})
}

// successor returns the table at which a finished table's company plays again, and the
// plan to open it from. Its name follows from the old one's, so all who ask agree on it
// and nothing need be stored.
func (u *Universe) successor(name string) (string, *plan, error) {
	last, err := u.store.Table(name)
	switch {
	case err != nil:
		return "", nil, refuse(protocol.NoTable, "there is no table %.50q; choose one from the lobby", name)
	case !isFinished(last):
		return "", nil, refuse(protocol.NotOver, "the game at %s is not over yet", last.Name())
	}
	for {
		next, err := u.store.Table(successorName(last.Name()))
		if err != nil || !isFinished(next) {
			break
		}
		last = next
	}
	given := map[string]string{}
	maps.Copy(given, last.Settings)
	maps.Copy(given, last.Rematch)
	delete(given, settings.Seed)
	p, err := u.plan(last.Game, given)
	if err != nil {
		return "", nil, err
	}
	p.public, p.follows, p.asked = last.Public, store.Key(last.Name()), time.Now()
	return successorName(last.Name()), p, nil
}

func isFinished(t store.Table) bool { return t.Status == protocol.Over || t.Status == protocol.Broken }

// successorName gives demo~2 for demo, and demo~3 for that.
func successorName(name string) string {
	first, suffix, _ := strings.Cut(name, successorMark)
	round, err := strconv.Atoi(suffix)
	if err != nil {
		round = 1
	}
	return first + successorMark + strconv.Itoa(round+1)
}

// enter takes the world to a table. If it is refused there, it stays where it was.
func (w *world) enter(t *table, m protocol.Join) error {
	mayAddSeat := m.Watch || m.Seat != nil || w.peer.Owner || len(w.ownTables()) < tablesPerPlayer
	w.moving.Lock()
	defer w.moving.Unlock()
	if w.disconnected {
		return errDisconnected
	}
	from := w.out.place()
	if from != nil {
		// Its moves there are answered first. If that table has failed, they have been.
		_ = from.table.call(func() error { return nil })
	}
	v := &visit{world: w, table: t}
	notice := time.AfterFunc(loadingNotice, func() {
		w.out.post(letter{message: protocol.Loading{Table: t.name}, from: v})
	})
	defer notice.Stop()
	if err := t.call(func() error { return t.admit(v, m, mayAddSeat) }); err != nil {
		return err
	}
	if from != nil {
		from.depart()
	}
	if player := w.player.Load(); player != observer {
		w.u.log.Info("joined", "player", player.Name, "table", t.name, "seat", int(v.seat))
	}
	return nil
}

// leave takes the world back to the lobby.
func (w *world) leave(m protocol.Leave) error {
	w.moving.Lock()
	defer w.moving.Unlock()
	at := w.out.place()
	if at == nil {
		return refuse(protocol.NoSeat, "you are in the lobby already")
	}
	err := at.table.call(func() error {
		if m.Resign && at.seat >= 0 && !w.done.Load() {
			return at.table.resign(w.player.Load().ID)
		}
		return nil
	})
	// Leaving always works, even with a full disk. Resigning must be saved.
	if err != nil && m.Resign && !errors.Is(err, errGone) {
		return err
	}
	w.out.post(letter{message: protocol.Left{Table: at.table.name}, from: at})
	at.depart()
	w.u.lobby.welcomeBack(w)
	return nil
}
