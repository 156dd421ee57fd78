package wholefile

import (
	"errors"
	"io/fs"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// deviceName matches the names that Windows keeps for devices, with any extension.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// SafeName turns any text, such as a table's name, into a file name that every system
// allows and that cannot lead to another folder.
func SafeName(text string) string {
	name := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|~`, r) {
			return '-'
		}
		return r
	}, strings.TrimRight(text, ". "))
	if name == "" || deviceName.MatchString(name) {
		return "_" + name
	}
	return name
}

// checkName refuses a name under which Windows would keep nothing.
func checkName(path string) error {
	if runtime.GOOS == "windows" && deviceName.MatchString(filepath.Base(path)) {
		return &fs.PathError{Op: "write", Path: path, Err: errors.New("Windows keeps that name for a device; choose another")}
	}
	return nil
}
