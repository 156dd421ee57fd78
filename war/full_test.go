package war

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
)

type table = gametest.Table[state, card, view]

var people = []string{"Ann", "Bob", "Cy", "Di", "Ed", "Flo"}

// open seats some people, with the clock off unless a setting says otherwise.
func open(t *testing.T, g game.Game[state, card, view, local], players int, set ...string) *table {
	t.Helper()
	tb := gametest.Open(t, g, append([]string{"clock=off", fmt.Sprint("players=", players)}, set...)...)
	for _, name := range people[:players] {
		tb.Join(name)
	}
	return tb
}

// stacked returns War with the decks, each written like "K 2 10", in place of the deal.
func stacked(decks ...string) game.Game[state, card, view, local] {
	g := Game
	g.Rules.Begin = func(s *state, step game.Step) {
		begin(s, step)
		for i := range decks {
			s.players[i].deck = nil
			for _, face := range strings.Fields(decks[i]) {
				s.players[i].deck = append(s.players[i].deck, card{2 + slices.Index(faces, face), suits[i%len(suits)]})
			}
		}
	}
	return g
}

// playDue plays every card that is due now, and no more.
func playDue(tb *table) {
	for _, p := range tb.View(game.Spectator).Players {
		for range p.Due {
			tb.Move(p.Seat, tb.View(p.Seat).Cards[0])
		}
	}
}

func counts(tb *table) (all []int) {
	for _, p := range tb.View(game.Spectator).Players {
		all = append(all, p.Count)
	}
	return all
}

func TestOneRound(t *testing.T) {
	for name, c := range map[string]struct {
		decks []string
		want  []int
		wars  int
	}{
		"the highest card takes it":    {[]string{"K 2", "Q 3"}, []int{3, 1}, 0},
		"aces are high":                {[]string{"K 2", "A 3"}, []int{1, 3}, 0},
		"a tie below the best is none": {[]string{"5 2", "5 2", "6 2"}, []int{1, 1, 4}, 0},
		"a war":                        {[]string{"7 A A A 2 9", "7 2 2 2 3 9"}, []int{1, 11}, 1},
		"a war repeated":               {[]string{"7 2 2 2 8 2 2 2 K 9", "7 A A A 8 A A A Q 9"}, []int{19, 1}, 2},
		"a war among three of four":    {[]string{"7 2 2 2 3 9", "4 A", "7 2 2 2 J 9", "7 2 2 2 5 9"}, []int{1, 1, 17, 1}, 1},
		"a war that narrows":           {[]string{"7 2 2 2 8 A", "7 2 2 2 9 3", "7 2 2 2 9 4"}, []int{1, 0, 17}, 2},
		"too few cards: the last one":  {[]string{"7 2 K", "7 A A A Q 9"}, []int{8, 1}, 1},
		"no cards: the tied one wins":  {[]string{"7", "7 A A A 6 9"}, []int{6, 1}, 1},
		"no cards: the tied one loses": {[]string{"7", "7 2 2 2 8 9"}, []int{0, 7}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			tb := open(t, stacked(c.decks...), len(c.decks), "rounds=1")
			for tb.Result() == nil {
				playDue(tb)
			}
			if got, wars := counts(tb), tb.View(0).Wars; !slices.Equal(got, c.want) || wars != c.wars {
				t.Errorf("the decks hold %v after %d wars, want %v after %d", got, wars, c.want, c.wars)
			}
		})
	}
}

func TestLotsSettleATieWithNoCardsLeft(t *testing.T) {
	winners := map[int]bool{}
	for seed := range 12 {
		tb := open(t, stacked("7", "7"), 2, fmt.Sprint("seed=", seed))
		playDue(tb)
		winners[slices.Index(counts(tb), 2)] = true
	}
	if !winners[0] || !winners[1] || len(winners) != 2 {
		t.Errorf("the winners were %v, want each seat now and then", winners)
	}
}

func TestAPlayerWithNoCardsIsSentDone(t *testing.T) {
	tb := open(t, stacked("2", "A K", "3 4"), 3)
	playDue(tb)
	if reason, _ := tb.Dismissed(0); reason != "You have no cards left." || tb.Result() != nil {
		t.Fatalf("Ann was told %q, and the result is %v", reason, tb.Result())
	}
	playDue(tb)
	want := []game.Score{{Seat: 0, Name: "Ann"}, {Seat: 1, Name: "Bob", Score: 5, Won: true}, {Seat: 2, Name: "Cy"}}
	if _, dismissed := tb.Dismissed(1); dismissed || !slices.Equal(tb.Result().Scores, want) {
		t.Errorf("the result is %v, and the winner dismissed: %v", tb.Result(), dismissed)
	}
}

func TestEqualDecksAtTheLastRoundAreADraw(t *testing.T) {
	tb := open(t, stacked("K 2 5", "2 K 5"), 2, "rounds=2")
	playDue(tb)
	playDue(tb)
	if got := tb.Result().Text; got != "Ann and Bob draw with 3 cards each." {
		t.Error(got)
	}
}

func TestNothingIsDealtUntilAllHaveCome(t *testing.T) {
	tb := gametest.Open(t, Game, "players=3")
	tb.Join("Ann")
	tb.Leave(tb.Join("Bob"))
	cy := tb.Join("Cy")
	if err := tb.TryMove(cy, card{2, "clubs"}); err == nil || tb.Begun() || len(tb.Mail(cy)) > 0 {
		t.Fatalf("play has begun with two of three (%v)", err)
	}
	tb.Join("Di")
	if got := counts(tb); !slices.Equal(got, []int{17, 17, 17}) {
		t.Errorf("the decks hold %v", got)
	}
	if _, err := tb.TryJoin("Ed"); err == nil {
		t.Error("a fourth sat down")
	}
}

