// Package versions finds each version of a packed game by its digest, and loads it only once.
//
// A packed file is compressed wherever it is stored or sent. This package is handed the
// functions that load a file and that keep one, so it knows no WebAssembly and no disk.
package versions

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"sync"

	"github.com/universe/universe/internal/engine/runner"
)

// Limits on a packed file, in bytes.
const (
	LargestFile       = 16 << 20
	LargestCompressed = 8 << 20
)

// keptLoaded is how many versions stay loaded while nobody is using them.
const keptLoaded = 16

var isDigest = regexp.MustCompile(`^[0-9a-f]{64}$`).MatchString

// Cache holds the versions that were used last. Any goroutine may use it.
type Cache struct {
	// Load makes a game from a packed file.
	Load func(file []byte) (*runner.Game, error)
	// Read returns a compressed file that was kept before.
	Read func(digest string) ([]byte, error)
	// Keep, if set, is passed each good file that [Cache.Get] is given.
	Keep func(digest string, compressed []byte)

	// loading is held during a load, which takes much memory and a whole core.
	loading sync.Mutex
	mu      sync.Mutex
	// recent has the most recently used last.
	recent []*runner.Game
}

// Get is a [runner.Versions]. It may take some seconds.
func (c *Cache) Get(digest string, compressed []byte) (g *runner.Game, err error) {
	if !isDigest(digest) {
		return nil, fmt.Errorf("%.70q is not the digest of a packed game", digest)
	}
	var file []byte
	if compressed != nil {
		if file, err = expandAs(digest, compressed); err != nil {
			return nil, err
		}
		if c.Keep != nil {
			c.Keep(digest, compressed)
		}
	}
	if g := c.find(digest); g != nil {
		return g, nil
	}
	c.loading.Lock()
	defer c.loading.Unlock()
	if g := c.find(digest); g != nil { // it was being loaded for somebody else
		return g, nil
	}
	if file == nil {
		if compressed, err = c.Read(digest); err == nil {
			file, err = expandAs(digest, compressed)
		}
		if err != nil { // a damaged file counts as missing, so that the caller gets a good copy
			return nil, fmt.Errorf("%w (%w)", runner.ErrNoVersion, err)
		}
	}
	if g, err = c.Load(file); err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recent = append(slices.Delete(c.recent, 0, max(len(c.recent)-keptLoaded+1, 0)), g)
	return g, nil
}

func expandAs(digest string, compressed []byte) ([]byte, error) {
	file, err := Expand(compressed)
	if err == nil && Digest(file) != digest {
		return nil, errors.New("the game's file is not the version that its digest names")
	}
	return file, err
}

// Digest returns the name of the version that a packed file holds.
func Digest(file []byte) string { return fmt.Sprintf("%x", sha256.Sum256(file)) }

func (c *Cache) find(digest string) *runner.Game {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.recent, func(g *runner.Game) bool { return g.Digest == digest })
	if i < 0 {
		return nil
	}
	g := c.recent[i]
	c.recent = append(slices.Delete(c.recent, i, i+1), g)
	return g
}

// Compress reads a packed file, and returns the form in which it is stored and sent.
func Compress(file io.Reader) ([]byte, error) {
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	size, err := io.Copy(w, io.LimitReader(file, LargestFile+1))
	if err = errors.Join(err, w.Close()); err == nil && (size > LargestFile || compressed.Len() > LargestCompressed) {
		err = ErrTooLarge
	}
	return compressed.Bytes(), err
}

// ErrTooLarge refuses a file that is over either limit.
var ErrTooLarge = fmt.Errorf("the file is too large: a packed game can be at most %d MiB, and %d MiB when compressed", LargestFile>>20, LargestCompressed>>20)

// Expand is the opposite of [Compress].
func Expand(compressed []byte) (file []byte, err error) {
	r, err := gzip.NewReader(bytes.NewReader(compressed))
	if err == nil {
		file, err = io.ReadAll(io.LimitReader(r, LargestFile+1))
	}
	switch {
	case len(file) > LargestFile || len(compressed) > LargestCompressed:
		return nil, ErrTooLarge
	case err != nil:
		return nil, fmt.Errorf("the game's file is damaged (%w)", err)
	}
	return file, nil
}
