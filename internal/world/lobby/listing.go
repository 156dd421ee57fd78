package lobby

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

func isFinished(t protocol.Table) bool {
	return t.Status == protocol.Over || t.Status == protocol.Broken
}

// Status says in a word or two what is happening at a table.
func Status(t protocol.Table) ui.Span {
	colours := map[protocol.Status]game.Colour{
		protocol.Waiting: game.Yellow, protocol.Playing: game.Green, protocol.Paused: game.Orange, protocol.Broken: game.Red,
	}
	if t.Seat != nil && !isFinished(t) && t.Status != protocol.Paused {
		return ui.Span{Text: "your seat", Style: ui.Accent}
	}
	return ui.Span{Text: string(t.Status), Style: game.Style{FG: cmp.Or(colours[t.Status], game.Grey)}}
}

// Players lists a table's players.
func Players(t protocol.Table) string {
	if count := len(t.Players) + t.MorePlayers; count > 4 {
		return fmt.Sprintf("%d: %s", count, strings.Join(t.Players, ", "))
	}
	return strings.Join(t.Players, ", ")
}

// describe says what a table's row has no room for. A chosen seed comes first, since
// whoever chose it may know what is coming.
func describe(t protocol.Table) string {
	var facts []string
	if seed := t.Settings[settings.Seed]; seed != "" {
		facts = append(facts, "seeded")
	}
	if t.Private {
		facts = append(facts, "private")
	}
	facts = append(facts, fmt.Sprintf("%d here", t.Present))
	if t.Watching > 0 {
		facts = append(facts, fmt.Sprintf("%d watching", t.Watching))
	}
	if t.Room {
		facts = append(facts, "has room")
	}
	facts = append(facts, Age(t))
	if len(t.Settings) > 0 {
		facts = append(facts, settings.Format(t.Settings))
	}
	return strings.Join(facts, " · ")
}

// Age says how long ago a table was last played.
func Age(t protocol.Table) string { return ui.Age(time.Since(time.Unix(t.Updated, 0))) }
