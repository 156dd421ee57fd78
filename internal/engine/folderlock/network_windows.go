package folderlock

import (
	"path/filepath"

	"golang.org/x/sys/windows"
)

// isOnNetwork reports whether a folder is on another machine's disk.
func isOnNetwork(dir string) bool {
	dir, _ = filepath.Abs(dir)
	drive, err := windows.UTF16PtrFromString(filepath.VolumeName(dir) + `\`)
	return err == nil && windows.GetDriveType(drive) == windows.DRIVE_REMOTE
}
