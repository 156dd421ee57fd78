package client_test

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// script plays the universe's part by hand, so that each test can choose what goes wrong.
type script struct {
	*client.Client
	t     *testing.T
	calls chan link.Conn
	conn  link.Conn
}

var (
	left = json.RawMessage(`"left"`)
	seat = game.Seat(2)
)

// seated runs a test with a client at a table, where its last accepted move was 7.
func seated(t *testing.T, test func(s *script)) {
	synctest.Test(t, func(t *testing.T) {
		s := &script{t: t, calls: make(chan link.Conn, 100)}
		s.Client = client.Start(client.Config{Name: "Ann", Dial: func(context.Context) (link.Conn, error) {
			near, far := link.Pipe()
			s.calls <- far
			return near, nil
		}})
		defer s.Close()
		s.Join(protocol.Join{Game: "g"})
		s.welcome("")
		s.expect(protocol.Join{Game: "g"})
		s.seat(7)
		test(s)
	})
}

// tell sends the client a message, and returns what its owner hears.
func (s *script) tell(m protocol.Message) protocol.Message {
	s.t.Helper()
	frame, err := protocol.Encode(m)
	if err = errors.Join(err, s.conn.Write(frame)); err != nil {
		s.t.Fatal(err)
	}
	heard, _ := s.Next(s.t.Context())
	return heard
}

func (s *script) expect(want protocol.Message) {
	s.t.Helper()
	frame, err := s.conn.Read()
	if got, _ := protocol.Decode(frame); !reflect.DeepEqual(got, want) {
		s.t.Fatalf("the client sent %s (%v), want %+v", frame, err, want)
	}
}

func (s *script) answer(universe string) {
	s.t.Helper()
	s.conn = <-s.calls
	s.expect(protocol.Identify{})
	s.tell(protocol.Identity{Universe: universe})
}

func (s *script) welcome(token string) {
	s.t.Helper()
	s.answer("u")
	s.expect(protocol.Register{Protocol: 1, Name: "Ann", Token: token, Patches: true})
	s.tell(protocol.Welcome{Name: "Ann", Token: "t"})
}

func (s *script) seat(n int64) {
	s.tell(protocol.Joined{Table: "x", Game: "g", Seat: seat, N: n})
	s.tell(protocol.View{N: n, View: json.RawMessage(`"the first view, which is whole"`)})
}

func (s *script) cut() {
	s.conn.Close(link.ShuttingDown)
	for s.Status() == client.Online {
		_, _ = s.Next(s.t.Context())
	}
}

func (s *script) check(what string, ok bool) {
	s.t.Helper()
	if !ok {
		s.t.Fatalf("want %s; the status is %v (%v), at %+v, with %d pending", what, s.Status(), s.Err(), s.Table(), s.Pending())
	}
}

func TestViewsAndRefusalsAnswerMoves(t *testing.T) {
	seated(t, func(s *script) {
		numbers := [3]int64{s.Move(left), s.Move(left), s.Move(left)}
		s.check("numbers that count on", numbers == [3]int64{8, 9, 10} && s.Pending() == 3)
		s.expect(protocol.Move{Move: left, N: new(int64(8)), Table: "x"})
		s.tell(protocol.Refused{Code: protocol.BadMove, N: new(int64(10))})
		s.check("two pending", s.Pending() == 2)
		s.tell(protocol.View{N: 9, View: left})
		s.check("none pending", s.Pending() == 0 && s.Move(left) == 11)
	})
}

func TestAReconnectReturnsToTheSeatAndResendsNothing(t *testing.T) {
	seated(t, func(s *script) {
		table := s.Table()
		s.Move(left)
		s.cut()
		s.check("a dropped move", s.Move(left) == 0 && s.Pending() == 0 && errors.Is(s.Err(), link.ErrShuttingDown))
		s.welcome("t")
		s.expect(protocol.Join{Table: "x", Seat: &seat})
		s.check("no move before the seat is back", s.Move(left) == 0)
		s.seat(7)
		s.check("the same table", s.Table() == table && s.Move(json.RawMessage("1")) == 8)
		s.expect(protocol.Move{Move: json.RawMessage("1"), N: new(int64(8)), Table: "x"})
	})
}

func TestAReturnIsTriedAgainOnlyIfTheRefusalMayPass(t *testing.T) {
	seated(t, func(s *script) {
		s.cut()
		s.welcome("t")
		s.tell(protocol.Refused{Code: protocol.NotSaved})
		s.check("the table to be kept", s.Table() != nil && s.Status() == client.Offline)
		for len(s.calls) == 0 {
			ctx, cancel := context.WithTimeout(s.t.Context(), time.Second)
			_, _ = s.Next(ctx)
			cancel()
		}
		s.welcome("t")
		heard := s.tell(protocol.Refused{Code: protocol.NoTable, Reason: "gone"})
		s.check("the lobby", heard == protocol.Left{Table: "x", Reason: "gone"} && s.Table() == nil && s.Status() == client.Online)
	})
}

