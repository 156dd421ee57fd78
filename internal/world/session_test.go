package world_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/discovery"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/internal/world/home"
)

// racer starts a world, on a machine of its own, at the public race.
func (r *room) racer(name string) *person {
	return r.world(name, joining("lab-3", world.Start{Name: name, Game: "race"})).sees(name + " has")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTwoPlayChatFinishAndPlayAgainTogether(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.racer("Ann")
		bob := r.world("pc").press("j").sees("nearby").press(enter).answer("Bob").sees("Lobby").press("r", enter)
		bob.press(tab).answer("good luck? \x1b[2J").press("x").sees("Press Space.")
		ann.sees("Bob: good luck?").press(" ", " ", " ")
		bob.sees("Ann wins.", "★ Ann 3   Bob 0", "play again").press("f").answer("game.jsonl").sees("Saved as").press("r")
		ann.press("v").sees("as Ann saw it").press(escape, "R").sees("Bob has 0", "Ann has 0")
		ann.press(escape, "r").sees("Lobby", "Ann             3    1")
	})
}

func TestALostConnectionShowsABannerAndSavesUpNoKeys(t *testing.T) {
	inRoom(t, func(r *room, u *universe.Universe) {
		ann := r.racer("Ann").press(" ")
		r.unplug()
		ann.sees("Reconnecting", "Ann has 1").press(" ", " ").wait(10 * time.Second)
		r.plug("lab-3", u)
		ann.wait(3 * time.Second).seesNo("Reconnecting").sees("Ann has 1").press(" ").sees("Ann has 2")
	})
}

func TestAMovedUniverseIsFollowedOnlyWithConsent(t *testing.T) {
	inRoom(t, func(r *room, u *universe.Universe) {
		ann, bob := r.racer("Ann").press(" "), r.racer("Bob")
		r.unplug()
		r.plug("lab-9", u)
		bob.sees("Has it moved?").press(enter).wait(10 * time.Second).sees("Reconnecting").seesNo("Has it moved?").quit()
		ann.sees("lab-9").press("y").wait(time.Second).press(" ").sees("Ann has 2")
		// The next day, Continue leads to the old address, and from there to the new.
		r.world("Bob").press("c").sees("Bob at Room 12").seesNo("f save").press(enter).sees("Continue as Bob?").press("y").sees("Has it moved?").press("y", " ").sees("Bob has 1")
	})
}

func TestAStrangerAtTheAddressIsNotSentTheToken(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.racer("Ann")
		r.unplug()
		stranger := r.start("lab-3", "")
		if err := ann.wait(5 * time.Second).ending(); err == nil || len(stranger.Players()) > 0 {
			t.Errorf("the world ended with %v, and the stranger met %v", err, stranger.Players())
		}
	})
}

func TestASharedAccountKeepsItsPeopleApart(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		r.racer("Ann").press(" ").quit()
		join := func() *person { return r.world("Ann").press("j").sees("nearby").press(enter) }
		join().sees("Continue as Ann?").press("n").answer("Bob").sees("You are Bob.").seesNo("your seat").quit()
		join().sees("Continue as Bob?").press("n").answer("ann").sees("your seat").press(enter, enter).sees("Ann has 1")
	})
}

func TestTwoWorldsOnOneMachineAreTwoPlayers(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		first := r.racer("Ann")
		r.world("Ann", joining("lab-3", world.Start{Name: "Ann", Game: "race"})).sees("Is that you?").press("n", enter)
		first.sees("Ann 2 has 0").press(" ").sees("Ann has 1")
	})
}

func TestAReturnCodeBringsAPlayerBackAndEndsTheOldWorld(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		old := r.racer("Ann").press(" ")
		code := old.code()
		ann := r.world("laptop", joining("lab-3", world.Start{})).press(tab).answer("Ann").answer("WRONG1").sees("Your name, as")
		ann.press(enter).answer(strings.ToLower(code)).sees("your seat").press(enter, enter).sees("Ann has 1")
		old.wait(10*time.Second).seesNo("Reconnecting").press(" ", escape)
		if ann.sees("Ann has 1"); !strings.Contains(old.farewell, "use your return code") {
			t.Errorf("the farewell is %q", old.farewell)
		}
	})
}

func TestAPasswordIsAskedForUntilItIsRight(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		r.start("quiet", "sesame")
		ann := r.world("pc").press("j").answer("not an address").sees("is not an address").answer("lab-4").sees("refused")
		ann.press(enter).answer(" WS://Quiet/ ").answer("Ann").sees("has a password")
		ann.Type("barley")
		ann.sees("******").seesNo("barley").press(enter).sees("has a password").answer("sesame").sees("You are Ann.")
		if strings.Contains(read(t, "pc/profiles/1/profile.toml"), "sesame") {
			t.Error("the password was stored")
		}
	})
}

func TestAnAddressOnTheCommandLineThatFailsIsAnError(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		if err := r.world("pc", joining("lab-4", world.Start{})).ending(); err == nil || !strings.Contains(err.Error(), "refused") {
			t.Errorf("got %v", err)
		}
	})
}

