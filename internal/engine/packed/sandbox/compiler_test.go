package sandbox

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tetratelabs/wazero"
)

func TestASlowCompilationIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue, finish := compileQueue{unfinished: make(chan struct{}, mostUnfinished)}, make(chan struct{})
		defer close(finish)
		var begun atomic.Int32
		errFinished := errors.New("finished")
		slow := func() (wazero.CompiledModule, error) { begun.Add(1); <-finish; return nil, errFinished }
		for n := 1; n <= mostUnfinished+1; n++ {
			began := time.Now()
			if _, err := queue.run(slow); !errors.Is(err, errSlowCompile) || time.Since(began) != compileLimit {
				t.Fatalf("after %v came %v", time.Since(began), err)
			}
			if _, err := queue.run(func() (wazero.CompiledModule, error) { return nil, errFinished }); errors.Is(err, errFinished) != (n < mostUnfinished) {
				t.Errorf("after %d slow files, a quick one gave %v", n, err)
			}
		}
		if begun.Load() != mostUnfinished {
			t.Errorf("%d were running at once", begun.Load())
		}
	})
}
