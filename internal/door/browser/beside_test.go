package browser

import (
	"context"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/universe/universe/internal/testing/termtest"
	"github.com/universe/universe/internal/testing/testenv"
)

// besideATerminal plays the real games on the real programs.
func besideATerminal(chromium context.Context, t *testing.T) {
	takesLong(t)
	u := testenv.StartUniverse(t, "--name", "Room 101")
	ann := termtest.World(t, u.Address, "--name", "Ann", "--game", "dungeon", "--table", "cave")
	ann.Expect("Health")

	for name, device := range map[string]chromedp.Action[chromedp.Void]{"Desk": desktop, "Upright": upright, "Sideways": sideways} {
		guest := openTab(chromium, t, device, "http://"+u.Address+"/?table=cave")
		guest.enter(name)
		guest.expect("Ann")
		guest.do(chromedp.KeyEvent("dse"))
		if name == "Desk" {
			guest.do(chromedp.KeyEvent("\t"))
		} else {
			guest.click("Chat")
		}
		guest.await(`document.activeElement.id === "line"`)
		guest.do(chromedp.KeyEvent("hello from " + name + "\r"))
		ann.Expect("hello from " + name)
		guest.expect("hello from " + name)
		guest.click("tiles")
		guest.await(`!text.textContent.includes("\u00a0") && localStorage["universe /looks"].includes("boxes")`)
		guest.do(chromedp.Reload())
		guest.await(`text.textContent.includes("Health") && !text.textContent.includes("\u00a0")`)
	}
}
