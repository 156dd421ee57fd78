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
		guest.photograph(name + "-entrance")
		guest.enter(name)
		guest.expect("Ann")
		guest.do(chromedp.KeyEvent("dse\t"))
		guest.await(`document.body.classList.contains("typing")`)
		guest.do(chromedp.KeyEvent("hello from " + name + "\r"))
		ann.Expect("hello from " + name)
		guest.expect("hello from " + name)
		guest.photograph(name + "-dungeon")
	}
}
