//go:build unix

package launch

import (
	"os"

	"golang.org/x/sys/unix"
)

// redirect sends a standard stream to a pipe, until its result is called. It changes the file
// descriptor itself, which Go's own println also uses. Writing to a full pipe fails and does not
// wait, so a crash report cannot hang the program.
func redirect(stream **os.File, pipe *os.File) (restore func()) {
	descriptor, target := int((*stream).Fd()), int(pipe.Fd())
	saved, err := unix.FcntlInt(uintptr(descriptor), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return func() {}
	}
	// With descriptors that are open, these calls do not fail.
	_, _ = unix.SetNonblock(target, true), unix.Dup2(target, descriptor)
	return func() { _, _ = unix.Dup2(saved, descriptor), unix.Close(saved) }
}
