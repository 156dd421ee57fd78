package world_test

import (
	"testing"

	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/world"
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
