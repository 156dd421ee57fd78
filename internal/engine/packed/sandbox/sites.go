package sandbox

import (
	"encoding/binary"

	"github.com/tetratelabs/wazero/experimental"
)

// Site is a place in the code: a function, counted from the first that is not imported, and one
// of its blocks.
type Site struct{ Function, Block uint32 }

// Sites says where the code was when a call ended with an error. After a [Timeout], these are
// its last steps. Otherwise they are a guess at the calls that led there, the innermost first.
func (i *Instance) Sites() (sites []Site) {
	module, ok := i.module.(experimental.InternalModule)
	if i.sites != nil || !ok || module.NumGlobal() == 0 {
		return i.sites
	}
	// Go keeps its stack in the instance's memory, and the stack's top in its first global. A
	// return address there is the two numbers of the site after a call.
	const firstFunction, deepest = 0x1000, 4 << 10
	top := int(min(uint32(module.Global(0).Get()), uint32(i.memory.size)))
	for stack := i.memory.space[top:min(top+deepest, i.memory.size)]; len(stack) >= 8; stack = stack[8:] {
		address := binary.LittleEndian.Uint64(stack)
		if function, block := address>>16-firstFunction, address&0xffff; function < mostEntries && block > 0 {
			sites = append(sites, Site{uint32(function), uint32(block - 1)})
		}
	}
	return sites
}
