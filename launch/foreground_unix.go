//go:build unix

package launch

import (
	"os"

	"golang.org/x/sys/unix"
)

// isInForeground is false for `universe &`, which would be stopped if it took the terminal.
func isInForeground() bool {
	group, err := unix.IoctlGetInt(int(os.Stdin.Fd()), unix.TIOCGPGRP)
	return err != nil || group == unix.Getpgrp()
}
