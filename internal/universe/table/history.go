package table

import (
	"slices"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/protocol"
)

// noteNews adds an event's lines for the log to the table's history.
func (a *audience) noteNews(event int64, outcome *runner.Outcome) {
	for _, mail := range outcome.Mail {
		if mail.Text != "" {
			a.history.AddNews(event, mail.To, plaintext.Line(mail.Text))
		}
	}
}

// sendHistory tells a member who has just come what was said before. It leaves out the mail
// that is being held for them.
func (a *audience) sendHistory(m *Member) {
	if !m.WantsHistory {
		return
	}
	lastEvent := a.match.Events
	if i := slices.IndexFunc(m.held, func(d delivery) bool { return d.event > 0 }); i >= 0 {
		lastEvent = m.held[i].event - 1
	}
	if history := a.history.For(m.Seat, lastEvent, a.config.Renames(), a.owners); len(history.Lines) > 0 {
		a.send(m, history, true)
	}
}

// NoteAnnouncement adds what the teacher has said to the table's history. It does not wait.
func (t *Table) NoteAnnouncement(said protocol.Said) {
	go func() {
		_ = t.post(request{work: func() error { // a table that has stopped has nobody to tell
			t.audience.history.AddChat(t.match.Events, said)
			return nil
		}})
	}()
}
