package sandbox

import (
	"sync"

	"github.com/tetratelabs/wazero/experimental"
)

// The limits on memory, in bytes. An instance starts with about 4 MiB.
const (
	InstanceMemory = 64 << 20
	programMemory  = 1 << 30
	allMemory      = 2 << 30
	// reservedMemory is the part of the last two that only small instances may have. So a few
	// that are large cannot keep new tables and screens from starting.
	reservedMemory = 512 << 20
	smallInstance  = 16 << 20
)

// used counts the memory of all instances, and guards each program's own count.
var used struct {
	sync.Mutex
	bytes int
}

// memory is an instance's memory. It grows only within the limits.
type memory struct {
	program *Program
	space   []byte
	size    int
	// denied is true if the instance could have grown, but for the memory of others.
	denied bool
}

// Allocate implements [experimental.MemoryAllocator].
func (m *memory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

// Reallocate implements [experimental.LinearMemory].
func (m *memory) Reallocate(size uint64) []byte {
	more, reserved := int(size)-m.size, 0
	if size > smallInstance {
		reserved = reservedMemory
	}
	used.Lock()
	defer used.Unlock()
	if m.denied = used.bytes+more > allMemory-reserved || m.program.memory+more > programMemory-reserved; m.denied {
		return nil
	}
	space, err := growSpace(m.space, int(size))
	if m.denied = err != nil; m.denied {
		return nil
	}
	m.space, m.size = space, int(size)
	used.bytes += more
	m.program.memory += more
	return space[:size:size]
}

// Free implements [experimental.LinearMemory]. wazero may call it while the code is still on
// the stack, so the work is left to release.
func (m *memory) Free() {}

func (m *memory) release() {
	used.Lock()
	defer used.Unlock()
	used.bytes -= m.size
	m.program.memory -= m.size
	freeSpace(m.space)
	m.space, m.size = nil, 0
}
