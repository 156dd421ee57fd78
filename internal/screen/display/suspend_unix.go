//go:build unix

package display

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

const hasJobControl = true

// stopJob stops this program and the others in its job, as Ctrl+Z does in a shell. It returns
// when they are continued.
func stopJob() error {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	err := syscall.Kill(0, syscall.SIGTSTP)
	select {
	case <-continued:
	case <-time.After(time.Second / 2): // with no shell to go back to, the system ignores the signal
	}
	return err
}
