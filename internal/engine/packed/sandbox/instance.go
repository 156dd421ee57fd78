package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/sys"
)

// The limits on one call, in bytes.
const (
	MostOutput   = 256 << 10
	LargestReply = 4 << 20
)

// Why a call was stopped. The other errors from a call are an [Exit], a [Timeout], or a trap.
var (
	ErrOutput = fmt.Errorf("it printed more than %d KiB in one call", MostOutput>>10)
	ErrReply  = fmt.Errorf("its answer is larger than %d MiB", LargestReply>>20)
	ErrNoRoom = errors.New("packed games are using all the memory that they may")
)

// Exit is the status of code that ended its program.
type Exit uint32

func (e Exit) Error() string { return fmt.Sprintf("it exited with status %d", uint32(e)) }

// Timeout is a call that took too long.
type Timeout struct{ Limit time.Duration }

func (t Timeout) Error() string { return "it did not answer within " + t.Limit.String() }

// Instance is one running copy of a program. It is not safe for concurrent use.
type Instance struct {
	program *Program
	memory  memory
	module  api.Module
	handle  api.Function
	// ctx leads the host's functions to this instance.
	ctx context.Context

	request, reply, printed []byte
	stopwatch               stopwatch
	// stopped is why the host ended the call. A call that is late runs on until lastMoment.
	stopped    error
	lastMoment time.Time
	sites      []Site
}

// NewInstance returns an instance that has not started.
func (p *Program) NewInstance() *Instance {
	i := &Instance{memory: memory{program: p}}
	i.ctx = context.WithValue(context.Background(), instanceKey{}, i)
	return i
}

// Start compiles the program if need be, and runs its initialisation. Close the instance even
// after an error.
func (i *Instance) Start(limit time.Duration) error {
	compiled, err := i.memory.program.acquire()
	if err != nil {
		return err
	}
	i.program = i.memory.program
	// Randomness only varies the order of maps, as it does in any Go program. The clock is wazero's false one.
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize").
		WithStdout((*output)(i)).WithStderr((*output)(i)).WithRandSource(rand.Reader)
	return i.run(limit, func() (err error) {
		if i.module, err = engine().InstantiateModule(experimental.WithMemoryAllocator(i.ctx, &i.memory), compiled, config); err != nil {
			return err
		}
		if i.handle = i.module.ExportedFunction("handle"); i.handle == nil {
			return errors.New("it has no function to call")
		}
		return nil
	})
}

// Call sends a request, and returns a reply that is good until the next call. After an error,
// the instance can only be closed.
func (i *Instance) Call(request []byte, limit time.Duration) ([]byte, error) {
	i.request, i.reply = request, i.reply[:0]
	err := i.run(limit, func() error { return i.handle.CallWithStack(i.ctx, []uint64{uint64(len(request))}) })
	return i.reply, err
}

func (i *Instance) run(limit time.Duration, call func() error) (err error) {
	i.printed, i.stopwatch = i.printed[:0], startStopwatch(limit)
	defer func() {
		i.stopwatch.stop()
		// wazero panics if it is denied an instance's first memory.
		if value := recover(); value != nil {
			err = fmt.Errorf("%v", value)
		}
		exit, exited := errors.AsType[*sys.ExitError](err)
		switch {
		case i.stopped != nil:
			err = i.stopped
		case err != nil && i.memory.denied:
			err = ErrNoRoom
		case exited:
			err = Exit(exit.ExitCode())
		}
	}()
	return call()
}

// Output returns what the latest call printed.
func (i *Instance) Output() []byte { return i.printed }

// Close frees the instance. It may be called again.
func (i *Instance) Close() {
	if i.module != nil {
		_ = i.module.Close(i.ctx) // It has no files that could fail to close.
	}
	i.memory.release()
	if i.program != nil {
		i.program.release()
	}
	i.module, i.handle, i.program = nil, nil, nil
}

// stop ends the call from inside one of the host's functions. wazero recovers from the panic.
func (i *Instance) stop(why error) {
	i.stopped = cmp.Or(i.stopped, why)
	panic(why)
}

// refuel returns how much fuel the code may use before it must ask again.
func (i *Instance) refuel(site Site) uint32 {
	const (
		fuel      = 50_000 // about a fifth of a millisecond
		mostSites = 2000
	)
	if i.stopped == nil && i.stopwatch.inTime() {
		return fuel
	}
	// The code goes on for a moment with no fuel, so that it reports every step. A loop may spend
	// most of its time in a library, and this finds the loop itself.
	if i.stopped == nil {
		i.stopped, i.lastMoment = Timeout{i.stopwatch.limit}, time.Now().Add(turnLength)
	}
	if !slices.Contains(i.sites, site) {
		i.sites = append(i.sites, site)
	}
	if len(i.sites) == mostSites || time.Now().After(i.lastMoment) {
		i.stop(i.stopped)
	}
	return 0
}

// output is an instance, as its standard output and error.
type output Instance

func (o *output) Write(text []byte) (int, error) {
	room := MostOutput - len(o.printed)
	if o.printed = append(o.printed, text[:min(len(text), room)]...); len(text) > room {
		(*Instance)(o).stop(ErrOutput)
	}
	return len(text), nil
}
