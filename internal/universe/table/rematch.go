package table

import (
	"slices"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// This file holds the seats at a rematch for those who played the game before.

const (
	// SeatsHeld is how long they are held, from when the last of those people sat down.
	SeatsHeld = time.Minute
	// largestCompany is how many people are invited to a rematch.
	largestCompany = 30
)

// company returns the people who played to the end, or until the rules put them out.
func (t *model) company() (people []store.Person) {
	for _, owner := range t.owners {
		if info := t.match.Seat(owner.Seat); (!info.Gone || info.Dismissed) && len(people) < largestCompany {
			people = append(people, store.Person{Player: owner.Player, Name: info.Name})
		}
	}
	return people
}

func (t *model) holdSeats() {
	if t.details.HeldUntil = 0; len(t.details.Invited) > 0 {
		t.details.HeldUntil = time.Now().Add(SeatsHeld).Unix()
	}
}

func (s *seating) acceptInvitation(m *Member) {
	if player := m.Client.Player().ID; m.Seat != game.Spectator && s.details.Invites(player) {
		s.details.Invited = slices.DeleteFunc(slices.Clone(s.details.Invited), func(p store.Person) bool { return p.Player == player })
		s.holdSeats()
	}
}

// isHeld reports whether only those who are invited may sit down. In a waiting room, nobody else
// may while a seat is held, as people who share a keyboard take places that are not counted here.
func (t *model) isHeld() bool {
	if t.details.HeldUntil == 0 || IsDue(t.details.HeldUntil) || !t.match.Room || t.details.Closed {
		return false
	}
	free := t.freeSeats()
	return t.match.Host != nil || free >= 0 && free <= len(t.details.Invited)
}

func (t *model) errHeld() error {
	var names []string
	for _, person := range t.details.Invited {
		names = append(names, person.Name)
	}
	kind := "a rematch"
	if t.details.Follows == 0 {
		kind = "the teacher's"
	}
	return refusal.New(protocol.NoRoom, "%s is %s, and holds its seats for %s for up to a minute; watch it, or choose another table",
		t.Name, kind, game.Fit(strings.Join(names, ", "), 80))
}
