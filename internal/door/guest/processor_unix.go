//go:build unix

package guest

import (
	"syscall"
	"time"
)

// processorTime returns how long this process has run, on all cores together.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // which fails only for wrong arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
