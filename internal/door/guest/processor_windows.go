package guest

import (
	"syscall"
	"time"
)

// processorTime returns how long this process has run, on all cores together.
func processorTime() time.Duration {
	// A process may always ask about itself, so neither call can fail.
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess()
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user)
	length := func(t syscall.Filetime) time.Duration {
		return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100 * time.Nanosecond
	}
	return length(kernel) + length(user)
}
