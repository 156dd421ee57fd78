package folderlock

import "golang.org/x/sys/unix"

// These file systems have no constant in the package unix.
const zfs, ntfs3 = 0x2fc12fc1, 0x7366746e

// isOnNetwork reports whether a folder may be on another machine's disk. It lists the local
// file systems, so that one which it does not know is treated with care.
func isOnNetwork(dir string) bool {
	var info unix.Statfs_t
	if unix.Statfs(dir, &info) != nil {
		return false
	}
	switch uint32(info.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.BCACHEFS_SUPER_MAGIC,
		unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, unix.MSDOS_SUPER_MAGIC, unix.EXFAT_SUPER_MAGIC, zfs, ntfs3:
		return false
	}
	return true
}
