package world_test

import (
	"testing"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/tournament"
	"github.com/universe/universe/internal/world"
)

func TestTheStandingsFollowAResultAndGiveWayToTheNextRound(t *testing.T) {
	inRoom(t, func(r *room, u *universe.Universe) {
		ann := r.world("Ann", joining("lab-3", world.Start{Name: "Ann"})).sees("Lobby").seesNo("standings")
		bob := r.world("Bob", joining("lab-3", world.Start{Name: "Bob"})).sees("Lobby")
		must(t, u.Tournament.Start(tournament.Options{Game: "race", Settings: map[string]string{"goal": "1"}, Rounds: 2, Entry: tournament.Everyone, Patience: time.Minute}))
		ann.sees("This is round 1 of the").press(game.KeySpace).wait(time.Second).sees("t standings").seesNo("Points")
		ann.wait(5*time.Second).sees("You are 1st of 2.", "Points").press(escape).wait(5 * time.Second).seesNo("Points")
		bob.sees("You are 2nd of 2.", "The teacher will start round 2.")

		cy := r.world("Cy", joining("lab-3", world.Start{Name: "Cy"})).wait(time.Second).sees("You play from the next round.")
		cy.press(escape).click("Tournament standings").sees("Points")
		must(t, u.Tournament.GoOn())
		bob.sees("This is round 2 of the").seesNo("Points")
	})
}
