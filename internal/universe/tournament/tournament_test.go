package tournament_test

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/universe/universe/dungeon"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/tournament"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/war"
)

func TestTheTeacherStartsEachRoundOfALeague(t *testing.T) {
	inClass(t, func(c *class) {
		players := c.enterAll(4)
		c.start(3, false)
		if c.u().Tournament.GoOn() == nil {
			c.Error("a second round began during the first")
		}
		for round := 1; round < 3; round++ {
			if pass(2 * tournament.Rest); c.u().Tournament.State().Round != round {
				c.Fatal("a round began by itself")
			}
			c.must(c.u().Tournament.GoOn())
		}
		c.expect(isOver, "P4=3 P3=2 P2=1 P1=0")
		c.expectPlaces("P4:1/4 P3:2/4 P2:3/4 P1:4/4")
		players[2].expectToHear(c, "You came 2nd of 4.")
	})
}

func TestAKnockOutTakesNoLatecomer(t *testing.T) {
	inClass(t, func(c *class) {
		c.enterAll(5)
		c.start(0, true)
		c.enter("Late", 9).expectToHear(c, "too late")
		if s := c.await(isOver); s.Round != 3 || s.Next != "P5 wins!" || len(s.Entrants) != 5 {
			c.Errorf("got %+v", s)
		}
	})
}

func TestALeagueTakesLatecomers(t *testing.T) {
	inClass(t, func(c *class) {
		c.enterAll(2)
		c.start(2, false)
		c.enter("Late", 9).expectToHear(c, "from the next round")
		c.enter("Later", 8)
		c.await(isResting)
		c.must(c.u().Tournament.GoOn())
		c.expect(isOver, "P2=1 Late=1 Later=1 P1=0")
	})
}

// When the disk stops taking commits, it holds what kill -9 would have left.
func TestNoResultIsLostOrRepeatedWhereverTheUniverseDies(t *testing.T) {
	stride := int64(8)
	if testenv.All() {
		stride = 1
	}
	for last := int64(1); last <= 30; last += stride {
		inClass(t, func(c *class) {
			c.enterAll(4)
			var commits atomic.Int64
			c.diskFails.Store(new(func() bool { return commits.Add(1) > last }))
			_ = c.u().Tournament.Start(tournament.Options{Game: "auction", Rounds: 3, RunOn: true, Entry: tournament.Everyone, Patience: time.Minute})
			pass(5 * time.Second)
			c.restart()
			c.expect(isOver, "P4=3 P3=2 P2=1 P1=0")
		})
	}
}

func TestAFullDiskOnlyDelaysATournament(t *testing.T) {
	inClass(t, func(c *class) {
		c.enterAll(4)
		c.start(3, true)
		var commits atomic.Int64
		c.diskFails.Store(new(func() bool { return commits.Add(1)%4 == 0 }))
		c.expect(isOver, "P4=3 P3=2 P2=1 P1=0")
	})
}

func TestNobodyHoldsUpARound(t *testing.T) {
	for name, misbehave := range map[string]func(*class, *player){
		"stalls":     func(*class, *player) {},
		"goes home":  func(_ *class, p *player) { p.quit() },
		"is removed": func(c *class, _ *player) { c.must(c.u().Remove("Slow")) },
	} {
		t.Run(name, func(t *testing.T) {
			inClass(t, func(c *class) {
				c.enter("Ann", 1)
				slow := c.enter("Slow", 0)
				c.start(1, false)
				misbehave(c, slow)
				if first := c.await(isOver).Entrants[0]; first.Name != "Ann" || first.Points != 1 {
					c.Errorf("got %+v", first)
				}
			})
		})
	}
}

func TestTwoForfeitsInARowLeaveAPlayerOut(t *testing.T) {
	inClass(t, func(c *class) {
		c.enterAll(3)
		slow := c.enter("Slow", 0)
		c.start(5, true)
		c.await(func(s *tournament.State) bool { return s.Round >= 3 })
		slow.expectToHear(c, "left out")
		if last := c.await(isOver).Entrants[3]; last.Name != "Slow" || last.Games != 2 {
			c.Errorf("got %+v", last)
		}
	})
}

func TestABrokenTableIsADrawAndTheRestGoOn(t *testing.T) {
	inClass(t, func(c *class) {
		c.enterAll(3)
		c.enter("Breaker", -1)
		c.start(3, true)
		c.expect(isOver, "P3=2.5 P2=1.5 Breaker=1.5 P1=0.5")
	})
}

func TestNoClockRunsWhileTheClassIsAwayOrEnded(t *testing.T) {
	inClass(t, func(c *class) {
		ann, bo := c.enter("Ann", 0), c.enter("Bo", 0)
		c.start(1, false)
		c.must(c.u().EndClass(true))
		c.restart()
		if pass(30 * time.Second); !c.u().Tournament.State().Held {
			c.Fatal("it is not on hold")
		}
		ann.bid.Store(2)
		bo.bid.Store(1)
		c.must(c.u().Tournament.GoOn())
		c.expect(isOver, "Ann=1 Bo=0")
	})
}

func TestSendingEveryoneElsewhereHoldsTheTournament(t *testing.T) {
	inClass(t, func(c *class) {
		c.enterAll(2)
		c.start(1, true)
		_, err := c.u().SendEveryone("auction", nil)
		c.must(err)
		if pass(30 * time.Second); !c.u().Tournament.State().Held {
			c.Fatal("it is not on hold")
		}
		c.must(c.u().Tournament.GoOn())
		c.expect(isOver, "P2=1 P1=0")
	})
}