func TestOnlyTheTopCardIsAccepted(t *testing.T) {
	for _, rules := range []string{"rules=full", "rules=sample"} {
		tb := open(t, Game, 2, rules)
		own, other := tb.View(0).Cards, tb.View(1).Cards
		for _, wrong := range []card{own[1], other[0]} {
			if err := tb.TryMove(0, wrong); err == nil || !strings.Contains(err.Error(), own[0].String()) {
				t.Errorf("%s: playing %v gave %v, want the top card named", rules, wrong, err)
			}
		}
	}
}

func TestAnEarlyCardWaitsUnseenForItsRound(t *testing.T) {
	tb := open(t, stacked("K 9", "2 3 4"), 2)
	tb.Move(0, card{13, "clubs"})
	tb.Move(0, card{9, "clubs"})
	if seen := tb.View(1).Players[0]; seen.Shown.rank != 13 || seen.Count != 1 {
		t.Errorf("Bob sees %+v", seen)
	}
	if err := tb.TryMove(0, card{9, "clubs"}); err == nil {
		t.Error("a card was played twice")
	}
	tb.Move(1, card{2, "diamonds"})
	if v := tb.View(1); v.Round != 2 || v.Players[0].Shown.rank != 9 {
		t.Errorf("the early card was not laid: %+v", v)
	}
}

func TestTheClockPlaysForASlowPlayer(t *testing.T) {
	tb := open(t, stacked("7 2 2 2 K 5", "7 2 2 2 3 5"), 2, "clock=10")
	tb.Wait(9 * game.Second)
	tb.Move(0, card{7, "clubs"})
	if bob := tb.View(0).Players[1]; bob.Shown != nil || bob.Deadline != 10*game.Second {
		t.Fatalf("Ann's move changed Bob's clock: %+v", bob)
	}
	tb.Wait(12 * game.Second) // one second to the tie, and one clock for all of the war
	if got := counts(tb); !slices.Equal(got, []int{11, 1}) {
		t.Errorf("the decks hold %v", got)
	}
	patient := open(t, Game, 2)
	if patient.Wait(3600 * game.Second); patient.View(0).Pot > 0 || patient.View(0).Round != 1 {
		t.Error("a card was played with the clock off")
	}
}

func TestThereIsNoClockWhenNobodyIsKeptWaiting(t *testing.T) {
	tb := gametest.Open(t, Game, "players=3", "computers=1")
	tb.Join("Ann")
	tb.JoinComputers()
	tb.Leave(tb.Join("Bob"))
	tb.Wait(60 * game.Second) // the clock that was already running plays one card
	round := tb.View(0).Round
	if tb.Wait(3600 * game.Second); tb.View(0).Round != round || tb.View(0).Players[0].Deadline != 0 {
		t.Errorf("Ann's clock still runs: %+v", tb.View(0))
	}
}

func TestGivingUp(t *testing.T) {
	tb := open(t, stacked("9 2", "9 2", "3 2", "4 2"), 4)
	playDue(tb)
	tb.Leave(0)
	tb.Leave(1) // nobody is left in the war
	if got := counts(tb); !slices.Equal(got, []int{0, 0, 1, 5}) {
		t.Fatalf("the decks hold %v", got)
	}
	tb.Leave(3)
	if got := tb.Result().Text; got != "Cy wins with 1 card." {
		t.Error(got)
	}
}

func TestImpossibleSettingsAreRefused(t *testing.T) {
	for set, want := range map[string]string{"players=5 cards=11": "at most 10 cards", "players=2 computers=3": "at most 2 computers"} {
		if _, err := gametest.TryOpen(t, Game, strings.Fields(set)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", set, err)
		}
	}
}

func TestComputersPlayToTheEnd(t *testing.T) {
	for players := 2; players <= 6; players++ {
		tb := gametest.Open(t, Game, fmt.Sprint("players=", players), fmt.Sprint("computers=", players))
		tb.JoinComputers()
		if tb.Wait(3600 * game.Second); tb.Result() == nil {
			t.Errorf("%d computers have not finished", players)
		}
	}
}

func TestRandomGamesLoseNoCardAndShowNoDeck(t *testing.T) {
	for _, players := range []int{2, 3, 6} {
		gametest.Check(t, Game, gametest.Trial[state, card, view]{
			Settings: []string{fmt.Sprint("players=", players), "cards=6", "clock=2"}, People: players, Seeds: 5,
			Moves: []card{{2, "clubs"}, {ace, "spades"}, {1, "cups"}},
			Always: func(t *testing.T, tb *table) {
				all, resigned := slices.Clone(tb.State().pot), false
				for _, p := range tb.State().players {
					_, dismissed := tb.Dismissed(p.seat)
					all, resigned = append(all, p.deck...), resigned || p.out && !dismissed
					if own := tb.View(p.seat).Cards; !slices.Equal(own, p.deck[p.sent:]) {
						t.Fatalf("seat %d sees %v, and holds %v", p.seat, own, p.deck)
					}
				}
				if distinct(all) != len(all) || !resigned && len(all) != 6*players || len(tb.View(game.Spectator).Cards) > 0 {
					t.Fatalf("the cards in play are %v", all)
				}
			},
		})
	}
}

func distinct(cards []card) int {
	set := map[card]bool{}
	for _, c := range cards {
		set[c] = true
	}
	return len(set)
}
