package catalogue

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/versions"
	"github.com/universe/universe/internal/universe/store"
)

// scanGap is how often the teacher's folder is looked at. Asking works on every system, and on
// a network drive too.
const scanGap = time.Second

// Folder offers the packed games in one of the teacher's folders. The teacher put them there,
// so they need no accepting.
type Folder struct {
	catalogue *Catalogue
	files     fs.FS
	// read has each file as it was when it was last read, and seen as it was at the last scan.
	read, seen map[string]stamp
	unreadable map[string]string
}

// stamp changes when a file does.
type stamp struct{ size, modified int64 }

// Folder returns the folder with some files. With nil for the files it is empty, so a scan
// withdraws the games that an earlier run found.
func (c *Catalogue) Folder(files fs.FS) *Folder {
	return &Folder{catalogue: c, files: files, read: map[string]stamp{}, unreadable: map[string]string{}}
}

// Watch scans the folder again and again, until the context ends.
func (f *Folder) Watch(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(scanGap):
			f.Scan(ctx)
		}
	}
}

// Scan offers the files that are new or changed, and withdraws those that have gone.
func (f *Folder) Scan(ctx context.Context) {
	now, err := f.list()
	if err != nil {
		return // a drive that is away for a moment must not end the class
	}
	for _, name := range slices.Sorted(maps.Keys(now)) {
		// A file that has changed since the last scan may still be being copied.
		if now[name] == f.read[name] || f.seen != nil && now[name] != f.seen[name] || ctx.Err() != nil {
			continue
		}
		f.read[name] = now[name]
		delete(f.unreadable, name)
		if err := f.offer(name); err != nil {
			f.unreadable[name] = plaintext.Tidy(err.Error())
			f.catalogue.config.Log.Warn("a file in the games folder is not offered", "file", name, "error", err)
		}
	}
	isGone := func(name string) bool { return now[name] == stamp{} && f.seen[name] == stamp{} }
	for _, g := range *f.catalogue.packed.Load() {
		if g.File != "" && isGone(g.File) {
			// If this cannot be saved, the next scan tries again.
			_ = f.catalogue.edit(g.Name, func(g *store.Game) error { g.Offered, g.Waiting = nil, nil; return nil })
		}
	}
	maps.DeleteFunc(f.read, func(name string, _ stamp) bool { return isGone(name) })
	maps.DeleteFunc(f.unreadable, func(name, _ string) bool { return isGone(name) })
	f.catalogue.unreadable.Store(new(maps.Clone(f.unreadable)))
	f.seen = now
}

func (f *Folder) list() (map[string]stamp, error) {
	stamps := map[string]stamp{}
	if f.files == nil {
		return stamps, nil
	}
	entries, err := fs.ReadDir(f.files, ".")
	for _, entry := range entries {
		name := entry.Name()
		if !strings.EqualFold(path.Ext(name), ".wasm") || strings.HasPrefix(name, ".") {
			continue
		}
		if info, err := fs.Stat(f.files, name); err == nil && info.Mode().IsRegular() {
			stamps[name] = stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return stamps, err
}

func (f *Folder) offer(name string) error {
	if f.read[name].size > versions.LargestFile {
		return versions.ErrTooLarge
	}
	file, err := fs.ReadFile(f.files, name)
	if err != nil {
		return err
	}
	c, isThisFile := f.catalogue, func(g store.Game) bool { return g.File == name }
	digest := versions.Digest(file)
	if slices.ContainsFunc(*c.packed.Load(), func(g store.Game) bool { return isThisFile(g) && slices.Contains(digests(g), digest) }) {
		return nil // it was checked in an earlier run
	}
	compressed, err := versions.Compress(bytes.NewReader(file))
	if err != nil {
		return err
	}
	declared, v, err := c.inspect(compressed)
	if err != nil {
		return err
	}
	v.Sender = name
	var g store.Game
	err = c.change(&store.GameFile{Digest: v.Digest, Compressed: compressed}, func(all []store.Game) (store.Game, error) {
		g = store.Game{Name: c.freeName(all, declared), Declared: declared, File: name, Offered: v}
		if old := slices.IndexFunc(all, isThisFile); old >= 0 {
			g.Name = all[old].Name
		}
		return g, nil
	})
	if err == nil {
		c.config.Log.Info("a game is on offer", "game", g.Name, "file", name, "problem", v.Problem)
	}
	return err
}
