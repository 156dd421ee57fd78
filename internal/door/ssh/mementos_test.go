package ssh

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/door/guest/guesttest"
	"github.com/universe/universe/internal/testing/termtest"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/internal/world"
)

func TestATableAChatLineAndAReviewSurviveALostConnectionAndARestart(t *testing.T) {
	t.Parallel()
	config, folder, key := universe.Config{Store: universetest.Store(t, t.TempDir())}, t.TempDir(), newKey(t)
	s := serveFrom(t, guesttest.Start(t, config, guest.UsualLimits), folder)
	restart := func() {
		s.stop()
		s.pool.Universe.Close()
		s = serveFrom(t, guesttest.Start(t, config, guest.UsualLimits), folder)
	}
	ann := sitDown(s.ssh("ann", key))
	ann.Answer("ann@0:", "x\thalf a")
	ann.Expect("Say: half a")
	ann.Kill()
	guesttest.AwaitGuests(t, s.pool, 0)

	ann = s.ssh("ann", key)
	ann.Answer("Say: half a", " line")
	ann.Expect("Say: half a line")
	restart()

	ann = s.ssh("ann", key)
	ann.Answer("Say: half a line", termtest.Enter)
	if left, err := config.Store.Fact(store.GuestMementos); left != "" || err != nil {
		t.Errorf("after a start, the database has %q (%v)", left, err)
	}
	if screen := ann.Expect("ann: half a line"); !strings.Contains(screen, "ann@0: x") {
		t.Errorf("the table is not as it was:\n%s", screen)
	}
	ann.Type(guesttest.Final)
	ann.Answer("play again", "v")
	ann.Answer("saw it", "s")
	ann.Expect("as spectators saw it")
	time.Sleep(time.Second) // a review's place is noted at a tick
	restart()

	ann = s.ssh("ann", key)
	ann.Answer("as spectators saw it", termtest.Interrupt)
	ann.Exit()
	s.ssh("ann", key).Expect("Lobby") // she left on purpose
}

func TestAMementoBelongsToTheLatestConnectionAndExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		kept, old, next := mementos{byName: map[string]memento{}}, new(clientConn), new(clientConn)
		kept.remember(old, world.Memento{Name: "Ann", Table: "first"})
		time.Sleep(2 * keptFor)
		if m := kept.resume("Ann"); m == nil || m.Table != "first" || kept.resume("Bob") != nil {
			t.Fatalf("while her old connection lingers, Ann has %+v", m)
		}
		kept.remember(next, world.Memento{Name: "Ann", Table: "second"})
		kept.end(old, false)
		kept.remember(next, world.Memento{Name: "Anna", Table: "second"})
		kept.end(next, true)
		time.Sleep(keptFor)
		if m := kept.resume("Anna"); m == nil || m.Table != "second" || kept.resume("Ann") != nil {
			t.Fatalf("after a change of name, Anna has %+v", m)
		}
		time.Sleep(time.Second)
		if m := kept.resume("Anna"); m != nil {
			t.Errorf("later, she still has %+v", m)
		}
	})
}
