package main

import (
	"context"
	"net"
	"time"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/rotator"
)

// play walks in a circle until the context ends, and calls report twice a second.
func play(ctx context.Context, address string, report func(*netplay.Client)) error {
	socket, err := net.Dial("udp", address)
	if err != nil {
		return err
	}
	defer socket.Close() //nolint:errcheck // nothing is buffered

	send := func(packet []byte) { _, _ = socket.Write(packet) } // or it is lost
	client, err := netplay.NewClient(netplay.ClientConfig{})
	if err != nil {
		return err
	}
	datagrams := receive(socket.(*net.UDPConn))
	input, last := amble.Input{Move: geom.Vec2{Y: 1}}, time.Now()

	for frames, reports := time.Tick(time.Second/60), time.Tick(time.Second/2); client.Err() == nil; {
		select {
		case d := <-datagrams:
			client.Receive(d.data)
		case <-frames:
			now := time.Now()
			for range client.Advance(now.Sub(last).Seconds()) {
				input.Look = input.Look.Add(rotator.FromDegrees(0, 1, 0))
				if err := client.Step(input); err != nil {
					return err
				}
			}
			client.Flush(send)
			last = now
		case <-reports:
			report(client)
		case <-ctx.Done():
			client.Close()
			client.Flush(send)
			return nil
		}
	}
	return client.Err()
}
