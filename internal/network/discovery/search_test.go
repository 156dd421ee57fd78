package discovery

import (
	"errors"
	"log/slog"
	"net"
	"reflect"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/libp2p/zeroconf/v2"

	"github.com/universe/universe/game"
)

// Real announcements are tested in internal/testing/lantest, on a network of its own.

func TestNothingIsSentWhenDiscoveryIsOff(t *testing.T) {
	for _, value := range []string{"off", " OFF\r", "0", "false"} {
		t.Setenv("UNIVERSE_DISCOVERY", value)
		if !Off() {
			t.Fatalf("%q does not turn discovery off", value)
		}
	}
	if err := Search(t.Context(), func(Nearby) {}); !errors.Is(err, ErrOff) {
		t.Errorf("Search returned %v", err)
	}
}

func TestALoopbackListenerIsNeverAnnounced(t *testing.T) {
	t.Setenv("UNIVERSE_DISCOVERY", "")
	// An announcer would go on until the context ended, which it does only after the test.
	Announce(t.Context(), &net.TCPAddr{IP: net.IPv6loopback, Port: 4560}, Notice{ID: "abc"}, slog.Default())
	if t.Context().Err() != nil {
		t.Error("Announce did not return at once")
	}
}

func TestANoticeIsReadAsItWasWritten(t *testing.T) {
	want := Notice{ID: "a1-b2", Title: `Zoë's \195 "room" = 教室`, Games: []string{"dungeon", "ludo"}, Secure: true, Password: true}
	if got, ok := readNotice(want.text()); !ok || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got, _ := readNotice([]string{"id=x", `title=Zo\195\171 \"3\"`}); got.Title != `Zoë "3"` {
		t.Errorf("the DNS library's escapes were read as %q", got.Title)
	}
}

func TestALongTitleStillFitsDNS(t *testing.T) {
	for _, title := range []string{strings.Repeat("教", 200), strings.Repeat("a.b ", 200), ""} {
		n := Notice{ID: "0123456789abcdef", Title: title}
		for _, field := range n.text() {
			if len(field) > longestField || !utf8.ValidString(field) {
				t.Errorf("the field %q cannot be sent", field)
			}
		}
		if label := "universe-" + n.label(); len(label) > 63 || strings.Contains(label, ".") || !strings.HasSuffix(label, "01234567") {
			t.Errorf("the label is %q", label)
		}
	}
}

func TestAnAnswerLeadsToAnAddressOnOurOwnNetwork(t *testing.T) {
	for announced, want := range map[string]string{
		"192.168.9.1 10.0.0.7": "wss://10.0.0.7:4560",
		"192.168.9.1":          "wss://192.168.9.1:4560",
		"127.0.0.1 224.0.0.1":  "",
	} {
		entry := &zeroconf.ServiceEntry{Port: 4560, Text: []string{"id=abc", "tls=true"}}
		for ip := range strings.FieldsSeq(announced) {
			entry.AddrIPv4 = append(entry.AddrIPv4, net.ParseIP(ip))
		}
		nearby, ok := readEntry(entry, on("10.0.0.2/24"))
		if ok != (want != "") || ok && nearby.Address.String() != want {
			t.Errorf("%s led to %v (%v), want %q", announced, nearby.Address, ok, want)
		}
	}
}

func FuzzReadNotice(f *testing.F) {
	f.Add("id=abc", `title=\027[2J\007boo`, "games=,,a,\x1b]0;x")
	f.Add("ID=\x00", "title="+strings.Repeat("wide 教", 40), `games=\999\`)
	f.Add("id=x", "title=\u202eevil\xff", "games="+strings.Repeat("a,", 99))
	f.Fuzz(func(t *testing.T, a, b, c string) {
		n, ok := readNotice([]string{a, b, c})
		if !ok {
			return
		}
		all := n.ID + n.Title + strings.Join(n.Games, "")
		if strings.ContainsFunc(all, unicode.IsControl) || !utf8.ValidString(all) {
			t.Errorf("%+q is not safe to print", all)
		}
		if game.Width(n.Title) > longestTitle || len(n.Games) > mostGames {
			t.Errorf("%+v is too large", n)
		}
	})
}
