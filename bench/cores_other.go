//go:build !linux

package main

import "os/exec"

// These only let the package build: the benchmark stops before it reaches them.

func keepOffServersCore() {}

func startOnServersCore(command *exec.Cmd) error { return command.Start() }
