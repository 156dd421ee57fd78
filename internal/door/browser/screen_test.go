package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/door/guest/guesttest"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
)

// script stands in for a page, at the other end of a pipe. Its tests run on a fake clock.
type script struct {
	t       *testing.T
	conn    link.Conn
	picture picture
	// document has the newest JSON for each field of a frame.
	document   map[string]json.RawMessage
	savedState savedState
	ending     string
}

func connect(ctx context.Context, t *testing.T, pool *guest.Pool) *script {
	near, far := link.Pipe()
	go serveGuest(ctx, pool, far, "10.0.0.1:1")
	t.Cleanup(func() { near.Close(link.Goodbye) })
	return &script{t: t, conn: near, document: map[string]json.RawMessage{}}
}

func greet(t *testing.T, pool *guest.Pool, m savedState) *script {
	s := connect(t.Context(), t, pool)
	s.send(request{Type: "hello", savedState: m, Game: "echo"})
	return s
}

func (s *script) send(r request) {
	s.t.Helper()
	data, _ := json.Marshal(r)
	if err := s.conn.Write(data); err != nil {
		s.t.Fatal(err)
	}
}

func (s *script) String() string { return fmt.Sprintf("%s%s%s", s.picture, s.document, s.ending) }

// widget returns the number of the last widget in a field of the document.
func (s *script) widget(field string) int64 {
	found := regexp.MustCompile(`"widget":(\d+)`).FindAllSubmatch(s.document[field], -1)
	widget, _ := strconv.ParseInt(string(found[len(found)-1][1]), 10, 64)
	return widget
}

// expect reads until the page, or the reason for the end, has some text.
func (s *script) expect(text string) {
	s.t.Helper()
	for start := time.Now(); !strings.Contains(s.String(), text); {
		data, err := s.conn.Read()
		if err != nil || time.Since(start) > time.Minute {
			s.t.Fatalf("waited in vain for %q (%v); the page shows:\n%s", text, err, s)
		}
		var head notice
		var f frame
		switch _ = json.Unmarshal(data, &head); head.Type {
		case "frame":
			_ = json.Unmarshal(data, &f)
			_ = json.Unmarshal(data, &s.document)
			s.picture.apply(f.Cells)
		case "remember":
			_ = json.Unmarshal(data, &s.savedState)
		case "end":
			s.ending = head.Reason
		}
	}
}

func withPool(t *testing.T, config universe.Config, limits guest.Limits, test func(*testing.T, *guest.Pool)) {
	synctest.Test(t, func(t *testing.T) { test(t, guesttest.Start(t, config, limits)) })
}

func TestANameAloneIsAnotherPlayer(t *testing.T) {
	withPool(t, universe.Config{}, guest.UsualLimits, func(t *testing.T, pool *guest.Pool) {
		ann := greet(t, pool, savedState{Name: "Ann"})
		ann.expect("Ann@0:")
		namesake := greet(t, pool, savedState{Name: "Ann"})
		namesake.expect("Is that you?")
		namesake.send(request{Type: "key", Key: "n"})
		namesake.expect(`"kind":"field"`)
		namesake.send(request{Type: "edit", Widget: namesake.widget("dialog"), Text: "Ann", Done: true})
		namesake.expect("Ann 2@1:")
		greet(t, pool, ann.savedState).expect("seat 0 has")
		ann.expect("somewhere else")
	})
}

func TestAPageForgetsItsPlayerWhenAsked(t *testing.T) {
	withPool(t, universe.Config{Password: "sesame"}, guest.UsualLimits, func(t *testing.T, pool *guest.Pool) {
		ann := greet(t, pool, savedState{Name: "Ann", Password: "sesame"})
		press := func(seen string, keys ...game.Key) {
			ann.expect(seen)
			for _, key := range keys {
				ann.send(request{Type: "key", Key: key})
			}
		}
		press("Ann@0:", game.KeyEscape, "l")
		press("Lobby", game.KeyEscape, "f", game.KeyEnter)
		if ann.expect("has forgotten Ann"); ann.savedState != (savedState{}) {
			t.Errorf("the page keeps %+v", ann.savedState)
		}
	})
}

