// Package logfile writes the logs of a world and a universe, within a limit and without waiting.
package logfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/universe/universe/internal/engine/wholefile"
)

// largestLog is in bytes.
const largestLog = 1 << 20

// File is the path of a world's or a universe's log. A full log is renamed to end in ".old", so there
// are never more than two. It is opened for each entry, since several worlds may share it.
type File string

// stackLines undoes slog's escapes, so that a stack can be read. Its lines are indented, so
// no text can look like an entry of its own.
var stackLines = strings.NewReplacer(`\\`, `\`, `\n`, "\n\t", `\t`, "\t")

// Write adds one entry.
func (f File) Write(entry []byte) (int, error) {
	path, text := string(f), stackLines.Replace(string(entry))
	if len(text) > largestLog {
		text = text[:largestLog-1] + "\n"
	}
	if info, err := os.Stat(path); err == nil && info.Size()+int64(len(text)) > largestLog {
		if err := wholefile.Rename(path, path+".old"); err != nil {
			return 0, err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return 0, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return 0, err
	}
	_, err = file.WriteString(text)
	return len(entry), errors.Join(err, file.Close())
}
