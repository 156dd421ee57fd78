package browser

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/universe/universe/internal/testing/testenv"
)

func readFile(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// runAxe is JavaScript that leaves axe-core's serious findings in window.findings.
const runAxe = `window.findings = null; void axe.run({resultTypes: ["violations"]}).then(({violations}) => window.findings = violations
	.filter((v) => ["serious", "critical"].includes(v.impact)).flatMap((v) => v.nodes.map((node) => v.id + ": " + node.html + node.failureSummary)))`

// fillIn gives values to the form for a game, as pairs of a name and a value.
func (b tab) fillIn(pairs ...string) {
	b.t.Helper()
	b.expect("Sit down")
	for i := 0; i < len(pairs); i += 2 {
		evaluate[bool](b, fmt.Sprintf(`{ const field = document.getElementsByName(%q)[0]; field.value = %q; field.dispatchEvent(new Event("input", {bubbles: true})) }`, pairs[i], pairs[i+1]))
	}
}

// onEveryScreen goes through the real games on each device, and checks each screen with axe-core
// and for the sizes that a finger needs.
func onEveryScreen(chromium context.Context, t *testing.T) {
	if os.Getenv("UNIVERSE_TEST_AXE") == "" {
		testenv.Skip(t, "set UNIVERSE_TEST_AXE to the path of axe.min.js, from npm's axe-core")
	}
	axe, touch := readFile(t, os.Getenv("UNIVERSE_TEST_AXE")), readFile(t, "testdata/touch.js")
	u := testenv.StartUniverse(t, "--name", "Room 101")
	for name, device := range map[string]chromedp.Action[chromedp.Void]{"Ann": upright, "Bo": sideways, "Cy": desktop, "Di": tall} {
		b := openTab(chromium, t, device, "http://"+u.Address+"/")
		b.do(chromedp.Evaluate[chromedp.Void](axe))
		check := func(screen, text string) {
			t.Helper()
			b.expect(text)
			b.do(chromedp.Evaluate[chromedp.Void](runAxe))
			b.await("window.findings !== null")
			b.photograph(name + "-" + screen)
			for _, problem := range append(evaluate[[]string](b, "window.findings"), evaluate[[]string](b, touch)...) {
				t.Errorf("%s's %s: %s", name, screen, problem)
			}
		}
		check("entrance", "Your name")
		b.enter(name)
		if b.expect("Lobby"); name == "Ann" || name == "Cy" {
			b.click("Theme") // so that two themes are checked
		}
		check("lobby", "Dungeon")
		b.click("Dungeon")
		check("form", "Sit down")
		b.click("Sit down")
		check("dungeon", "Health")
		b.click("Help")
		check("help", "Objective")
		b.click("Back")
		b.expect("Health")
		b.click("Back")
		check("dialog", "Leave the table?")
		b.click("Leave and keep")
		b.click("Ludo")
		b.fillIn("table name", name+"'s Ludo")
		b.click("Sit down")
		check("room", "Waiting room")
		b.click("start")
		check("ludo", "turn")
		b.click("Back")
		b.click("Leave and keep")
		b.click("War")
		b.fillIn("table name", name+"'s War", "computers", "1", "rounds", "1")
		b.click("Sit down")
		check("war", "Round 1")
		b.awaitThat("the end of War", func() bool {
			evaluate[bool](b, `slots.firstChild.click(), true`)
			return strings.Contains(evaluate[string](b, "words.textContent"), "The game is over")
		})
		check("result", "play again")
		b.click("review")
		check("review", "paused")
	}
}

// withNoMouseAndNoPicture plays Ludo and War to the end with the keyboard, and with only what a
// screen reader would say.
func withNoMouseAndNoPicture(chromium context.Context, t *testing.T) {
	takesLong(t)
	u := testenv.StartUniverse(t)
	b := openTab(chromium, t, desktop, "http://"+u.Address+"/")
	press := func(focused, keys string) {
		t.Helper()
		b.await(fmt.Sprintf(`document.activeElement !== document.body && (document.activeElement.ariaLabel ?? document.activeElement.textContent).startsWith(%q)`, focused))
		b.do(chromedp.KeyEvent(keys))
	}
	// playToTheEnd answers each new thing that is said.
	playToTheEnd := func(answer func(said string) string) {
		for said := ""; !strings.Contains(said, "The game is over"); {
			b.await(`words.textContent !== ""`)
			said = evaluate[string](b, `{ const said = words.textContent; words.textContent = ""; said }`)
			b.do(chromedp.KeyEvent(answer(said)))
		}
		b.expect("play again")
	}
	b.enter("Ann")
	press("Dungeon", "\t\r")
	b.fillIn("quick", "1", "seed", "1")
	press("Sit down", "\r")
	b.expect("Ann is")
	press("The game", "pBo\r")
	b.expect("Bo is")
	press("The game", "\r")
	choice := regexp.MustCompile(`Pawn (\d)`)
	playToTheEnd(func(said string) string {
		if pawn := choice.FindStringSubmatch(said); pawn != nil {
			return pawn[1]
		} else if strings.Contains(said, "Your turn") {
			return "\r"
		}
		return ""
	})

	b.do(chromedp.Navigate("http://" + u.Address + "/"))
	press("", "w")
	b.fillIn("computers", "1", "rounds", "3")
	press("Sit down", "\r")
	press("The game", "\thello\r")
	b.await(`document.querySelector("[role=log]").textContent.includes("Ann: hello")`)
	playToTheEnd(func(said string) string {
		if strings.Contains(said, "Space") {
			return " "
		}
		return ""
	})
}
