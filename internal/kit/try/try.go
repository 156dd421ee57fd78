// Package try is `world try`: a game's author plays every seat in one terminal, looks inside
// the game, and has it reloaded at each save.
//
// It runs the game's rules directly. It knows no universe, socket or store.
package try

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/universe/universe/internal/engine/packed"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/kit/pack"
	"github.com/universe/universe/internal/screen/ui"
)

// watchEvery is how often the game's files are looked at.
const watchEvery = 250 * time.Millisecond

// Options say how to open the table.
type Options struct {
	// Players is how many people sit down. Zero means as many as the game needs.
	Players  int
	Settings map[string]string
}

// Source is a game's folder, or a packed game.
type Source struct {
	path     string
	isFolder bool
}

// Find checks that there is something to try at a path.
func Find(path string) (Source, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Source{}, fmt.Errorf("%w; name a game's folder or its packed file", err)
	}
	if found, _ := fs.Glob(os.DirFS(path), "*.go"); info.IsDir() && found == nil {
		return Source{}, fmt.Errorf("there is no Go file in %s; run this in your game's folder, or make one with: universe new NAME", path)
	}
	if strings.HasSuffix(path, ".go") && !info.IsDir() {
		return Find(filepath.Dir(path))
	}
	return Source{path, info.IsDir()}, nil
}

// Follow opens a page that plays the game at a source, and reloads it when its files change.
func Follow(loop *ui.Loop, source Source, options Options) {
	p := openPage(loop, options)
	if absolute, err := filepath.Abs(source.path); err == nil {
		p.title = filepath.Base(absolute)
	}
	if source.isFolder {
		p.folder = source.path
	}
	loop.Go(func() { source.watch(loop, p) })
}

// Open shows a game that is already loaded, on top of a loop's other pages.
func Open(loop *ui.Loop, g *runner.Game) { openPage(loop, Options{}).loaded(build{game: g}) }

// build is what came of loading a source.
type build struct {
	game *runner.Game
	file []byte
	err  error
}

// watch loads the game, and loads it again whenever its files change.
func (s Source) watch(loop *ui.Loop, p *page) {
	ctx, loaded := loop.Context(), "nothing"
	for ctx.Err() == nil {
		if stamp := s.stamp(); stamp != loaded {
			loop.Post(ctx, func() { p.building = time.Now() })
			done := make(chan build, 1)
			go func() { done <- s.load(ctx, &p.history.output) }()
			select {
			case b := <-done:
				if loaded = "nothing"; s.stamp() == stamp { // If not, it was saved again meanwhile.
					loaded = stamp
					loop.Post(ctx, func() { p.loaded(b) })
				}
			case <-ctx.Done(): // Loading cannot be interrupted, and quitting must not wait for it.
			}
		}
		select {
		case <-time.After(watchEvery):
		case <-ctx.Done():
		}
	}
}

func (s Source) load(ctx context.Context, output io.Writer) (b build) {
	if b.file, b.err = s.read(ctx); b.err == nil {
		b.game, b.err = packed.Load(b.file, packed.Options{Output: output})
	}
	return b
}

func (s Source) read(ctx context.Context) ([]byte, error) {
	if s.isFolder {
		return pack.Build(ctx, s.path)
	}
	file, err := os.Open(s.path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return io.ReadAll(io.LimitReader(file, packed.LargestFile+1))
}

// notBuilt matches the names of files that cannot change a game: hidden ones, editors'
// backups, tests, notes, and what our own commands write.
var notBuilt = regexp.MustCompile(`^[.#]|(~|_test\.go|\.md|\.wasm|\.jsonl|\.key)$`)

// stamp is a text that changes when one of the game's files does.
func (s Source) stamp() string {
	var stamp strings.Builder
	root, _ := filepath.EvalSymlinks(s.path)
	// A file that cannot be read is left out, and the build then says why.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch skipped := err != nil || path != root && notBuilt.MatchString(entry.Name()); {
		case skipped && entry != nil && entry.IsDir():
			return fs.SkipDir
		case !skipped && !entry.IsDir():
			if info, err := entry.Info(); err == nil {
				fmt.Fprintln(&stamp, path, info.Size(), info.ModTime().UnixNano())
			}
		}
		return nil
	})
	return stamp.String()
}
