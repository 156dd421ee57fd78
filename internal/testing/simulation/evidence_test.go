package simulation

import (
	"bytes"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// evidence is all that one player saw and sent.
type evidence struct {
	views        []seenView
	mail, quoted []seenMail
	sent         map[sentMove]bool
}

type seenView struct {
	table string
	seat  game.Seat
	protocol.View
}

type seenMail struct {
	table      string
	seat       game.Seat
	text, data string
}

type sentMove struct {
	table string
	seat  game.Seat
	n     int64
	move  string
}

func (e *evidence) note(at *client.Table, message protocol.Message) {
	switch m := message.(type) {
	case protocol.View:
		e.views = append(e.views, seenView{at.Name, at.Seat, m})
	case protocol.Mail:
		if !m.Notice {
			e.mail = append(e.mail, seenMail{at.Name, at.Seat, m.Text, string(m.Data)})
		} else if _, told, quotes := strings.Cut(m.Text, "while you were away. "); quotes {
			// No record has a notice. What one quotes must be the rules' mail for this seat.
			for sentence := range strings.SplitSeq(strings.TrimSuffix(told, "."), ". ") {
				e.quoted = append(e.quoted, seenMail{at.Name, at.Seat, sentence + ".", ""})
			}
		}
	}
}

// audit is what the stored records say, laid out to be compared with the evidence.
type audit struct {
	t *testing.T
	// due has the views that were seen, by table and event, until the replay reaches them.
	due  map[string]map[int64][]seenView
	sent map[sentMove]bool
	// mail counts what the rules sent; a seat of game.Spectator means to everybody.
	mail map[seenMail]int
	// events is each record's length, and moves the people's moves in all of them.
	events map[string]int64
	moves  int
}

// check replays every record against what the players saw, and returns the audit.
func check(t *testing.T, s *store.Store, players []*player) *audit {
	a := &audit{t: t, due: map[string]map[int64][]seenView{}, sent: map[sentMove]bool{}, mail: map[seenMail]int{}, events: map[string]int64{}}
	for _, p := range players {
		a.admit(p)
	}
	stored, err := s.Tables(store.Filter{})
	if err != nil {
		t.Fatal(err)
	}
	for _, table := range stored {
		var record bytes.Buffer
		if err := s.Export(table.Name(), &record); err != nil {
			t.Fatal(err)
		}
		file, err := runner.Read(games, &record)
		if err != nil || table.Status == protocol.Broken {
			t.Fatalf("%s is %s (%s), and its replay gives %v", table.Name(), table.Status, table.Problem, err)
		}
		a.replay(table.Name(), file)
	}
	for table, due := range a.due {
		for event := range due {
			t.Fatalf("LOST: event %d of %s was seen, but its record has only %d", event, table, a.events[table])
		}
	}
	for _, p := range players {
		a.checkMail(p)
	}
	return a
}

func (a *audit) admit(p *player) {
	latest := map[string]int64{}
	for _, seen := range p.views {
		if seen.Event < latest[seen.table] {
			a.t.Fatalf("BACKWARDS: %s saw event %d of %s after event %d", p.name, seen.Event, seen.table, latest[seen.table])
		}
		latest[seen.table] = seen.Event
		if a.due[seen.table] == nil {
			a.due[seen.table] = map[int64][]seenView{}
		}
		a.due[seen.table][seen.Event] = append(a.due[seen.table][seen.Event], seen)
	}
	for move := range p.sent {
		a.sent[move] = true
	}
}

func (a *audit) replay(table string, file runner.File) {
	m, err := file.Game.Reopen(file.Header)
	if err != nil {
		a.t.Fatal(err)
	}
	a.checkViews(table, m)
	for _, event := range file.Events {
		if event.Kind == match.Move && !event.Computer {
			a.moves++
			if event.N <= m.Seat(event.Seat).N {
				a.t.Fatalf("TWICE: move %d of seat %d at %s came after move %d", event.N, event.Seat, table, m.Seat(event.Seat).N)
			}
			if !a.sent[sentMove{table, event.Seat, event.N, string(event.Move)}] {
				a.t.Fatalf("INVENTED: seat %d at %s never sent move %d, %s", event.Seat, table, event.N, event.Move)
			}
		}
		outcomes, err := m.Replay(event)
		if err != nil {
			a.t.Fatal(err)
		}
		for _, mail := range outcomes[0].Mail {
			a.mail[seenMail{table, mail.To, mail.Text, string(mail.Data)}]++
		}
		a.checkViews(table, m)
	}
	a.events[table] = m.Events
}

// checkViews requires each view of this event to be exactly what the rules show that
// seat now. So nobody saw a state that was later undone, or another seat's secrets.
func (a *audit) checkViews(table string, m *runner.Match) {
	for _, seen := range a.due[table][m.Events] {
		want, err := m.View(seen.seat)
		if err != nil || !bytes.Equal(seen.View.View, want) || seen.N != m.Seat(seen.seat).N {
			a.t.Fatalf("UNTRUE: at event %d of %s, seat %d saw n=%d and\n%s\nbut the record gives n=%d and\n%s (%v)",
				m.Events, table, seen.seat, seen.N, seen.View.View, m.Seat(seen.seat).N, want, err)
		}
		if strings.Contains(string(want), m.Header.Seed) {
			a.t.Fatalf("SECRET: a view of %s holds the seed", table)
		}
	}
	delete(a.due[table], m.Events)
}

// checkMail requires each piece of mail to have been meant for its reader, and read once.
func (a *audit) checkMail(p *player) {
	for _, mail := range p.quoted {
		if a.mail[mail] == 0 {
			a.t.Fatalf("MISQUOTED: %s was told %+v, which the rules never sent there", p.name, mail)
		}
	}
	read := map[seenMail]int{}
	for _, mail := range p.mail {
		public := mail
		public.seat = game.Spectator
		sent := a.mail[public]
		if mail != public {
			sent += a.mail[mail]
		}
		if read[mail]++; read[mail] > sent {
			a.t.Fatalf("MISDELIVERED: %s read %+v %d times, but the rules sent it there %d times", p.name, mail, read[mail], sent)
		}
	}
}
