package lobby

import (
	"crypto/rand"
	"errors"
	"maps"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// join finds the table that a world asks for, and takes it there.
func (l *Lobby) join(s *session.Session, m protocol.Join) error {
	m.Table = plaintext.Tidy(m.Table)
	if at := s.Place(); m.Again && m.Table == "" && at != nil {
		m.Table = at.Table.Name
	}
	switch {
	case m.Table == "" && (m.Again || m.Seat != nil):
		return errors.New(`"again" and "seat" need a "table"`)
	case m.Table == "" && m.Game == "":
		return refusal.New(protocol.NoGame, `name a "table", or a "game" from %s`, strings.Join(l.directory.games.Names(), ", "))
	case m.Again:
		return l.joinSuccessor(s, m)
	case m.Seat != nil || m.Game == "":
		return l.joinNamed(s, m.Table, nil, m)
	}
	p, err := l.directory.plan(m.Game, m.Settings)
	if err != nil {
		return err
	}
	p.openedBy(l.store, s, m.Watch)
	p.Public, p.private = m.Table == "" && !m.Private, m.Private
	if m.Table == "" && m.Private {
		return l.openPrivate(s, p, m)
	} else if m.Table == "" {
		return l.joinPublic(s, p, m)
	}
	// A name that could not be opened may still be that of a table, such as a successor.
	if badName := checkTableName(m.Table); badName != nil {
		if err := l.joinNamed(s, m.Table, nil, m); !refusal.Is(err, protocol.NoTable) {
			return err
		}
		return badName
	}
	return l.joinNamed(s, m.Table, p, m)
}

func (l *Lobby) joinNamed(s *session.Session, name string, orOpen *plan, m protocol.Join) error {
	if !l.directory.isLoaded(name) {
		// Loading a table replays its whole record.
		if _, missing := l.store.Table(name); missing == nil {
			if err := chargeTable(s); err != nil {
				return err
			}
		}
	}
	return l.directory.withTable(name, orOpen, func(t *table.Table) error {
		if m.Game != "" && !strings.EqualFold(strings.TrimSpace(m.Game), t.Game.Name) {
			return refusal.New(protocol.NoGame, "the table %s is for %s; choose another name", t.Name, t.Game.Name)
		}
		err := enter(l.store, s, t, m)
		if err == nil && orOpen != nil && len(m.Settings) > 0 && t.Terms != settings.Format(orOpen.Changed) {
			s.Send(protocol.Mail{Text: "The table " + t.Name + " was open already, and keeps its own settings."})
		}
		return err
	})
}

// codeLength is that of a private table's name.
const codeLength = 6

// unlikeDigits drops the letters that are easily taken for 0 and 1.
var unlikeDigits = strings.NewReplacer("O", "", "I", "", "L", "")

// openPrivate opens a table whose name is a code, so that every way to name a table leads there.
func (l *Lobby) openPrivate(s *session.Session, p *plan, m protocol.Join) error {
	for {
		code := unlikeDigits.Replace(rand.Text() + rand.Text())[:codeLength]
		err := l.directory.withTable(code, p, func(t *table.Table) error {
			if !p.opened(t) {
				return errNameTaken
			}
			return enter(l.store, s, t, m)
		})
		if !errors.Is(err, errNameTaken) {
			return err
		}
	}
}

// joinPublic looks for the player's own seat, then for company, then opens a table.
func (l *Lobby) joinPublic(s *session.Session, p *plan, m protocol.Join) error {
	var news error
	if own, ok := l.ownTableLike(s, p); ok && !m.Watch {
		news = l.joinNamed(s, own, nil, m)
		if !refusal.Is(news, protocol.TableBroken, protocol.TableOver) {
			return news
		}
	}
	tried := map[*table.Table]bool{}
	err := l.directory.using(func() (*table.Table, error) { return l.directory.place(p, m.Watch, tried) }, p, func(t *table.Table) error {
		tried[t] = true
		err := enter(l.store, s, t, m)
		// Others may even have filled the table that was opened for this player.
		overtaken := refusal.Is(err, protocol.NoRoom) && !t.Occupancy().NoPeople
		if overtaken || refusal.Is(err, protocol.NoRoom, protocol.TableOver, protocol.TableBroken) && !p.opened(t) {
			return table.ErrStopped // it has filled, ended or broken since it was found, so look again
		}
		return err
	})
	if err == nil && refusal.Is(news, protocol.TableBroken) {
		s.Send(protocol.Mail{Text: "This is a fresh table: " + news.Error() + "."})
	}
	return err
}

func (l *Lobby) ownTableLike(s *session.Session, p *plan) (name string, ok bool) {
	tables, _ := ownTables(l.store, s) // entering a table will report it
	for _, own := range tables {
		if own.Public && own.Game == p.Game.Name && own.Digest == p.Game.Digest && maps.Equal(own.Settings, p.Changed) &&
			!l.listing.pause.get().HoldsAsEarlier(&own) {
			return own.Name(), true
		}
	}
	return "", false
}

// ownTables returns the unfinished tables where a player keeps a seat.
func ownTables(tables *store.Store, s *session.Session) ([]store.Table, error) {
	own, err := tables.Tables(store.Filter{Player: s.Player().ID, Unfinished: true})
	if err != nil {
		return nil, refusal.From(err, protocol.NotSaved)
	}
	s.Allowance.ChargeReading(len(own))
	return own, nil
}

// enter takes a world to a table.
func enter(tables *store.Store, s *session.Session, t *table.Table, m protocol.Join) error {
	ask := table.Admission{Seat: m.Seat}
	if m.Watch {
		ask.Seat = new(game.Spectator)
	}
	if ask.Seat == nil {
		ask.NoNewSeat = checkTableLimit(tables, s)
	}
	return s.Enter(t, ask)
}

// moveMember takes somebody from a table that is closing to another, unless they have gone already.
func moveMember(tables *store.Store, s *session.Session, m *table.Member, to *table.Table) error {
	if s == nil || s.Place() != m {
		return session.ErrDisconnected
	}
	return enter(tables, s, to, protocol.Join{Watch: m.Seat == game.Spectator})
}

// merge closes one waiting room, and takes everybody there to another.
func (l *Lobby) merge(from, to *table.Gathering) {
	members, err := from.Dissolve()
	if err != nil {
		return // it has changed meanwhile
	}
	for _, m := range members {
		if s := l.sessions.Of(m.Client.Player().ID); moveMember(l.store, s, m, to.Table) == nil {
			s.Send(protocol.Mail{Notice: true, Text: "You have been moved to " + to.Table.Name + ", where others wait for the same game."})
		}
	}
	_ = from.Table.Empty("its waiting room was merged with " + to.Table.Name + ", which has no room for you now; choose the game again")
}

func checkTableName(name string) error {
	if accounts.IsBlank(name) || accounts.IsLonger(name, LongestTableName) || strings.Trim(name, ".") == "" ||
		strings.ContainsAny(store.Key(name), `/\`+successorMark) {
		return refusal.New(protocol.BadName, `a table's name has 1 to %d characters, and no /, \ or %s`, LongestTableName, successorMark)
	}
	return nil
}
