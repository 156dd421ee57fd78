package world_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/internal/world/home"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/war"
)

func TestKeysTypedAheadOfTheMenuReachTheGame(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.world("pc")
		ann.Type("PR  ")
		ann.sees("Player has 2", "canvas 80x18")
	})
}

func TestTheMouseChoosesItemsAndHints(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.world("pc").click("Play ").click("Race").click("Space step").sees("Player has 1")
		ann.click("Esc leave").click("Go on").seesNo("Leave the table?")
	})
}

func TestPlayIsANewGameAndContinueIsTheOldOne(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.world("pc").press("p", "r", " ", " ", escape, "l").sees("Your game is saved").wait(61 * time.Second)
		ann.press("p", "r").sees("Player has 0").quit()
		r.world("pc").press("c").sees("1 min ago").press(down, enter).sees("Player has 2")
	})
}

func TestComputersFillALocalTableThatNeedsCompany(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		r.world("pc").press("p", "d").sees("Computer 1 wins.")
	})
}

func TestPlayStopsInAWaitingRoomButNeverAtAnEmptyTable(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		r.games = runner.List{runner.Compiled(ludo.Game), runner.Compiled(war.Game)}
		ann := r.world("pc", func(c *home.Config) { c.Games = r.games })
		ann.press("p", "l", escape, "l", "c").sees("waiting").seesNo("Computer").press(game.KeyDelete, "d", escape)
		ann.press("p", "w", escape, "l", "c").sees("saved", "Computer 1").seesNo("playing")
	})
}

func TestASettingOnTheCommandLineBeatsARememberedOneHoweverItIsSpelt(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		write(t, "pc/preferences.toml", "[settings.race]\ngoal = 5\n")
		r.world("pc", func(c *home.Config) { c.Start = world.Start{Game: "race", Settings: map[string]string{"Goal": "6"}} }).sees("goal 6")
	})
}

func TestContinueFindsTheGamesOfEveryProfile(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		first := r.world("pc")
		second := r.world("pc").press("p", "r", " ")
		first.press("c", enter).sees("another world").press(enter)
		second.quit()
		first.press("c", enter).sees("Player has 1").press(" ", " ").sees("Player wins.")
	})
}

func TestContinuingAfterTheRulesWereEditedGivesAFreshTable(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		r.world("pc").press("p", "r", " ").sees("Player has 1").quit()
		edited := race
		edited.Rules.Draft = "another"
		r.games = runner.List{runner.Compiled(edited)}
		r.world("pc").press("c", enter).sees("Player has 0", "This is a fresh table", "edited")
	})
}

func TestAGameIsDeletedOnlyWhenConfirmed(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.world("pc").press("p", "r", escape, "l", "c", game.KeyDelete, enter).sees("saved")
		ann.press(game.KeyDelete, "d").sees("No unfinished games")
	})
}

func TestSettingsAreRememberedAndPlayUsesThem(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.world("pc").press("s", "r", down, "1", "3", enter, escape).sees("13 is unlucky")
		ann.press("7", enter, escape).sees("goal=7").press("n").answer("Zoë 李").quit()
		r.world("pc").press("p", "r").sees("goal 7", "Zoë 李 has 0")
	})
}

func TestANewNameKeepsTheLocalGames(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.world("pc").press("p", "r", " ", escape, "l", "s", "n").answer("Ann")
		ann.press(escape, "c", enter, " ").sees("has 2", "Ann steps.")
	})
}

func TestTheThemeAndAScreensOwnChangesAreRemembered(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		r.world("pc").press(display.KeyF2, "p", "r", "m").quit()
		ann := r.world("pc").press("p", "r", " ").sees("Player has 1 x")
		if theme := ann.Frame().Theme; theme != game.Light {
			t.Errorf("the theme is %s", theme)
		}
	})
}

func TestAFilePreferenceIsCheckedAndHandedOver(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		write(t, "long.txt", strings.Repeat("hip ", 9))
		write(t, "my cheer.txt", "hooray")
		ann := r.world("pc").press("p", "r", escape, "p", game.KeyEnd, enter).answer("long.txt")
		ann.press(escape).sees("at most 20 letters").press(enter).answer(`'my cheer.txt'`).press(escape).sees("seat 0 hooray").quit()
		write(t, "my cheer.txt", strings.Repeat("hip ", 9))
		r.world("pc").press("p", "r").sees("Banner cannot be used", "Player has 0")
	})
}

