package browser

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/door/guest/guesttest"
	"github.com/universe/universe/internal/universe"
)

// inTwoClasses leaves a tab open while two universes take turns at one address.
func inTwoClasses(chromium context.Context, t *testing.T) {
	var current atomic.Pointer[http.ServeMux]
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { current.Load().ServeHTTP(w, r) }))
	t.Cleanup(server.Close)
	stop := func() {}
	teach := func(class *guest.Pool) {
		ctx, cancel := context.WithCancel(t.Context())
		mux := http.NewServeMux()
		Route(ctx, mux, class)
		current.Store(mux)
		stop()
		stop = cancel
	}
	morning := guesttest.Start(t, universe.Config{Title: "Morning"}, guest.UsualLimits)
	evening := guesttest.Start(t, universe.Config{Title: "Evening"}, guest.UsualLimits)

	teach(morning)
	page := openTab(chromium, t, desktop, server.URL)
	page.enter("Ann")
	page.expect("You are Ann.")
	teach(evening)
	page.awaitReload("Evening")
	page.enter("Annie")
	page.expect("You are Annie.")
	teach(morning)
	page.awaitReload("Morning")
	page.expect("No tables yet") // the lobby, with no question asked
	page.expect("Ann")
	if evening.Universe.HasPlayer("Ann") || morning.Universe.HasPlayer("Annie") {
		t.Error("a player was registered in the other class")
	}
}

// awaitReload waits for a universe's page. Nothing can be asked of a page that is still loading.
func (b tab) awaitReload(title string) {
	b.t.Helper()
	b.awaitThat("the page of "+title, func() bool {
		loaded, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && document.querySelector("h1").textContent === "`+title+`"`))
		return err == nil && loaded
	})
}
