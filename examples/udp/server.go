package main

import (
	"context"
	"net"
	"net/netip"
	"time"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
)

const maxConnections = 1024

func newServer() (*netplay.Server, error) {
	floor, err := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -50, Y: -1, Z: -50}, Max: geom.Vec3{X: 50, Z: 50}}))
	if err != nil {
		return nil, err
	}
	world, err := amble.NewWorld(floor, amble.DefaultSettings())
	if err != nil {
		return nil, err
	}
	config := netplay.DefaultServerConfig()
	config.Join = func(*netplay.Player, []byte) (amble.ID, error) {
		return world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
	}
	return netplay.NewServer(world, config)
}

// serve gives each address that knocks a connection, and steps the server until the context ends.
func serve(ctx context.Context, socket *net.UDPConn) error {
	defer socket.Close() //nolint:errcheck // nothing is buffered
	server, err := newServer()
	if err != nil {
		return err
	}
	conns, datagrams := map[netip.AddrPort]*netplay.Conn{}, receive(socket)
	flush := func() {
		for address, conn := range conns {
			conn.Flush(func(packet []byte) { _, _ = socket.WriteToUDPAddrPort(packet, address) }) // or it is lost
			if conn.Err() != nil {
				delete(conns, address)
			}
		}
	}
	rate, start := server.World().Settings().Rate, time.Now()
	for ticks := time.Tick(time.Duration(float64(time.Second) / rate)); ; {
		select {
		case d := <-datagrams:
			if conns[d.from] == nil && netplay.IsKnock(d.data) && len(conns) < maxConnections {
				conns[d.from] = server.Accept()
			}
			if conn := conns[d.from]; conn != nil {
				conn.Receive(d.data)
			}
		case <-ticks:
			// A ticker drops ticks when the machine is busy, and the clients' clocks do not.
			for float64(server.World().Tick()) < time.Since(start).Seconds()*rate-0.5 {
				server.Step()
				flush()
			}
		case <-ctx.Done():
			server.Close("the server has stopped")
			flush()
			return nil
		}
	}
}
