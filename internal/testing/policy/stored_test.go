package policy

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/universe/universe/dungeon"
	"github.com/universe/universe/examples/stopwatch"
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/relay"
	"github.com/universe/universe/war"
)

var games = runner.List{runner.Compiled(dungeon.Game), runner.Compiled(ludo.Game), runner.Compiled(war.Game), runner.Compiled(relay.Game), runner.Compiled(stopwatch.Game)}

// contents is what the release that wrote a database told one of its players.
type contents struct {
	Welcome protocol.Welcome
	Scores  []protocol.HighScore
	Tables  []struct {
		Joined protocol.Joined
		// View is the last that the player saw. Later releases may add fields to it.
		View protocol.View
	}
}

// TestAReleasedDatabaseOpensWhole goes through each testdata/schema-N/universe.db.
func TestAReleasedDatabaseOpensWhole(t *testing.T) {
	folders, _ := filepath.Glob(filepath.Join(testenv.Root(t), "testdata", "schema-*"))
	if len(folders) == 0 {
		t.Fatal("there is no released database")
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			copied := t.TempDir()
			var want contents
			text, err := os.ReadFile(filepath.Join(folder, "contents.json"))
			if err == nil {
				err = json.Unmarshal(text, &want)
			}
			if err == nil {
				err = os.CopyFS(copied, os.DirFS(folder))
			}
			if err != nil {
				t.Fatal(err)
			}
			checkDatabase(t, copied, want)
		})
	}
}

func checkDatabase(t *testing.T, folder string, want contents) {
	s := universetest.Store(t, folder)
	u := universetest.Start(t, universe.Config{Games: games, Store: s})
	universetest.Connect(t, u).Register(protocol.Register{Name: want.Welcome.Name, Code: want.Welcome.Code})
	w := universetest.Connect(t, u).Register(protocol.Register{Token: want.Welcome.Token})
	if w.Welcome.Name != want.Welcome.Name || w.Welcome.Universe != want.Welcome.Universe {
		t.Errorf("the welcome is %+v, want %+v", w.Welcome, want.Welcome)
	}
	w.Send(protocol.List{})
	if lobby := universetest.Expect[protocol.Tables](w); !reflect.DeepEqual(lobby.Scores, want.Scores) || len(lobby.Tables) != len(want.Tables) {
		t.Errorf("the lobby has %d tables and the scores %v, want %d and %v", len(lobby.Tables), lobby.Scores, len(want.Tables), want.Scores)
	}
	for _, table := range want.Tables {
		var record bytes.Buffer
		if err := s.Export(table.Joined.Table, &record); err != nil {
			t.Fatal(err)
		}
		file, err := runner.Read(games, &record)
		if err != nil {
			t.Fatalf("%s: %v", table.Joined.Table, err)
		}
		then, err := file.Game.Reopen(file.Header)
		if err == nil {
			_, err = then.Replay(file.Events[:table.View.Event]...)
		}
		if err != nil {
			t.Fatal(err)
		}
		checkView(t, then, table.Joined.Seat, table.View.View)
		if joined := w.Join(protocol.Join{Table: table.Joined.Table, Seat: &table.Joined.Seat}); joined.N != table.View.N {
			t.Errorf("%s goes on from move %d, want %d", joined.Table, joined.N, table.View.N)
		}
	}
}

func checkView(t *testing.T, m *runner.Match, seat game.Seat, released json.RawMessage) {
	t.Helper()
	raw, err := m.View(seat)
	var got, want any
	if err != nil || json.Unmarshal(raw, &got) != nil || json.Unmarshal(released, &want) != nil || !holds(got, want) {
		t.Errorf("the view of %s is\n%s\nwhich lacks some of\n%s", m.Header.Game, raw, released)
	}
}

// holds reports whether decoded JSON has all of another, and perhaps more fields.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		for name := range want {
			ok = ok && holds(object[name], want[name])
		}
		return ok
	case []any:
		list, ok := got.([]any)
		for i := range want {
			ok = ok && len(list) == len(want) && holds(list[i], want[i])
		}
		return ok
	}
	return got == want
}

// TestEveryGameHasAReleasedRecord replays the records in each game's testdata.
func TestEveryGameHasAReleasedRecord(t *testing.T) {
	replayed := map[string]bool{}
	for path, text := range files(t, ".jsonl") {
		if !strings.HasPrefix(text, `{"format":`) || !within(strings.TrimPrefix(path, "examples/"), games.Names()...) {
			continue
		}
		file, err := runner.Read(games, strings.NewReader(text))
		if err != nil || file.Warning != "" {
			t.Fatalf("%s: %v %s", path, err, file.Warning)
		}
		replayed[file.Game.Name] = replayed[file.Game.Name] || file.Header.Rules == file.Game.Version
	}
	for _, g := range games {
		if !replayed[g.Name] {
			t.Errorf("%s/testdata has no record of version %d of its rules", g.Name, g.Version)
		}
	}
}
