// Package sandbox runs WebAssembly code that nobody has read, with wazero. The code gets bytes and
// returns bytes. It has no files, network, clock or environment, and its time, memory and output
// are limited, for each instance and for the whole process. This package knows nothing of games.
package sandbox

import (
	"bytes"
	"cmp"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/tetratelabs/wazero"
)

// Program is a module, which can be started many times. It needs no closing.
//
// Machine code is several times larger than the module. So only the programs that are running
// keep theirs, and a few that ran lately. The others get it back from a cache on the disk.
type Program struct {
	// module is compressed, as it is seldom needed again.
	module []byte
	// memory is guarded by used.
	memory int

	// compiling is held while the machine code is made.
	compiling sync.Mutex
	// These are guarded by idle.
	compiled  wazero.CompiledModule
	instances int
}

const (
	mostIdle = 2
	// mostCached is how many programs the cache on the disk keeps.
	mostCached = 32
)

// idle has the programs with machine code but no instance, the oldest first.
var idle struct {
	sync.Mutex
	programs []*Program
}

// NewProgram keeps a module, which is checked when it is first started.
func NewProgram(module []byte) *Program {
	// Nothing here can fail: the level is valid, and a buffer takes any write.
	var compressed bytes.Buffer
	w, _ := flate.NewWriter(&compressed, flate.BestSpeed)
	_, _ = w.Write(module)
	_ = w.Close()
	return &Program{module: bytes.Clone(compressed.Bytes())}
}

// acquire returns the machine code, which is kept until release.
func (p *Program) acquire() (wazero.CompiledModule, error) {
	p.compiling.Lock()
	defer p.compiling.Unlock()
	idle.Lock()
	idle.programs = slices.DeleteFunc(idle.programs, func(other *Program) bool { return other == p })
	p.instances++
	compiled := p.compiled
	idle.Unlock()
	if compiled != nil {
		return compiled, nil
	}
	compiled, err := compiler.run(func() (wazero.CompiledModule, error) { return compile(p.module) })
	idle.Lock()
	defer idle.Unlock()
	if p.compiled = compiled; err != nil {
		p.instances--
	}
	return compiled, err
}

func (p *Program) release() {
	idle.Lock()
	defer idle.Unlock()
	if p.instances--; p.instances == 0 {
		idle.programs = append(idle.programs, p)
	}
	if len(idle.programs) > mostIdle {
		oldest := idle.programs[0]
		_ = oldest.compiled.Close(context.Background()) // which only forgets it
		oldest.compiled, idle.programs = nil, slices.Delete(idle.programs, 0, 1)
		// Only a collection frees its 20 MiB, and play makes too little garbage to cause one soon.
		go debug.FreeOSMemory()
	}
}

func compile(compressed []byte) (compiled wazero.CompiledModule, err error) {
	defer func() {
		if value := recover(); value != nil {
			compiled, err = nil, fmt.Errorf("the compiler failed: %v", value)
		}
	}()
	defer debug.FreeOSMemory()
	defer pruneCache(mostCached)
	module, err := io.ReadAll(flate.NewReader(bytes.NewReader(compressed)))
	if err == nil {
		module, err = addMeter(module)
	}
	if err != nil {
		return nil, err
	}
	compiled, err = engine().CompileModule(context.Background(), module)
	// The cache may be damaged, or its disk full. Code that wazero could not store is still in its memory.
	if err != nil && (errors.As(err, new(*fs.PathError)) || strings.Contains(err.Error(), "compilationcache")) {
		pruneCache(0)
		return engine().CompileModule(context.Background(), module)
	}
	return compiled, err
}

// engine is the one wazero runtime of this process.
var engine = sync.OnceValue(func() wazero.Runtime {
	const pageSize = 64 << 10
	config := wazero.NewRuntimeConfig().WithMemoryLimitPages(InstanceMemory / pageSize)
	// Without a cache, games only start more slowly.
	if folder := cacheFolder(); folder != "" {
		if cache, err := wazero.NewCompilationCacheWithDir(folder); err == nil {
			config = config.WithCompilationCache(cache)
		}
	}
	r := wazero.NewRuntimeWithConfig(context.Background(), config)
	addHostFunctions(r)
	return r
})

var cacheFolder = sync.OnceValue(func() string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "universe", "machine-code")
})

// pruneCache removes the oldest files, since every edit of a game adds one.
func pruneCache(keep int) {
	if cacheFolder() == "" {
		return
	}
	cache := os.DirFS(cacheFolder())
	names, _ := fs.Glob(cache, "wazero-*/*")
	made := map[string]int64{}
	for _, name := range names {
		if info, err := fs.Stat(cache, name); err == nil {
			made[name] = info.ModTime().UnixNano()
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(made[b], made[a]) })
	for _, name := range names[min(len(names), keep):] {
		_ = os.Remove(filepath.Join(cacheFolder(), name)) // Another process may have been first.
	}
}