func TestMistakesInThePreferencesAreToldAndCostNothingElse(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		write(t, "pc/preferences.toml", "theme = \"pink\"\n[settings.race]\ngaol = 4\ngoal = 5\n!!!\n")
		ann := r.world("pc").sees("line 5", `no setting "gaol"`, "theme must be")
		ann.press(enter, display.KeyF2, "p", "r").sees("goal 5")
		saved, copied := read(t, "pc/preferences.toml"), read(t, "pc/preferences.toml.old1")
		if !strings.Contains(saved, "gaol = 4\ngoal = 5\n") || !strings.Contains(copied, "gaol = 4\ngoal = 5\n!!!") {
			t.Errorf("the file became:\n%s\nand its copy is:\n%s", saved, copied)
		}
	})
}

func TestAnUnfinishedGameMovesToAnotherMachineAsAFile(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		r.world("pc").press("p", "r", " ", " ", escape, "f").answer("half.jsonl").sees("Saved as half.jsonl")
		bob := r.world("laptop").press("c", "o").answer("missing").sees("no such file")
		bob.press(display.KeyClear, "h", tab).sees("half.jsonl").press(enter).sees("Take the seat of Player")
		bob.press(enter, " ").sees("Player wins.")
	})
}

func TestSavingOverwritesNothingUnasked(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		write(t, "essay", "precious")
		ann := r.world("pc").press("p", "r", " ", " ", " ").sees("play again").press("F").answer("essay").sees("That file exists").press(enter)
		if ann.answer("nowhere/essay").sees("no such file"); read(t, "essay") != "precious" {
			t.Fatal("the file was overwritten")
		}
		if ann.answer("essay").press("o").sees("Saved as"); !strings.HasPrefix(read(t, "essay"), `{"format":1`) {
			t.Errorf("the file holds %s", read(t, "essay"))
		}
	})
}

func TestReviewStepsJumpsPlaysAndSwitchesSeats(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		write(t, "pc/preferences.toml", "[settings.race]\ngoal = 500\n")
		ann := r.world("pc").press("p", "r")
		ann.Type(strings.Repeat(" ", 500))
		ann.sees("Player wins.", "play again").press(escape, "r", enter).sees(" 1/501", "has 0", "as Player saw it")
		ann.press(game.KeyRight, game.KeyRight, game.KeyLeft).sees(" 2/501", "has 1")
		ann.press(game.KeyEnd).sees("Player wins.", "has 500").press(game.KeyLeft).sees("has 499").seesNo("wins")
		ann.press("5").sees("250/501", "has 249").press("g").answer("999").sees("from 0 to 501").answer("7").sees("has 6", "(×6)")
		ann.press("s").sees("as spectators saw it", "seat -1", "has 6").press("s").sees("seat 0")
		ann.press(game.KeyHome).sees(" 0/501", "seat -1").press(" ").sees("501/501", "paused")
	})
}

func TestReviewKeepsTheGamesPaceTimesItsSpeed(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		write(t, "pc/preferences.toml", "[settings.race]\ngoal = 20\n")
		ann := r.world("pc").press("p", "r")
		for range 20 {
			ann.wait(time.Second).press(" ")
		}
		ann.sees("play again").press("v", " ").wait(3500 * time.Millisecond).press(" ").sees("has 3")
		ann.press(game.KeyUp, game.KeyUp, " ").wait(2*time.Second).press(" ").sees("4×", "has 11")
	})
}

func TestAGameOnTheCommandLineEndsTheProgramWhenItIsLeft(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		with := func(goal string) *person {
			return r.world("pc", func(c *home.Config) { c.Start = world.Start{Game: "race", Settings: map[string]string{"goal": goal}} })
		}
		ann := with("4").sees("goal 4").press(escape, "l")
		if <-ann.ended; ann.err != nil || !strings.Contains(ann.farewell, "is saved") {
			t.Errorf("the world ended with %v and %q", ann.err, ann.farewell)
		}
		if err := with("13").ending(); err == nil || !strings.Contains(err.Error(), "unlucky") {
			t.Errorf("impossible settings gave %v", err)
		}
	})
}

