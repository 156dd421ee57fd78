package world_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/internal/world/home"
)

// inTurns is the race for two who take turns. A third may sit down, and "o" puts a player out.
func inTurns(change func(g *game.Game[raceView, game.Key, raceView, struct{}])) *runner.Game {
	g := race
	g.Rules.Move = func(s *raceView, step game.Step, seat game.Seat, key game.Key) error {
		switch key {
		case "o":
			step.Dismiss(seat, "you are out")
		case "c":
			step.SetRoom(false)
		case "t":
			step.Tell(seat, "A secret for %s.", step.Name(seat))
		default:
			return moveInRace(s, step, seat, key)
		}
		return nil
	}
	g.Computer = func(v raceView, seat game.Seat, _ *rand.Rand) (game.Key, bool) {
		return game.KeySpace, isTurnOf(v, seat)
	}
	if change != nil {
		change(&g)
	}
	return runner.Compiled(g)
}

func isTurnOf(v raceView, seat game.Seat) bool {
	return len(v.Steps) > 1 && game.Seat((v.Steps[0]+v.Steps[1])%2) == seat
}

// lab is a room whose universe has one game, and can be restarted.
type lab struct {
	*room
	games runner.List
	store *store.Store
	u     *universe.Universe
}

func inLab(t *testing.T, g *runner.Game, test func(l *lab)) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		s, err := store.OpenUnsynced("lab")
		must(r.t, err)
		l := &lab{room: r, games: runner.List{g}, store: s}
		l.boot()
		r.t.Cleanup(func() {
			l.u.Close()
			must(r.t, s.Close())
		})
		test(l)
	})
}

func (l *lab) boot() {
	var err error
	l.u, err = universe.New(universe.Config{Games: l.games, Store: l.store, Title: "Room 12"})
	must(l.t, err)
	l.plug("lab-3", l.u)
}

func (l *lab) restart() {
	l.u.Close()
	l.boot()
}

func (l *lab) arrive(name string, start world.Start, adjust ...func(*home.Config)) *person {
	start.Name = name
	return l.world(name, append(adjust, joining("lab-3", start), func(c *home.Config) { c.Games = l.games })...)
}

func (l *lab) sit(name string, adjust ...func(*home.Config)) *person {
	return l.arrive(name, world.Start{Game: "race", Table: "t"}, adjust...).sees(name + " has")
}

// browserTab is a guest who keeps their memento, as a browser's tab does.
type browserTab struct {
	*person
	lab  *lab
	kept world.Memento
}

func (l *lab) openTab(name string) *browserTab {
	b := &browserTab{lab: l}
	b.open(world.Guest{Start: world.Start{Name: name, Game: "race", Table: "t"}})
	b.press(enter).sees(name + " has")
	return b
}

func (b *browserTab) open(guest world.Guest) {
	screen := usualScreen()
	guest.Display, guest.Games, guest.Dial = screen, runner.Games{List: b.lab.games}, b.lab.dial(at("lab-3"))
	guest.Remember, guest.Record = func(m world.Memento) { b.kept = m }, b.lab.u.Record
	b.person = b.lab.run(screen, func(ctx context.Context) (string, error) { return world.RunGuest(ctx, guest) })
}

// reload ends the guest's world, does something, and starts another.
func (b *browserTab) reload(meanwhile func()) *person {
	b.wait(time.Second).Close()
	<-b.ended
	meanwhile()
	m := b.kept
	b.open(world.Guest{Token: m.Token, Quiet: m.Quiet, Resume: func(string) *world.Memento { return &m }, Start: world.Start{Name: m.Name}})
	return b.person
}

func (p *person) isCalled(bells int, title string) {
	p.t.Helper()
	if f := p.wait(300 * time.Millisecond).Frame(); f.Bells != bells || f.Title != title {
		p.t.Fatalf("the bell rang %d times and the title is %q, not %d and %q", f.Bells, f.Title, bells, title)
	}
}

func TestATurnCallsOnlyAPlayerWhoIsNotLooking(t *testing.T) {
	const yours = "Your turn · Race"
	for name, g := range map[string]*runner.Game{
		"by its computer player": inTurns(nil),
		"by its screen": inTurns(func(g *game.Game[raceView, game.Key, raceView, struct{}]) {
			g.Computer, g.Screen.MyTurn = nil, func(w *raceWorld) bool { return isTurnOf(w.View, w.Seat) }
		}),
	} {
		t.Run(name, func(t *testing.T) {
			inLab(t, g, func(l *lab) {
				ann, bob := l.sit("Ann"), l.sit("Bob")
				ann.isCalled(0, "")
				bob.Send(display.Event{Kind: display.Blur})
				bob.press("?").isCalled(0, "")
				ann.press(" ")
				bob.wait(time.Minute).isCalled(1, yours)
				bob.Send(display.Event{Kind: display.Focus})
				bob.press(escape).isCalled(1, "")
				ann.isCalled(0, "")
				bob.press(" ")
				ann.isCalled(1, yours) // she has been idle

				bob.press(escape, "t").sees("alerts are off").quit()
				bob = l.sit("Bob")
				ann.press(" ")
				bob.wait(time.Minute).isCalled(0, "")
			})
		})
	}
}

