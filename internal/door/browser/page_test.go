package browser

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/universe/universe/internal/door/guest/guesttest"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

// The tests share one browser, because it is slow to start.
func TestInChromium(t *testing.T) {
	chromium := startChromium(t)
	for name, test := range map[string]func(context.Context, *testing.T){
		"at a desk":                    atADesk,
		"with a keyboard and a wheel":  withAKeyboard,
		"on a phone":                   onAPhone,
		"behind a proxy and password":  behindAProxy,
		"after a lost connection":      afterALostConnection,
		"beside a world in a terminal": besideATerminal,
		"in two classes":               inTwoClasses,
		"on every screen":              onEveryScreen,
		"with no mouse and no picture": withNoMouseAndNoPicture,
	} {
		t.Run(name, func(t *testing.T) { test(chromium, t) })
	}
}

// grid is JavaScript for the game's rows of text, and the size of a cell in the device's pixels.
const grid = `const canvas = document.getElementById("screen"), rows = document.getElementById("text").textContent.split("\n");
	const width = canvas.width / rows[1].length, height = canvas.height / rows.length;`

// pointAt returns where on the page a cell of the game's canvas is.
func (b tab) pointAt(x, y int) (float64, float64) {
	at := evaluate[[2]float64](b, fmt.Sprintf(`{ %s const box = canvas.getBoundingClientRect();
		[box.left + (%d + 0.5) * width / devicePixelRatio, box.top + (%d + 0.5) * height / devicePixelRatio] }`, grid, x, y))
	return at[0], at[1]
}

// specimen is JavaScript for the kinds of rows of pixels in the specimen's line, half block and
// whole block: r is red, b is blue and ? is any other colour. It has none unless cells are whole pixels.
const specimen = `{ ` + grid + ` const patterns = new Set(), box = canvas.getBoundingClientRect();
	const whole = Number.isInteger(width) && Number.isInteger(height) && Math.abs(box.width * devicePixelRatio - canvas.width) < 0.1;
	for (let y = 0; whole && y < height; y++) {
		const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, y, 6 * width, 1).data.buffer);
		const pair = (i) => [...new Set(pixels.slice(2 * i * width, 2 * (i + 1) * width))].map((c) => ({ 0xff0000ff: "r", 0xffff0000: "b" })[c] ?? "?").join("");
		patterns.add([0, 1, 2].map(pair).join(" "));
	}
	[...patterns] }`

// expectCrisp waits until the specimen's lines and blocks have only their two colours, and no seam
// between one cell and the next. It must wait, since a frame is painted a moment after its text is shown.
func (b tab) expectCrisp() {
	b.t.Helper()
	var got []string
	blurred := func(pattern string) bool {
		return !slices.Contains([]string{"b r r", "r r r", "r b r", "b b r"}, pattern)
	}
	if !eventually(func() bool {
		got = evaluate[[]string](b, specimen)
		return len(got) >= 3 && !slices.ContainsFunc(got, blurred)
	}) {
		b.t.Fatalf("the rows of pixels in a line, a half block and a whole one are %q", got)
	}
}

