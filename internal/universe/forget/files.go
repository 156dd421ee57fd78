package forget

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/universe/universe/internal/engine/wholefile"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
)

// isLeftOver is true of a file that a killed program had not finished writing.
func isLeftOver(name string) bool {
	return strings.HasPrefix(name, "saving-") && strings.Contains(name, ".partial")
}

// eachFile does some work on those files in a folder whose names are chosen.
func eachFile(dir string, isChosen func(name string) bool, work func(path string) error) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if !entry.IsDir() && isChosen(entry.Name()) {
			err = errors.Join(err, work(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}

// cleanLogs deletes each line that has the name, since it may also have the player's address.
func (p *Plan) cleanLogs() error {
	names := slices.Clone(p.names)
	for _, name := range p.names {
		quoted := strconv.Quote(name) // as the log writes it
		names = append(names, strings.ReplaceAll(quoted[1:len(quoted)-1], `\\`, `\`))
	}
	replacer := p.newReplacer(names)
	err := eachFile(p.store.Dir(), universe.IsLog, func(path string) error {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var rest []byte
		for line := range bytes.Lines(text) {
			if replacer.Text(string(line)) == string(line) {
				rest = append(rest, line...)
			}
		}
		return wholefile.Replace(path, rest, 0o600)
	})
	return errors.Join(err, eachFile(p.store.Dir(), isLeftOver, os.Remove))
}

// Class deletes the database and the logs in a folder. The SSH host key stays, and so do the
// folders of other classes. It calls confirm once it is sure that no universe is running.
func Class(dir string, confirm func() error) error {
	return store.Erase(dir, func() error {
		if err := confirm(); err != nil {
			return err
		}
		return eachFile(dir, func(name string) bool { return universe.IsLog(name) || isLeftOver(name) }, os.Remove)
	})
}

// Backups lists the copies of a database that somebody has put in a data folder. Forgetting
// leaves them as they are.
func Backups(dir string) (names []string) {
	const signature = "SQLite format 3\x00"
	_ = eachFile(dir, func(name string) bool { return !store.IsDatabase(name) }, func(path string) error {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		start := make([]byte, len(signature))
		if _, err := file.ReadAt(start, 0); err == nil && string(start) == signature {
			names = append(names, path)
		}
		return file.Close()
	})
	return names
}
