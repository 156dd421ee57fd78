package main

import (
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// serversCore is the core that servers run on, and loadCores are the others.
var serversCore, loadCores unix.CPUSet

// keepOffServersCore leaves one core to the servers, if there is more than one.
func keepOffServersCore() {
	if unix.SchedGetaffinity(0, &loadCores) != nil || loadCores.Count() < 2 {
		return
	}
	for core := 0; serversCore.Count() == 0; core++ {
		if loadCores.IsSet(core) {
			serversCore.Set(core)
			loadCores.Clear(core)
		}
	}
	runtime.GOMAXPROCS(loadCores.Count())
	threads, _ := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		_ = unix.SchedSetaffinity(id, &loadCores) // without it, the figures are only noisier
	}
}

// startOnServersCore starts a process, which inherits its cores from the thread that
// starts it, and is killed if the benchmark is.
func startOnServersCore(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if serversCore.Count() > 0 {
		_ = unix.SchedSetaffinity(0, &serversCore)
		defer func() { _ = unix.SchedSetaffinity(0, &loadCores) }()
	}
	return command.Start()
}