func TestInputForAWidgetThatHasGoneDoesNothing(t *testing.T) {
	withPool(t, universe.Config{}, guest.UsualLimits, func(t *testing.T, pool *guest.Pool) {
		ann := greet(t, pool, savedState{Name: "Ann"})
		ann.expect("Ann@0:")
		ann.send(request{Type: "key", Key: game.KeyEscape})
		ann.expect("Leave the table?")
		menu := ann.widget("dialog")
		for _, r := range []request{
			{Type: "choose", Widget: menu, Item: "Go on"}, {Type: "choose", Widget: menu, Item: "Resign and give up my seat"},
			{Type: "edit", Widget: menu, Text: "word", Done: true}, {Type: "paste", Text: "word"}, {Type: "key", Key: "z"},
		} {
			ann.send(r)
		}
		ann.expect("Ann@0: z ")
	})
}

func TestAFormIsNotAcceptedWhileAFieldShowsAMistake(t *testing.T) {
	withPool(t, universe.Config{}, guest.UsualLimits, func(t *testing.T, pool *guest.Pool) {
		ann := connect(t.Context(), t, pool)
		ann.send(request{Type: "hello", savedState: savedState{Name: "Ann"}})
		ann.expect("You are Ann.")
		ann.send(request{Type: "key", Key: game.KeyEnter})
		ann.expect("Sit down")
		form := ann.widget("parts")
		ann.send(request{Type: "edit", Widget: form, Item: "only watch", Text: "perhaps", Done: true})
		ann.expect(`"lines":[[{"text":"only watch`)
		ann.send(request{Type: "edit", Widget: form, Item: "only watch", Text: "off", Done: true})
		ann.expect("Ann@0:")
	})
}

func TestAPlayerWhoOnlyReachedTheLobbyIsRemembered(t *testing.T) {
	withPool(t, universe.Config{}, guest.UsualLimits, func(t *testing.T, pool *guest.Pool) {
		ann := connect(t.Context(), t, pool)
		ann.send(request{Type: "hello", savedState: savedState{Name: "Ann"}})
		ann.expect("You are Ann.")
		greet(t, pool, ann.savedState).expect("Ann@0:")
	})
}

func TestRefusalsGoBackToTheForm(t *testing.T) {
	withPool(t, universe.Config{Password: "sesame"}, guest.Limits{InAll: 1, PerAddress: 1}, func(t *testing.T, pool *guest.Pool) {
		for want, hello := range map[string]request{
			"needs its password": {Type: "hello", savedState: savedState{Name: "Ann"}},
			"not the password":   {Type: "hello", savedState: savedState{Name: "Ann", Password: "barley"}},
			"return code":        {Type: "hello", savedState: savedState{Name: "Ann", Password: "sesame"}, Code: "BBBBBB"},
			"reload it":          {Type: "key"},
		} {
			s := connect(t.Context(), t, pool)
			s.send(hello)
			if s.expect(want); s.picture != nil {
				t.Errorf("a world was started for %+v", hello)
			}
			synctest.Wait()
		}
		greet(t, pool, savedState{Name: "Ann", Password: "sesame"}).expect("Ann@0:")
		connect(t.Context(), t, pool).expect("limit of 1 guests")
	})
}

func TestSilentAndDeafPagesAreDropped(t *testing.T) {
	withPool(t, universe.Config{}, guest.UsualLimits, func(t *testing.T, pool *guest.Pool) {
		connect(t.Context(), t, pool)
		greet(t, pool, savedState{Name: "Deaf"})
		synctest.Wait()
		ann := greet(t, pool, savedState{Name: "Ann"})
		ann.expect("Ann@1:")
		for i := 0; pool.Guests() != 1; i++ {
			if i == 1000 {
				t.Fatalf("%d guests remain", pool.Guests())
			}
			pressed := time.Now()
			key := string(rune('a' + i%26))
			ann.send(request{Type: "key", Key: game.Key(key)})
			if ann.expect(" " + key + "  "); time.Since(pressed) > 200*time.Millisecond {
				t.Fatalf("Ann waited %v", time.Since(pressed))
			}
			time.Sleep(100 * time.Millisecond)
		}
	})
}