// slowConn takes a while to send.
type slowConn struct {
	link.Conn
	delay *atomic.Int64
}

func (c slowConn) RoundTrip() time.Duration { return time.Duration(c.delay.Load()) }

func (c slowConn) Write(frames ...[]byte) error {
	time.Sleep(c.RoundTrip())
	return c.Conn.Write(frames...)
}

func TestASlowLinkShowsItsDelayAndThatAMoveWasSent(t *testing.T) {
	inLab(t, inTurns(nil), func(l *lab) {
		var delay atomic.Int64
		ann := l.sit("Ann", func(c *home.Config) {
			c.Dial = func(address link.Address) link.Dialer {
				return func(ctx context.Context) (link.Conn, error) {
					conn, err := l.dial(address)(ctx)
					return slowConn{conn, &delay}, err
				}
			}
		}).seesNo("delay")
		delay.Store(int64(300 * time.Millisecond))
		if screen := ann.sees("delay 300 ms").seesNo("sent").press(" ").String(); !strings.Contains(screen, "sent…") || !strings.Contains(screen, "Ann has 0") {
			t.Errorf("just after the key, the screen is\n%s", screen)
		}
		ann.sees("Ann has 1").seesNo("sent")
	})
}

func TestAPlayerWhoIsOutWatchesChatsAndPlaysAgain(t *testing.T) {
	inLab(t, inTurns(nil), func(l *lab) {
		ann, bob := l.sit("Ann"), l.sit("Bob")
		bob.press("o").sees("You are out", "out, watching", "seat -1").seesNo("Reconnecting").press(tab).answer("go on, Ann")
		ann.sees("Bob: go on, Ann").press(" ", " ", " ")
		bob.sees("Ann wins.", "play again").press("v").sees("as Bob saw it").press(escape, "r").sees("Bob has 0").seesNo("watching")
	})
}

func TestTheLogSurvivesAReloadAndARestartButNotItsSecrets(t *testing.T) {
	inLab(t, inTurns(nil), func(l *lab) {
		ann, bob := l.openTab("Ann"), l.sit("Bob")
		ann.press(tab).answer("hello").press("t", " ")
		ann.reload(func() { bob.press(tab).answer("still there?") }).sees("still there?")
		must(t, l.u.Announce("five minutes"))
		ann.reload(l.restart)
		const before, after = "Ann: hello\n", "Ann steps.\nBob: still there?\nTeacher  five minutes\n"
		for p, want := range map[*person]string{ann.person: before + "A secret for Ann.\n" + after, bob: before + after} {
			var log strings.Builder
			for line := range strings.Lines(p.wait(6 * time.Second).press(display.KeyPageUp).String()) {
				fmt.Fprintln(&log, strings.TrimSpace(line))
			}
			if !strings.Contains(log.String(), want) || strings.Count(log.String(), "hello") != 1 {
				t.Errorf("the log is\n%s", p)
			}
		}
	})
}

func TestTheLobbysChatSurvivesARestartButNotTheLesson(t *testing.T) {
	inLab(t, inTurns(nil), func(l *lab) {
		l.arrive("Ann", world.Start{}).sees("Lobby").press(tab).answer("who wants Ludo?").quit()
		l.restart()
		l.arrive("Bob", world.Start{}).sees("Ann: who wants Ludo?", "You are Bob").wait(time.Hour).quit()
		l.arrive("Cy", world.Start{}).sees("You are Cy").seesNo("who wants")
	})
}

// A browser keeps its half-typed line in the page, which the browser door's tests reload.
func TestAHalfTypedLineIsNeverPlayedAsMoves(t *testing.T) {
	inLab(t, inTurns(nil), func(l *lab) {
		ann, bob := l.sit("Ann"), l.sit("Bob")
		ann.press(tab).Type("one ")
		bob.press(tab).Type("uno ")
		l.restart()
		ann.Type("two ")
		ann.wait(3 * time.Second).Type("three")
		ann.sees("Say: one two three").press(enter).sees("Ann: one two three", "Ann has 0")

		l.unplug()
		bob.sees("Reconnecting").press("2", enter).sees("Not sent", "Say: uno 2")
		l.plug("lab-3", l.u)
		bob.wait(3 * time.Second)
		_, err := l.u.SendEveryone("race", map[string]string{"goal": "9"})
		must(t, err)
		bob.sees("goal 9").press(" ", "3", enter).sees("Bob: uno 2 3", "Bob has 0")
	})
}

func TestAnOpenReviewSurvivesAReloadAndARestart(t *testing.T) {
	inLab(t, inTurns(nil), func(l *lab) {
		ann := l.openTab("Ann")
		ann.press(" ", " ", " ").sees("play again").press("v").sees("1/4").press(game.KeyRight, game.KeyRight, "s")
		ann.reload(l.restart).sees("3/4", "as spectators saw it").press(escape).sees("play again")
		ann.reload(func() {}).sees("play again").wait(time.Second).seesNo("saw it").press("v").sees("saw it")
		l.arrive("Bob", world.Start{Game: "race", Table: "other"}).sees("Bob has")
		ann.reload(func() { ann.kept.Table = "other" }).wait(time.Second).sees("Bob has").seesNo("saw it")
	})
}

