//go:build unix

package main

import (
	"syscall"
	"time"
)

// cpuTime returns how long the process has run on all its threads, which other programs do not inflate.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
