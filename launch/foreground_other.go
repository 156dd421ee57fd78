//go:build !unix

package launch

// isInForeground is always true where shells have no background jobs.
func isInForeground() bool { return true }
