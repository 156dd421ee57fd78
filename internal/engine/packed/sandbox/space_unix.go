//go:build unix

package sandbox

import "golang.org/x/sys/unix"

// growSpace returns room for at least size bytes, with the same content as before. It lies
// outside Go's heap, so that only the pages in use cost anything, and are freed at once.
func growSpace(space []byte, _ int) ([]byte, error) {
	if space != nil {
		return space, nil
	}
	return unix.Mmap(-1, 0, InstanceMemory, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
}

func freeSpace(space []byte) { _ = unix.Munmap(space) } // which refuses only nil
