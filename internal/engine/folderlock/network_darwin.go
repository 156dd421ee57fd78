package folderlock

import "golang.org/x/sys/unix"

// isOnNetwork reports whether a folder is on another machine's disk.
func isOnNetwork(dir string) bool {
	var info unix.Statfs_t
	return unix.Statfs(dir, &info) == nil && info.Flags&unix.MNT_LOCAL == 0
}
