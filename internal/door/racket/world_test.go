package racket

import (
	"bufio"
	"context"
	"io"
	"log/slog"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/internal/door/racket/datum"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/protocol"
)

// peer is the Racket end of a connection.
type peer struct {
	t *testing.T
	net.Conn
	lines *bufio.Reader
}

func newPeer(t *testing.T, conn net.Conn) peer {
	t.Cleanup(func() { _ = conn.Close() })
	return peer{t, conn, bufio.NewReader(conn)}
}

func (p peer) say(text string) {
	p.t.Helper()
	if _, err := io.WriteString(p, text+"\n"); err != nil {
		p.t.Fatalf("send %.40s: %v", text, err)
	}
}

func (p peer) line() string {
	p.t.Helper()
	_ = p.SetReadDeadline(time.Now().Add(time.Minute))
	line, err := p.lines.ReadString('\n')
	if err != nil {
		p.t.Fatalf("the Racket world read %q and then: %v", line, err)
	}
	return strings.TrimSuffix(line, "\n")
}

func (p peer) hears(want ...string) {
	p.t.Helper()
	for _, line := range want {
		if got := p.line(); got != line {
			p.t.Fatalf("the Racket world heard %.200s, want %.200s", got, line)
		}
	}
}

func (p peer) isRefused(why string) {
	p.t.Helper()
	if got := p.line(); !strings.HasPrefix(got, "(refused ") || !strings.Contains(got, why) {
		p.t.Fatalf("the Racket world heard %.200s, want a refusal about %q", got, why)
	}
}

func (p peer) isHungUpOn() {
	p.t.Helper()
	if rest, err := io.ReadAll(p.lines); err != nil || len(rest) > 0 {
		p.t.Fatalf("the Racket world read %q and %v, want the end", rest, err)
	}
}

// script plays the universe's end of a connection.
type script struct {
	t *testing.T
	link.Conn
}

func (s script) gets(want string) {
	s.t.Helper()
	if got, err := s.Read(); string(got) != want {
		s.t.Fatalf("the universe got %.200s (%v), want %s", got, err, want)
	}
}

func (s script) sends(frames ...string) {
	s.t.Helper()
	for _, frame := range frames {
		if err := s.Write([]byte(frame)); err != nil {
			s.t.Fatal(err)
		}
	}
}

func (s script) seesResignation() {
	s.t.Helper()
	s.gets(`{"type":"leave","resign":true}`)
	s.sends(`{"type":"left","table":"t"}`)
}

const (
	registration = `(REGISTER ((name "Ann")))`
	welcome      = `{"type":"welcome","name":"Ann 2","token":"secret"}`
	joined       = `{"type":"joined","table":"t","game":"war","seat":1}`
)

// bench is a door between a scripted world and a scripted universe, on a fake clock.
type bench struct {
	world   peer
	dialled chan script
}

func onBench(t *testing.T, test func(t *testing.T, b bench)) {
	synctest.Test(t, func(t *testing.T) {
		ours, theirs := net.Pipe()
		b := bench{newPeer(t, theirs), make(chan script, 2)}
		ended := make(chan struct{})
		go func() {
			defer close(ended)
			serveWorld(t.Context(), ours, Config{
				Game: "war", Settings: protocol.Settings{"cards": "3"}, Password: "sesame",
				Dialer: func(string) link.Dialer { return b.dial }, Log: slog.New(slog.DiscardHandler),
			})
		}()
		test(t, b)
		_ = theirs.Close()
		<-ended
	})
}

func (b bench) dial(context.Context) (link.Conn, error) {
	near, far := link.Pipe()
	b.dialled <- script{b.world.t, far}
	return near, nil
}

func (b bench) seat() script {
	b.world.say(registration)
	u := <-b.dialled
	u.gets(`{"type":"register","protocol":1,"name":"Ann","password":"sesame"}`)
	u.sends(welcome)
	u.gets(`{"type":"join","game":"war","settings":{"cards":"3"}}`)
	u.sends(`{"type":"loading"}`, `{"type":"from the future"}`, joined)
	b.world.hears("(OKAY)")
	return u
}

func TestAWorldHearsOnlyDataUntilItSubscribes(t *testing.T) {
	onBench(t, func(_ *testing.T, b bench) {
		u := b.seat()
		u.sends(`{"type":"view","view":{"round":1}}`, `{"type":"mail","text":"Dealt."}`,
			`{"type":"refused","code":"bad-move","reason":"Wait."}`, `{"type":"said","name":"Bo","text":"hi"}`,
			`{"type":"mail","data":[[12,"hearts"]]}`)
		b.world.hears(`((12 "hearts"))`)

		b.world.say("(subscribe views)")
		b.world.hears(`(joined "t" "war" 1)`, "(view ((round 1)))")
		b.world.say("(subscribe views)")
		u.sends(`{"type":"mail","text":"Dealt."}`, `{"type":"refused","code":"bad-move","reason":"Wait."}`,
			`{"type":"said","name":"Bo","text":"hi"}`, `{"type":"mail","data":null}`,
			`{"type":"done","code":"dismissed","reason":"You are out."}`)
		b.world.hears(`(news "Dealt.")`, `(refused "Wait." bad-move)`, `(said "Bo" "hi")`, "null", `(news "You are out.")`, "done")
		b.world.isHungUpOn()
	})
}

func TestDataAreTheMovesThatStudentsMean(t *testing.T) {
	onBench(t, func(_ *testing.T, b bench) {
		u := b.seat()
		for sent, move := range map[string]string{
			`"left"`: `"left"`, `left`: `"left"`, `#\w`: `"w"`, `"\r"`: `"enter"`, `"numpad-enter"`: `"enter"`,
			`"numpad2"`: `"2"`, "(12\n hearts)": `[12,"hearts"]`, `((pawn 2))`: `{"pawn":2}`,
		} {
			b.world.say(sent)
			u.gets(`{"type":"move","move":` + move + `}`)
		}
		_ = b.world.Close()
		u.seesResignation()
	})
}