func TestAPanicInAScreenIsShownAndTheGameGoesOn(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.world("pc").press("p", "d", "p").sees("a student's bug", "race_test.go:", "The details are in world.log")
		if ann.sees("Computer 1 has 1").quit(); ann.err != nil || !strings.Contains(read(t, "world.log"), "raceKey") {
			t.Errorf("the world ended with %v, and logged:\n%s", ann.err, read(t, "world.log"))
		}
	})
}

func TestAPanicInLocalRulesNamesItsLineAndItsLog(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		var line atomic.Int64
		faulty := race
		faulty.Rules.Move = func(*raceView, game.Step, game.Seat, game.Key) error {
			_, _, before, _ := runtime.Caller(0)
			line.Store(int64(before + 2))
			panic("oops")
		}
		r.games = runner.List{runner.Compiled(faulty)}
		ann := r.world("pc").press("p", "r", " ").sees("oops", "world.log")
		place := fmt.Sprintf("home_test.go:%d", line.Load())
		if ann.sees(place); !strings.Contains(read(t, "world.log"), "/"+place) {
			t.Errorf("the log has no stack:\n%s", read(t, "world.log"))
		}
		ann.press(" ").sees("You have left the table", place, "world.log")
	})
}

func TestAFriendJoinsAHost(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.world("pc").press("h").sees("world host").press("r", enter)
		r.world("laptop", joining("host", world.Start{Name: "Bob", Game: "race"})).press(" ")
		ann.sees("Bob has 1").press(escape, "l", escape).sees("friends will be disconnected")
	})
}

func TestAReviewHearsKeysWhileItGoesFarBack(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		var slow atomic.Bool
		heavy := race
		heavy.Rules.Move = func(s *raceView, step game.Step, seat game.Seat, key game.Key) error {
			if slow.Load() {
				time.Sleep(10 * time.Millisecond)
			}
			return moveInRace(s, step, seat, key)
		}
		write(t, "pc/preferences.toml", "[settings.race]\ngoal = 300\n")
		ann := r.world("pc", func(c *home.Config) { c.Games = runner.List{runner.Compiled(heavy)} }).press("p", "r")
		ann.Type(strings.Repeat(" ", 300))
		ann.sees("Player wins.", "play again").press("v").sees(" 1/301").press(game.KeyEnd).sees("has 300")
		slow.Store(true)
		ann.press(game.KeyLeft, game.KeyLeft).wait(300 * time.Millisecond)
		if shown := ann.String(); !strings.Contains(shown, "wait…") || !strings.Contains(shown, "299/301") {
			t.Errorf("the review did not answer:\n%s", shown)
		}
		ann.sees("has 298").seesNo("wait…")
	})
}

func TestF1IsHelpEvenWhileTextIsTyped(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		r.world("pc").press("j", "x", "?").sees("x?").press(display.KeyF1).sees("Keys everywhere").press(display.KeyF1).sees("x?")
		r.racer("Ann").press(tab, "?", display.KeyF1).sees("Objective").press(escape).sees("Say: ?")
	})
}

func TestChatIsHintedOnlyInCompanyHoweverManyKeysAGameHas(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		busy := race
		busy.Instructions.Controls = slices.Repeat(race.Instructions.Controls, 9)
		withBusy := func(c *home.Config) { c.Games = runner.List{runner.Compiled(busy)} }
		r.world("pc", withBusy, joining("lab-3", world.Start{Game: "race"})).sees("Space step", "Tab chat")
		r.world("laptop", withBusy).press("p", "r").sees("Space step").seesNo("Tab chat")
	})
}

func TestAHostWithNoNetworkIsToldAndStartsOnTheGames(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		r.world("pc", func(c *home.Config) {
			c.Locals.Open = func(dir, title string, hosting bool) (*home.Local, error) {
				local, err := r.openLocal(dir, title, hosting)
				if hosting && err == nil {
					local.Addresses = func() []link.Address { return []link.Address{at("127.0.0.1")} }
				}
				return local, err
			}
		}).press("p", "r", escape, "l", "h").sees("Only this machine", "your seat", "▸ Race")
	})
}
