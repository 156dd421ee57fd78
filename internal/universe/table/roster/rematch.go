package roster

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
	// seatsHeld is how long they are held, from when the last of those people sat down.
	seatsHeld = time.Minute
	// largestCompany is how many people are invited to a rematch.
	largestCompany = 30
)

// company returns the people who played to the end, or until the rules put them out.
func (r Roster) company() (people []store.Person) {
	for _, owner := range r.Owners {
		if info := r.Match.Seat(owner.Seat); (!info.Gone || info.Dismissed) && len(people) < largestCompany {
			people = append(people, store.Person{Player: owner.Player, Name: info.Name})
		}
	}
	return people
}

// HoldSeats starts the wait for those who are invited, if anybody is.
func (r Roster) HoldSeats() {
	if r.Details.HeldUntil = 0; len(r.Details.Invited) > 0 {
		r.Details.HeldUntil = time.Now().Add(seatsHeld).Unix()
	}
}

// AcceptInvitation notes that a player has sat down, who may have been invited.
func (r Roster) AcceptInvitation(player int64) {
	if r.Details.Invites(player) {
		r.Details.Invited = slices.DeleteFunc(slices.Clone(r.Details.Invited), func(p store.Person) bool { return p.Player == player })
		r.HoldSeats()
	}
}

// isHeld reports whether only those who are invited may sit down. In a waiting room, nobody else
// may while a seat is held, as people who share a keyboard take places that are not counted here.
func (r Roster) isHeld() bool {
	if r.Details.HeldUntil == 0 || IsDue(r.Details.HeldUntil) || !r.Match.Room || r.Details.Closed {
		return false
	}
	free := r.FreeSeats()
	return r.Match.Host != nil || free >= 0 && free <= len(r.Details.Invited)
}

// CheckNewcomer returns a refusal if a host has removed a player, or if the seats are held for others.
func (r Roster) CheckNewcomer(player int64) error {
	if slices.Contains(r.Details.Barred, player) {
		return refusal.New(protocol.NoRoom, "the host has removed you from %s; choose another table", r.Details.Name())
	}
	if !r.isHeld() || r.Details.Invites(player) {
		return nil
	}
	var names []string
	for _, person := range r.Details.Invited {
		names = append(names, person.Name)
	}
	kind := "a rematch"
	if r.Details.Follows == 0 {
		kind = "the teacher's"
	}
	return refusal.New(protocol.NoRoom, "%s is %s, and holds its seats for %s for up to a minute; watch it, or choose another table",
		r.Details.Name(), kind, game.Fit(strings.Join(names, ", "), 80))
}
