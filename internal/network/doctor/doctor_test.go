package doctor

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/protocol"
)

// answering starts a server that gives one answer to every message.
func answering(t *testing.T, answer protocol.Message) string {
	frame, err := protocol.Encode(answer)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := link.Accept(w, r)
		for err == nil {
			if _, err = conn.Read(); err == nil {
				err = conn.Write(frame)
			}
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestRun(t *testing.T) {
	t.Setenv("UNIVERSE_DISCOVERY", "off")
	website := httptest.NewServer(http.NotFoundHandler())
	defer website.Close()
	healthy := answering(t, protocol.Identity{Title: "Room\x1b[2J 3", Protocol: 1, Games: []string{"ludo", "chess"}, Password: true})
	newer := answering(t, protocol.Identity{Protocol: 2, Release: "v9"})
	refusing := answering(t, protocol.Refused{Reason: "the universe is full"})
	gone := httptest.NewServer(nil)
	gone.Close()

	for name, c := range map[string]struct {
		address string
		fails   bool
		want    []string
	}{
		"a universe":      {healthy, false, []string{"ok port", "ok handshake Room [2J 3", "password", "cannot draw chess.", "round trip"}},
		"a newer one":     {newer, true, []string{"FAIL version", "v9 (protocol 2)", "browser"}},
		"a refusal":       {refusing, true, []string{"FAIL handshake", "the universe is full"}},
		"another server":  {website.URL, true, []string{"ok port", "FAIL handshake", "not a universe", "reverse proxy"}},
		"TLS by mistake":  {strings.Replace(healthy, "http", "wss", 1), true, []string{"does not use TLS"}},
		"a closed port":   {gone.URL, true, []string{"FAIL port", "nothing listens", "Start `universe`"}},
		"a wrong address": {"ftp://x", true, []string{"FAIL address"}},
		"no address":      {" ", false, []string{"note search", "UNIVERSE_DISCOVERY", "world doctor ADDRESS"}},
	} {
		t.Run(name, func(t *testing.T) {
			var out strings.Builder
			err := Run(t.Context(), &out, c.address, World{Release: "v1", Games: []string{"ludo"}})
			if errors.Is(err, ErrProblems) != c.fails {
				t.Errorf("Run returned %v", err)
			}
			for _, want := range c.want {
				if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), want) {
					t.Errorf("%q is missing from:\n%s", want, &out)
				}
			}
		})
	}
}

func expect(t *testing.T, got finding, verdict verdict, words string) {
	t.Helper()
	if all := got.text + strings.Join(got.advice, " "); got.verdict != verdict || !strings.Contains(all, words) {
		t.Errorf("got %+v, want %q with %q", got, verdict, words)
	}
}

func environment(variables ...string) func(string) string {
	return func(name string) string {
		for _, variable := range variables {
			if value, ok := strings.CutPrefix(variable, name+"="); ok {
				return value
			}
		}
		return ""
	}
}

func TestSilenceIsBlamedOnTheLikeliestCause(t *testing.T) {
	e := examination{networks: []netip.Prefix{netip.MustParsePrefix("10.0.0.2/24")}}
	silence := func(host string) finding {
		return e.explainPort(os.ErrDeadlineExceeded, link.Address{Host: host, Port: "4560"}, netip.MustParseAddr(host))
	}
	expect(t, silence("10.0.0.7"), failed, "isolates its clients")
	expect(t, silence("10.0.0.7"), failed, "ufw allow 4560/tcp")
	expect(t, silence("10.9.0.7"), failed, "Join the same Wi-Fi")
	e.heard = true
	expect(t, silence("10.0.0.7"), failed, "its announcement arrives")
}

func TestTerminal(t *testing.T) {
	usual, good := terminal{present: true, width: 80, height: 24}, "TERM=xterm-256color"
	expect(t, checkTerminal(usual, environment(good, "LANG=en_GB.utf8")), passed, "80x24")
	expect(t, checkTerminal(terminal{true, 120, 30, true}, environment()), passed, "120x30")
	expect(t, checkTerminal(terminal{}, environment(good)), noted, "not a terminal")
	expect(t, checkTerminal(terminal{native: true}, environment("MSYSTEM=MINGW64")), noted, "winpty")
	expect(t, checkTerminal(terminal{true, 79, 24, false}, environment(good)), noted, "at least 80x24")
	expect(t, checkTerminal(usual, environment("TERM=unheard-of")), noted, "set TERM=")
	expect(t, checkTerminal(usual, environment("TERM=xterm")), noted, "8 colours")
	expect(t, checkTerminal(usual, environment(good, "LANG=C.UTF-8", "LC_ALL=C")), noted, "ASCII")
	expect(t, checkTerminal(usual, environment(good, "NO_COLOR=1")), noted, "NO_COLOR")
}

func TestAProxyIsNamedWithoutItsPassword(t *testing.T) {
	got := checkProxy(environment("http_proxy=http://ann:secret@proxy.invalid"))
	expect(t, got, noted, "HTTP_PROXY")
	if strings.Contains(got.text, "secret") {
		t.Errorf("the password is shown: %s", got.text)
	}
	expect(t, checkProxy(environment()), passed, "no proxy")
}

func TestRoundTripIsJudgedByItsMedian(t *testing.T) {
	expect(t, checkRoundTrip([]time.Duration{time.Second, time.Millisecond, time.Millisecond}), passed, "1.0 ms, and at worst 1000.0 ms")
	expect(t, checkRoundTrip([]time.Duration{time.Second}), noted, "feel late")
}
