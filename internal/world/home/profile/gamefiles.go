package profile

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/universe/universe/internal/engine/wholefile"
)

// keptGameFiles is how many versions of packed games a machine keeps.
const keptGameFiles = 40

// GameFiles is the folder where a machine keeps the packed games that it has fetched, by
// digest. Any of them can be fetched again, so a failure to keep one is not reported.
type GameFiles string

const gameFileEnding = ".wasm.gz"

func (dir GameFiles) path(digest string) string {
	return filepath.Join(string(dir), digest+gameFileEnding)
}

// Read returns a compressed file.
func (dir GameFiles) Read(digest string) ([]byte, error) {
	_ = os.Chtimes(dir.path(digest), time.Time{}, time.Now()) // so that it is among the last to go
	return os.ReadFile(dir.path(digest))
}

// Keep stores a compressed file, and deletes those that have not been used for longest.
func (dir GameFiles) Keep(digest string, compressed []byte) {
	_ = os.MkdirAll(string(dir), 0o700)
	_ = wholefile.Replace(dir.path(digest), compressed, 0o600)
	folder := os.DirFS(string(dir))
	names, _ := fs.Glob(folder, "*"+gameFileEnding)
	used := map[string]int64{}
	for _, name := range names {
		if info, err := fs.Stat(folder, name); err == nil {
			used[name] = info.ModTime().UnixNano()
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(used[b], used[a]) })
	for _, name := range names[min(len(names), keptGameFiles):] {
		_ = os.Remove(filepath.Join(string(dir), name))
	}
}
