package war

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
)

func asJSON(t *testing.T, cards ...card) string {
	t.Helper()
	raw, err := json.Marshal(cards)
	if err != nil {
		t.Fatal(err)
	}
	return string(raw)
}

func TestSampleDealsAtOnceAndSendsEachCardBack(t *testing.T) {
	tb := gametest.Open(t, Game, "rules=sample")
	ann := tb.Join("Ann")
	deck := tb.View(ann).Cards
	if err := tb.World(ann).Press(game.KeySpace); err != nil {
		t.Fatal(err)
	}
	if want := []string{asJSON(t, deck...), asJSON(t, deck[0])}; len(deck) != 26 || !slices.Equal(tb.Mail(ann), want) {
		t.Errorf("the mail is %v, want %v", tb.Mail(ann), want)
	}
	if got := tb.View(ann).Cards; !slices.Equal(got, slices.Concat(deck[1:], deck[:1])) {
		t.Errorf("the deck is now %v", got)
	}
}

func TestSampleSendsTheFirstAwayWhenAThirdComes(t *testing.T) {
	tb := open(t, Game, 2, "rules=sample")
	for first := range game.Seat(3) {
		stays, newcomer := first+1, tb.Join("Newcomer")
		_, gone := tb.Dismissed(first)
		players := tb.View(newcomer).Players
		if !gone || len(players) != 2 || players[0].Seat != stays || players[1].Seat != newcomer {
			t.Fatalf("seat %d dismissed: %v; the players are %+v", first, gone, players)
		}
		if both := slices.Concat(tb.View(stays).Cards, tb.View(newcomer).Cards); distinct(both) != packSize || len(tb.Mail(newcomer)) != 1 {
			t.Fatalf("the two decks are %v", both)
		}
	}
}

func TestSampleComputerAnswersCardForCard(t *testing.T) {
	tb := gametest.Open(t, Game, "rules=sample", "computers=1")
	ann := tb.Join("Ann")
	tb.JoinComputers()
	tb.Move(ann, tb.View(ann).Cards[0])
	tb.Wait(60 * game.Second)
	if mail := tb.Mail(1); len(mail) != 2 {
		t.Errorf("the computer was mailed %v, want a deck and one card", mail)
	}
	if tb.Leave(ann); tb.Result() == nil {
		t.Error("the table goes on with no person at it")
	}
}

func TestRandomSampleGames(t *testing.T) {
	gametest.Check(t, Game, gametest.Trial[state, card, view]{Settings: []string{"rules=sample"}, People: 3, Seeds: 4})
}
