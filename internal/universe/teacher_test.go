package universe_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func TestSendEveryoneSplitsAClassEvenly(t *testing.T) {
	for _, c := range []struct {
		people int
		given  map[string]string
		want   string
	}{
		{30, nil, "[3 3 4 4 4 4 4 4]"}, {5, nil, "[2 3]"}, {1, nil, "[1]"},
		{7, map[string]string{"players": "2"}, "[1 2 2 2]"}, {5, map[string]string{"computers": "2"}, "[1 2 2]"},
	} {
		t.Run(c.want, func(t *testing.T) {
			run(t, func(r *rig) {
				class := []*world{r.sit("Early")}
				for i := 1; i < c.people; i++ {
					class = append(class, r.register(fmt.Sprint("P", i)))
				}
				universetest.Dial(r.T, r.Dialer(universe.Peer{SingleGame: true})).Register(protocol.Register{Name: "Racket"})
				sent, err := r.SendEveryone("counter", c.given)
				r.ok(err)
				sizes := map[string]int{}
				for _, w := range class {
					sizes[universetest.Expect[protocol.Joined](w).Table]++
				}
				equal(r, "the sizes", fmt.Sprint(slices.Sorted(maps.Values(sizes))), c.want)
				for _, name := range sent.Tables {
					equal(r, "the status of "+name, r.stored(name).Status, protocol.Playing)
				}
				equal(r, "the old table's players", len(r.stored("t").Players), 1)
			})
		})
	}
}

func TestPausingStopsMovesAndTimeAcrossARestart(t *testing.T) {
	for name, pause := range map[string]func(*rig, bool) error{
		"a table":   func(r *rig, on bool) error { return r.PauseTable("t", on) },
		"the class": func(r *rig, on bool) error { return r.EndClass(on) },
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r *rig) {
				ann := r.sit("Ann")
				ann.Play(`"alarm"`, 1)
				r.ok(pause(r, true))
				equal(r, "the status", universetest.Expect[protocol.View](ann).Status, protocol.Paused)
				r.restart()
				ann = r.again(ann)
				equal(r, "the status in the lobby", r.lobby(ann).Tables[0].Status, protocol.Paused)
				ann.Join(protocol.Join{Table: "t"})
				time.Sleep(time.Hour)
				equal(r, "the wakes", r.latest(ann).Wakes, 0)
				r.refusal(ann, move("add", 2), protocol.TablePaused)

				r.ok(pause(r, false))
				time.Sleep(time.Minute)
				equal(r, "the wakes after resuming", r.latest(ann).Wakes, 1)
				ann.Play(`"add"`, 3)
			})
		})
	}
}

func TestOpeningFillingRestartingAndClosingATable(t *testing.T) {
	run(t, func(r *rig) {
		_, err := r.OpenTable("counter", "t", map[string]string{"start": "5"})
		r.ok(err)
		if _, err := r.OpenTable("counter", "T", nil); err == nil {
			r.Fatal("the table was opened twice")
		}
		ann, bob, watcher := r.sit("Ann"), r.sit("Bob"), r.register("Wat")
		watcher.Join(protocol.Join{Table: "t", Watch: true})
		added, err := r.AddComputers("t", 5)
		r.ok(err)
		equal(r, "the computers added", added, 2)
		ann.Play(`"add"`, 1)

		next, err := r.RestartTable("t")
		r.ok(err)
		for seat, w := range map[game.Seat]*world{0: ann, 1: bob, game.Spectator: watcher} {
			equal(r, "the new place", universetest.Expect[protocol.Joined](w), protocol.Joined{Table: next, Game: "counter", Seat: seat})
			equal(r, "the count", r.latest(w).Count, 5)
		}
		r.ok(r.CloseTable(next))
		equal(r, "telling Ann why", strings.Contains(universetest.Expect[protocol.Left](ann).Reason, "closed"), true)
		r.refusal(ann, protocol.Join{Table: next}, protocol.TableOver)
		equal(r, "the tables listed", len(r.lobby(ann).Tables)+len(r.Tables()), 0)
	})
}

