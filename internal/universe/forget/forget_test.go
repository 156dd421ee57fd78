package forget_test

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/forget"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/relay"
)

// In spell, the move "enter" is always right, and so is the length of one's own name.
var games = runner.List{runner.Compiled(relay.Game), runner.Compiled(game.Game[int, string, int, struct{}]{
	Name: "spell", Seats: 2,
	Rules: game.Rules[int, string, int]{
		Join: func(_ *int, step game.Step, _ game.Seat) error {
			step.Begin()
			return nil
		},
		Move: func(_ *int, step game.Step, seat game.Seat, move string) error {
			if move != "enter" && move != fmt.Sprint(len(step.Name(seat))) {
				return errors.New("wrong")
			}
			return nil
		},
		View: func(*int, game.Table, game.Seat) int { return 0 },
	},
	Screen: game.Screen[struct{}, string, int]{Draw: func(*game.World[struct{}, int], *game.Canvas) {}},
})}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// afterLesson returns the store of a universe that has stopped.
func afterLesson(t *testing.T, lesson func(*universe.Universe)) *store.Store {
	s := universetest.Store(t, t.TempDir())
	log, err := os.Create(filepath.Join(s.Dir(), "universe.log"))
	must(t, err)
	u := universetest.Start(t, universe.Config{Games: games, Store: s, Log: slog.New(slog.NewTextHandler(log, nil))})
	lesson(u)
	u.Close()
	must(t, log.Close())
	return s
}

// forgetPlayer returns the plan that it carried out, and the store opened again.
func forgetPlayer(t *testing.T, s *store.Store, name string) (*forget.Plan, *store.Store) {
	plan, err := forget.Player(t.Context(), s, games, name)
	must(t, err)
	must(t, plan.Do())
	reopened, err := store.OpenReadOnly(s.Dir())
	must(t, err)
	t.Cleanup(func() { _ = reopened.Close() })
	return plan, reopened
}

func replayed(t *testing.T, s *store.Store, table string) string {
	t.Helper()
	var record strings.Builder
	must(t, s.Export(table, &record))
	_, err := runner.Read(games, strings.NewReader(record.String()))
	must(t, err)
	return record.String()
}

func say(w *universetest.World, text string) {
	w.Send(protocol.Say{Text: text})
	universetest.Await(w, func(said protocol.Said) bool { return said.Text == text })
}

func TestAForgottenNameIsInNoFile(t *testing.T) {
	var token string
	s := afterLesson(t, func(u *universe.Universe) {
		w, bo := universetest.Register(t, u, "Wilhelmina"), universetest.Register(t, u, "Bo")
		token = w.Welcome.Token
		say(w, "my secret")
		w.Join(protocol.Join{Game: "relay", Table: "Wilhelmina's table"})
		bo.Join(protocol.Join{Table: "Wilhelmina's table"})
		_, err := u.Rename("Wilhelmina", `Xanthe "Q" <李>`)
		must(t, err)
		bo.Play(`{"to":"wilhelmina","xanthe \"q\" <李>":2}`, 1)
		say(bo, `good luck, Xanthe "Q" <李>!`)
		w.Join(protocol.Join{Game: "relay", Table: "other"})
		must(t, u.SetFact(store.GuestMementos, `{"Xanthe":{"activity":{"draft":"my secret"}}}`))
	})
	g := store.Game{Name: "snake", Team: "key", Waiting: &store.Version{Digest: "d", Sender: `xanthe "Q" <李>`, Address: "192.0.2.7"}}
	must(t, s.Commit(&store.Change{Games: &store.GameChange{Game: &g, File: &store.GameFile{Digest: "d", Compressed: []byte("by Xanthe")}}}))

	plan, s := forgetPlayer(t, s, `xanthe  "q" <李>`)
	// The store that wrote is still open, so its WAL is among these.
	files, _ := filepath.Glob(filepath.Join(s.Dir(), "*.*"))
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		if found := regexp.MustCompile(`(?i).{0,40}(wilhelm|xanthe|my secret|192\.0\.2\.7).{0,40}`).Find(text); found != nil {
			t.Errorf("%s has %q", file, found)
		}
	}
	chat, _ := s.Fact(store.ChatAt(1))
	log, _ := os.ReadFile(filepath.Join(s.Dir(), "universe.log"))
	if record := replayed(t, s, "relay-1"); !strings.Contains(record, `"name":"Bo"`) || !strings.Contains(record, `{"to":"Forgotten 1","Forgotten 1":2}`) ||
		!strings.Contains(chat, "good luck, Forgotten 1!") || !strings.Contains(string(log), "player=Bo") || len(plan.Kept) > 0 || !plan.HasSeats {
		t.Errorf("after %+v, what is left is\n%s\n%s\n%s", plan.Effects, record, chat, log)
	}
	if _, err := s.PlayerByToken(token); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("the token gives %v", err)
	}
}

