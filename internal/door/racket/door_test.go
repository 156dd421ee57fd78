package racket

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"os"
	"regexp"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/universe/universe/internal/door/racket/datum"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/relay"
	"github.com/universe/universe/war"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// site is a real universe with the door open on loopback.
type site struct {
	t        *testing.T
	universe *universe.Universe
	address  *net.TCPAddr
	join     protocol.Join
	shutDoor func()
}

func openSite(t *testing.T, config universe.Config, g *runner.Game, settings protocol.Settings) site {
	t.Helper()
	config.Games = runner.List{g}
	u := universetest.Start(t, config)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan struct{})
	go func() {
		defer close(served)
		Serve(ctx, smallBuffers{listener}, Config{
			Game: g.Name, Settings: settings, Verbatim: g.AnyMove, Password: config.Password, Log: slog.New(slog.DiscardHandler),
			Dialer: func(address string) link.Dialer { return u.Dialer(universe.Peer{Door: "racket", Address: address}) },
		})
	}()
	s := site{t, u, listener.Addr().(*net.TCPAddr), protocol.Join{Game: g.Name, Settings: settings}, func() {
		cancel()
		<-served
	}}
	t.Cleanup(s.shutDoor)
	return s
}

// smallBuffers lets a test fill a socket without sending megabytes.
type smallBuffers struct{ net.Listener }

func (l smallBuffers) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err == nil {
		err = conn.(*net.TCPConn).SetWriteBuffer(64 << 10)
	}
	return conn, err
}

func openRelay(t *testing.T, config universe.Config) site {
	return openSite(t, config, runner.Compiled(relay.Game), nil)
}

func (s site) connect() peer {
	s.t.Helper()
	conn, err := net.DialTCP("tcp", nil, s.address)
	if err != nil {
		s.t.Fatal(err)
	}
	return newPeer(s.t, conn)
}

func (s site) racketWorld(name string) peer {
	s.t.Helper()
	p := s.connect()
	p.say("(REGISTER ((name " + name + ")))")
	p.hears("(OKAY)")
	return p
}

func (s site) goWorld() *universetest.World {
	s.t.Helper()
	w := universetest.Register(s.t, s.universe, "Go")
	w.Join(s.join)
	return w
}

// awaitPlayers waits for a view of the relay with exactly these players.
func awaitPlayers(w *universetest.World, names string) {
	universetest.Await(w, func(v protocol.View) bool { return strings.Contains(string(v.View), `"players":[`+names+`]`) })
}

func TestEveryValueSurvivesARelay(t *testing.T) {
	s := openRelay(t, universe.Config{Password: "sesame"})
	ann, bo := s.racketWorld("world1"), s.racketWorld("world1")
	values, err := os.ReadFile("datum/testdata/values.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(values) {
		var sample struct{ Wire string }
		if err := json.Unmarshal(line, &sample); err != nil {
			t.Fatal(err)
		}
		value, err := datum.Parse(sample.Wire)
		if err != nil {
			t.Fatal(err)
		}
		ann.say(sample.Wire)
		bo.hears(datum.Text(value))
	}
	if players := s.universe.Players(); len(players) != 2 || players[1].Name != "world1 2" {
		t.Errorf("two worlds of one name are the players %+v", players)
	}
}

func TestGoAndRacketWorldsShareARelay(t *testing.T) {
	s := openRelay(t, universe.Config{})
	other, ann := s.goWorld(), s.racketWorld(`"Ann"`)
	ann.say(`(12 "hearts" #true 1.5 hearts "\r")`)
	const want = `[12,"hearts",true,1.5,{"racket":"hearts"},"\r"]`
	if got := universetest.Await(other, func(m protocol.Mail) bool { return m.Data != nil }); string(got.Data) != want {
		t.Errorf("the Go world got %s, want %s", got.Data, want)
	}
	other.Move(`{"at":[1,null],"forged":{"racket":"(a . b)"}}`, 1)
	ann.hears(`((at (1 null)) (forged ((racket "(a . b)"))))`)
}

