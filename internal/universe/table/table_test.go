package table

import (
	"runtime"
	"strings"
	"sync"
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
	defer close(closing)
	g := runner.Compiled(relay.Game)
	config := &Config{Journal: j, ClassEnded: new(atomic.Bool), Closing: closing, Listed: func(store.Table) {}, Stopped: func(*Table, error) {}}
	table, watch, client := New(config, g, store.Table{}, &Plan{Game: g}), Admission{Seat: new(game.Spectator)}, new(spectator)
	go table.Run()
	err := table.Admit(&Member{Client: client, Table: table}, watch)
	if err == nil {
		err = table.call(func() error {
			table.recordSize = match.LargestRecord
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

func TestBusyTablesShareALimit(t *testing.T) {
	// written has some tables write without a pause for ten seconds, and returns their bytes a second.
	written := func(tables int) int64 {
		var total atomic.Int64
		var working sync.WaitGroup
		config, end := new(Config), time.Now().Add(10*time.Second)
		for id := range int64(tables) {
			table := &Table{ID: id, config: config, step: new(step)}
			table.step.Change.Events = make([]byte, 1000)
			working.Go(func() {
				for time.Now().Before(end) {
					total.Add(1000)
					table.rest(time.Now())
					time.Sleep(time.Until(table.restUntil))
				}
			})
		}
		working.Wait()
		return total.Load() / 10
	}
	synctest.Test(t, func(t *testing.T) {
		shares := int64(2 * runtime.GOMAXPROCS(0)) // the quarters of a core in half of the cores
		for tables, want := range map[int]int64{1: unaskedBytesPerSecond, 10 * int(shares): shares * unaskedBytesPerSecond} {
			if got := written(tables); got < want*9/10 || got > want*13/10 {
				t.Errorf("%d tables wrote %d bytes a second, want about %d", tables, got, want)
			}
		}
	})
}
