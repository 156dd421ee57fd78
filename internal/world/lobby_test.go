package world_test

import (
	"testing"

	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/protocol"
)

func TestAPrivateTableIsJoinedByItsCodeOrLink(t *testing.T) {
	inRoom(t, func(r *room, u *universe.Universe) {
		ann := r.world("Ann", joining("lab-3", world.Start{Name: "Ann", Game: "race", Private: true}))
		ann.sees("Ann has")
		code := u.Tables()[0].Table
		link := "http://lab-3:4560/?table=" + code
		ann.sees("code, "+code, link)
		bob := r.world("Bob", joining("lab-3", world.Start{Name: "Bob"})).sees("Lobby").seesNo(code)
		bob.click("Join with a code").answer(link).sees("Bob has", code)
	})
}

func TestTheFormOpensAPrivateTable(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		ann := r.world("Ann", joining("lab-3", world.Start{Name: "Ann"})).sees("Lobby").press("r")
		ann.click("private table").sees("‹ on ›").click("Sit down").sees("This table is private")
	})
}

func TestBotsAreListedBelowPeople(t *testing.T) {
	inRoom(t, func(r *room, u *universe.Universe) {
		bot := universetest.Connect(r.t, u).Register(protocol.Register{Name: "Robo", Bot: true})
		bot.Join(protocol.Join{Game: "race", Settings: protocol.Settings{"goal": "1"}})
		bot.Play(`" "`, 1)
		r.world("Ann", joining("lab-3", world.Start{Name: "Ann"})).sees("Bots", "Robo            1    1")
	})
}