func atADesk(chromium context.Context, t *testing.T) {
	server, pool := open(t, universe.Config{})
	server.Start()
	bob := universetest.Register(t, pool.Universe, "<b>Bob")
	bob.Join(protocol.Join{Game: "echo", Table: "first floor"})

	ann := openTab(chromium, t, desktop, server.URL+"/?table=first+floor")
	ann.enter("Zoë")
	ann.expect(guesttest.Specimen)
	ann.expect("has 97 columns")
	ann.expectCrisp()
	ann.do(chromedp.KeyEvent(kb.ArrowLeft+"W"), chromedp.MouseClickXY(ann.pointAt(3, 4)))
	ann.expect("Zoë@1: left W click3,4")
	bob.Play(`"hi"`, 1)
	ann.expect("<b>Bob@0: hi")
	ann.do(chromedp.KeyEvent(kb.Tab))
	ann.await(`document.activeElement.id === "line"`)
	ann.do(chromedp.KeyEvent("héllo!" + kb.Backspace + kb.Enter))
	if said := universetest.Expect[protocol.Said](bob); said.Text != "héllo" {
		t.Errorf("Bob heard %q", said.Text)
	}
	// This is the same window, zoomed to 200%.
	cellHeight := `{ ` + grid + ` height }`
	before := evaluate[float64](ann, cellHeight)
	ann.do(chromedp.EmulateViewport(640, 360, chromedp.EmulateScale(2)))
	ann.expect("has 50 columns")
	ann.expectCrisp()
	ann.await(fmt.Sprintf(`{ %s height > %v }`, grid, before))
	ann.do(desktop, chromedp.SendKeys("#line", "half a line"))
	ann.click("Theme")
	const paper = `document.documentElement.style.getPropertyValue("--paper")`
	ann.expect("Theme: ")
	chosen := evaluate[string](ann, paper)

	ann.do(chromedp.Reload())
	ann.expect("seat 1 has")
	ann.await(fmt.Sprintf(`line.value === "half a line" && %s === %q`, paper, chosen))
	ann.do(chromedp.Evaluate[chromedp.Void](`sessionStorage.clear()`), chromedp.Navigate(server.URL+"/?watch=first+floor"))
	ann.expect("Continue as Zoë")
	ann.do(chromedp.Click("#continue"))
	ann.expect("seat -1 has")

	folder := t.TempDir()
	ann.saveDownloadsIn(folder)
	bob.Play(strconv.Quote(guesttest.Final), 2)
	ann.expect("The end.")
	ann.expect("play again")
	ann.do(chromedp.KeyEvent("f"))
	record, _ := pool.Universe.Record("first floor")
	want, _ := io.ReadAll(record)
	ann.awaitThat("the download", func() bool {
		got, err := os.ReadFile(filepath.Join(folder, "first floor.jsonl.txt"))
		return err == nil && bytes.Equal(got, want)
	})
}

func onAPhone(chromium context.Context, t *testing.T) {
	server, pool := open(t, universe.Config{})
	server.Start()
	ann := openTab(chromium, t, upright, server.URL+"/?game=echo&table=t")
	ann.enter("Ann")
	ann.expect("has 48 columns")
	ann.expectCrisp()
	ann.click("Up")
	ann.click("<i>echo")
	ann.expect("up e")
	ann.do(chromedp.TapXY(ann.pointAt(5, 6)))
	ann.expect("up e click5,6")
	finger := func(phase string, x int) {
		evaluate[bool](ann, fmt.Sprintf(`stage.dispatchEvent(new PointerEvent("pointer%s", {pointerType: "touch", isPrimary: true, clientX: %d, clientY: 200}))`, phase, x))
	}
	finger("down", 100)
	ann.expect("long")
	finger("up", 100)
	finger("down", 100)
	finger("move", 160)
	ann.expect(" right+ right+") // the first was not held, and so has no +
	finger("up", 160)

	bob := universetest.Register(t, pool.Universe, "Bob")
	bob.Join(protocol.Join{Table: "t"})
	// A phone's keyboard sends no keys, and replaces a word when it corrects it.
	ann.click("Chat")
	ann.await(`document.activeElement.id === "line"`)
	evaluate[bool](ann, `["thy 👍🏽", "the 教室"].every((text) => { line.blur(); line.focus(); line.value = text; return line.dispatchEvent(new Event("input")) })`)
	ann.do(chromedp.KeyEvent(kb.Enter))
	if said := universetest.Expect[protocol.Said](bob); said.Text != "the 教室" {
		t.Errorf("Bob heard %q", said.Text)
	}

	ann.do(chromedp.Evaluate[chromedp.Void](`history.back()`))
	ann.expect("Leave the table?")
	ann.click("Go on")
	ann.await(`!dialog.open && location.search === "?table=t"`)

	ann.do(chromedp.Navigate(server.URL + "/?game=broad"))
	ann.expect("has 80 columns")
	ann.expectCrisp()
}

// takesLong leaves a test to the runs that ask for all of them.
func takesLong(t *testing.T) {
	if !testenv.All() {
		t.Skip("this test takes long; set UNIVERSE_TEST_ALL=1 to run it")
	}
}

