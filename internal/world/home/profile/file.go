package profile

import (
	"fmt"
	"os"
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

// unusedName returns a name under which to keep an old version of a file.
func unusedName(path string) string {
	for number := 1; ; number++ {
		name := fmt.Sprintf("%s.old%d", path, number)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
