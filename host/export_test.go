package host

import (
	"testing"
	"time"
)

func init() { fleetInterval = 50 * time.Millisecond }

// ChargeQUICPacketsInFull spares a test, which must not be parallel, a flood that a busy machine could not keep up.
func ChargeQUICPacketsInFull(t *testing.T) {
	usual := quicPacketCost
	quicPacketCost = 1
	t.Cleanup(func() { quicPacketCost = usual })
}
