package catalogue

import (
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/internal/engine/runner"
)

// Fault is one mistake in a packed game's code, which may have happened many times.
type Fault struct {
	// Text says where and why.
	Text  string
	Count int
	Last  time.Time

	digest, place string
	kind          runner.FaultKind
}

// keptFaults is for all games together.
const keptFaults = 200

// faults remembers the latest faults in this process: at tables, and on the screens of
// guests and of the console.
type faults struct {
	mu     sync.Mutex
	latest []Fault
}

func (all *faults) add(digest string, fault *runner.Fault) {
	all.mu.Lock()
	defer all.mu.Unlock()
	f := Fault{shorten(fault.Error(), longestProblem), 1, time.Now(), digest, fault.Place, fault.Kind}
	if i := slices.IndexFunc(all.latest, func(old Fault) bool { return old.digest == digest && old.place == f.place && old.kind == f.kind }); i >= 0 {
		f.Count += all.latest[i].Count
		all.latest = slices.Delete(all.latest, i, i+1)
	}
	all.latest = append(all.latest[max(len(all.latest)-keptFaults+1, 0):], f)
}

func (all *faults) of(digests []string) []Fault {
	all.mu.Lock()
	defer all.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(all.latest), func(f Fault) bool { return !slices.Contains(digests, f.digest) })
}