func TestAGameThatThisWorldLacksSaysHowElseToJoin(t *testing.T) {
	inRoom(t, func(r *room, u *universe.Universe) {
		ann := r.world("pc", joining("lab-3", world.Start{Name: "Ann", Game: "secret"})).sees("http://lab-3:4560/")
		ann.press(enter, "s").sees("does not have the game").press(enter)
		_, err := u.SendEveryone("secret", nil)
		must(t, err)
		ann.sees("does not have the game").seesNo("Lobby").press(" ", "?").sees("Keys everywhere").press(escape, escape, "l").sees("High scores")
	})
}

func TestTheTeacherReachesAWorldOnAnyPage(t *testing.T) {
	inRoom(t, func(r *room, u *universe.Universe) {
		ann := r.racer("Ann").press("?").sees("Objective")
		must(t, u.Announce("eyes front"))
		ann.sees("Teacher: eyes front")
		sent, err := u.SendEveryone("race", map[string]string{"goal": "9"})
		must(t, err)
		ann.sees("goal 9")
		must(t, u.PauseTable(sent.Tables[0], true))
		ann.sees("has paused this table")
		must(t, u.CloseTable(sent.Tables[0]))
		ann.sees("You have left the table").press(enter).sees("Lobby")
	})
}

func TestADismissedPlayerSeesTheEndAndMayPlayAgain(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.racer("Ann").press("!").wait(10*time.Second).sees("Ann wins.", "short cut").seesNo("Reconnecting")
		ann.press("v").sees("as Ann saw it").press(escape, "r").sees("Ann has 0").press("!").sees("play again").press(escape).sees("Lobby").press("r", enter).sees("Ann has 0")
	})
}

func TestASpectatorMovesNothing(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.racer("Ann")
		bob := r.world("pc", joining("lab-3", world.Start{Name: "Bob"})).sees("playing").press(game.KeyRight, enter, "w", " ")
		ann.press(" ")
		bob.sees("watching", "Ann has 1", "seat -1").seesNo("Bob has").press(escape).sees("Lobby")
	})
}

func TestAGuestComesBackByTheirMemento(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		var kept world.Memento
		ann := r.guest(world.Guest{Remember: func(m world.Memento) { kept = m }}).answer("Ann").press("r", enter, " ", display.KeyF2)
		ann.Close()
		<-ann.ended
		back := r.guest(world.Guest{Token: kept.Token, Theme: kept.Theme, Start: world.Start{Name: kept.Name, Table: kept.Table}})
		if back.sees("Ann has 1").Frame().Theme != game.Light {
			t.Error("the theme was forgotten")
		}
		r.guest(world.Guest{Token: kept.Token, Start: world.Start{Name: kept.Name}}).sees("Lobby")
		if back.ending() == nil {
			t.Error("the guest who was replaced is still running")
		}
	})
}

func TestAGuestIsOfferedNoFile(t *testing.T) {
	inRoom(t, func(r *room, u *universe.Universe) {
		ann := r.guest(world.Guest{Start: world.Start{Name: "Ann", Game: "race"}}).sees("Continue as Ann?").press(enter, escape).seesNo("to a file")
		ann.press("p").sees("mark").seesNo("banner").press(escape, " ", " ", " ").sees("play again").press("f").sees("files of yours")
		var downloaded string
		bob := r.guest(world.Guest{Start: world.Start{Name: "Bob", Game: "race"}, Record: u.Record, Download: func(table string) { downloaded = table }})
		if bob.press(enter, " ", " ", " ").sees("play again").press("f").sees("your downloads"); !strings.HasPrefix(downloaded, "race") {
			t.Errorf("the download was %q", downloaded)
		}
		bob.press("v").sees("as Bob saw it", "1/4").press(game.KeyEnd).sees("Bob wins.")
	})
}

func TestTheLobbyOffersTheSeatWhereOthersAreWaiting(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		sit := func(name, table string) *person {
			return r.world(name, joining("lab-3", world.Start{Name: name, Game: "race", Table: table})).sees(name + " has").wait(2 * time.Second)
		}
		back := func() *person { return r.world("Ann", joining("lab-3", world.Start{})) }
		for _, table := range []string{"a", "b", "c"} {
			sit("Ann", table).quit()
		}
		back().sees("▸ c ").quit()
		sit("Bob", "b")
		sit("Ann", "a").quit()
		back().sees("▸ b ")
	})
}

func TestTheLobbyStaysAtItsTopUntilItsTablesAreChosenFrom(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		sit := func(name, table string) {
			r.world(name, joining("lab-3", world.Start{Name: name, Game: "race", Table: table})).sees(name + " has").wait(2 * time.Second)
		}
		sit("Bob", "z")
		ann := r.world("Ann", joining("lab-3", world.Start{Name: "Ann"})).sees("Lobby", "Bob")
		sit("Cy", "a")
		ann.sees("Cy").press(game.KeyRight).sees("▸ a ")
	})
}

func TestJoinFindsThisMachinesUniverseWithNoNetwork(t *testing.T) {
	inRoom(t, func(r *room, u *universe.Universe) {
		ann := r.world("pc", func(c *home.Config) {
			c.Search = func(context.Context, func(discovery.Nearby)) error { return discovery.ErrNoNetwork }
		}).press("j").sees("not on a network")
		r.plug("localhost", u)
		ann.sees("Room 12").press(enter).answer("Ann").sees("Lobby")
	})
}
