package abi

import (
	"runtime/debug"
	"slices"

	"github.com/universe/universe/game"
)

var (
	server *Server
	inbox  []byte
)

// Serve makes this program answer the host's calls with a game.
func Serve[S, M, V, L any](g game.Game[S, M, V, L]) {
	// Endless recursion then ends with a stack trace, well before the memory does.
	debug.SetMaxStack(4 << 20)
	// A host runs many instances, and Go's usual setting lets each keep 4 MiB of garbage.
	debug.SetGCPercent(50)
	server = NewServer(g)
	hostRefuel(0, 0) // The linker would drop an import that is never called.
}

// handle is what the host calls, with the size of its request.
//
//go:wasmexport handle
func handle(size uint32) {
	inbox = slices.Grow(inbox[:0], int(size))[:size]
	hostRequest(&inbox[0], size)
	reply := server.Answer(inbox)
	hostReply(&reply[0], uint32(len(reply)))
}

//go:wasmimport universe request
func hostRequest(into *byte, size uint32)

//go:wasmimport universe reply
func hostReply(from *byte, size uint32)

// hostRefuel is for the checks that the host adds to the code, by which it can stop a loop.
//
//go:wasmimport universe refuel
func hostRefuel(function, block uint32) int32
