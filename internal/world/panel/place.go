// Package panel draws the parts of the screen that the lobby, a table and a review share:
// the log with its chat line, the result, and what the title and the hints say.
package panel

import (
	"fmt"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/gamescreen"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// Place describes the universe that a player is in.
type Place struct {
	Title string
	// Address is empty for a guest, and for a local universe.
	Address string
	// Local is true if the universe runs inside this program.
	Local bool
	// HostAddresses says where friends can join, best first. It is nil unless the player is hosting.
	HostAddresses func() []link.Address
	// RoundTrip is for a guest, whose slow link is the one to their display.
	RoundTrip func() time.Duration
}

// Hosting reports whether this is the player's own universe, opened to others.
func (p *Place) Hosting() bool { return p.HostAddresses != nil }

// slowLink is the round trip from which a player is told of it.
const slowLink = 150 * time.Millisecond

// Who returns the player's name for a title bar, after the delay of their link if it is slow.
func (p *Place) Who(c *client.Client) string {
	delay := c.RoundTrip()
	if p.RoundTrip != nil {
		delay = p.RoundTrip()
	}
	if delay < slowLink {
		return c.Player().Name
	}
	return fmt.Sprintf("delay %d ms · %s", delay.Round(10*time.Millisecond).Milliseconds(), c.Player().Name)
}

// DrawHints shows a page's own keys, and those that work both in the lobby and at a table.
func (p *Place) DrawHints(f *ui.Frame, controls []game.Control) {
	chat, leave := ui.Hint(game.KeyTab, "chat"), ui.Hint(game.KeyEscape, "leave")
	switch {
	case p.Local && !p.Hosting():
		f.Hints(controls, ui.HintHelp, leave) // there is nobody to chat with
	case f.All().W < gamescreen.Width:
		// A narrow terminal has little room for the page's own keys.
		f.Hints(append(slices.Clone(controls), chat), ui.HintHelp, leave)
	default:
		f.Hints(controls, chat, ui.HintHelp, leave)
	}
}

// MissingGame explains that the universe has a game which this world does not have.
func (p *Place) MissingGame(name string) string {
	text := fmt.Sprintf("This world does not have the game %q, so it cannot show it.", name)
	if address, err := link.ParseAddress(p.Address); err == nil {
		text += fmt.Sprintf("\nOpen %s in a browser, which needs nothing installed, or run the world that was built with the game.", address.Page("/"))
	}
	return text
}

// HowToReturn tells a player how to be the same player on another machine.
func HowToReturn(player protocol.Welcome) string {
	return fmt.Sprintf("From any machine, you can return as %s with the code %s.", player.Name, player.Code)
}

// CodeChoice shows the return code, which is a secret and so is on no page for long.
func CodeChoice(loop *ui.Loop, player protocol.Welcome) ui.Choice {
	return ui.Option("My return code", func() {
		loop.Tell("Your return code", HowToReturn(player)+"\nKeep it to yourself: with it, anybody can play as you.")
	})
}

// HintSave is the control that saves a game.
var HintSave = ui.Hint("f", "save to a file")

// SaveChoice does the same in a dialog, with the same letter.
func SaveChoice(save func()) ui.Choice {
	return ui.Choice{Label: "Save it to a file", Letter: "f", Then: save}
}
