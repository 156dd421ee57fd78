package browser

import (
	"context"
	"os/exec"
	"regexp"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/universe/universe/internal/termtest"
	"github.com/universe/universe/internal/testenv"
)

// besideATerminal plays the real games on the real programs.
func besideATerminal(chromium context.Context, t *testing.T) {
	start := func(command string, arguments ...string) *termtest.Terminal {
		program := exec.Command(testenv.Build(t, command), arguments...)
		program.Env = slices.Concat(testenv.Environment(t), termtest.Colour)
		return termtest.Start(t, program)
	}
	invitation := start("./cmd/universe", "--plain", "--listen", "127.0.0.1:0", "--name", "Room 101").Expect("in a browser")
	page := regexp.MustCompile(`http://\S+`).FindString(invitation)
	ann := start("./cmd/world", page, "--name", "Ann", "--game", "dungeon", "--table", "cave")
	ann.Expect("return code")

	for name, device := range map[string]chromedp.Action[chromedp.Void]{"Desk": desktop, "Upright": upright, "Sideways": sideways} {
		guest := openTab(chromium, t, device, page+"?table=cave")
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
