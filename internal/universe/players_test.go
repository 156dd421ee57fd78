package universe_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func TestNamesAreTidiedAndNumbered(t *testing.T) {
	run(t, func(r *rig) {
		long := strings.Repeat("李", 30)
		for _, c := range [][2]string{
			{"Ann", "Ann"}, {" ann ", "ann 2"}, {"ＡＮＮ", "ＡＮＮ 3"}, {"Ann 2", "Ann 2 2"},
			{"Zoe\u0308  Иван", "Zoë Иван"}, {"\x1b[2JBob\u202e\a", "[2JBob"}, {"👩‍👩‍👧", "👩‍👩‍👧"},
			{long, long}, {long, strings.Repeat("李", 28) + " 2"},
		} {
			equal(r, "the name", r.register(c[0]).Welcome.Name, c[1])
		}
		for _, bad := range []string{"", "  ", "\x1b\x07", "\u200b", long + "x", "a" + strings.Repeat("\u0301", 1000)} {
			r.refusal(r.connect(), protocol.Register{Protocol: 1, Name: bad}, protocol.BadName)
		}
	})
}

func TestAClassRegistersAtOnceUnderOneName(t *testing.T) {
	run(t, func(r *rig) {
		r.delay.Store(int64(30 * time.Millisecond))
		var class []*world
		for range 40 {
			w := r.connect()
			w.Send(protocol.Register{Protocol: 1, Name: "student"})
			class = append(class, w)
		}
		names := map[string]bool{}
		for _, w := range class {
			names[universetest.Expect[protocol.Welcome](w).Name] = true
		}
		equal(r, "the number of names", len(names), 40)
		equal(r, "the last name's use", names["student 40"], true)
	})
}

func TestATokenOrACodeIsTheSamePlayerAcrossARestart(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.register("Ann")
		r.restart()
		if err := ann.Closed(); !errors.Is(err, link.ErrShuttingDown) {
			r.Fatalf("the connection ended with %v", err)
		}
		back := r.connect().Register(protocol.Register{Name: "Somebody", Token: ann.Welcome.Token}).Welcome
		equal(r, "the name", back.Name, "Ann")
		equal(r, "the universe", back.Universe, ann.Welcome.Universe)

		typed := strings.ToLower(ann.Welcome.Code[:3] + "-" + ann.Welcome.Code[3:])
		byCode := r.connect().Register(protocol.Register{Name: "ANN", Code: typed})
		equal(r, "the name", byCode.Welcome.Name, "Ann")
		equal(r, "the name by the new token", r.again(byCode).Welcome.Name, "Ann")
		equal(r, "the name by the old token", r.again(ann).Welcome.Name, "Ann")

		stranger := r.connect().Register(protocol.Register{Name: "Ann", Token: "made up"}).Welcome
		equal(r, "a stranger's name", stranger.Name, "Ann 2")
		r.refusal(r.connect(), protocol.Register{Protocol: 1, Name: "Ann", Code: stranger.Code}, protocol.BadCode)
	})
}

func TestADoorsOwnSecretCanStandForAPlayer(t *testing.T) {
	run(t, func(r *rig) {
		r.ok(r.AddToken(r.register("Ann").Welcome.Token, "key"))
		if name, online, ok := r.Holder("key"); name != "Ann" || !online || !ok {
			r.Fatalf("the holder is %q, %v, %v", name, online, ok)
		}
		equal(r, "the name", r.connect().Register(protocol.Register{Token: "key"}).Welcome.Name, "Ann")
	})
}

func TestTheNewestConnectionWins(t *testing.T) {
	run(t, func(r *rig) {
		old, bob := r.sit("Ann"), r.sit("Bob")
		newer := r.again(old)
		equal(r, "the code", universetest.Expect[protocol.Done](old).Code, protocol.Replaced)
		equal(r, "the seat", newer.Join(protocol.Join{Table: "t"}).Seat, 0)
		if err := old.Closed(); !errors.Is(err, link.ErrClosed) {
			r.Fatalf("the old connection ended with %v", err)
		}
		newer.Play(`"add"`, 1)
		equal(r, "Ann's presence", r.latest(bob).Present[0], true)
		equal(r, "the players online", len(r.Players()), 2)
	})
}

func TestWrongGuessesAreSlowedButLockNobodyOut(t *testing.T) {
	run(t, func(r *rig) {
		right := protocol.Register{Protocol: 1, Name: "Ann", Password: " sesame "}
		ann := r.connect().Register(right)
		r.refusal(r.connect(), protocol.Register{Protocol: 1, Token: ann.Welcome.Token}, protocol.BadPassword)

		started := time.Now()
		for range 100 {
			r.refusal(r.connect(), protocol.Register{Protocol: 1, Name: "Stale", Password: "last week's"}, protocol.BadPassword)
		}
		equal(r, "the cost of repeating one mistake", time.Since(started), 0)
		for i := range 30 {
			r.refusal(r.connect(), protocol.Register{Protocol: 1, Name: "Eve", Password: fmt.Sprint(i)}, protocol.BadPassword)
		}
		if took := time.Since(started); took < 10*time.Second {
			r.Fatalf("30 guesses took only %v", took)
		}
		r.connect().Register(right)

		var many []*world
		for i := range 100 {
			many = append(many, r.connect())
			many[len(many)-1].Send(protocol.Register{Protocol: 1, Name: "Eve", Password: fmt.Sprint("guess ", i)})
		}
		// A returning player is not held up at all.
		started = time.Now()
		r.connect().Register(protocol.Register{Token: ann.Welcome.Token, Password: "sesame"})
		equal(r, "the wait", time.Since(started), 0)
		answered := 0
		for _, w := range many {
			if universetest.Expect[protocol.Refused](w).Code == protocol.BadPassword {
				answered++
			}
		}
		if answered > 20 {
			r.Fatalf("%d of 100 guesses at once were answered", answered)
		}
	}, func(c *universe.Config) { c.Password = "sesame" })
}

func TestChatStaysWhereItIsSaid(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob, cy, di := r.sit("Ann"), r.sit("Bob"), r.register("Cy"), r.register("Di")
		ann.Send(protocol.Say{Text: "hello\x1b[2J\nthere"})
		equal(r, "what Bob hears", universetest.Expect[protocol.Said](bob), protocol.Said{Name: "Ann", Text: "hello[2J there"})
		cy.Send(protocol.Say{Text: "lobby"})
		equal(r, "what Di hears", universetest.Expect[protocol.Said](di).Text, "lobby")
		bob.Send(protocol.Say{Text: "table"})
		equal(r, "what Bob hears next", universetest.Expect[protocol.Said](bob).Text, "table")
		r.refusal(ann, protocol.Say{Text: " "}, protocol.BadMessage)
	})
}
