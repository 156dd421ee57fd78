package history_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe/history"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

func TestABusyGameAndAFullDiskLeaveTheChat(t *testing.T) {
	for news, kept := range map[string]int{"Ann steps.": 150, strings.Repeat("x", 1<<10): 16, strings.Repeat("x", 1<<20): 0} {
		j := journal.Start(func([]*store.Change) error { return errors.New("the disk is full") })
		h, hello := history.New(j, 1), protocol.Said{Name: "Ann", Text: "hello"}
		h.AddChat(0, hello)
		for event := range int64(1000) {
			h.AddNews(event+1, game.Spectator, news)
		}
		if lines := h.For(0, 1000, new(renames.List), nil).Lines; len(lines) != 1+kept || lines[0] != hello {
			t.Errorf("with news of %d bytes there are %d lines, not the chat and %d more", len(news), len(lines), kept)
		}
		j.Close()
	}
}
