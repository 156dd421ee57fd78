package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/universe/universe/internal/testing/testenv"
)

// startChromium starts a real browser, which reaches for nothing but our pages.
func startChromium(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Need(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU, chromedp.IgnoreCertErrors, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it will not start otherwise
	)
	allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(free)
	chromium, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	if err := chromedp.Do(chromium); err != nil {
		t.Fatal(err)
	}
	return chromium
}

// The devices that a tab can pretend to be.
var (
	desktop  = chromedp.EmulateViewport(1280, 720)
	upright  = chromedp.EmulateViewport(360, 640, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch)
	tall     = chromedp.EmulateViewport(390, 844, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch)
	sideways = chromedp.EmulateViewport(640, 280, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateLandscape)
)

// tab is one person's browser, with storage of its own.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func openTab(chromium context.Context, t *testing.T, device chromedp.Action[chromedp.Void], url string) tab {
	ctx, closeTab := chromedp.NewContext(chromium, chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	b := tab{t, ctx}
	b.do(device, chromedp.Navigate(url))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatalf("%v; the page shows:\n%s", err, evaluate[string](b, shownText))
	}
}

func evaluate[T any](b tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// shownText is the form's text, or the screen's and the buttons'.
const shownText = `document.body.innerText`

// await waits until a JavaScript expression is true.
func (b tab) await(expression string) {
	b.t.Helper()
	// The page's policy forbids the eval that chromedp's own polling needs.
	b.awaitThat(expression, func() bool { return evaluate[bool](b, expression) })
}

func (b tab) awaitThat(what string, met func() bool) {
	b.t.Helper()
	if !eventually(met) {
		b.t.Fatalf("waited in vain for %s; the page shows:\n%s", what, evaluate[string](b, shownText))
	}
}

// eventually reports whether a condition is met within a minute.
func eventually(met func() bool) bool {
	for timeout := time.After(time.Minute); !met(); {
		select {
		case <-timeout:
			return false
		case <-time.After(25 * time.Millisecond):
		}
	}
	return true
}

func (b tab) expect(text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("%s.includes(%q)", shownText, text))
}

// click presses the first button in sight whose label starts with some text.
func (b tab) click(label string) {
	b.t.Helper()
	button := fmt.Sprintf(`[...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")].find((b) =>
		b.checkVisibility({visibilityProperty: true}) && b.ariaDisabled !== "true" && (b.ariaLabel ?? b.textContent).startsWith(%q))`, label)
	b.await("!!" + button)
	at := evaluate[[2]float64](b, `{ const button = `+button+`; button.scrollIntoView({block: "nearest"});
		const box = button.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }`)
	if evaluate[bool](b, `matchMedia("(pointer: coarse)").matches`) {
		b.do(chromedp.TapXY(at[0], at[1]))
	} else {
		b.do(chromedp.MouseClickXY(at[0], at[1]))
	}
}

// enter fills in the form as a newcomer.
func (b tab) enter(name string) {
	b.t.Helper()
	b.do(chromedp.SendKeys("#name", name+"\r"))
}

func (b tab) saveDownloadsIn(folder string) {
	b.t.Helper()
	_, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: folder, BrowserContextID: chromedp.FromContext(b.ctx).BrowserContextID,
	})
	if err != nil {
		b.t.Fatal(err)
	}
}

// photograph saves a screenshot, if UNIVERSE_TEST_SHOTS names a folder for them.
func (b tab) photograph(name string) {
	b.t.Helper()
	folder := os.Getenv("UNIVERSE_TEST_SHOTS")
	if folder == "" {
		return
	}
	shot, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, name+".png"), shot, 0o644)
	}
	if err != nil {
		b.t.Fatal(err)
	}
}