func TestOnlyTheOffenderIsDropped(t *testing.T) {
	s := openRelay(t, universe.Config{})
	other, ann := s.goWorld(), s.racketWorld(`"Ann"`)
	s.connect() // and says nothing
	s.racketWorld(`"Half"`).say("(half a")
	dotted := s.racketWorld(`"Dotted"`)
	awaitPlayers(other, `"Go","Ann","Half","Dotted"`)

	dotted.say("(a . b)\nmore")
	dotted.isRefused("dotted pair")
	dotted.hears("done")
	dotted.isHungUpOn()
	awaitPlayers(other, `"Go","Ann","Half"`)
	other.Move(`"still here"`, 1)
	ann.hears(`"still here"`)
}

func TestAWorldThatDoesNotReadHoldsNobodyUp(t *testing.T) {
	s := openRelay(t, universe.Config{})
	deaf, ann, bo := s.racketWorld(`"Deaf"`), s.racketWorld(`"Ann"`), s.racketWorld(`"Bo"`)
	_ = deaf.Conn.(*net.TCPConn).SetReadBuffer(1)
	large := `"` + strings.Repeat("a", 60_000) + `"`
	for range 10 { // more than the sockets hold
		ann.say(large)
		bo.hears(large)
	}
}

func TestAFloodLosesItsSeat(t *testing.T) {
	s := openRelay(t, universe.Config{MaxRate: 10})
	other, flood := s.goWorld(), s.racketWorld(`"Flood"`)
	awaitPlayers(other, `"Go","Flood"`)
	_, _ = io.WriteString(flood, strings.Repeat("1\n", 10_000))
	flood.isRefused("10 messages a second")
	awaitPlayers(other, `"Go"`)
}

func TestSeatsAreGivenUpOnDisconnectionAndAtTheEnd(t *testing.T) {
	s := openRelay(t, universe.Config{})
	other, ann, bo := s.goWorld(), s.racketWorld(`"Ann"`), s.racketWorld(`"Bo"`)
	awaitPlayers(other, `"Go","Ann","Bo"`)
	_ = ann.Close()
	awaitPlayers(other, `"Go","Bo"`)
	s.shutDoor()
	bo.isHungUpOn()
	awaitPlayers(other, `"Go"`)
}

func TestTheSampleWarSendsTheFirstOfThreeAway(t *testing.T) {
	s := openSite(t, universe.Config{}, runner.Compiled(war.Game), protocol.Settings{"rules": "sample", "cards": "1"})
	first := s.racketWorld("a")
	deck := first.line()
	// Students often keep suits as symbols.
	first.say(strings.ReplaceAll(deck[1:len(deck)-1], `"`, ""))
	first.hears(deck)
	s.racketWorld("b")
	s.racketWorld("c")
	first.hears("done")
	first.isHungUpOn()
}

func TestLudoIsPlayedByBigBangsKeys(t *testing.T) {
	s := openSite(t, universe.Config{}, runner.Compiled(ludo.Game), protocol.Settings{"players": "2", "autoroll": "off", "turn-seconds": "0"})
	ann, bo := s.racketWorld("Ann"), s.racketWorld("Bo")
	ann.say("(subscribe views)")
	ann.hears(`(joined "ludo-1" "ludo" 0)`)
	// One of them has the first turn, and nothing else rolls the die.
	ann.say(`"\r"`)
	bo.say(`"\r"`)
	rolled := regexp.MustCompile(`^\(view .*\(die [1-6]\)`)
	for line := ""; !rolled.MatchString(line); {
		line = ann.line()
	}
}

func TestAFullDoorSaysSo(t *testing.T) {
	ours, theirs := net.Pipe()
	go refuseAsFull(ours)
	p := newPeer(t, theirs)
	p.hears("(OKAY)")
	p.isRefused("too many")
	p.hears("done")
	p.isHungUpOn()
}
