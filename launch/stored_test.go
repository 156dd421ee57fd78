package launch

import (
	"testing"
	"time"

	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

func TestAnAbandonedTableIsNotListedAsPlaying(t *testing.T) {
	for age, want := range map[time.Duration]protocol.Status{time.Minute: protocol.Playing, time.Hour: protocol.Idle} {
		line := store.Table{Table: protocol.Table{Status: protocol.Playing, Updated: time.Now().Add(-age).Unix()}}
		if got := storedStatus(line); got != want {
			t.Errorf("after %v the table is %s, want %s", age, got, want)
		}
	}
}
