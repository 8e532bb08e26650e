package netplay_test

import (
	"time"

	"golang.org/x/sys/unix"
)

// threadTime returns how long this thread has run, which other programs do not inflate.
func threadTime() time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t) // every Linux has this clock
	return time.Duration(t.Nano())
}