func TestOthersKeepTheirNames(t *testing.T) {
	s := afterLesson(t, func(u *universe.Universe) {
		for _, name := range []string{"Ann", "Ann", "Anna"} {
			universetest.Register(t, u, name).Join(protocol.Join{Game: "relay", Table: "ours"})
		}
	})
	if _, err := forget.Player(t.Context(), s, games, "An"); err == nil {
		t.Error("part of a name was enough")
	}
	_, s = forgetPlayer(t, s, "Ann")
	if table, _ := s.Table("ours"); strings.Join(table.Players, ",") != "Forgotten 1,Ann 2,Anna" || !strings.Contains(replayed(t, s, "ours"), `"Ann 2"`) {
		t.Errorf("the players are %q", table.Players)
	}
}

func TestAMergedPlayerIsForgottenUnderEveryName(t *testing.T) {
	s := afterLesson(t, func(u *universe.Universe) {
		say(universetest.Register(t, u, "Quill"), "hello")
		universetest.Register(t, u, "Quentin")
		universetest.Register(t, u, "Quentin Two").Join(protocol.Join{Game: "relay", Table: "ours"})
		_, err := u.Rename("Quentin Two", "Bo")
		must(t, err)
		must(t, u.Merge("Quill", "Quentin"))
	})
	if _, err := forget.Player(t.Context(), s, games, "quill"); err == nil || !strings.Contains(err.Error(), `now called "Quentin"`) {
		t.Errorf("the old name gives %v", err)
	}
	_, s = forgetPlayer(t, s, "Quentin")
	for _, name := range []string{"universe.db", "universe.log"} {
		if text, _ := os.ReadFile(filepath.Join(s.Dir(), name)); strings.Contains(string(text), "Quill") || !strings.Contains(string(text), "Quentin Two") {
			t.Errorf("%s has the wrong names", name)
		}
	}
	if record := replayed(t, s, "ours"); strings.Contains(record, "Forgotten") {
		t.Errorf("a classmate's record is now\n%s", record)
	}
}

func TestNoRecordIsLeftThatDoesNotReplay(t *testing.T) {
	s := afterLesson(t, func(u *universe.Universe) {
		w := universetest.Register(t, u, "Enter")
		for table, move := range map[string]string{"word": `"enter"`, "length": `"5"`} {
			w.Join(protocol.Join{Game: "spell", Table: table})
			w.Play(move, 1)
		}
	})
	plan, s := forgetPlayer(t, s, "enter")
	if record := replayed(t, s, "word"); strings.Contains(record, "Enter") || len(plan.Kept) != 1 || !strings.Contains(plan.Kept[0], "table word") {
		t.Errorf("%q is said of\n%s", plan.Kept, record)
	}
	if _, err := s.Table("length"); !errors.Is(err, store.ErrNotFound) || !strings.Contains(strings.Join(plan.Effects, ""), "length is deleted") {
		t.Errorf("the table gives %v after %q", err, plan.Effects)
	}
}
