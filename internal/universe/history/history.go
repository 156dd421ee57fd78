// Package history keeps the latest chat and news of one table, or of the lobby, for a world
// that arrives or comes back.
//
// Only chat is stored. A table's news is made again when its record is replayed.
package history

import (
	"cmp"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// Limits. Chat and news are counted apart, so that a busy game does not push out its chat.
const (
	mostLines = 150
	mostBytes = 16 << 10
	// lobbyMemory keeps one lesson's chat from the next class.
	lobbyMemory = 30 * time.Minute
)

// Lobby stands for the lobby, in place of a table's id.
const Lobby = 0

// History is one place's chat and news. Its methods may be called from any goroutine.
type History struct {
	place   int64
	journal *journal.Journal

	// saving makes the lines reach the journal in the order that they were said.
	saving     sync.Mutex
	mu         sync.Mutex
	chat, news lines
}

type line struct {
	protocol.Said
	// Event is the table's latest event when the line was added.
	Event int64     `json:"event,omitempty"`
	When  time.Time `json:"when"`
	// to is the seat that may read it, or [game.Spectator] for everybody.
	to game.Seat
}

// lines are the newest lines that fit the limits, oldest first.
type lines struct {
	kept  []line
	bytes int
}

func (l *lines) add(next line) {
	l.kept, l.bytes = append(l.kept, next), l.bytes+len(next.Text)
	for len(l.kept) > mostLines || l.bytes > mostBytes {
		l.kept, l.bytes = l.kept[1:], l.bytes-len(l.kept[0].Text)
	}
}

// New returns an empty history for a table's id, or for [Lobby].
func New(j *journal.Journal, place int64) *History { return &History{place: place, journal: j} }

// Load reads the stored chat, unless some is known already, and forgets the news. Chat that
// cannot be read is left out, since a game must not be lost for it.
func (h *History) Load(s *store.Store) {
	var stored []line
	if text, err := s.Fact(store.ChatAt(h.place)); err == nil {
		_ = json.Unmarshal([]byte(text), &stored)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.news = (lines{}); len(h.chat.kept) == 0 {
		for _, said := range stored {
			said.to = game.Spectator
			h.chat.add(said)
		}
	}
}

// AddNews notes a line that the rules wrote in an event, for one seat or for everybody.
func (h *History) AddNews(event int64, to game.Seat, text string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.news.add(line{Said: protocol.Said{Text: text}, Event: event, to: to})
}

// AddChat notes what was said after an event. It does not wait for the disk, so that people
// can still talk when that is full.
func (h *History) AddChat(event int64, said protocol.Said) {
	h.saving.Lock()
	defer h.saving.Unlock()
	h.mu.Lock()
	h.chat.add(line{Said: said, Event: event, When: time.Now(), to: game.Spectator})
	text, _ := json.Marshal(h.chat.kept) // these types cannot fail
	h.mu.Unlock()
	change := store.Change{Facts: map[store.Fact]string{store.ChatAt(h.place): string(text)}}
	h.journal.NewQueue().Submit(&journal.Entry{Change: change, Done: func(error) {}})
}

// For returns the chat, and the news that a seat may read of the events up to some number. It
// replaces the names that were lost since. The owners are those of the table's seats.
func (h *History) For(seat game.Seat, lastEvent int64, lost *renames.List, owners []store.Seat) (history protocol.History) {
	h.mu.Lock()
	news := slices.DeleteFunc(slices.Clone(h.news.kept), func(l line) bool {
		return l.Event > lastEvent || l.to != game.Spectator && l.to != seat
	})
	all := slices.Concat(news, h.chat.kept)
	h.mu.Unlock()
	slices.SortStableFunc(all, func(a, b line) int { return cmp.Compare(a.Event, b.Event) })
	inNews := lost.AtTable(owners)
	for _, l := range all {
		if l.Name != "" {
			l.Name, l.Text = lost.Text(l.Name, l.When), lost.Text(l.Text, l.When)
		} else if inNews != nil {
			l.Text = inNews.Text(l.Text)
		}
		if h.place != Lobby || time.Since(l.When) < lobbyMemory {
			history.Lines = append(history.Lines, l.Said)
		}
	}
	return history
}