func TestAPlayerIsOnlineAsSoonAsTheyAreWelcomed(t *testing.T) {
	run(t, func(r *rig) {
		for range 200 {
			ann := r.register("Ann")
			if _, online, _ := r.Holder(ann.Welcome.Token); !online {
				r.Fatalf("%s was welcomed, but would miss being renamed or removed", ann.Welcome.Name)
			}
		}
	})
}

func TestTheTeacherMutesRenamesAndRemoves(t *testing.T) {
	run(t, func(r *rig) {
		rude, bob := r.sit("Rude"), r.sit("Bob")
		r.ok(r.Announce("Quiet, please."))
		equal(r, "the announcement", universetest.Expect[protocol.Said](bob), protocol.Said{Name: "Teacher", Text: "Quiet, please.", Teacher: true})
		r.ok(r.Mute("rude", true))
		r.refusal(rude, protocol.Say{Text: "boo"}, protocol.Muted)

		name, err := r.Rename("Rude", "Bob")
		r.ok(err)
		equal(r, "the new name", universetest.Expect[protocol.Renamed](rude).Name, "Bob 2")
		equal(r, "the name at the table", r.latest(bob).Names[0], name)
		code, err := r.ReturnCode(name)
		r.ok(err)
		equal(r, "the code", code, rude.Welcome.Code)

		r.ok(r.Remove(name))
		equal(r, "done's code", universetest.Expect[protocol.Done](rude).Code, protocol.Removed)
		r.ok(r.CloseRegistration(true))
		r.restart()
		equal(r, "the players left", strings.Join(r.stored("t").Players, ","), "Bob")
		r.refusal(r.connect(), protocol.Register{Protocol: 1, Token: rude.Welcome.Token}, protocol.Removed)
		r.refusal(r.connect(), protocol.Register{Protocol: 1, Name: name, Code: code}, protocol.Removed)
		r.refusal(r.connect(), protocol.Register{Protocol: 1, Name: "Disguise"}, protocol.Closed)
		r.again(bob)
	})
}

func TestTheConsoleWatchesUnseen(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		console := universetest.Dial(r.T, func(context.Context) (link.Conn, error) { return r.Observe(), nil })
		r.refusal(console, protocol.Join{Table: "t"}, protocol.NoSeat)
		console.Join(protocol.Join{Table: "t", Watch: true})
		ann.Play(`"add"`, 1)
		equal(r, "the count", r.latest(console).Count, 1)
		equal(r, "the players", len(r.Players()), 1)
		equal(r, "the spectators", r.Tables()[0].Watching, 0)
	})
}

func TestTheTapHidesSecretsAndMarksWhatIsPrivate(t *testing.T) {
	run(t, func(r *rig) {
		var mu sync.Mutex
		var all, public strings.Builder
		r.Tap(func(traffic universe.Traffic) {
			mu.Lock()
			defer mu.Unlock()
			if traffic.Message == nil {
				return
			}
			frame, _ := protocol.Encode(traffic.Message)
			if all.Write(frame); !traffic.Private {
				public.Write(frame)
			}
		})
		ann := r.connect().Register(protocol.Register{Name: "Ann", Password: "sesame"})
		secrets := ann.Welcome
		ann = r.connect().Register(protocol.Register{Name: "Ann", Password: "sesame", Token: secrets.Token, Code: secrets.Code})
		r.ok(ann.Conn.Write([]byte(`{"type":"register","password":"sesame"`)))
		r.refused(ann, protocol.BadMessage)
		ann.Join(anyCounter)
		ann.Play(`"whisper"`, 1)
		synctest.Wait()

		mu.Lock()
		defer mu.Unlock()
		for _, secret := range []string{"sesame", secrets.Token, secrets.Code} {
			equal(r, "showing "+secret, strings.Contains(all.String(), secret), false)
		}
		for _, private := range []string{"psst", `"Secret":0`} {
			equal(r, "hearing "+private, strings.Contains(all.String(), private), true)
			equal(r, "calling public "+private, strings.Contains(public.String(), private), false)
		}
	}, func(c *universe.Config) { c.Password = "sesame" })
}
