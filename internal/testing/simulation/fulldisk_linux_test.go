package simulation

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

// TestAFullDisk makes SQLite's own writes fail, by forbidding the real binary's files to grow.
func TestAFullDisk(t *testing.T) {
	server := testenv.StartUniverse(t)
	address, err := link.ParseAddress(server.Address)
	if err != nil {
		t.Fatal(err)
	}
	ann := universetest.Dial(t, address.Dial).Register(protocol.Register{Name: "Ann"})
	ann.Join(protocol.Join{Game: "relay"})
	before := ann.Play(`"before"`, 1)

	log, err := os.Stat(filepath.Join(server.Data, "universe.db-wal"))
	if err != nil {
		t.Fatal(err)
	}
	limitFiles := func(size uint64) {
		if err := unix.Prlimit(server.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil); err != nil {
			t.Fatal(err)
		}
	}
	limitFiles(uint64(log.Size()))
	for n := int64(2); n < 5; n++ {
		ann.Move(`"lost"`, n)
		if refused := universetest.Expect[protocol.Refused](ann); refused.Code != protocol.NotSaved || !strings.Contains(refused.Reason, "full") {
			t.Fatalf("the refusal is %+v", refused)
		}
	}
	limitFiles(unix.RLIM_INFINITY)
	if after := ann.Play(`"after"`, 5); after.Event != before.Event+1 {
		t.Fatalf("event %d follows event %d", after.Event, before.Event)
	}
}
