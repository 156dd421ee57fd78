//go:build !linux && !darwin && !windows

package folderlock

// isOnNetwork cannot tell on this system, so it gives the careful answer.
func isOnNetwork(string) bool { return true }
