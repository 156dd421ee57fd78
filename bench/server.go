package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// server is a process that is being measured.
type server struct {
	address string
	pid     int
	// startUp is how long it took to say that it was ready.
	startUp time.Duration
}

var readyLine = regexp.MustCompile(`msg=ready listen=(\S+)`)

// startUniverse starts the real universe on a data folder, or on an empty one.
func (b *bench) startUniverse(data string, flags ...string) (*server, error) {
	return b.startBinary(b.universeBinary, data, flags...)
}

func (b *bench) startBinary(binary, data string, flags ...string) (_ *server, err error) {
	if data == "" {
		if data, err = os.MkdirTemp(b.dir, "data"); err != nil {
			return nil, err
		}
	}
	return b.start(exec.Command(binary, append([]string{"--listen", "127.0.0.1:0", "--data", data}, flags...)...))
}

func (b *bench) startRelay() (*server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return b.start(exec.Command(self, "--relay"))
}

// start runs a server on one core, until the part ends.
func (b *bench) start(command *exec.Cmd) (*server, error) {
	command.Env = []string{"GOMAXPROCS=1", "UNIVERSE_DISCOVERY=off", "HOME=" + b.dir}
	output, err := command.StderrPipe()
	if err != nil {
		return nil, err
	}
	started := time.Now()
	if err := startOnServersCore(command); err != nil {
		return nil, err
	}
	b.later(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	var said strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); said.WriteString(lines.Text() + "\n") {
		if found := readyLine.FindStringSubmatch(lines.Text()); found != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return &server{address: found[1], pid: command.Process.Pid, startUp: time.Since(started)}, nil
		}
	}
	return nil, errors.New("the server did not start: " + said.String())
}

// cpu returns the time that all its threads have spent running, in the kernel too.
func (s *server) cpu() time.Duration {
	var total time.Duration
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", s.pid))
	for _, path := range threads {
		total += time.Duration(firstNumberAfter(path, ""))
	}
	return total
}

// kib returns its resident memory.
func (s *server) kib() float64 {
	return float64(firstNumberAfter(fmt.Sprintf("/proc/%d/status", s.pid), "VmRSS:"))
}

// peakKiB returns the most resident memory that it has had.
func (s *server) peakKiB() float64 {
	return float64(firstNumberAfter(fmt.Sprintf("/proc/%d/status", s.pid), "VmHWM:"))
}

// firstNumberAfter reads /proc, where a file can vanish with its thread; that gives 0.
func firstNumberAfter(path, label string) int64 {
	content, _ := os.ReadFile(path)
	_, rest, _ := strings.Cut(string(content), label)
	fields := strings.Fields(rest)
	if len(fields) == 0 {
		return 0
	}
	number, _ := strconv.ParseInt(fields[0], 10, 64)
	return number
}
