package sandbox

import "encoding/binary"

// WebAssembly has no goto. So Go makes each function one loop, with a table at the top:
//
//	loop { block { block { br_table on local 0 } first part } second part } ...
//
// Each jump, even that of an if, sets local 0 to the number of a part and starts the loop again.
// A jump forwards can leave the blocks directly instead, which is much quicker and needs no fuel.

// jumps follows the instructions of one function. Blocks are known by their depth, from 1.
// Code that Go did not make may be misread, but a jump forwards can never make a loop.
type jumps struct {
	// depth is that of the current instruction, and loop that of the function's loop.
	depth, loop int
	// parts has the block that ends just before each part. Those deeper than open have ended.
	parts []int
	open  int
	// recent are the last two instructions, the older first.
	recent [2][]byte
}

// shorten returns the next instruction, or a quicker one that does the same.
func (j *jumps) shorten(instruction []byte) []byte {
	const getPart, setPart = "\x20\x00", "\x21\x00"
	older, last := j.recent[0], string(j.recent[1])
	j.recent = [2][]byte{j.recent[1], instruction}
	switch operands := (reader{data: instruction[1:]}); instruction[0] {
	case opBlock, opIf:
		j.depth++
	case opLoop:
		j.depth++
		j.loop, j.parts = j.depth, nil
	case opEnd:
		j.depth--
		j.open = min(j.open, j.depth)
	case opBrTable:
		if last == getPart && j.parts == nil {
			operands.each(func(int) { j.parts = append(j.parts, j.depth-operands.number(mostEntries)) })
			if j.open = j.depth; len(j.parts) > 0 && j.parts[0] == j.depth {
				// Every call starts at part 0, and a test for that is quicker than the table.
				return append([]byte{opI32Eqz, opBrIf, 0, opLocalGet, 0}, instruction...)
			}
		}
	case opBr:
		if last != setPart || len(older) < 2 || older[0] != opI32Const || j.depth-operands.number(mostEntries) != j.loop {
			break
		}
		if part := (&reader{data: older[1:]}).number(mostEntries); part < len(j.parts) && j.parts[part] > j.loop && j.parts[part] <= j.open {
			return binary.AppendUvarint([]byte{opBr}, uint64(j.depth-j.parts[part]))
		}
	}
	return instruction
}
