//go:build !unix

package sandbox

// growSpace returns room for at least size bytes, with the same content as before.
func growSpace(space []byte, size int) ([]byte, error) {
	return append(space, make([]byte, size-len(space))...), nil
}

func freeSpace([]byte) {}
