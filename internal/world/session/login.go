package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// LongestName is in characters.
const LongestName = 30

// Login finds out which universe answers, asks the person for whatever is missing from
// the client's configuration, and then opens a session.
type Login struct {
	Config
	// Confirm asks whether the person still is the one whose name is remembered.
	Confirm bool
	// NameTaken says that the name belongs to a player, and nothing proves that this is them.
	NameTaken bool
	// FindToken, if set, finds the token that is stored for the name, or "". It may ask the person.
	FindToken func(then func(token string))

	needsPassword bool
	// namesake is a name that the person knows to be somebody else's.
	namesake string
	// wrongCode is offered again, since it is likely to be wrong in one letter.
	wrongCode string
}

// Begin logs in.
func (l *Login) Begin() { l.Identify(l.Continue) }

// Identify is the first half of Begin. It sets Client.Universe and Place.Title.
func (l *Login) Identify(then func(error)) {
	dial := l.Client.Dial
	l.Loop.Await("Connecting to "+cmp.Or(l.Place.Address, "the universe")+"…", func(ctx context.Context) func() {
		identity, err := client.Identify(ctx, dial)
		return func() {
			l.Client.Universe, l.needsPassword = identity.Universe, identity.Password
			l.Place.Title = cmp.Or(identity.Title, l.Place.Address, "Universe")
			then(err)
		}
	})
}

// Continue is the second half of Begin. It takes the error of the first.
func (l *Login) Continue(err error) {
	switch who := l.Client; {
	case err != nil:
		l.Loop.Fail("Cannot join", err)
	case who.Name == "" && who.Token == "":
		l.askName("")
	case l.NameTaken && who.Code == "":
		l.askProof()
	case l.Confirm && who.Code == "":
		l.askWho()
	default:
		l.findToken()
	}
}

func (l *Login) askWho() {
	l.Loop.Choose(l.Place.Title, fmt.Sprintf("Continue as %s?", l.Client.Name),
		ui.Option("Yes, I am "+l.Client.Name, l.findToken),
		ui.Option("No, I am somebody else", func() {
			l.Client.Name, l.Client.Token = "", ""
			l.askName("")
		}),
		ui.Option("Return with a code, from another machine", func() { l.askReturn("") }),
	)
}

// askProof does not offer to continue with the name alone, which would make Ann "Ann 2".
func (l *Login) askProof() {
	l.Loop.Choose(l.Place.Title, fmt.Sprintf("%s has played here before. Is that you?", l.Client.Name),
		ui.Option("Yes, I have my return code", func() { l.askCode(l.askProof) }),
		ui.Option("No, I am new here", func() {
			l.namesake = l.Client.Name
			l.askName("Choose another name, or keep this one and get a number after it.")
		}),
	)
}

func (l *Login) askName(problem string) {
	d := l.Loop.Ask(l.Place.Title, "What is your name?\nBack from another machine? Press Tab to give your return code.", l.Client.Name,
		func(name string) {
			l.Client.Name, l.Client.Code = name, ""
			l.findToken()
		})
	d.Problem, d.Field.Limit, d.Check = problem, LongestName, ui.Required("type a name, in any script")
	d.TabDoes, d.OnTab = "return code", func() {
		l.Loop.Close(d)
		l.Client.Name = d.Field.Text()
		l.askReturn("")
	}
}

// askReturn asks for a name and its return code.
func (l *Login) askReturn(problem string) {
	back := func() { l.askName("") }
	d := l.Loop.Ask("Return", "Your name, as this universe showed it:", l.Client.Name, func(name string) {
		l.Client.Name = name
		l.askCode(back)
	})
	d.Problem, d.Check, d.OnCancelled = problem, ui.Required("type your name"), back
}

func (l *Login) askCode(back func()) {
	d := l.Loop.Ask("Return", "Your return code. The teacher can look it up.", l.wrongCode, func(code string) {
		l.Client.Code, l.Client.Token = code, ""
		l.open()
	})
	d.Check, d.OnCancelled = ui.Required("type the code"), back
}

func (l *Login) askPassword(problem string) {
	d := l.Loop.Ask(l.Place.Title, "This universe has a password.", "", func(password string) {
		l.Client.Password = password
		l.open()
	})
	d.Problem, d.Field.Secret, d.Check = problem, true, ui.Required("type the password")
}

func (l *Login) findToken() {
	if l.FindToken == nil || l.Client.Code != "" {
		l.open()
		return
	}
	l.FindToken(func(token string) {
		l.Client.Token = token
		l.open()
	})
}

func (l *Login) open() {
	if l.needsPassword && l.Client.Password == "" {
		l.askPassword("")
		return
	}
	l.OnRefused, l.Client.ExactName = l.askAgain, !strings.EqualFold(l.Client.Name, l.namesake)
	Open(l.Config)
}

// askAgain asks for whatever the universe would not accept.
func (l *Login) askAgain(player protocol.Welcome, why error) {
	if player.Token != "" {
		l.Client.Name, l.Client.Token, l.Client.Code, l.Client.Password, l.Join = player.Name, player.Token, "", "", nil
	}
	switch refusal, _ := errors.AsType[protocol.Refused](why); refusal.Code {
	case protocol.BadName:
		l.askName(ui.Sentence(why))
	case protocol.NameTaken:
		l.askProof()
	case protocol.BadCode:
		l.wrongCode = l.Client.Code
		l.askReturn(ui.Sentence(why))
	case protocol.BadPassword:
		l.askPassword(ui.Sentence(why))
	default:
		l.Loop.Fail("Cannot join", why)
	}
}
