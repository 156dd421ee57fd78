package table

import (
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/relay"
)

// Most of what a table does is tested through the whole universe, in the package above.

// spectator is a client that only notes why it was sent to the lobby.
type spectator struct {
	Client
	reason string
}

func (*spectator) Player() *store.Player                    { return accounts.Console }
func (*spectator) Arrive(*Member, protocol.Joined)          {}
func (*spectator) SendFrom(*Member, protocol.Message, bool) {}
func (s *spectator) SendToLobby(_ *Member, reason string)   { s.reason = reason }

func TestATableClosesWhenItsRecordIsFull(t *testing.T) {
	j, closing := journal.Start(func([]*store.Change) error { return nil }), make(chan struct{})
	defer j.Close()
	g := runner.Compiled(relay.Game)
	config := &Config{Journal: j, Renames: func() *renames.List { return new(renames.List) }, ClassPause: func() store.ClassPause { return store.NothingPaused }, Closing: closing, Listed: func(store.Table) {}, Stopped: func(*Table, error) {}}
	table, watch, client := New(config, g, store.Table{}, &Plan{Game: g}), Admission{Seat: new(game.Spectator)}, new(spectator)
	go table.Run()
	defer table.Wake()
	defer close(closing)
	err := table.Admit(&Member{Client: client, Table: table}, watch)
	if err == nil {
		err = table.call(func() error {
			table.play.recordSize = match.LargestRecord
			return nil
		})
	}
	if err != nil || !strings.Contains(client.reason, "256 MiB") {
		t.Errorf("the spectator was told %q (%v)", client.reason, err)
	}
	if err := table.Admit(&Member{Client: client, Table: table}, watch); !refusal.Is(err, protocol.TableOver) {
		t.Errorf("coming back gives %v", err)
	}
}
