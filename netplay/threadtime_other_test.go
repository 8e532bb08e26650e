//go:build !linux

package netplay_test

import "time"

// threadTime is measured on Linux alone.
func threadTime() time.Duration { return 0 }