func TestAFloodIsLeftUnread(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := link.Pipe()
		defer near.Close(link.Goodbye)
		s := newScreen(far, request{})
		go s.read(t.Context())
		go func() {
			for i := 0; i < 10_000 && near.Write([]byte(`{"type":"key","key":"a"}`)) == nil; i++ {
				continue
			}
		}()
		start := time.Now()
		for range eventBurst + 3*eventsPerSecond {
			<-s.Events()
		}
		if took := time.Since(start).Round(time.Second); took != 3*time.Second {
			t.Errorf("three seconds' allowance was read in %v", took)
		}
	})
}

func TestASlowPageGetsOnlyTheNewestFrame(t *testing.T) {
	s := newScreen(nil, request{})
	for i := range 1000 {
		canvas := game.NewCanvas(10, 1)
		canvas.Text(0, 0, fmt.Sprint("frame-", i), game.Style{})
		s.Show(display.Frame{Canvas: canvas, Document: new(display.Document)})
	}
	if unsent := s.takeUnsent(new(shownState)); len(unsent) != 1 || !strings.Contains(string(unsent[0]), "frame-999") {
		t.Errorf("got %s", unsent)
	}
}

func TestAPanicTouchesNoOtherGuest(t *testing.T) {
	var log strings.Builder
	config := universe.Config{Log: slog.New(slog.NewTextHandler(&log, nil))}
	withPool(t, config, guest.UsualLimits, func(t *testing.T, pool *guest.Pool) {
		ann := greet(t, pool, savedState{Name: "Ann"})
		ann.expect("Ann@0:")
		bob := greet(t, pool, savedState{Name: "Bob"})
		bob.expect("Bob@1:")
		bob.send(request{Type: "key", Key: guesttest.Fatal})
		bob.expect("the fatal key")
		ann.send(request{Type: "key", Key: "up"})
		ann.expect("Ann@0: up")
		ann.send(request{Type: "key", Key: guesttest.Fatal})
		ann.expect("the fatal key")
	})
	if reports := strings.Count(log.String(), "screen failed"); reports != 1 {
		t.Errorf("one mistake was logged %d times:\n%s", reports, &log)
	}
}

func TestALoopingDrawIsReportedOnceAndNotCalledAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int32
		looping := runner.Compiled(game.Game[int, int, int, int]{
			Name: "echo", Title: "Looping",
			Rules: game.Rules[int, int, int]{
				Move: func(*int, game.Step, game.Seat, int) error { return nil },
				View: func(*int, game.Table, game.Seat) int { return 0 },
			},
			Screen: game.Screen[int, int, int]{Draw: func(*game.World[int, int], *game.Canvas) {
				calls.Add(1)
				<-t.Context().Done()
			}},
		})
		var log strings.Builder
		u := universetest.Start(t, universe.Config{Games: runner.List{looping}})
		pool := guest.NewPool(u, guest.UsualLimits, slog.New(slog.NewTextHandler(&log, nil)))
		// Two browsers come while the first call is running, and two after its deadline.
		for _, names := range [][2]string{{"Ann", "Bo"}, {"Cy", "Di"}} {
			for _, page := range []*script{greet(t, pool, savedState{Name: names[0]}), greet(t, pool, savedState{Name: names[1]})} {
				page.expect("The screen of Looping failed")
				page.conn.Close(link.Goodbye)
			}
			guesttest.AwaitGuests(t, pool, 0)
		}
		report := regexp.MustCompile(`^.* game=echo error="[^"]* at screen_test.go:\d+".*\n$`)
		if calls.Load() != 1 || !report.MatchString(log.String()) {
			t.Errorf("Draw was called %d times, and the log is:\n%s", calls.Load(), &log)
		}
	})
}

func TestAPageIsNotToldToGiveUpWhenTheUniverseStops(t *testing.T) {
	withPool(t, universe.Config{}, guest.UsualLimits, func(t *testing.T, pool *guest.Pool) {
		ctx, stop := context.WithCancel(t.Context())
		s := connect(ctx, t, pool)
		s.send(request{Type: "hello", savedState: savedState{Name: "Ann"}, Game: "echo"})
		s.expect("Ann@0:")
		stop()
		for data, err := s.conn.Read(); err == nil; data, err = s.conn.Read() {
			if strings.Contains(string(data), `"type":"end"`) {
				t.Errorf("the page was sent %s", data)
			}
		}
		guesttest.AwaitGuests(t, pool, 0)
	})
}