func TestKeysMeantForTheGameDoNotSkipItsResult(t *testing.T) {
	inLab(t, inTurns(nil), func(l *lab) {
		ann, bob := l.sit("Ann"), l.sit("Bob").press(escape).sees("Leave the table?")
		ann.press(" ", " ", " ")
		bob.press(enter)
		for _, key := range []game.Key{"r", "v", escape, "f", "r", "r"} {
			ann.press(key).wait(300 * time.Millisecond)
		}
		bob.sees("Ann wins.").seesNo("Leave the table?")
		ann.sees("Ann wins.", "play again").press("r").sees("Ann has 0")
	})
}

func TestALinkToAGameWithNoSeatOffersToWatchOrReview(t *testing.T) {
	inLab(t, inTurns(nil), func(l *lab) {
		ann := l.sit("Ann").press("c")
		l.arrive("Bob", world.Start{Table: "t"}).sees("Watch it").press(enter).sees("watching", "Ann has 0")
		ann.press(" ", " ", " ")
		l.arrive("Cy", world.Start{Table: "t"}).sees("Review it", "See how it ended").press(enter).sees("as spectators saw it")
	})
}

func TestARefusedFormKeepsWhatWasTyped(t *testing.T) {
	inLab(t, inTurns(nil), func(l *lab) {
		ann := l.arrive("Ann", world.Start{}).sees("Lobby").press("r", down, game.KeyRight).click("table name")
		if !strings.Contains(ann.String(), "accept") {
			ann.press(enter)
		}
		ann.answer("a/b").press(game.KeyHome, enter, enter).sees("A table's name has", "‹ 4 ›", "a/b")
		ann.press(escape).sees("Lobby")
	})
}

func TestALongFormShowsItsMainSettingsFirst(t *testing.T) {
	inLab(t, inTurns(func(g *game.Game[raceView, game.Key, raceView, struct{}]) {
		for i := 2; i < 20; i++ {
			g.Settings = append(g.Settings, game.Setting{Name: fmt.Sprint("rule-", i), Default: "off", Choices: []string{"off", "on"}})
		}
	}), func(l *lab) {
		ann := l.arrive("Ann", world.Start{}).sees("Lobby").press("r").sees("rule-4", "table name", "more…").seesNo("rule-5").seesNo("seed")
		ann.press(game.KeyEnd, enter, down, game.KeyRight).sees("rule-5", "usually off").press(game.KeyHome, enter).sees("Ann has 0")
	})
}

func TestANameThatHasPlayedIsAskedAbout(t *testing.T) {
	inRoom(t, func(r *room, u *universe.Universe) {
		first := r.racer("Ann").press(" ")
		code := first.code()
		first.quit()
		ann := r.world("laptop", joining("lab-3", world.Start{Name: "ANN", Game: "race"})).sees("Is that you?")
		ann.press(enter).answer(code[:5]).sees("Nobody here has").press(enter).sees(code[:5]).answer(code).sees("Ann has 1")
		r.guest(world.Guest{}).answer("Ann").sees("Is that you?").press("n").answer("Annie").sees("You are Annie.")
		if players := u.Players(); len(players) != 2 {
			t.Errorf("the players are %v", players)
		}
	})
}

func TestTheReturnCodeIsShownOnlyOnArrivalAndOnRequest(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.racer("Ann")
		code := ann.code()
		ann.sees(code).wait(2 * time.Minute).seesNo(code).press(display.KeyPageUp).seesNo(code)
		ann.press(escape, escape).seesNo(code).press("l").sees("Lobby").seesNo(code).press(escape).seesNo(code).press("m").sees(code)
		if ann.quit(); strings.Contains(ann.farewell, code) || ann.farewell == "" {
			t.Errorf("the farewell is %q", ann.farewell)
		}
	})
}

func TestASharedMachineForgetsAPlayerWhoAsks(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		r.start("quiet", "sesame")
		pc := r.world("pc", func(c *home.Config) { c.Start.Password = "sesame" }).press("j").answer("quiet").answer("Ann").sees("Lobby")
		pc.press(escape, "f").sees("Write it down").press(enter).seesNo("Ann")
		if kept := read(t, "pc/profiles/1/profile.toml"); strings.Contains(kept, "Ann") || strings.Contains(kept, "token =") {
			t.Errorf("the profile holds\n%s", kept)
		}
		pc.answer("quiet").sees("What is your name?").answer("Ann").sees("has a password").answer("sesame").sees("Is that you?")

		failing := r.guest(world.Guest{Forget: func() error { return errors.New("the disk is full") }})
		failing.answer("Bob").sees("Lobby").press(escape, "f", enter).sees("still remembered", "The disk is full.")
	})
}
