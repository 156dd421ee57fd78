package racket

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/door/racket/datum"
	"github.com/universe/universe/protocol"
)

// This file has all that the door and a Racket world say to each other.

var (
	okay = datum.List{datum.Symbol("OKAY")}
	done = datum.Symbol("done")
)

// longestName is the universe's limit. A longer name is cut rather than refused, as a
// Racket world has no way to try again.
const longestName = 30

// registeredName returns the name in (REGISTER ((name "Ann"))).
func registeredName(value datum.Value) (string, error) {
	properties, _ := argument(value, "REGISTER").(datum.List)
	for _, property := range properties {
		var name string
		switch given := argument(property, "name").(type) {
		case nil:
			continue
		case datum.String:
			name = string(given)
		case datum.Symbol:
			name = string(given)
		default:
			name = datum.Text(given)
		}
		lines := append(game.Wrap(name, longestName), "") // Wrap also drops what cannot be printed
		return cmp.Or(lines[0], "Racket"), nil
	}
	return "", protocol.Refused{
		Code:   protocol.Unregistered,
		Reason: `This port is for Racket worlds, which start with (REGISTER ((name "Ann"))).`,
	}
}

// argument returns the x of (head x), or nil for any other value.
func argument(value datum.Value, head datum.Symbol) datum.Value {
	if list, ok := value.(datum.List); ok && len(list) == 2 && list[0] == head {
		return list[1]
	}
	return nil
}

func isSubscription(value datum.Value) bool {
	return argument(value, "subscribe") == datum.Symbol("views")
}

// moveFor returns the move that a world means by a datum.
func moveFor(value datum.Value, verbatim bool) json.RawMessage {
	if verbatim {
		return datum.JSON(value)
	}
	if key, ok := value.(datum.String); ok {
		value = keyName(key)
	}
	return datum.PlainJSON(value)
}

// keyName returns our name for one of big-bang's keys. Nearly all are the same.
func keyName(key datum.String) datum.String {
	if key == "\r" || key == "numpad-enter" {
		return datum.String(game.KeyEnter)
	}
	if digit, ok := strings.CutPrefix(string(key), "numpad"); ok && len(digit) == 1 {
		return datum.String(digit)
	}
	return key
}

// subscriberForms returns the data that describe a message to a world that has subscribed.
// Mail data is not among them, because every world gets that.
func subscriberForms(message protocol.Message) []datum.Value {
	switch m := message.(type) {
	case protocol.Joined:
		return []datum.Value{form("joined", datum.String(m.Table), datum.String(m.Game), datum.Int(int64(m.Seat)))}
	case protocol.View:
		return viewForms(m)
	case protocol.Mail:
		return news(m.Text)
	case protocol.Left:
		return news(m.Reason)
	case protocol.Done:
		return news(m.Reason)
	case protocol.Said:
		return []datum.Value{form("said", datum.String(m.Name), datum.String(m.Text))}
	case protocol.Refused:
		return []datum.Value{refusal(m)}
	}
	return nil
}

func viewForms(m protocol.View) []datum.Value {
	view, err := datum.FromJSON(m.View)
	if err != nil {
		return nil
	}
	forms := []datum.Value{form("view", view)}
	if m.Result != nil {
		scores := datum.List{}
		for _, s := range m.Result.Scores {
			scores = append(scores, datum.List{datum.String(s.Name), datum.Int(int64(s.Score)), datum.Bool(s.Won)})
		}
		forms = append(forms, form("result", datum.String(m.Result.Text), scores))
	}
	return forms
}

func news(text string) []datum.Value {
	if text == "" {
		return nil
	}
	return []datum.Value{form("news", datum.String(text))}
}

func refusal(r protocol.Refused) datum.Value {
	return form("refused", datum.String(r.Reason), datum.Symbol(r.Code))
}

func form(head datum.Symbol, rest ...datum.Value) datum.Value {
	return append(datum.List{head}, rest...)
}
