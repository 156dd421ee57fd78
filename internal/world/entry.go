package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

const longestName = 30

// entry is the way into a universe: it finds out who that is, asks the person for
// whatever is missing, and opens a session.
type entry struct {
	Start
	w    *world
	dial link.Dialer
	// address is empty for a guest, and for the local universe.
	address string
	// expected is the id of a universe that was visited before, to look for nearby if
	// it is no longer at the address.
	expected string
	identity protocol.Identity
	token    string
	// confirm asks whether the remembered name is still the right person.
	confirm bool
	// taken says that the name is a player's already, and nothing proves it to be this one's.
	taken bool
}

func (e *entry) begin() {
	e.w.await("Connecting to "+cmp.Or(e.address, "the universe")+"…", func(ctx context.Context) func() {
		identity, err := client.Identify(ctx, e.dial)
		return func() {
			e.identity = identity
			if e.expected != "" && identity.Universe != e.expected {
				e.w.home.lookFor(e, func() { e.identified(err) })
			} else {
				e.identified(err)
			}
		}
	})
}

func (e *entry) identified(err error) {
	switch {
	case err != nil:
		e.w.fail("Cannot join", err)
	case e.Name == "" && e.token == "":
		e.askName("")
	case e.taken && e.Code == "":
		e.askProof()
	case e.confirm && e.Code == "":
		e.askWho()
	default:
		e.named()
	}
}

func (e *entry) title() string { return cmp.Or(e.identity.Title, e.address, "Universe") }

func (e *entry) askWho() {
	e.w.choose(e.title(), fmt.Sprintf("Continue as %s?", e.Name),
		choice{"Yes, I am " + e.Name, e.named},
		choice{"No, I am somebody else", func() {
			e.Name, e.token = "", ""
			e.askName("")
		}},
		choice{"Return with a code, from another machine", func() { e.askReturn("") }},
	)
}

// askProof does not offer to continue by name, which would quietly make "Ann 2".
func (e *entry) askProof() {
	e.w.choose(e.title(), fmt.Sprintf("%s has played here before. Is that you?", e.Name),
		choice{"Yes, I have my return code", func() { e.askCode(e.askProof) }},
		choice{"No, I am new here", func() { e.askName("") }},
	)
}

func (e *entry) askName(problem string) {
	d := e.w.ask(e.title(), "What is your name?\nBack from another machine? Press Tab to give your return code.", e.Name,
		func(name string) {
			e.Name, e.Code = name, ""
			e.named()
		})
	d.Problem, d.Field.Limit, d.check = problem, longestName, required("type a name, in any script")
	d.tab, d.tabDoes = func() {
		e.w.close(d)
		e.Name = d.Field.Text()
		e.askReturn("")
	}, "return code"
}

// askReturn asks for a name and its return code.
func (e *entry) askReturn(problem string) {
	back := func() { e.askName("") }
	d := e.w.ask("Return", "Your name, as this universe showed it:", e.Name, func(name string) {
		e.Name = name
		e.askCode(back)
	})
	d.Problem, d.check, d.cancelled = problem, required("type your name"), back
}

func (e *entry) askCode(back func()) {
	d := e.w.ask("Return", "Your return code. The teacher can look it up.", "", func(code string) {
		e.Code, e.token = code, ""
		e.named()
	})
	d.check, d.cancelled = required("type the code"), back
}

func required(advice string) func(string) error {
	return func(text string) error {
		if text == "" {
			return errors.New(advice)
		}
		return nil
	}
}

// named goes on once the name is settled.
func (e *entry) named() {
	if e.w.home != nil && e.Code == "" {
		e.w.home.findToken(e, e.unlock)
	} else {
		e.unlock()
	}
}

func (e *entry) unlock() {
	if e.identity.Password && e.Password == "" {
		e.askPassword("")
	} else {
		e.w.openSession(e, nil)
	}
}

func (e *entry) askPassword(problem string) {
	d := e.w.ask(e.title(), "This universe has a password.", "", func(password string) {
		e.Password = password
		e.unlock()
	})
	d.Problem, d.Field.Secret, d.check = problem, true, required("type the password")
}

// refused asks again for whatever the universe would not accept.
func (e *entry) refused(err error) {
	refusal, _ := errors.AsType[protocol.Refused](err)
	switch refusal.Code {
	case protocol.BadName:
		e.askName(sentence(err))
	case protocol.BadCode:
		e.askReturn(sentence(err))
	case protocol.BadPassword:
		e.askPassword(sentence(err))
	default:
		e.w.fail("Cannot join", err)
	}
}
