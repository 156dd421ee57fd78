//go:build !unix

package launch

import "os"

// redirect sends a standard stream to a pipe, until its result is called.
func redirect(stream **os.File, pipe *os.File) (restore func()) {
	saved := *stream
	*stream = pipe
	return func() { *stream = saved }
}
