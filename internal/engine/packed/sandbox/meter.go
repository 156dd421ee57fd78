package sandbox

import (
	"encoding/binary"
	"errors"
	"slices"
)

// This file adds a fuel meter to WebAssembly code, so that a loop can be stopped. Each turn of a
// loop, and each function that calls another, takes fuel from a counter. When that runs out, the
// code calls the host's function "refuel", which looks at the clock.
//
// wazero can stop a loop by itself, but it leaves the compiled code at every turn to do so.
// That makes a game several times slower.
//
// The numbers are those of the binary format: https://webassembly.github.io/spec/core/binary/

// Magic is how every WebAssembly file starts.
const Magic = "\x00asm\x01\x00\x00\x00"

const (
	customSection, typeSection, importSection, functionSection = 0, 1, 2, 3
	tableSection, globalSection, codeSection, dataSection      = 4, 6, 10, 11

	opBlock, opLoop, opIf, opEnd                = 0x02, 0x03, 0x04, 0x0b
	opBr, opBrIf, opBrTable                     = 0x0c, 0x0d, 0x0e
	opCall, opCallIndirect                      = 0x10, 0x11
	opLocalGet, opGlobalGet, opGlobalSet        = 0x20, 0x23, 0x24
	opI32Const, opI32LtS, opI32Sub, opI32ShrU   = 0x41, 0x48, 0x6b, 0x76
	opI32Eqz                                    = 0x45
	opPrefix, opMemoryCopy, opMemoryFill        = 0xfc, 10, 11
	typeI32, noResult, mutable, functionsImport = 0x7f, 0x40, 1, 0
)

// These keep a small file from asking for much memory outside its instance. Go needs far less.
const (
	mostEntries = 1 << 17
	mostLocals  = 256
)

// meter is what has been learnt from a module's earlier sections.
type meter struct {
	reader
	// takesBlock says of each type whether its first parameter is an i32. In a Go function,
	// that holds the number of the block that is running.
	takesBlock []bool
	types      []int // of each function
	// refuel is the index of the host's function. fuel is that of the first global that we
	// add, and the second holds a value for a moment.
	refuel, fuel int
}

// addMeter returns a module with the meter in it. It refuses instructions that Go never makes.
func addMeter(module []byte) ([]byte, error) {
	file, m := reader{data: module}, meter{refuel: -1, fuel: -1}
	out := append(make([]byte, 0, len(module)*5/4), file.bytes(len(Magic))...)
	for len(file.data) > 0 && m.err == nil {
		id, content := file.byte(), file.vector()
		if id != customSection {
			out = appendVector(append(out, id), m.section(id, content))
		}
	}
	return out, errors.Join(file.err, m.err)
}

func (m *meter) section(id byte, content []byte) []byte {
	switch m.data = content; id {
	case typeSection:
		m.each(func(int) {
			m.byte()
			parameters := m.vector()
			m.takesBlock = append(m.takesBlock, len(parameters) > 0 && parameters[0] == typeI32)
			m.vector()
		})
	case importSection:
		m.each(func(i int) {
			if from, name := m.vector(), m.vector(); m.byte() != functionsImport {
				m.fail("it imports something that is not a function")
			} else if string(from) == hostModule && string(name) == "refuel" {
				m.refuel = i
			}
			m.skipNumber()
		})
	case functionSection:
		m.each(func(int) { m.types = append(m.types, m.number(len(m.takesBlock))) })
	case tableSection:
		m.number(2) // one table: its type, whether it has a largest size, and its size
		m.bytes(2)
		m.number(mostEntries)
	case globalSection:
		m.fuel = m.number(0x7e) // so that every index is one byte
		counter := []byte{typeI32, mutable, opI32Const, 0, opEnd}
		return slices.Concat([]byte{byte(m.fuel + 2)}, m.data, counter, counter)
	case codeSection:
		return m.code()
	case dataSection:
		return m.joinData()
	}
	return content
}

// joinData makes one segment of the data that memory starts with. Go makes tens of thousands, to
// leave out zeros, and wazero would keep a list of them for every instance.
func (m *meter) joinData() []byte {
	var joined []byte
	m.each(func(int) {
		if string(m.bytes(2)) != string([]byte{0, opI32Const}) {
			m.fail("its data was not made by Go")
		}
		start := m.number(smallInstance)
		m.byte()
		segment := m.vector()
		joined = append(joined, make([]byte, max(start+len(segment)-len(joined), 0))...)
		copy(joined[start:], segment)
	})
	return appendVector([]byte{1, 0, opI32Const, 0, opEnd}, joined)
}

