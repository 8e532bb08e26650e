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
	g.credit = g.limit * burstTime
	return g
}

// charge counts frames or datagrams of any kind, and returns an offence if they are part of a flood.
func (g *guest) charge(count float64) error {
	now := time.Now()
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.credit, g.lastCount = min(g.credit+g.limit*now.Sub(g.lastCount).Seconds(), g.limit*burstTime)-count, now
	if g.credit < 0 {
		return offence{codePolicy, fmt.Sprintf("more than %v messages a second", g.limit)}
	}
	return nil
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
		g.fail(errSlow)
		g.conn.Close()
	}
	return size
}
