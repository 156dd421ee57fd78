package review

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/relay"
)

func TestAnyPositionIsRightAndLittleIsKept(t *testing.T) {
	const seats, moves = 5, 2 * keptMoments
	table := gametest.Open(t, relay.Game)
	for i := range seats {
		table.Join(fmt.Sprint("P", i))
	}
	for i := range moves {
		table.Move(0, json.RawMessage(fmt.Sprintf(`"move %d %s"`, i+1, strings.Repeat("x", 2000))))
	}
	games := runner.List{runner.Compiled(relay.Game)}
	record, err := Read(games, bytes.NewReader(table.Record()))
	r := &playback{}
	if err == nil {
		r.outline, err = newOutline(t.Context(), games, record)
	}
	if err != nil || r.opening != seats || r.end != seats+moves || r.nameOf(4) != "P4" {
		t.Fatalf("the outline is %+v (%v)", r.outline, err)
	}
	defer r.close()
	random, move, seat := rand.New(rand.NewPCG(1, 2)), moves, game.Seat(1)
	for range 24 {
		var now moment
		for now.view == nil {
			if now, err = r.at(seats+move, seat); err != nil {
				t.Fatal(err)
			}
		}
		mail := r.mailUpTo(seats + move)
		last, text := mail[len(mail)-1], fmt.Sprintf("move %d ", move)
		if !bytes.Contains(now.view, []byte(text)) || bytes.Contains(now.view, fmt.Append(nil, "move ", move+1, " ")) || last.To != seat || !bytes.Contains(last.Data, []byte(text)) {
			t.Fatalf("after move %d, seat %d sees %.60s and was last sent %.20s", move, seat, now.view, last.Data)
		}
		if len(r.moments) > keptMoments || r.mailBytes > keptBytes || r.viewBytes > keptBytes+len(now.view)*2 {
			t.Fatalf("it keeps %d moments, %d bytes of mail and %d of views", len(r.moments), r.mailBytes, r.viewBytes)
		}
		switch random.IntN(3) {
		case 0:
			move = 1 + random.IntN(moves)
		case 1:
			move = max(move-1, 1)
		default:
			seat = seat%(seats-1) + 1
		}
	}
}
