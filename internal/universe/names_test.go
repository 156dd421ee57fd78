package universe_test

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/protocol"
)

// unreadText returns all that a world has been sent and has not read.
func unreadText(w *world) string {
	synctest.Wait()
	var text strings.Builder
	for _, message := range w.Unread() {
		frame, _ := protocol.Encode(message)
		text.Write(frame)
	}
	return text.String()
}

func TestALostNameGoesFromEveryScreen(t *testing.T) {
	for now, lose := range map[string]func(*rig) error{
		"Nice":          func(r *rig) error { _, err := r.Rename("Rude", "Nice"); return err },
		renames.Removed: func(r *rig) error { return r.Remove("Rude") },
		"Ann":           func(r *rig) error { r.register("Ann"); return r.Merge("Rude", "Ann") },
	} {
		t.Run(now, func(t *testing.T) {
			run(t, func(r *rig) {
				look := func(name string) *world { return r.connect().Register(protocol.Register{Name: name, History: true}) }
				check := func(what, text string) {
					r.Helper()
					if strings.Contains(strings.ToLower(text), "rude") || !strings.Contains(text, now) {
						r.Errorf("%s should name only %s: %s", what, now, text)
					}
				}
				rude, atEnd, inLobby := r.register("Rude"), look("Bob"), look("Cleo")
				rude.Send(protocol.Say{Text: "hello"})
				for _, name := range []string{"going", "over"} {
					rude.Join(protocol.Join{Game: "counter", Table: name})
					rude.Send(protocol.Say{Text: "I am rude"})
				}
				atEnd.Join(protocol.Join{Table: "over"})
				rude.Play(`"win"`, 1)
				inLobby.Send(protocol.List{})
				time.Sleep(time.Second)
				atEnd.Unread()
				inLobby.Unread()

				r.ok(lose(r))
				time.Sleep(time.Second)
				check("the lobby", unreadText(inLobby))
				seen := unreadText(atEnd)
				check("the finished table", seen[strings.LastIndex(seen, `{"type":"history"`):]+seen[strings.LastIndex(seen, `{"type":"view"`):])

				r.restart()
				late := look("Dan")
				late.Send(protocol.List{})
				check("the lobby after a restart", unreadText(late))
				for _, name := range []string{"going", "over"} {
					late.Send(protocol.Join{Table: name, Watch: true})
					check("the table "+name, unreadText(late))
				}
				record, err := r.Record("over")
				r.ok(err)
				text, err := io.ReadAll(record)
				r.ok(err)
				check("the review", string(text))
				_, err = runner.Read(r.Games(), strings.NewReader(string(text)))
				r.ok(err)
			})
		})
	}
}

func TestALostNameIsBlockedForADay(t *testing.T) {
	run(t, func(r *rig) {
		r.register("Rude")
		_, err := r.Rename("Rude", "Nice")
		r.ok(err)
		r.restart()
		for _, name := range []string{"Rude", " rUDE", "Rudе", "Rude 2"} { // the third has a Cyrillic letter
			r.refusal(r.connect(), protocol.Register{Protocol: 1, Name: name}, protocol.BadName)
		}
		time.Sleep(renames.Blocked + time.Second)
		equal(r, "the name a day later", r.sit("Rude").Welcome.Name, "Rude")
		equal(r, "the name in the list", r.Tables()[0].Players[0], "Rude")
	})
}

func TestRenamingSparesALongerName(t *testing.T) {
	run(t, func(r *rig) {
		r.sit("Ann")
		r.sit("Ann").Play(`"win"`, 1)
		_, err := r.Rename("Ann", "Ann Lee")
		r.ok(err)
		equal(r, "the names", strings.Join(r.Tables()[0].Players, ","), "Ann Lee,Ann 2")
	})
}

func TestMergingMakesBothDevicesOnePlayer(t *testing.T) {
	run(t, func(r *rig) {
		laptop, phone := r.register("Ann"), r.register("Ann")
		for i, w := range []*world{laptop, phone} {
			w.Join(protocol.Join{Game: "counter", Table: fmt.Sprint("won", i)})
			w.Play(`"win"`, 1)
			w.Join(protocol.Join{Game: "counter", Table: "shared"})
		}
		time.Sleep(time.Minute)
		plan, err := r.PlanMerge("ann 2", "ann")
		r.ok(err)
		equal(r, "the tables that they share", fmt.Sprint(plan.Shared), "[shared]")

		r.failing.Store(true)
		equal(r, "merging with a full disk fails", r.Merge("Ann 2", "Ann") != nil, true)
		r.failing.Store(false)
		time.Sleep(time.Minute)
		r.ok(r.Merge("Ann 2", "Ann"))
		equal(r, "the phone's new name", universetest.Expect[protocol.Renamed](phone).Name, "Ann")
		_ = phone.Closed()
		for restarts := range int64(2) {
			for i, w := range []*world{phone, laptop} {
				w = r.again(w)
				equal(r, "the code", w.Welcome.Code, laptop.Welcome.Code)
				equal(r, "the wins", r.lobby(w).Scores[0], protocol.HighScore{Game: "counter", Name: "Ann", Wins: 2, Played: 2})
				equal(r, "the seat that was in use", w.Join(protocol.Join{Table: "shared"}).Seat, game.Seat(1))
				w.Play(`"add"`, 2*restarts+int64(i)+1)
			}
			r.restart()
		}
		equal(r, "the next Ann", r.register("Ann").Welcome.Name, "Ann 3")

		// This also fails if an SQL table is added that the merge does not know.
		r.ok(r.config.Store.Read(context.Background(), func(db *store.Snapshot) error {
			var name string
			var names []string
			db.Each(store.SQL(`SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'player' ORDER BY 1`),
				[]any{&name}, func() { names = append(names, name) })
			equal(r, "the SQL tables with players", strings.Join(names, " "), "former_names hand_ins pairings places plays scores seats tokens visits")
			for _, name := range names {
				var rows int
				db.Each(store.SQL(`SELECT count(*) FROM `+name+` WHERE player = ?`, plan.From.ID), []any{&rows}, nil)
				equal(r, "the rows left in "+name, rows, 0)
			}
			return nil
		}))
	})
}

func TestAReviewStillReplaysWhenTheNameWasInASettingOrIsAColour(t *testing.T) {
	run(t, func(r *rig) {
		host := r.register("red")
		host.Join(protocol.Join{Game: "ludo", Table: "t", Settings: map[string]string{"players": "2", "keyboard": "red: Bo"}})
		host.Play(`"enter"`, 1)
		host.Send(protocol.Leave{Resign: true})
		universetest.Expect[protocol.Left](host)
		_, err := r.Rename("red", "Ann")
		r.ok(err)
		record, err := r.Record("t")
		r.ok(err)
		file, err := runner.Read(r.Games(), record)
		r.ok(err)
		equal(r, "the setting", file.Header.Settings["keyboard"], "Ann: Bo")
		equal(r, "the name", file.End.Seat(0).Name, "Ann")
	}, func(c *universe.Config) { c.Games = runner.List{runner.Compiled(ludo.Game)} })
}
