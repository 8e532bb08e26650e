package host

import (
	"fmt"
	"time"

	"github.com/amble/amble/netplay"
)

// guest is a socket in a room.
type guest struct {
	Socket
	remote string
	conn   *netplay.Conn

	limit     float64 // packets a second
	credit    float64
	lastCount time.Time

	backedUpSince time.Time
	joined        bool
	corrections   uint64 // as the metrics have them
}

// burstTime is the seconds' worth of messages that may come at once. The room's
// server has a limit too, but does not count what is not meant for it.
const burstTime = 10

func newGuest(remote string) *guest {
	g := &guest{remote: remote, limit: netplay.DefaultServerConfig().MaxPacketRate, lastCount: time.Now()}
	g.credit, g.admit = g.limit*burstTime, g.count
	return g
}

// count charges for a message of any kind, and drops a guest that floods.
func (g *guest) count() bool {
	now := time.Now()
	g.mutex.Lock()
	limit := g.limit
	g.credit, g.lastCount = min(g.credit+limit*now.Sub(g.lastCount).Seconds(), limit*burstTime)-1, now
	floods := g.credit < 0
	g.mutex.Unlock()
	if floods {
		g.abort(fmt.Errorf("%w: more than %v messages a second", errAbuse, limit))
	}
	return !floods
}

func (g *guest) enter(conn *netplay.Conn, limit float64) {
	const ample = 1e9 // in place of infinity, which the sums cannot take
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.conn, g.limit = conn, min(limit, ample)
}

// deliver gives the server what has arrived, and returns its size.
func (g *guest) deliver() (size int) {
	err := g.Err() // first, so that nothing which came before it is missed
	g.Receive(func(packet []byte) {
		size += len(packet)
		g.conn.Receive(packet)
	})
	if err != nil {
		g.conn.Close()
	}
	return size
}

// flush sends what is due, unless the socket is backed up, and returns its size.
func (g *guest) flush(now time.Time, slowAfter time.Duration) (size int) {
	const backedUp = 64 << 10 // bytes
	if g.waiting.Load() < backedUp || g.conn.Err() != nil {
		g.backedUpSince = now
		g.conn.Flush(func(packet []byte) {
			size += len(packet)
			g.Send(packet)
		})
	} else if now.Sub(g.backedUpSince) > slowAfter {
		g.abort(errSlow)
		g.conn.Close()
	}
	return size
}
