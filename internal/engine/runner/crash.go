package runner

import (
	"context"
	"encoding/hex"
	"regexp"
	"runtime/pprof"
	"strings"
)

// Label marks the calling goroutine, and so the calls of a game's code that it makes, as
// working for a table. If that code crashes the process, [Blame] finds the table.
// An empty name ends that.
func Label(table string) {
	pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels("table", hex.EncodeToString([]byte(table)))))
}

// ShowLabels is the GODEBUG setting that has Go put the labels in its crash report.
const ShowLabels = "tracebacklabels=1"

// crashedGoroutine matches the first goroutine of a crash report, which is the one that crashed.
var (
	crashedGoroutine = regexp.MustCompile(`(?ms)^goroutine \d+ .*?(\n\n|\z)`)
	tableLabel       = regexp.MustCompile(`^.*"table": "([0-9a-f]+)"`)
)

// Blame reads Go's crash report, and returns the table whose game crashed, and how. The
// fault is nil if no game is to blame.
func Blame(report string) (table string, fault *Fault) {
	stack := crashedGoroutine.FindString(report)
	label := tableLabel.FindStringSubmatch(stack)
	if label == nil {
		return "", nil
	}
	name, _ := hex.DecodeString(label[1]) // a damaged name matches no table
	cause := "it made Go stop the program"
	if strings.Contains(report, "runtime.newstack(") {
		cause = "stack overflow; does a function call itself without end?"
	}
	return string(name), newFault(Exited, cause, stack)
}
