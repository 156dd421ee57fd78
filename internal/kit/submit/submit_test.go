package submit

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/universe/universe/examples/tictactoe"
	"github.com/universe/universe/internal/door/websocket"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTeamMatesShareAGameAndStrangersDoNot(t *testing.T) {
	u := universetest.Start(t, universe.Config{Loader: universetest.Loader(tictactoe.Game), Password: "sesame"})
	mux := http.NewServeMux()
	websocket.Route(mux, u)
	server := httptest.NewServer(mux)
	defer server.Close()
	address, err := link.ParseAddress(server.URL)
	must(t, err)
	handIn := func(path, password, file, want string) {
		t.Helper()
		var out strings.Builder
		pack := func(context.Context, string) ([]byte, error) { return []byte(file), nil }
		if err := Run(t.Context(), Config{Address: address, Path: path, Sender: "Zoë & Bo", Password: password, Pack: pack, Out: &out}); err != nil {
			out.WriteString(err.Error())
		}
		if !strings.Contains(out.String(), want) {
			t.Errorf("got %q, want %q", &out, want)
		}
	}
	ann, bo, stranger := t.TempDir(), t.TempDir(), t.TempDir()
	handIn(ann, "", "pong, one", "--password")
	handIn(ann, "barley", "pong, one", "not the password")
	handIn(filepath.Join(ann, "nowhere"), "sesame", "", "name the game's folder")
	handIn(ann, "sesame", "my essay", "not a packed game")
	handIn(ann, "sesame", "pong, one", "passed the self-check")
	must(t, os.CopyFS(bo, os.DirFS(ann)))
	handIn(bo, "sesame", "pong, faulty", "failed the self-check: it panicked at rules.go:7")
	handIn(stranger, "sesame", "pong, mine", "Handed in as pong2.")
	must(t, os.WriteFile(filepath.Join(bo, "pong.wasm"), []byte("pong, three"), 0o644))
	handIn(filepath.Join(bo, "pong.wasm"), "sesame", "", "Handed in as pong.")
	if entries := u.Catalogue.Entries(); len(entries) != 2 || entries[0].Waiting.Summary != "three" || entries[0].Waiting.Sender != "Zoë & Bo" {
		t.Errorf("got %+v", entries)
	}
}

func TestTheKeyIsReadHoweverItWasSaved(t *testing.T) {
	const key = "ABCDEFGHIJKLMNOP234567"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(keyComment + key + "\r\n")
	must(t, err)
	path := filepath.Join(t.TempDir(), KeyFile)
	for _, text := range []string{
		key, "\ufeff" + key + " \r\n", "# mine\r" + key + "\r", wide,
		keyComment + "<<<<<<< HEAD\n" + key + "\n=======\nANOTHERKEYFROMATEAMMATE\n>>>>>>> main\n",
	} {
		must(t, os.WriteFile(path, []byte(text), 0o600))
		if got, err := loadKey(path, io.Discard); string(got) != key {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
	must(t, os.WriteFile(path, []byte(keyComment), 0o600))
	if got, err := loadKey(path, io.Discard); err == nil {
		t.Errorf("a file with no key gave %q", got)
	}
	if teamKey(key).at("one universe") == teamKey(key).at("another") {
		t.Error("one universe could use what it is told at another")
	}
}
