package war

import (
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
	"github.com/universe/universe/internal/testing/testenv"
)

func TestScreens(t *testing.T) {
	waiting := gametest.Open(t, Game, "players=3")
	testenv.Golden(t, "waiting", waiting.World(waiting.Join("Ann")).Draw(80, 18).String())

	war := open(t, stacked("10 2 3 4 K 5", "10 2 2 2 3 5"), 2, "clock=8")
	playDue(war)
	world := war.World(0)
	if err := world.Press(game.KeySpace, game.KeyEnter); err != nil {
		t.Fatal(err)
	}
	testenv.Golden(t, "war", world.Draw(80, 18).String())

	six := open(t, stacked("A 2", "K 2", "Q 2", "J 2", "9 2", "7 2"), 6)
	playDue(six)
	testenv.Golden(t, "six", six.World(game.Spectator).Draw(80, 18).String())
	testenv.Golden(t, "six-narrow", six.World(0).Draw(48, 24).String())
	if bars := progress(six.View(game.Spectator)); len(bars) != 6 || bars[0].Label != "Ann" || bars[0].Done != 7 || bars[0].Of != 12 {
		t.Errorf("the teacher sees %+v", bars)
	}
}

func TestSpaceSendsOnlyWhatIsDue(t *testing.T) {
	tb := open(t, stacked("7 2 3 4 K 5", "7 2 2 2 3 5"), 2)
	world := tb.World(0)
	if err := world.Press(game.KeySpace, game.KeySpace, game.KeySpace); err != nil || len(tb.View(0).Cards) != 5 {
		t.Fatalf("three presses left %v (%v)", tb.View(0).Cards, err)
	}
	playDue(tb)
	w := &game.World[local, view]{View: tb.View(0), Context: game.Context{Pending: 2}}
	if got, _ := key(w, game.KeySpace); got.rank != 4 {
		t.Errorf("with two cards on their way, Space sends %v", got)
	}
	w.Pending = warCards
	if got, ok := key(w, game.KeySpace); ok {
		t.Errorf("with all of a war's cards on their way, Space sends %v", got)
	}
}

func TestASentCardLeavesTheDeckUntilItIsRefused(t *testing.T) {
	world := open(t, stacked("7 K 2", "3 4 5"), 2).World(0)
	before := world.Draw(80, 18).String()
	world.Context().Pending = 1
	sent := world.Draw(80, 18).String()
	if !strings.Contains(before, "7♣") || strings.Contains(sent, "7♣") || !strings.Contains(sent, "2 cards") || !strings.Contains(sent, "░") {
		t.Errorf("before Space the screen is\n%s\nand after it\n%s", before, sent)
	}
	world.Context().Pending = 0 // The universe has refused the card, and sends no new view.
	if after := world.Draw(80, 18).String(); after != before {
		t.Errorf("after the refusal the screen is\n%s", after)
	}
}

func TestOnlyTheWinnerIsCongratulated(t *testing.T) {
	tb := open(t, stacked("K 2", "2 K"), 2, "rounds=1")
	playDue(tb)
	for seat, won := range []bool{true, false} {
		if text := tb.World(game.Seat(seat)).Draw(80, 18).String(); strings.Contains(text, "the most cards") != won {
			t.Errorf("seat %d sees\n%s", seat, text)
		}
	}
}
