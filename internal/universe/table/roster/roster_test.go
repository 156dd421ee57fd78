package roster

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/store"
)

const ann, bob, cy = 11, 12, 13

// fullTable has Ann at seat 0 and Bob at seat 1, in a game that gives seats back.
func fullTable() Roster {
	g := new(runner.Game)
	g.CanRejoin = true
	seats := []match.SeatInfo{{Name: "Ann", Present: true}, {Name: "Bob", Present: true}}
	return Roster{
		Game: g, Match: &runner.Match{Status: match.Status{Seats: seats, Begun: true}}, Details: new(store.Table),
		Owners: []store.Seat{{Seat: 0, Player: ann, Kept: true}, {Seat: 1, Player: bob, Kept: true}},
	}
}

func TestWhoeverLeftFirstIsDisplacedAndKeepsTheSeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := fullTable()
		for _, seat := range []game.Seat{1, 0} {
			r.Match.Seats[seat].Present = false
			r.NoteAbsence(seat, true)
			time.Sleep(LongAbsence / 3)
		}
		seat, from := r.NextToDisplace()
		if seat != 1 || IsDue(from) {
			t.Fatalf("seat %d is next, and due is %v", seat, IsDue(from))
		}
		if time.Sleep(LongAbsence / 3); !IsDue(from) {
			t.Fatal("it is not due after a long absence")
		}
		r.Match.Seats[1].Gone = true
		r.Displace(1)
		if seat, kept := r.SeatOf(bob); seat != 1 || !kept || len(r.FollowMatch()) > 0 {
			t.Errorf("Bob has seat %d, and kept is %v", seat, kept)
		}
		r.EndDisplacement(1)
		if seat, kept := r.SeatOf(bob); seat != 1 || kept || !slices.Equal(r.FollowMatch(), []store.Seat{{Seat: 1, Player: bob}}) {
			t.Errorf("after giving it up, Bob has seat %d, and kept is %v", seat, kept)
		}
	})
}

func TestARematchHoldsItsSeatsForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := fullTable()
		r.Match.Status = match.Status{Room: true, Host: new(game.Seat)}
		r.Details.Invited = []store.Person{{Player: ann, Name: "Ann"}, {Player: bob, Name: "Bob"}}
		r.HoldSeats()
		time.Sleep(seatsHeld / 2)
		r.AcceptInvitation(ann)
		time.Sleep(seatsHeld / 2)
		if err := r.CheckNewcomer(cy); err == nil || !strings.Contains(err.Error(), "seats for Bob for") || r.CheckNewcomer(bob) != nil {
			t.Errorf("a stranger is told %v, and Bob %v", err, r.CheckNewcomer(bob))
		}
		time.Sleep(seatsHeld / 2)
		if err := r.CheckNewcomer(cy); err != nil {
			t.Errorf("after the wait, a stranger is told %v", err)
		}
	})
}

func TestAScoreCountsOnceAndNotAfterResigning(t *testing.T) {
	r := fullTable()
	r.Match.Seats[1].Gone = true
	scores := r.Scores(&game.Result{Scores: []game.Score{
		{Seat: 0, Name: "Ann's guest", Score: 9}, {Seat: 0, Name: "Ann", Score: 3}, {Seat: 0, Name: "Ann", Score: 2}, {Seat: 1, Name: "Bob", Won: true},
	}})
	if want := []store.Score{{Player: ann, Score: 3}}; !slices.Equal(scores, want) {
		t.Errorf("the scores are %v, want %v", scores, want)
	}
}
