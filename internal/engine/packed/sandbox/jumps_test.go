package sandbox

import "testing"

func TestOnlyAJumpForwardsSkipsTheTable(t *testing.T) {
	jumpTo := func(part, label string) string { return "\x41" + part + "\x21\x00\x0c" + label }
	const top, table = "\x03\x40\x02\x40\x02\x40\x02\x40\x20\x00", "\x0e\x03\x00\x01\x02\x02\x0b"
	// Part 0 jumps to part 2, and part 1 to itself and to part 0.
	backwards := "\x0b" + jumpTo("\x01", "\x01") + jumpTo("\x00", "\x01") + "\x0b\x0b"
	want := top + "\x45\x0d\x00\x20\x00" + table + jumpTo("\x02", "\x01") + backwards
	var j jumps
	var got []byte
	for r := (reader{data: []byte(top + table + jumpTo("\x02", "\x02") + backwards)}); len(r.data) > 0; {
		start := r.data
		new(meter).skipInstruction(&r)
		got = append(got, j.shorten(start[:len(start)-len(r.data)])...)
	}
	if string(got) != want {
		t.Errorf("got  %x\nwant %x", got, want)
	}
}