func TestATournamentThatIsCalledOffGivesNoPlaces(t *testing.T) {
	inClass(t, func(c *class) {
		c.enterAll(2)
		c.start(3, false)
		c.must(c.u().Tournament.End())
		c.expectPlaces("")
		c.start(1, false)
		c.expect(isOver, "P2=1 P1=0")
	})
}

func TestManyRoundsLeaveTheLobbyAndTheMemory(t *testing.T) {
	inClass(t, func(c *class) {
		c.enterAll(4)
		c.start(6, true)
		c.expect(isOver, "P4=6 P3=4 P2=2 P1=0")
		if tables, loaded := c.u().Tables(), c.u().Loaded(); len(tables) != 2 || len(loaded) != 2 {
			c.Errorf("%d tables are listed, and %d loaded", len(tables), len(loaded))
		}
	})
}

func TestAReleasedWorldGetsALineOfNews(t *testing.T) {
	inClass(t, func(c *class) {
		c.enter("Ann", 1)
		old := universetest.Register(c.T, c.u(), "Old")
		c.start(1, false)
		universetest.Expect[protocol.Joined](old)
		old.Play("5", 1)
		if said := universetest.Expect[protocol.Said](old); said.Text != "You came 1st of 2. Old wins! Auction league, round 1: 1. Old (1), 2. Ann (0)." {
			c.Error(said.Text)
		}
	})
}

func TestAStartThatMakesNoSenseIsRefused(t *testing.T) {
	inClass(t, func(c *class) {
		c.enter("Ann", 1)
		for want, o := range map[string]tournament.Options{
			"needs 2 players, and 1 can": {Game: "auction", Entry: tournament.Everyone},
			"needs 2 people, and 0 can":  {Game: "auction", Entry: tournament.People},
			"same luck":                  {Game: "auction", Settings: map[string]string{"seed": "x"}},
			"too few seats":              {Game: "auction", Settings: map[string]string{"computers": "1"}},
			"1 to 1000 rounds":           {Game: "auction", Rounds: 1001},
		} {
			if err := c.u().Tournament.Start(o); err == nil || !strings.Contains(err.Error(), want) || c.u().Tournament.State() != nil {
				c.Errorf("got %v, want %q", err, want)
			}
		}
	})
}

func TestAMergedPlayerHasTheResultsOfBothNames(t *testing.T) {
	inClass(t, func(c *class) {
		ann := c.enter("Ann", 5)
		c.enter("Bo", 1)
		c.start(3, false)
		c.await(isResting)
		ann.quit()
		c.enter("Ann", 5)
		c.enter("Cy", 2)
		c.must(c.u().Tournament.GoOn()) // both of her names are in this round
		c.await(isResting)
		c.must(c.u().Merge("Ann 2", "Ann"))
		_, err := c.u().Rename("Ann", "Anna")
		c.must(err)
		if s := c.u().Tournament.State(); len(s.Entrants) != 3 || s.Entrants[0].Name != "Anna" || s.Entrants[0].Points != 2 || s.Entrants[0].Games != 2 {
			c.Errorf("got %+v", s.Entrants)
		}
		c.must(c.u().Remove("Cy"))
		pass(5 * time.Second)
		c.must(c.u().Tournament.GoOn())
		c.await(isOver)
		c.expectPlaces("Anna:1/2 Bo:2/2")
	})
}

func TestAGameThatOutlastsItsTimeIsADraw(t *testing.T) {
	inClass(t, func(c *class) {
		c.enter("Ann", 0)
		c.enter("Bo", 0)
		c.must(c.u().Tournament.Start(tournament.Options{Game: "auction", Rounds: 1, Entry: tournament.Everyone, Patience: time.Hour, TimeLimit: 15 * time.Second}))
		c.expect(isOver, "Ann=0.5 Bo=0.5")
	})
}

func TestEachGameBeginsWithoutThePlayerOfItsFirstSeat(t *testing.T) {
	for _, g := range []*runner.Game{runner.Compiled(ludo.Game), runner.Compiled(war.Game), runner.Compiled(dungeon.Game)} {
		inClass(t, func(c *class) {
			c.config.Games = runner.List{g}
			c.restart()
			players := c.enterAll(2)
			players[0].bid.Store(0)
			players[1].bid.Store(0)
			c.must(c.u().Tournament.Start(tournament.Options{Game: g.Name, Rounds: 2, Entry: tournament.Everyone, Patience: 5 * time.Second}))
			second := slices.IndexFunc(c.u().Players(), func(p universe.Player) bool { return p.Seat == 1 })
			c.must(c.u().Tournament.EndRound(1))
			players[second].quit()
			pass(time.Second)
			c.must(c.u().Tournament.GoOn())
			if pass(time.Second); c.u().Tables()[0].Status != protocol.Playing || c.u().Players()[0].Seat != 1 {
				c.Errorf("%s: got %+v and %+v", g.Name, c.u().Tables(), c.u().Players())
			}
			c.expect(isOver, fmt.Sprintf("P%d=1.5 P%d=0.5", 2-second, second+1))
		})
	}
}