func TestTheEndOfTheGameSendsDoneAfterTheLastMail(t *testing.T) {
	onBench(t, func(_ *testing.T, b bench) {
		u := b.seat()
		b.world.say("(subscribe views)")
		b.world.hears(`(joined "t" "war" 1)`)
		u.sends(`{"type":"view","view":{},"result":{"text":"Ann wins.","scores":[{"name":"Ann","score":6,"won":true}]}}`)
		b.world.hears("(view ())", `(result "Ann wins." (("Ann" 6 #t)))`)
		u.gets(`{"type":"leave"}`)
		u.sends(`{"type":"mail","data":[1]}`, `{"type":"left","table":"t"}`)
		b.world.hears("(1)", "done")
		sent := time.Now()
		b.world.isHungUpOn()
		if waited := time.Since(sent); waited < linger {
			t.Errorf("the world had only %v to handle done", waited)
		}
	})
}

func TestAnOffenderIsToldWhyAndGivesUpItsSeat(t *testing.T) {
	for text, why := range map[string]string{
		"(a . b)":                             "dotted pair",
		"(half a datum":                       "No whole datum came in 10s",
		strings.Repeat("(", 1000):             "nested",
		strings.Repeat("a", datum.Largest+10): "at most 65536 bytes",
		`"` + strings.Repeat("\x01", datum.Largest/2) + `"`: "As JSON",
	} {
		onBench(t, func(_ *testing.T, b bench) {
			u := b.seat()
			go func() { _, _ = io.WriteString(b.world, text+"\n") }()
			u.seesResignation()
			b.world.isRefused(why)
			b.world.hears("done")
			b.world.isHungUpOn()
		})
	}
}

func TestAFloodOfSubscriptionsIsStopped(t *testing.T) {
	onBench(t, func(_ *testing.T, b bench) {
		u := b.seat()
		go func() { _, _ = io.WriteString(b.world, strings.Repeat("(subscribe views)\n", 2000)) }()
		b.world.hears(`(joined "t" "war" 1)`)
		u.seesResignation()
		b.world.isRefused("subscribe once")
	})
}

func TestAQuietWorldKeepsItsSeat(t *testing.T) {
	onBench(t, func(_ *testing.T, b bench) {
		u := b.seat()
		time.Sleep(time.Hour)
		b.world.say("1")
		u.gets(`{"type":"move","move":1}`)
		u.sends(`{"type":"left","table":"t","reason":"The teacher closed the table."}`)
		b.world.hears("done")
	})
}

func TestACostlyDatumIsFollowedByARest(t *testing.T) {
	onBench(t, func(t *testing.T, b bench) {
		u, began := b.seat(), time.Now()
		b.world.say("(1")
		time.Sleep(2 * slowRead) // on a fake clock, only waiting takes time
		b.world.say("2)")
		u.gets(`{"type":"move","move":[1,2]}`)
		if took := time.Since(began); took != 10*slowRead {
			t.Errorf("reading and resting took %v", took)
		}
		_ = b.world.Close()
		u.seesResignation()
	})
}

func TestAWorldThatStopsReadingGivesUpItsSeat(t *testing.T) {
	onBench(t, func(_ *testing.T, b bench) {
		u := b.seat()
		u.sends(`{"type":"mail","data":1}`)
		u.seesResignation()
	})
}

func TestASeatIsGivenUpEvenAfterTheUniverseDropsTheWorld(t *testing.T) {
	onBench(t, func(_ *testing.T, b bench) {
		b.seat().Close(link.TryLater)
		u := <-b.dialled
		u.gets(`{"type":"register","protocol":1,"name":"Ann 2","token":"secret","password":"sesame"}`)
		u.sends(welcome)
		u.gets(`{"type":"join","table":"t","seat":1}`)
		u.sends(joined)
		u.seesResignation()
		b.world.hears("done")
	})
}

func TestAUniverseThatShutsDownSendsNoDone(t *testing.T) {
	onBench(t, func(_ *testing.T, b bench) {
		b.seat().Close(link.ShuttingDown)
		b.world.isHungUpOn()
	})
}

func TestARefusalFollowsTheAcknowledgement(t *testing.T) {
	onBench(t, func(_ *testing.T, b bench) {
		b.world.say(registration)
		(<-b.dialled).sends(`{"type":"refused","code":"closed","reason":"Registration is closed."}`)
		b.world.hears("(OKAY)", `(refused "Registration is closed." closed)`, "done")
	})
	for first, why := range map[string]string{"GET / HTTP/1.1": "for Racket worlds", "(REGISTER ())": "start with", "": "10s"} {
		onBench(t, func(t *testing.T, b bench) {
			b.world.say(first)
			b.world.hears("(OKAY)")
			b.world.isRefused(why)
			if len(b.dialled) > 0 {
				t.Errorf("%q reached the universe", first)
			}
		})
	}
}

func TestNames(t *testing.T) {
	for given, want := range map[string]string{
		`"Ann"`: "Ann", `world123`: "world123", `"  "`: "Racket", `42`: "42", `"A\e[2Jnn\n"`: "A [2Jnn",
		strings.Repeat("a", 99): strings.Repeat("a", longestName),
	} {
		value, _ := datum.Parse("(REGISTER ((name " + given + ")))")
		if got, err := registeredName(value); got != want {
			t.Errorf("%s became %q (%v), want %q", given, got, err, want)
		}
	}
}
