package sandbox

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/tetratelabs/wazero"
)

const (
	// compileLimit is far more than any game needs, but a file can be made to be slow to compile.
	compileLimit = 2 * time.Minute
	// mostUnfinished counts the compilation that is waited for, and those that were given up.
	mostUnfinished = 3
)

var errSlowCompile = fmt.Errorf("it could not be compiled within %v", compileLimit)

// compileQueue compiles one module at a time, as that takes seconds and much memory. wazero
// cannot be stopped safely, so a module that is late is left to finish while the next begins.
type compileQueue struct {
	turn       sync.Mutex
	unfinished chan struct{}
}

var compiler = compileQueue{unfinished: make(chan struct{}, mostUnfinished)}

func (q *compileQueue) run(compile func() (wazero.CompiledModule, error)) (wazero.CompiledModule, error) {
	q.turn.Lock()
	defer q.turn.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), compileLimit)
	defer cancel()
	select {
	case q.unfinished <- struct{}{}:
	case <-ctx.Done():
		return nil, errSlowCompile
	}
	type result struct {
		compiled wazero.CompiledModule
		err      error
	}
	done := make(chan result)
	go func() {
		defer func() { <-q.unfinished }()
		compiled, err := compile()
		select {
		case done <- result{compiled, err}:
		case <-ctx.Done():
			if compiled != nil {
				_ = compiled.Close(context.Background()) // which only forgets it
			}
		}
	}()
	select {
	case r := <-done:
		return r.compiled, r.err
	case <-ctx.Done():
		return nil, errSlowCompile
	}
}
