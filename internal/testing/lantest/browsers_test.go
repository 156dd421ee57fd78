package lantest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/internal/testing/termtest"
)

const (
	classPage = "http://10.77.0.1:4560/"
	// These are keys, as WebDriver writes them.
	enterKey, endKey = "\ue007", "\ue010"
)

// student uses a real browser, with its mouse and its keyboard.
type student struct {
	t    *testing.T
	name string
	driver
}

func (s student) do(c command, parameters object) {
	s.t.Helper()
	if _, err := s.driver(c, parameters); err != nil {
		s.t.Fatalf("in %s: %v", s.name, err)
	}
}

// await waits until some JavaScript gives a value that is not false or empty, and returns that.
func (s student) await(expression string) (found json.RawMessage) {
	s.t.Helper()
	eventually(s.t, func() error {
		value, err := s.driver(execute, object{"args": []int{}, "script": "return [(" + expression + ") || null, document.body.innerText]"})
		var shown string
		if err == nil {
			err = json.Unmarshal(value, &[]any{&found, &shown})
		}
		if err == nil && (found == nil || string(found) == "null") {
			err = fmt.Errorf("%s waited in vain for %s; the page shows:\n%s", s.name, expression, shown)
		}
		return err
	})
	return found
}

func (s student) expect(text string) {
	s.t.Helper()
	s.await(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

// click clicks the first element of a kind that is in sight and starts with some text.
func (s student) click(selector, text string) {
	s.t.Helper()
	var at [2]int
	must(s.t, json.Unmarshal(s.await(fmt.Sprintf(`[...document.querySelectorAll(%q)]
		.filter((e) => e.getClientRects().length && e.textContent.startsWith(%q) && e.getAttribute("aria-disabled") !== "true")
		.map((e) => [e, (e.scrollIntoView({block: "nearest"}), e.getBoundingClientRect())])
		.map(([e, box]) => [e, box.x + box.width / 2, box.y + box.height / 2])
		.filter(([e, x, y]) => e.contains(document.elementFromPoint(x, y)))
		.map(([, x, y]) => [x, y].map(Math.round))[0]`, selector, text)), &at))
	s.do(perform, object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": at[0], "y": at[1]}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}}}})
}

func (s student) press(keys string) {
	s.t.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	s.do(perform, object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}})
}

func (s student) fillIn(selector, text string) {
	s.t.Helper()
	s.click(selector, "")
	s.press(text)
}

func (s student) say(text string) { s.fillIn("#line", text+enterKey) }

// expectPainted waits until the canvas has the many colours of a game.
func (s student) expectPainted() {
	s.t.Helper()
	s.await(`((c) => new Set(new Uint32Array(c.getContext("2d").getImageData(0, 0, c.width, c.height).data.buffer)).size > 20)(document.getElementById("screen"))`)
}

func TestAClassInThreeBrowsers(t *testing.T) {
	c := newClassroom(t, 1)
	c.ip("address add 10.77.0.254/24 dev switch")
	data := t.TempDir()
	serve := func() *termtest.Terminal { return c.serve(1, "--data", data) }
	universe := serve()
	class := []student{{t, "chromium", startChromium(t, t.TempDir())}, {t, "firefox", startFirefox(t)}, {t, "webkit", startWebKit(t)}}
	everybody := func(step func(s student)) {
		for _, s := range class {
			step(s)
		}
	}
	chat := func(words string) {
		everybody(func(s student) { s.say(words) })
		everybody(func(s student) { everybody(func(other student) { s.expect(other.name + ": " + words) }) })
	}

	everybody(func(s student) {
		s.do(navigate, object{"url": classPage})
		s.fillIn("#name", s.name+enterKey)
		s.click(".list button", "Dungeon")
		s.click("button", "Sit down")
		s.expect("Health")
		s.expectPainted()
		s.press("l")
		s.await(`document.querySelector("#slots [data-key=e]").getAttribute("aria-disabled") === "true"`) // looking
		s.press("l")
	})
	chat("in the dungeon")

	everybody(func(s student) {
		s.click("#back", "")
		s.click("dialog button", "Leave and keep")
		s.click(".list button", "Ludo")
		s.await(`document.querySelector("#parts summary")`)
		s.await(`(document.querySelector("#parts details").open = true, document.querySelector("[name=turn-seconds]").focus(), true)`)
		s.press(endKey + "0" + enterKey) // 300 seconds, so that nobody's clock runs out
		s.expect(s.name + " is")
	})
	class[0].click("#slots button", "start")
	takeATurn := func() {
		// The first to have a turn that they must take for themselves takes it.
		eventually(t, func() error {
			for _, s := range class {
				if strings.Contains(string(s.await(`"-" + document.getElementById("words").textContent`)), "Your turn") {
					s.await(`!(document.getElementById("words").textContent = "")`)
					s.click("#slots button", "roll")
					s.await(`document.getElementById("words").textContent`)
					return nil
				}
			}
			return fmt.Errorf("nobody has had a turn: %s", class[0].await("document.body.innerText"))
		})
	}
	takeATurn()
	chat("at ludo")

	everybody(func(s student) {
		s.do(refresh, object{})
		s.expect("webkit: at ludo")
		s.expectPainted()
	})

	universe.Kill()
	everybody(func(s student) { s.expect("No connection") })
	serve()
	everybody(func(s student) { s.await(`document.getElementById("offline").textContent === ""`) })
	chat("back again")

	// Safari deletes a page's storage after a week.
	webkit := class[2]
	webkit.await(`(localStorage.clear(), sessionStorage.clear(), true)`)
	webkit.do(refresh, object{})
	webkit.click("#continue", "Continue as webkit")
	webkit.expect("chromium: back again")

	// A pulled cable closes no socket, so only the silence tells the page.
	class[0].await(`new MutationObserver(() => window.warned ??= Date.now()).observe(document.getElementById("offline"), {childList: true}) ?? true`)
	c.ip("link set cable1 down")
	pulled := time.Now()
	var warned int64
	must(t, json.Unmarshal(class[0].await("window.warned"), &warned))
	t.Logf("the page said so after %v", time.UnixMilli(warned).Sub(pulled))
}

func TestChromeSavesAGameFromAPlainAddress(t *testing.T) {
	c := newClassroom(t, 1)
	c.ip("address add 10.77.0.254/24 dev switch")
	c.serve(1, "--password", "sésame")
	downloads := t.TempDir()
	s := student{t, "chromium", startChromium(t, downloads)}
	s.do(navigate, object{"url": classPage + "?game=war&table=cave"})
	s.fillIn("#password", "sésame")
	s.fillIn("#name", "Ann"+enterKey)
	s.click("#slots button", "add a computer")
	s.expect("Round 1")
	s.click("#back", "")
	s.click("dialog button", "Resign")
	s.click(".list button", "cave")
	s.click("dialog button", "Save it")
	eventually(t, func() error {
		saved, err := os.ReadFile(filepath.Join(downloads, "cave.jsonl.txt"))
		if err == nil && !strings.Contains(string(saved), `"war"`) {
			err = fmt.Errorf("the file holds %q", saved)
		}
		return err
	})
	c.run(1, c.world, "replay", filepath.Join(downloads, "cave.jsonl.txt")).Expect("review")
}