func TestARefusalAnswersOnlyTheRequestThatItNames(t *testing.T) {
	seated(t, func(s *script) {
		s.Move(left)
		s.Join(protocol.Join{Table: "y"})
		for _, other := range []string{"say", "fetch", "list"} {
			s.tell(protocol.Refused{Code: protocol.TooFast, Request: other})
			s.check("the join and the move to wait on", s.Joining() && s.Pending() == 1)
		}
		s.tell(protocol.Refused{Code: protocol.NoTable, Request: "join"})
		s.check("the old seat", !s.Joining() && s.Seated() && s.Pending() == 1)

		s.cut()
		s.welcome("t")
		s.tell(protocol.Refused{Code: protocol.NotOver, Request: "fetch"})
		s.check("the return to go on", s.Table() != nil && s.Status() == client.Online)
	})
}

func TestTheRequestIsNamedForAReleasedUniverse(t *testing.T) {
	for want, ask := range map[string]func(*script){
		"join":     func(s *script) { s.Join(protocol.Join{Table: "y"}) },
		"download": func(s *script) { s.Downloads.Start(&transfer.File{Kind: protocol.RecordFile, Name: "y"}) },
		"leave":    func(s *script) { s.Leave(false) },
	} {
		seated(t, func(s *script) {
			ask(s)
			refusal, _ := s.tell(protocol.Refused{Code: protocol.NoTable}).(protocol.Refused)
			s.check("a refusal of "+want, refusal.Request == want && s.Move(left) == 8)
		})
	}
}

func TestAskSkipsTheRefusalsOfOtherRequests(t *testing.T) {
	near, far := link.Pipe()
	for _, m := range []protocol.Message{protocol.Refused{Request: "move"}, protocol.Left{Table: "x"}, protocol.Refused{Request: "leave"}} {
		if err := (client.Conn{Conn: far}).Send(m); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := client.Ask[protocol.Left](t.Context(), client.Conn{Conn: near}, protocol.Leave{}); got.Table != "x" {
		t.Errorf("got %+v (%v), want to have left x", got, err)
	}
	if _, err := client.Ask[protocol.Left](t.Context(), client.Conn{Conn: near}, protocol.Leave{}); !errors.Is(err, protocol.Refused{Request: "leave"}) {
		t.Errorf("got %+v, want the refusal", err)
	}
}

func TestAPatchIsAppliedAndOneThatDoesNotFitStartsAfresh(t *testing.T) {
	seated(t, func(s *script) {
		first, next := s.Table().View.View, []byte(`"the first view, which is whole, and more"`)
		view, _ := s.tell(protocol.View{Patch: protocol.Diff(first, next)}).(protocol.View)
		s.check("a whole view", string(view.View) == string(next) && view.Patch == nil)
		long := []byte(strings.Repeat("something else ", 9))
		s.tell(protocol.View{Patch: protocol.Diff(long, long)})
		s.check("a new connection", s.Status() == client.Offline && string(s.Table().View.View) == string(next))
	})
}

func TestDoneIsFinal(t *testing.T) {
	seated(t, func(s *script) {
		s.tell(protocol.Done{Code: protocol.Replaced})
		time.Sleep(time.Hour)
		_, err := s.Next(s.t.Context())
		s.check("no more calls", len(s.calls) == 0 && errors.Is(err, client.Done{Code: protocol.Replaced}) && s.Table() != nil)
	})
}

func TestAnotherUniverseIsNeverSentTheToken(t *testing.T) {
	seated(t, func(s *script) {
		s.cut()
		s.answer("other")
		frame, _ := s.conn.Read()
		s.check("silence", frame == nil && errors.Is(s.Err(), client.ErrOtherUniverse))
	})
}

func TestLeavingIsNotUndoneByAReconnect(t *testing.T) {
	seated(t, func(s *script) {
		s.List()
		s.Leave(false)
		s.cut()
		s.welcome("t")
		s.expect(protocol.List{})
		s.Say("hello")
		s.expect(protocol.Say{Text: "hello"})
		s.check("the lobby", s.Table() == nil)
	})
}

func TestCloseSendsWhatWasAsked(t *testing.T) {
	seated(t, func(s *script) {
		s.Leave(true)
		s.Close()
		s.expect(protocol.Leave{Resign: true})
	})
}

func TestAConnectionThatIsNeverWelcomedIsGivenUp(t *testing.T) {
	seated(t, func(s *script) {
		s.cut()
		<-s.calls
		_, _ = s.Next(s.t.Context())
		s.check("a reason", strings.Contains(s.Err().Error(), "did not answer"))
		s.welcome("t")
	})
}

func TestThePauseGrowsToTwoSecondsAndNoFurther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := client.Start(client.Config{Dial: func(context.Context) (link.Conn, error) { return nil, link.ErrClosed }})
		defer c.Close()
		for try := range 80 {
			before := time.Now()
			_, _ = c.Next(t.Context())
			if pause := time.Since(before); pause > 2*time.Second || try == 1 && pause > 100*time.Millisecond || try > 5 && pause < time.Second {
				t.Fatalf("try %d came after %v", try, pause)
			}
		}
	})
}

func TestIdentifySaysWhyWithinFiveSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		before := time.Now()
		_, err := client.Identify(t.Context(), func(context.Context) (link.Conn, error) {
			near, _ := link.Pipe()
			return near, nil
		})
		if err == nil || time.Since(before) >= 5*time.Second {
			t.Errorf("got %v after %v", err, time.Since(before))
		}
	})
}
