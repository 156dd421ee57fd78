package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readText reads a file however an editor saved it, as UTF-8 with plain line ends.
func readText(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content); err != nil {
		return "", err
	}
	if !utf8.Valid(content) {
		if content, err = charmap.Windows1252.NewDecoder().Bytes(content); err != nil {
			return "", err
		}
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimRight(string(content), "\x00\x1a")), nil
}

// Replace writes a file so that, whatever happens, it holds all of the old content or
// all of the new. It writes through a symbolic link.
func Replace(path string, content []byte, mode fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not an ordinary file", path)
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), ".saving-*")
	if err != nil {
		return err
	}
	_, err = temporary.Write(content)
	if err = errors.Join(err, temporary.Sync(), temporary.Close(), os.Chmod(temporary.Name(), mode)); err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temporary.Name()) // the first error is the one to report
	}
	return err
}

// unusedName returns a name under which to keep an old version of a file.
func unusedName(path string) string {
	for number := 1; ; number++ {
		name := fmt.Sprintf("%s.old%d", path, number)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
