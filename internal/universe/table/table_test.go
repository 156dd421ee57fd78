package table

import (
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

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

// startTable returns a new table of the relay game, which stops when the test ends.
func startTable(t *testing.T) *Table {
	j, closing := journal.Start(func([]*store.Change) error { return nil }), make(chan struct{})
	g := runner.Compiled(relay.Game)
	table := New(&Config{
		Journal: j, Closing: closing, Listed: func(store.Table) {}, Stopped: func(*Table, error) {},
		Renames: func() *renames.List { return new(renames.List) }, ClassPause: func() store.ClassPause { return store.NothingPaused },
	}, g, store.Table{}, &Plan{Game: g})
	go table.Run()
	t.Cleanup(func() {
		close(closing)
		table.Wake()
		<-table.stopped
		j.Close()
	})
	return table
}

func TestWhatIsDueDoesNotWaitBehindAQueueOfRequests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := startTable(t)
		var stillDue atomic.Int64
		err := table.call(func() error {
			table.presence.due = time.Now()
			for range cap(table.requests) { // which leaves no room for the timer's wake-up
				table.offer(request{work: func() error {
					if !table.presence.due.IsZero() {
						stillDue.Add(1)
					}
					return nil
				}})
			}
			return nil
		})
		if synctest.Wait(); err != nil || stillDue.Load() > 0 {
			t.Errorf("%d requests went first (%v)", stillDue.Load(), err)
		}
	})
}

func TestATableClosesWhenItsRecordIsFull(t *testing.T) {
	table, watch, client := startTable(t), Admission{Seat: new(game.Spectator)}, new(spectator)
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
