// Package packed is the runner for games that come as a file. The file holds the game's code as
// WebAssembly, which runs in a sandbox, so nobody has to trust it. docs/packed.md has the format
// and the limits.
//
// A request goes from instance.go, through the packages abi and sandbox, to a [runner.Handler] in
// the file. Its reply is believed only after the checks in verify.go.
package packed

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/packed/abi"
	"github.com/universe/universe/internal/engine/packed/sandbox"
	"github.com/universe/universe/internal/engine/runner"
)

// Options are the choices in [Load].
type Options struct {
	// Name replaces the game's own, since two teams may have chosen the same.
	Name string
	// Output gets what the code prints, as clean text. Its calls do not overlap.
	Output io.Writer
}

// Load checks a file, and returns its game.
// The first time that a machine sees a file, this takes a few seconds.
//
// The game needs no closing: only its matches and screens hold much memory.
func Load(file []byte, options Options) (*runner.Game, error) {
	return load(file, options, usualLimits)
}

func load(file []byte, options Options, limits timeLimits) (*runner.Game, error) {
	m, err := readManifest(file)
	if err != nil {
		return nil, err
	}
	sandboxed := sandbox.NewProgram(file)
	p := &program{
		newProcess: func() process { return sandboxed.NewInstance() },
		importPath: m.Package, output: options.Output, limits: limits,
	}
	return p.describe(options.Name, Digest(file), m.note())
}

// timeLimits say how long one call may run.
type timeLimits struct{ start, rules, screen time.Duration }

var usualLimits = timeLimits{start: 3 * time.Second, rules: 3 * time.Second, screen: time.Second}

// process is a running copy of the code: a [sandbox.Instance], or a test's imitation of one.
type process interface {
	Start(limit time.Duration) error
	Call(request []byte, limit time.Duration) ([]byte, error)
	Output() []byte
	Sites() []sandbox.Site
	Close()
}

// program is one loaded file.
type program struct {
	newProcess func() process
	importPath string
	limits     timeLimits
	info       anygame.Info
	hasTick    bool

	printing sync.Mutex
	output   io.Writer

	// shared answers the requests that need no match or screen, which saves starting an instance
	// for each. It is closed when it has not been used for a while.
	sharing sync.Mutex
	shared  *instance
	unused  *time.Timer
}

// describe asks the code what game it is.
func (p *program) describe(name, digest, note string) (*runner.Game, error) {
	first := &instance{program: p}
	defer first.Close()
	reply, _, fault := first.exchange(&abi.Request{Describe: true})
	if fault != nil {
		return nil, fmt.Errorf("the game cannot start, because %w", fault)
	}
	var err error
	if p.info, err = verifyInfo(reply.Info, name); err != nil {
		return nil, fmt.Errorf("the game is declared wrongly: %w", err)
	}
	p.info.Digest, p.info.Note, p.hasTick = digest, note, reply.Info.HasTick
	return runner.New(p.info, func() runner.Instance { return &instance{program: p} }), nil
}

func (p *program) callShared(request runner.Request) runner.Reply {
	const keptFor = 5 * time.Second
	p.sharing.Lock()
	defer p.sharing.Unlock()
	if p.shared == nil {
		p.shared, p.unused = &instance{program: p}, time.AfterFunc(keptFor, p.closeShared)
	}
	reply := p.shared.call(request)
	if reply.Fault == nil || !reply.Fault.Repeated {
		p.unused.Reset(keptFor)
	}
	// A loop must not run again at every request, so its fault is repeated until the timer ends.
	if reply.Fault != nil && reply.Fault.Kind != runner.TooSlow {
		p.shared.Close()
		p.shared = &instance{program: p}
	}
	return reply
}

func (p *program) closeShared() {
	p.sharing.Lock()
	defer p.sharing.Unlock()
	p.shared.Close()
	p.shared = &instance{program: p}
}