func behindAProxy(chromium context.Context, t *testing.T) {
	takesLong(t)
	server, pool := open(t, universe.Config{Password: "sesame"})
	server.Start()
	inner, _ := url.Parse(server.URL)
	proxy := httptest.NewTLSServer(http.StripPrefix("/class", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(inner)
		r.SetXForwarded()
	}}))
	t.Cleanup(proxy.Close)
	earlier := universetest.Connect(t, pool.Universe).Register(protocol.Register{Name: "Ann", Password: "sesame"})
	earlier.Join(protocol.Join{Game: "echo"})
	earlier.Play(`"before"`, 1)

	ann := openTab(chromium, t, desktop, proxy.URL+"/class/?game=echo")
	ann.do(chromedp.SendKeys("#password", "sesam"), chromedp.Click("summary"), chromedp.SendKeys("#code", earlier.Welcome.Code))
	ann.enter("ann")
	ann.expect("not the password")
	ann.do(chromedp.SendKeys("#password", "e\r"))
	ann.expect("Ann@0: before")
	ann.await(`location.pathname === "/class/" && location.search.startsWith("?table=")`)
	ann.do(chromedp.Reload())
	ann.expect("seat 0 has")
}

func afterALostConnection(chromium context.Context, t *testing.T) {
	server, _ := open(t, universe.Config{})
	sockets := make(chan net.Conn, 10)
	server.Config.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateHijacked {
			sockets <- conn
		}
	}
	server.Start()
	ann := openTab(chromium, t, desktop, server.URL+"/?game=echo")
	ann.enter("Ann")
	ann.expect("seat 0 has")
	_ = (<-sockets).Close()
	<-sockets
	// A locked phone stops its timers. When it wakes, only its clock has moved.
	ann.await(`document.getElementById("offline").textContent === ""`)
	evaluate[bool](ann, `{ const now = Date.now; Date.now = () => now() + 60000; document.dispatchEvent(new Event("visibilitychange")) }`)
	evaluate[string](ann, `document.getElementById("text").textContent = ""`)
	<-sockets
	ann.expect("seat 0 has")
	ann.do(chromedp.KeyEvent("x"))
	ann.expect("Ann@0: x")
}

func withAKeyboard(chromium context.Context, t *testing.T) {
	server, _ := open(t, universe.Config{})
	server.Start()
	ann := openTab(chromium, t, desktop, server.URL+"/?game=echo")
	ann.enter("Ann")
	ann.expect("has 97 columns")
	ann.expectCrisp()
	x, y := ann.pointAt(0, 0)
	got := evaluate[[]string](ann, fmt.Sprintf(`{
		const sent = [], send = WebSocket.prototype.send;
		WebSocket.prototype.send = function (text) { sent.push(text); send.call(this, text) };
		const key = (type, key, repeat) => dispatchEvent(new KeyboardEvent(type, { key, code: "KeyE", repeat }));
		key("keydown", "у", false); key("keydown", "у", true); key("keyup", "У", false); key("keydown", "Dead", false);
		for (const notch of [{ deltaY: 120 }, { deltaY: -3, deltaMode: 1 }])
			document.getElementById("stage").dispatchEvent(new WheelEvent("wheel", { ...notch, clientX: %f, clientY: %f }));
		dispatchEvent(new Event("blur"));
		sent }`, x, y))
	var events []display.Event
	for _, message := range got {
		event, _ := newScreen(nil, request{}).decode([]byte(message))
		event.X, event.Y = 0, 0
		events = append(events, event)
	}
	if want := []display.Event{
		{Kind: display.Press, Key: "у", Place: "e", Releases: true}, {Kind: display.Press, Key: "у", Place: "e", Releases: true, Repeat: true},
		{Kind: display.Release, Key: "у"}, {Kind: display.Wheel, Rows: 1}, {Kind: display.Wheel, Rows: -1}, {Kind: display.Blur},
	}; !slices.Equal(events, want) {
		t.Errorf("the page sent %q", got)
	}
	ann.expect("Ann@0: e e+")
}
