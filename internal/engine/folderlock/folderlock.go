// Package folderlock lets one program at a time write in a folder, and one machine at a
// time use it at all.
//
// Schools keep home folders on a file server. SQLite's write-ahead log works only among
// the programs of one machine, so even reading a database that another machine is writing
// is unsafe. The system's locks may not reach other machines either. So a machine that
// uses a folder also puts a claim in it: an empty file that has the machine's name.
package folderlock

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

// The reasons why a folder cannot be had.
var (
	ErrLocked    = errors.New("another program is writing in the folder")
	ErrElsewhere = errors.New("another machine is using the folder")
)

// A claim is called claimPrefix and then the machine's name. It ends in networkSuffix if
// that machine reaches the folder over the network.
const claimPrefix, networkSuffix = "in-use-on-", ".network"

// Lock is a hold on a folder. The programs of one machine share a lock on its claim, and
// the last of them removes it.
type Lock struct{ writer, claim *flock.Flock }

// machine is how one machine sees a folder.
type machine struct {
	name        string
	overNetwork bool
}

// hostName is read once, because a laptop's name can change with its network.
var hostName = sync.OnceValue(func() string {
	name, _ := os.Hostname() // an empty name is still a name
	return name
})

// ForWriting locks a folder that exists.
func ForWriting(dir string) (*Lock, error) {
	return machine{hostName(), isOnNetwork(dir)}.lockForWriting(dir)
}

// ForReading keeps other machines out of a folder. This machine's programs may still write there.
func ForReading(dir string) (*Lock, error) {
	return machine{hostName(), isOnNetwork(dir)}.lockForReading(dir)
}

func (m machine) lockForWriting(dir string) (*Lock, error) {
	l, err := m.lockForReading(dir)
	if err != nil {
		return nil, err
	}
	l.writer = flock.New(filepath.Join(dir, "lock"))
	locked, err := l.writer.TryLock()
	if locked {
		return l, nil
	}
	l.Unlock()
	if err == nil {
		err = ErrLocked
	}
	return nil, err
}

func (m machine) lockForReading(dir string) (*Lock, error) {
	own := claimPrefix + url.QueryEscape(m.name)
	if m.overNetwork {
		own += networkSuffix
	}
	if err := m.checkClaims(dir, own); err != nil {
		return nil, err
	}
	l := &Lock{claim: flock.New(filepath.Join(dir, own))}
	// A folder on this machine's own disk may be read-only or full, and can do without a claim.
	if err := share(l.claim); err != nil && m.overNetwork {
		return nil, err
	}
	// If two machines came at the same moment, at least one of them now sees the other.
	if err := m.checkClaims(dir, own); err != nil {
		l.Unlock()
		return nil, err
	}
	return l, nil
}

// checkClaims fails if another machine has a claim. It may have crashed, but only a person
// can know that.
func (m machine) checkClaims(dir, own string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		other, isClaim := strings.CutPrefix(entry.Name(), claimPrefix)
		if !isClaim || entry.Name() == own {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if name, overNetwork := strings.CutSuffix(other, networkSuffix); overNetwork || m.overNetwork {
			return fmt.Errorf("%w %s; quit the program on %q, or if it has crashed there, delete %s", ErrElsewhere, dir, name, path)
		}
		// Both see their own disk, so that was this machine under another name, as in a container.
		removeIfUnused(path)
	}
	return err
}

// share takes a shared lock on a claim, and makes the file if need be.
func share(claim *flock.Flock) error {
	for {
		if err := claim.RLock(); err != nil {
			return err
		}
		locked, err := claim.Stat()
		if named, _ := os.Stat(claim.Path()); err != nil || os.SameFile(locked, named) {
			return err
		}
		_ = claim.Unlock() // its last user removed it while we waited
	}
}

// removeIfUnused ignores errors, since the worst result is a claim that stays, as after a crash.
func removeIfUnused(path string) {
	claim := flock.New(path)
	if alone, _ := claim.TryLock(); !alone {
		return
	}
	defer func() { _ = claim.Unlock() }()
	if runtime.GOOS == "windows" {
		_ = claim.Unlock() // Windows removes only a file that nobody has open
	}
	_ = os.Remove(path)
}

// Unlock lets go of the folder. It may be called twice.
func (l *Lock) Unlock() {
	if l.writer != nil {
		_ = l.writer.Unlock() // the system does so at exit in any case
	}
	if l.claim.RLocked() {
		_ = l.claim.Unlock()
		removeIfUnused(l.claim.Path())
	}
}
