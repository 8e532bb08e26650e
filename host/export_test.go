package host

import "time"

func init() { fleetInterval = 50 * time.Millisecond }
