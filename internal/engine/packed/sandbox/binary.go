package sandbox

import (
	"encoding/binary"
	"fmt"
)

// reader reads the binary format. After an error, it has no data and returns zeros.
type reader struct {
	data []byte
	err  error
}

func (r *reader) fail(format string, args ...any) {
	if r.data = nil; r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

func (r *reader) bytes(n int) (taken []byte) {
	if n > len(r.data) {
		r.fail("it ends too soon")
		return nil
	}
	taken, r.data = r.data[:n], r.data[n:]
	return taken
}

func (r *reader) byte() byte {
	if b := r.bytes(1); b != nil {
		return b[0]
	}
	return 0
}

// number reads an index or a size, which must be below a limit.
func (r *reader) number(limit int) int {
	n, size := binary.Uvarint(r.data)
	if size <= 0 || n >= uint64(limit) {
		r.fail("a number is out of range")
		return 0
	}
	r.data = r.data[size:]
	return int(n)
}

func (r *reader) skipNumber() {
	for r.byte() >= 0x80 {
		continue
	}
}

// vector reads a length, and that many bytes.
func (r *reader) vector() []byte { return r.bytes(r.number(len(r.data))) }

// each reads a count, and calls a function that many times.
func (r *reader) each(read func(i int)) {
	for i, count := 0, r.number(mostEntries); i < count && r.err == nil; i++ {
		read(i)
	}
}

func appendVector(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}

// appendConstant appends an instruction that pushes a number, which is not negative.
func appendConstant(code []byte, n int) []byte {
	for code = append(code, opI32Const); n >= 0x40; n >>= 7 {
		code = append(code, byte(n)|0x80)
	}
	return append(code, byte(n))
}
