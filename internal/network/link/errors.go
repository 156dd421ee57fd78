package link

import (
	"errors"
	"io/fs"
	"runtime"
	"syscall"
)

// Network errors are told apart by their numbers, because Windows gives their texts in the
// user's language. It also has numbers of its own.
const (
	windowsForbidden          syscall.Errno = 10013
	windowsAddressInUse       syscall.Errno = 10048
	windowsNetworkUnreachable syscall.Errno = 10051
	windowsRefused            syscall.Errno = 10061
	windowsHostUnreachable    syscall.Errno = 10065
)

// IsInUse reports whether listening failed because another program has the port.
func IsInUse(err error) bool {
	return errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse)
}

// IsForbidden reports whether listening failed because the system keeps the port for itself.
func IsForbidden(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, windowsForbidden)
}

// IsRefused reports whether dialling reached a machine on which nothing listens at that port.
func IsRefused(err error) bool {
	return errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, windowsRefused)
}

// IsUnreachable reports whether dialling found no way to the machine.
func IsUnreachable(err error) bool {
	return errors.Is(err, syscall.ENETUNREACH) || errors.Is(err, syscall.EHOSTUNREACH) ||
		errors.Is(err, windowsNetworkUnreachable) || errors.Is(err, windowsHostUnreachable)
}

// LocalNetworkAdvice is for a Mac, which says "no route to host" to a program that lacks
// this permission. It is empty on other systems.
var LocalNetworkAdvice = map[string]string{
	"darwin": "turn on your terminal or editor in System Settings > Privacy & Security > Local Network, and start it again",
}[runtime.GOOS]
