package lobby

import (
	"encoding/json"
	"slices"

	"github.com/rivo/uniseg"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// These keep a table's line short, whatever its players have typed. All are in bytes.
const (
	longestListedName    = 120
	longestListedSetting = 40
	longestListOfNames   = 500
)

// line is a table in the listing.
type line struct {
	store.Table
	// brief is what worlds are sent, and size its length in JSON. They are made when first needed,
	// and again when a player has lost a name.
	brief   protocol.Table
	size    int
	renames *renames.List
}

func (l *line) isOccupied() bool { return l.Present+l.Watching > 0 }

// isIdle reports whether everybody has left an unfinished table. One that the teacher has opened
// or imported is not idle while it still waits for its people.
func (l *line) isIdle() bool {
	waitsForPeople := len(l.Unclaimed) > 0 || l.Opener == 0 && l.Status == protocol.Waiting && len(l.Players) <= game.Settings(l.Settings).Int(settings.Computers)
	return !l.IsFinished() && !l.isOccupied() && !waitsForPeople
}

func (l *line) abridged(lost *renames.List) (brief protocol.Table, size int) {
	if l.renames != lost {
		l.brief, l.renames = abridge(lost.Line(l.Table.Table)), lost
		l.size = jsonSize(l.brief)
	}
	return l.brief, l.size
}

func jsonSize[T protocol.Table | []protocol.HighScore](value T) int {
	encoded, _ := json.Marshal(value) // these types always can be
	return len(encoded)
}

func abridge(whole protocol.Table) protocol.Table {
	brief, room := whole, longestListOfNames
	brief.Players, brief.Settings, brief.Unclaimed = []string{}, protocol.Settings{}, slices.Clone(whole.Unclaimed)
	for _, name := range whole.Players {
		name = shorten(name, longestListedName)
		if room -= len(name) + len(`"",`); room < 0 {
			break
		}
		brief.Players = append(brief.Players, name)
	}
	brief.MorePlayers = len(whole.Players) - len(brief.Players)
	for name, value := range whole.Settings {
		brief.Settings[name] = shorten(value, longestListedSetting)
	}
	for i, seat := range brief.Unclaimed {
		brief.Unclaimed[i].Name = shorten(seat.Name, longestListedName)
	}
	return brief
}

// shorten cleans text, and cuts it between characters to about so many bytes.
func shorten(text string, bytes int) string {
	if text = plaintext.Printable(text); len(text) <= bytes {
		return text
	}
	kept := 0
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		if _, end := characters.Positions(); end <= bytes {
			kept = end
		} else {
			break
		}
	}
	return text[:kept] + "…"
}
