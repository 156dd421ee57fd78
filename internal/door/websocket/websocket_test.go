package websocket

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/relay"
)

func open(t *testing.T) (*universe.Universe, link.Address) {
	t.Helper()
	u := universetest.Start(t, universe.Config{Games: runner.List{runner.Compiled(relay.Game)}, Password: "sesame"})
	mux := http.NewServeMux()
	Route(mux, u)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	address, err := link.ParseAddress(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	return u, address
}

func TestWorldsPlayUntilTheUniverseShutsDown(t *testing.T) {
	u, address := open(t)
	var worlds []*universetest.World
	for range 2 {
		w := universetest.Dial(t, address.Dial).Register(protocol.Register{Name: "Ann", Password: "sesame"})
		w.Join(protocol.Join{Game: "relay"})
		worlds = append(worlds, w)
	}
	worlds[0].Move(`"`+strings.Repeat("x", link.LargestFromWorld)+`"`, 1)
	if refused := universetest.Expect[protocol.Refused](worlds[0]); refused.Code != protocol.OverLimit {
		t.Fatalf("an oversized move gives %+v", refused)
	}
	worlds[0].Play(`[1,2]`, 2)
	universetest.Await(worlds[1], func(m protocol.Mail) bool { return string(m.Data) == `[1,2]` })
	u.Close()
	if err := worlds[1].Closed(); !errors.Is(err, link.ErrShuttingDown) {
		t.Errorf("the connection ended with %v", err)
	}
}

func TestPages(t *testing.T) {
	u, address := open(t)
	for _, name := range []string{"going", "all over"} {
		if _, err := u.OpenTable("relay", name, nil); err != nil {
			t.Fatal(err)
		}
	}
	if err := u.CloseTable("all over"); err != nil {
		t.Fatal(err)
	}
	root := address.Page("")
	for url, want := range map[string]int{
		root + "/healthz":                                              http.StatusOK,
		root + "/ws":                                                   http.StatusBadRequest,
		root + "/records/all%20over":                                   http.StatusUnauthorized,
		root + "/records/nowhere?password=wrong":                       http.StatusUnauthorized,
		root + "/records/nowhere?password=sesame":                      http.StatusNotFound,
		root + "/records/going?password=sesame":                        http.StatusForbidden,
		root + "/records/All%20Over?password=sesame":                   http.StatusOK,
		"http://:sesame@" + address.HostPort() + "/records/all%20over": http.StatusOK,
	} {
		response, err := http.Get(url)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		isRecord := strings.Contains(url, "records") && want == http.StatusOK
		if response.StatusCode != want || strings.Contains(string(body), `"seed"`) != isRecord {
			t.Errorf("%s gives %s: %s", url, response.Status, body)
		}
	}
}
