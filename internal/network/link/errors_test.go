package link

import (
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
)

func failure(number syscall.Errno) error {
	return &net.OpError{Op: "dial", Net: "tcp", Err: os.NewSyscallError("connect", number)}
}

func TestErrorsAreKnownByNumberInAnyLanguage(t *testing.T) {
	address := Address{Host: "10.0.0.7", Port: DefaultPort}
	for number, want := range map[syscall.Errno]string{
		syscall.ECONNREFUSED: "refused the connection", 10061: "refused the connection",
		syscall.ENETUNREACH: "same network", syscall.EHOSTUNREACH: "same network", 10051: "same network", 10065: "same network",
	} {
		if got := address.explain(failure(number), nil); !strings.Contains(got, want) {
			t.Errorf("error %d is explained as %q", number, got)
		}
	}
	if !IsInUse(failure(10048)) || !IsForbidden(failure(10013)) || IsInUse(failure(10013)) {
		t.Error("Windows' reasons not to listen are mixed up")
	}
}

func TestAMacIsToldOfItsPermission(t *testing.T) {
	defer func(before string) { LocalNetworkAdvice = before }(LocalNetworkAdvice)
	LocalNetworkAdvice = "allow it"
	if got := (Address{Host: "10.0.0.7"}).explain(failure(syscall.EHOSTUNREACH), nil); !strings.HasSuffix(got, "allow it") {
		t.Errorf("got %q", got)
	}
}
