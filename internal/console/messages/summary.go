package messages

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/network/link/lag"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

// private stands for what only one seat may know.
const private = "(private)"

// redact hides the private parts of a message, unless the teacher has revealed them. Every
// message is passed through it before it is drawn. The universe has already removed
// tokens, codes and passwords.
func redact(t universe.Traffic, revealed bool) universe.Traffic {
	if revealed || !t.Private {
		return t
	}
	hidden := json.RawMessage(`"` + private + `"`)
	switch m := t.Message.(type) {
	case protocol.View:
		m.View = hidden
		t.Message = m
	case protocol.Move:
		m.Move = hidden
		t.Message = m
	case protocol.Refused:
		m.Reason = private
		t.Message = m
	case protocol.Mail:
		if t.Message = (protocol.Mail{Data: hidden}); m.Data == nil {
			t.Message = protocol.Mail{Text: private}
		}
	default:
		t.Message = nil // hide all of any other kind
	}
	return t
}

// summary returns the few words of a message that are written on its arrow.
func summary(t universe.Traffic) string {
	switch m := t.Message.(type) {
	case nil:
		return size(t.Size)
	case protocol.Register:
		return excerpt(m.Name)
	case protocol.Welcome:
		return m.Name
	case protocol.Join:
		return excerpt(joinSummary(m))
	case protocol.Joined:
		if m.Seat == game.Spectator {
			return m.Table + ", to watch"
		}
		return fmt.Sprintf("%s, seat %d", m.Table, m.Seat)
	case protocol.Lag:
		return cmp.Or(lag.FromMessage(m).String(), "is over")
	case protocol.Move:
		return excerptJSON(m.Move)
	case conversation.Datum:
		return m.Excerpt()
	case protocol.View:
		return fmt.Sprintf("of event %d, %s", m.Event, size(t.Size))
	case protocol.Mail:
		return cmp.Or(excerpt(m.Text), excerptJSON(m.Data))
	case protocol.Say:
		return "" // the sender may be muted; otherwise the said message shows the text
	case protocol.Said:
		return excerpt(m.Name + ": " + m.Text)
	case protocol.Tables:
		return ui.Count(len(m.Tables)+m.More, "table")
	case protocol.Leave:
		if m.Resign {
			return "and resign"
		}
	case protocol.Left:
		return excerpt(m.Reason)
	case protocol.Refused:
		return excerpt(m.Reason)
	case protocol.Done:
		return excerpt(m.Reason)
	}
	return ""
}

func joinSummary(m protocol.Join) string {
	words := m.Game + " " + m.Table + " " + settings.Format(m.Settings)
	if m.Again {
		words += " again"
	}
	if m.Watch {
		words += " to watch"
	}
	return strings.Join(strings.Fields(words), " ")
}

// longestExcerpt is in bytes, and more than any row shows. A world chooses how long its
// message is, and must not be able to make drawing slow.
const longestExcerpt = 600

func excerpt(text string) string { return text[:min(len(text), longestExcerpt)] }

func excerptJSON(text json.RawMessage) string {
	if string(text) == `"`+private+`"` {
		return private
	}
	return string(text[:min(len(text), longestExcerpt)])
}

func size(bytes int) string {
	if bytes < 1000 {
		return fmt.Sprintf("%d B", bytes)
	}
	return fmt.Sprintf("%.1f kB", float64(bytes)/1000)
}

// meanings explain the messages, in the order in which a class first sees them.
var meanings = []struct {
	kind
	meaning string
}{
	{kind{"identify", true}, "which universe is this?"},
	{kind{"identity", false}, "its name and its games"},
	{kind{"register", true}, "this is who I am"},
	{kind{"welcome", false}, "you are registered"},
	{kind{"list", true}, "which tables are there?"},
	{kind{"tables", false}, "these are the tables"},
	{kind{"join", true}, "find me a seat"},
	{kind{"joined", false}, "this is your seat"},
	{kind{"move", true}, "this is what I do"},
	{kind{"view", false}, "all that you may know"},
	{kind{"mail", false}, "news, or game data"},
	{kind{"refused", false}, "that changed nothing"},
	{kind{"say", true}, "pass this chat on"},
	{kind{"said", false}, "somebody's chat"},
	{kind{"renamed", false}, "you have a new name"},
	{kind{"standings", false}, "how the tournament stands"},
	{kind{"lag", false}, "the teacher's lag has changed"},
	{kind{"fetch", true}, "send me a game's record"},
	{kind{"record", false}, "all of a game's events"},
	{kind{"leave", true}, "take me to the lobby"},
	{kind{"left", false}, "you are in the lobby"},
	{kind{"done", false}, "goodbye, for good"},
	{kind{"datum", true}, "for the Racket server"},
	{kind{"datum", false}, "from the Racket server"},
	{kind{"close", true}, "the world has gone"},
	{kind{"close", false}, "the server has hung up"},
	{kind{"unreadable", true}, "not a message at all"},
}

func meaningOf(k kind) string {
	for _, m := range meanings {
		if m.kind == k {
			return m.meaning
		}
	}
	return "not something that this side sends"
}
