package gametest

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
)

const neverReturns = `a handler has not returned after %v. It is at %s.
Look there for a loop whose condition never becomes false. A handler must not wait: use step.SetAlarm.
%s`

// patience is how long a handler may take.
var patience = runner.RulesDeadline

// callInTime runs the game's code in a goroutine of its own, so that the test can fail with
// an explanation if it never returns. Any error is a [*match.Panic].
func callInTime(t testing.TB, code func()) error {
	t.Helper()
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if value := recover(); value != nil {
				err = &match.Panic{Value: fmt.Sprint(value), Stack: string(debug.Stack())}
			}
			done <- err
		}()
		code()
	}()
	// The time is counted in parts, so that a stop in a debugger loses only one of them.
	const parts = 20
	for range parts {
		select {
		case err := <-done:
			return err
		case <-time.After(patience / parts):
		}
	}
	stack := stuckStack()
	t.Fatalf(neverReturns, patience, cmp.Or(runner.PlaceIn(stack), "an unknown line"), stack)
	return nil
}

// stuckStack returns the stack of the call that this goroutine is waiting for.
func stuckStack() string {
	all := make([]byte, 4<<20)
	text := string(all[:runtime.Stack(all, true)])
	ourNumber := strings.Fields(text)[1] // the text starts like "goroutine 7 [running]:"
	for trace := range strings.SplitSeq(text, "\n\n") {
		if strings.Contains(trace, "callInTime in goroutine "+ourNumber+"\n") {
			return trace
		}
	}
	return ""
}
