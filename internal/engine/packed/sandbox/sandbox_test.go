package sandbox

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"
)

// module returns a module that Go would not make, whose function "handle" has some code. That is
// function 1, since the host's "refuel" is 0. It has some pages of memory, and one global.
func module(pages int, code string) []byte {
	section := func(id byte, content string) []byte { return appendVector([]byte{id}, []byte(content)) }
	return slices.Concat([]byte(Magic),
		section(typeSection, "\x02\x60\x02\x7f\x7f\x01\x7f\x60\x01\x7f\x00"),
		section(importSection, "\x01\x08universe\x06refuel\x00\x00"),
		section(functionSection, "\x01\x01"),
		section(5, "\x01\x00"+string(appendConstant(nil, pages)[1:])),
		section(globalSection, "\x01\x7f\x01\x41\x00\x0b"),
		section(7, "\x01\x06handle\x00\x01"),
		section(codeSection, "\x01"+string(appendVector(nil, []byte("\x00"+code+"\x0b")))))
}

const (
	endlessLoop = "\x03\x40\x0c\x00\x0b"
	// callTree is, with no loop: if n != 0 { handle(n-1); handle(n-1) }
	callTree = "\x20\x00\x04\x40\x20\x00\x41\x01\x6b\x10\x01\x20\x00\x41\x01\x6b\x10\x01\x0b"
	// fillLoop fills 32 MiB of memory at each turn.
	fillLoop = "\x03\x40\x41\x00\x41\x00\x41\x80\x80\x80\x10\xfc\x0b\x00\x0c\x00\x0b"
)

func TestMain(m *testing.M) {
	cacheFolder = func() string { return "" } // so that these modules do not push games out of it
	m.Run()
}

func start(t *testing.T, p *Program) (*Instance, error) {
	i := p.NewInstance()
	t.Cleanup(i.Close)
	return i, i.Start(time.Second)
}

func TestEndlessCodeIsStoppedAndGivesUpItsTurn(t *testing.T) {
	var calls sync.WaitGroup
	for _, code := range []string{endlessLoop, callTree, fillLoop} {
		i, err := start(t, NewProgram(module(512, code)))
		if err != nil {
			t.Fatal(err)
		}
		calls.Go(func() {
			if _, err := i.Call(make([]byte, 99), 50*time.Millisecond); !errors.As(err, new(Timeout)) {
				t.Errorf("%q gave %v", code, err)
			}
		})
	}
	if calls.Wait(); len(quickQueue)+len(slowQueue) > 0 {
		t.Error("a turn is still taken")
	}
}

func TestCodeCannotRefuelItself(t *testing.T) {
	for global, allowed := range map[string]bool{"\x00": true, "\x01": false} {
		if _, err := start(t, NewProgram(module(1, "\x41\x3f\x24"+global))); (err == nil) != allowed {
			t.Errorf("setting global %q gave %v", global, err)
		}
	}
}

func TestMemoryIsLimitedInTotal(t *testing.T) {
	var all []*Instance
	fill := func(p *Program, pages int) (bytes int) {
		for {
			i, err := start(t, p)
			if all = append(all, i); errors.Is(err, ErrNoRoom) {
				return bytes
			} else if err != nil {
				t.Fatal(err)
			}
			bytes += pages << 16
		}
	}
	const large, small = InstanceMemory >> 16, smallInstance >> 16
	first, others := fill(NewProgram(module(large, "")), large), 0
	for range 4 {
		others += fill(NewProgram(module(large, "")), large)
	}
	if reserved := fill(NewProgram(module(small, "")), small); first != programMemory-reservedMemory || first+others+reserved != allMemory || reserved != reservedMemory {
		t.Errorf("one program had %d MiB, others %d, and small instances then %d", first>>20, others>>20, reserved>>20)
	}
	for _, i := range all {
		i.Close()
	}
	if used.bytes != 0 || len(idle.programs) != mostIdle {
		t.Errorf("%d bytes and %d programs were kept", used.bytes, len(idle.programs))
	}
}

// Any code is refused, or ends.
func FuzzMeter(f *testing.F) {
	for _, code := range []string{"", endlessLoop, "\x03\x40\x41\x00\x0e\x01\x00\x00\x0b", "\x00", "\xfd"} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		_, _ = addMeter([]byte(Magic + code))
		if i, err := start(t, NewProgram(module(1, code))); err == nil {
			_, _ = i.Call([]byte("abc"), time.Millisecond)
		}
	})
}