func (m *meter) code() []byte {
	if m.refuel < 0 || m.fuel < 0 || m.number(mostEntries) != len(m.types) {
		m.fail("its code was not made for this host")
	}
	out := binary.AppendUvarint(make([]byte, 0, len(m.data)*5/4), uint64(len(m.types)))
	var body []byte
	for function := 0; function < len(m.types) && m.err == nil; function++ {
		r := reader{data: m.vector()}
		body = m.function(body[:0], &r, function)
		if out = appendVector(out, body); r.err != nil {
			m.fail("function %d: %w", function, r.err)
		}
	}
	return out
}

// function appends a function's body, with checks of the fuel.
func (m *meter) function(out []byte, r *reader, function int) []byte {
	check := m.check(function, len(r.data))
	start, locals := r.data, 0
	r.each(func(int) {
		locals += r.number(mostLocals - locals)
		r.byte()
	})
	out = append(out, start[:len(start)-len(r.data)]...)
	// checked is true once every way through the function has passed a check.
	checked, previous := false, []byte(nil)
	var jumps jumps
	for len(r.data) > 0 {
		start = r.data
		op := m.skipInstruction(r)
		instruction := jumps.shorten(start[:len(start)-len(r.data)])
		switch isBulk := op == opPrefix && len(instruction) > 2; {
		case op == opLoop:
			out, checked = append(append(out, instruction...), check...), true
		case !checked && (op == opIf || op >= opBr && op <= opCallIndirect):
			out, checked = append(append(out, check...), instruction...), true
		case isBulk && (len(previous) == 0 || len(previous) > 3 || previous[0] != opI32Const):
			// Copying or filling memory costs one more for every 32 bytes, unless its size is a
			// small constant. The size is on top of the stack.
			fuel, size := byte(m.fuel), byte(m.fuel+1)
			out = append(out, opGlobalSet, size, opGlobalGet, fuel, opGlobalGet, size, opI32Const, 5, opI32ShrU, opI32Sub,
				opGlobalSet, fuel, opGlobalGet, size)
			out = append(append(out, instruction...), check...)
		default:
			out = append(out, instruction...)
		}
		previous = instruction
	}
	return out
}

// check returns the code for: if fuel -= cost; fuel < 0 { fuel = refuel(function, block) }.
// A large function may do more between two checks, so it pays more.
func (m *meter) check(function, size int) []byte {
	fuel := byte(m.fuel)
	code := appendConstant([]byte{opGlobalGet, fuel}, 1+size/1024)
	code = append(code, opI32Sub, opGlobalSet, fuel, opGlobalGet, fuel, opI32Const, 0, opI32LtS, opIf, noResult)
	if code = appendConstant(code, function); m.takesBlock[m.types[function]] {
		code = append(code, opLocalGet, 0)
	} else {
		code = appendConstant(code, 0)
	}
	return append(binary.AppendUvarint(append(code, opCall), uint64(m.refuel)), opGlobalSet, fuel, opEnd)
}

// skipInstruction reads one instruction with its operands, and returns its opcode.
func (m *meter) skipInstruction(r *reader) byte {
	op := r.byte()
	switch {
	case op <= 0x01, op == 0x05, op == opEnd, op == 0x0f, op == 0x1a, op == 0x1b, op >= 0x45 && op <= 0xc4:
		// Arithmetic, and a few others, have no operand.
	case op == opGlobalGet, op == opGlobalSet:
		r.number(m.fuel) // The code may not touch our globals.
	case op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= 0x22, op >= 0x3f && op <= 0x42:
		r.skipNumber()
	case op == opCallIndirect, op >= 0x28 && op <= 0x3e: // and loads and stores
		r.number(mostEntries)
		r.skipNumber()
	case op == opBrTable:
		r.each(func(int) { r.skipNumber() })
		r.skipNumber()
	case op == 0x43, op == 0x44: // a float of 4 or 8 bytes
		r.bytes(4 << (op - 0x43))
	case op == opPrefix:
		switch second := r.byte(); {
		case second == opMemoryCopy:
			r.skipNumber()
			r.skipNumber()
		case second == opMemoryFill:
			r.skipNumber()
		case second > 7: // the first eight turn floats into integers
			r.fail("it has the instruction %#x %d", op, second)
		}
	default:
		r.fail("it has the instruction %#x", op)
	}
	return op
}
