//go:build !unix

package main

import "time"

// cpuTime is not measured here, so amble bench leaves that figure out.
func cpuTime() time.Duration { return 0 }
