package war

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
)

// mailWorld is the assignment's world. It sees no view and hears no refusal.
type mailWorld struct {
	seat game.Seat
	deck []card
	read int
}

func (w *mailWorld) pressSpace(t *testing.T, tb *table) error {
	for _, data := range tb.Mail(w.seat)[w.read:] {
		var cards []card
		if err := json.Unmarshal([]byte(data), &cards); err != nil || len(cards) == 0 {
			t.Fatalf("the mail %s is not a list of cards: %v", data, err)
		}
		w.deck, w.read = append(w.deck, cards...), w.read+1
	}
	if _, done := tb.Dismissed(w.seat); done || len(w.deck) == 0 {
		return nil
	}
	top := w.deck[0]
	w.deck = w.deck[1:]
	return tb.TryMove(w.seat, top)
}

func TestWorldsThatReadOnlyMailPlayToTheEnd(t *testing.T) {
	for seed := range 25 {
		players, r := 2+seed%5, rand.New(rand.NewPCG(uint64(seed), 0))
		tb := open(t, Game, players, fmt.Sprint("seed=", seed), "cards=8", "rounds=15")
		worlds := make([]mailWorld, players)
		for presses := 0; tb.Result() == nil; presses++ {
			i := r.IntN(players) // nobody waits for a turn
			worlds[i].seat = game.Seat(i)
			if err := worlds[i].pressSpace(t, tb); err != nil || presses > 10_000 {
				t.Fatalf("seed %d, after %d presses: %v", seed, presses, err)
			}
		}
	}
}

func TestAMailWorldCatchesUpWithItsClock(t *testing.T) {
	tb := open(t, Game, 2, "clock=1")
	world := mailWorld{seat: 0}
	tb.Wait(3 * game.Second)
	refused := 0
	for refused < packSize && world.pressSpace(t, tb) != nil {
		refused++
	}
	if refused == 0 || !slices.Equal(world.deck, tb.View(0).Cards) {
		t.Errorf("after %d stale cards the world holds %v, and the universe says %v", refused, world.deck, tb.View(0).Cards)
	}
}

func TestCardsOnTheWire(t *testing.T) {
	for _, good := range []string{`[12,"hearts"]`, `[ 12, " Hearts" ]`} {
		var c card
		if err := json.Unmarshal([]byte(good), &c); err != nil || asJSON(t, c) != `[[12,"hearts"]]` {
			t.Errorf("%s was read as %#v, %v", good, c, err)
		}
	}
	for _, bad := range strings.Fields(`null 12 "Q" {} [] [12] [1,"clubs"] [15,"clubs"] [2.5,"clubs"] [12,"cups"] [12,"hearts",1] ["hearts",12] [null,null]`) {
		if err := json.Unmarshal([]byte(bad), new(card)); err == nil || err.Error() != errNotCard.Error() {
			t.Errorf("%s gave %v", bad, err)
		}
	}
}

// These records were made under version 1 of the rules, and must replay for good.
func TestOldRecordsReplay(t *testing.T) {
	for name, ending := range map[string]string{"full": "wins with", "sample": "Everybody has left."} {
		record, err := os.Open("testdata/" + name + ".jsonl")
		if err != nil {
			t.Fatal(err)
		}
		file, err := runner.Read(runner.List{runner.Compiled(Game)}, record)
		_ = record.Close()
		if err != nil || file.End.Result == nil || !strings.Contains(file.End.Result.Text, ending) {
			t.Errorf("%s does not replay to its end: %v", name, err)
		}
	}
}
