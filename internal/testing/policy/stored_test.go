package policy

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/dungeon"
	"github.com/universe/universe/examples/stopwatch"
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/packed"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/versions"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/attendance"
	"github.com/universe/universe/internal/universe/catalogue"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/relay"
	"github.com/universe/universe/war"
)

var games = runner.List{runner.Compiled(dungeon.Game), runner.Compiled(ludo.Game), runner.Compiled(war.Game), runner.Compiled(relay.Game), runner.Compiled(stopwatch.Game)}

// packedGames compiles the file that the kept database and records hold only once.
var packedGames = &versions.Cache{
	Load: func(file []byte) (*runner.Game, error) { return packed.Load(file, packed.Options{}) },
	Read: func(string) ([]byte, error) { return nil, fs.ErrNotExist },
}

var library = runner.Games{List: games, Packed: packedGames.Get}

// contents is what the release that wrote a database told one of its players.
type contents struct {
	Welcome   protocol.Welcome
	Scores    []protocol.HighScore
	Standings *protocol.Standings
	Tables    []struct {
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
	checkReport(t, s, filepath.Join(folder, "report.csv"))
	u := universetest.Start(t, universe.Config{Games: games, Store: s, Loader: catalogue.Loader{Load: packedGames.Load, Check: packed.Check}})
	universetest.Connect(t, u).Register(protocol.Register{Name: want.Welcome.Name, Code: want.Welcome.Code})
	w := universetest.Connect(t, u).Register(protocol.Register{Token: want.Welcome.Token, Packed: true})
	if w.Welcome.Name != want.Welcome.Name || w.Welcome.Universe != want.Welcome.Universe {
		t.Errorf("the welcome is %+v, want %+v", w.Welcome, want.Welcome)
	}
	if got := u.Tournament.State(); want.Standings != nil && !reflect.DeepEqual(got.Entrants, want.Standings.Entrants) {
		t.Errorf("the standings are %+v, want %+v", got.Entrants, want.Standings.Entrants)
	}
	w.Send(protocol.List{})
	lobby := universetest.Expect[protocol.Tables](w)
	if !reflect.DeepEqual(lobby.Scores, want.Scores) {
		t.Errorf("the scores are %v, want %v", lobby.Scores, want.Scores)
	}
	for _, table := range want.Tables {
		listed := slices.ContainsFunc(lobby.Tables, func(line protocol.Table) bool { return line.Table == table.Joined.Table })
		if stored, err := s.Table(table.Joined.Table); err != nil || !listed && !stored.IsPastRound() {
			t.Errorf("%s is not in the lobby: %v", table.Joined.Table, err)
		}
		var record bytes.Buffer
		if err := s.Export(table.Joined.Table, &record); err != nil {
			t.Fatal(err)
		}
		file, err := runner.Read(library, &record)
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

// checkReport compares the figures of a report with those that the release gave, if it gave any.
func checkReport(t *testing.T, s *store.Store, path string) {
	released, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	days, _ := attendance.ParseDays("all", time.Now().UTC())
	report, err := attendance.Read(t.Context(), s, days)
	var text bytes.Buffer
	if err == nil {
		err = report.WriteCSV(&text)
	}
	if err != nil || text.String() != string(released) {
		t.Errorf("the report is\n%s\nwant\n%s\n%v", &text, released, err)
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

// TestReleasedRecordsOfEveryKindReplay has the records that belong to no one game's folder.
func TestReleasedRecordsOfEveryKindReplay(t *testing.T) {
	for name, want := range map[string]string{
		"packed":        `"Zoë 李"`,
		"takeover":      `"Cy"`,
		"racket-server": `(dots (\"Eve\" 150 150))`,
	} {
		text, err := os.ReadFile(filepath.Join(testenv.Root(t), "testdata", "records", name+".jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		if file, err := runner.Read(library, bytes.NewReader(text)); err != nil || file.Warning != "" || !strings.Contains(string(file.LastView), want) {
			t.Errorf("%s ends with the view %s, which lacks %s: %v %s", name, file.LastView, want, err, file.Warning)
		}
	}
}
