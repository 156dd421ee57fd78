package browser

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/door/guest/guesttest"
	websocketdoor "github.com/universe/universe/internal/door/websocket"
	"github.com/universe/universe/internal/universe"
)

// open returns a door that is not yet listening.
func open(t *testing.T, config universe.Config) (*httptest.Server, *guest.Pool) {
	pool, mux := guesttest.Start(t, config, guest.UsualLimits), http.NewServeMux()
	Route(t.Context(), mux, pool)
	websocketdoor.Route(mux, pool.Universe)
	server := httptest.NewUnstartedServer(mux)
	t.Cleanup(server.Close)
	return server, pool
}

func TestPagesAreServedUnderAStrictPolicy(t *testing.T) {
	server, _ := open(t, universe.Config{Title: "<b>Room & 3", Password: "sesame"})
	server.Start()
	for path, want := range map[string]struct{ contentType, text string }{
		"/":                      {"text/html", "<h1>&lt;b&gt;Room &amp; 3</h1>"},
		"/?table=<x>":            {"text/html", `id="password"`},
		"/page/main.js":          {"text/javascript", "import"},
		"/page/style.css":        {"text/css", "--paper"},
		"/page/index.html":       {"text/plain", "not found"},
		"/page/..%2Fbrowser.go":  {"text/plain", "not found"},
		"/page/no-such-thing.js": {"text/plain", "not found"},
	} {
		response, err := server.Client().Get(server.URL + path)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if !strings.HasPrefix(response.Header.Get("Content-Type"), want.contentType) || !strings.Contains(string(body), want.text) || strings.Contains(string(body), "sesame") {
			t.Errorf("%s is %s:\n%s", path, response.Header.Get("Content-Type"), body)
		}
		if response.StatusCode == http.StatusOK && !strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s has no policy", path)
		}
	}
}

func TestAPageFromAnotherOriginCannotConnect(t *testing.T) {
	server, _ := open(t, universe.Config{})
	server.Start()
	for origin, want := range map[string]int{
		server.URL:                 http.StatusSwitchingProtocols,
		"http://elsewhere.invalid": http.StatusForbidden,
		"http://127.0.0.1:1":       http.StatusForbidden,
		"null":                     http.StatusForbidden,
	} {
		conn, response, err := new(websocket.Dialer).Dial("ws://"+server.Listener.Addr().String()+"/screen", http.Header{"Origin": {origin}})
		if response == nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("a page from %s got %s", origin, response.Status)
		}
		if err == nil {
			_ = conn.Close()
		}
	}
}

func TestACookieBringsBackTheLastPlayerUntilTheyAreForgotten(t *testing.T) {
	server, _ := open(t, universe.Config{})
	server.Start()
	client := server.Client()
	client.Jar, _ = cookiejar.New(nil)
	ask := func(method, path, body string) string {
		request, _ := http.NewRequestWithContext(t.Context(), method, server.URL+path, strings.NewReader(body))
		response, err := client.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		page, _ := io.ReadAll(response.Body)
		return string(page)
	}
	const zoe = `data-kept="{&#34;name&#34;:&#34;&lt;Zoë&gt;;&#34;}"`
	for _, step := range []struct{ kept, want string }{
		{`{"name":"<Zoë>;"}`, zoe},
		{strings.Repeat("x", longestCookie+1), zoe},
		{"", `data-kept=""`},
	} {
		ask(http.MethodPut, "/player", step.kept)
		if page := ask(http.MethodGet, "/", ""); !strings.Contains(page, step.want) {
			t.Errorf("after keeping %.20q, there is no %s in\n%s", step.kept, step.want, page)
		}
	}
}
