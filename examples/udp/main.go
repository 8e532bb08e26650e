// Command udp runs package netplay over plain UDP, with no other transport code than is here.
//
//	go run ./examples/udp -listen 127.0.0.1:7778
//	go run ./examples/udp -join 127.0.0.1:7778
//
// Each client walks in a circle and prints what it sees. Nothing is encrypted.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"net"
	"net/netip"
	"os"
	"os/signal"
	"slices"

	"github.com/amble/amble/netplay"
)

func main() {
	listen := flag.String("listen", "127.0.0.1:7778", "where to serve")
	join := flag.String("join", "", "the address of a server to join, in place of serving")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := run(ctx, *listen, *join); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, listen, join string) error {
	if join != "" {
		return play(ctx, join, func(c *netplay.Client) {
			self, _ := c.Self()
			log.Printf("at %.1f with %d others, after %d corrections", self.Body.Position, len(c.Others()), c.Stats().Corrections)
		})
	}
	socket, err := net.ListenPacket("udp", listen)
	if err != nil {
		return err
	}
	log.Printf("serving on %s", socket.LocalAddr())
	return serve(ctx, socket.(*net.UDPConn))
}

type datagram struct {
	from netip.AddrPort
	data []byte
}

// receive reads datagrams until the socket is closed. If they come faster than they are taken, it drops them.
func receive(socket *net.UDPConn) <-chan datagram {
	datagrams := make(chan datagram, 1024)
	go func() {
		buffer := make([]byte, netplay.MaxPacket)
		for {
			n, from, err := socket.ReadFromUDPAddrPort(buffer)
			if errors.Is(err, net.ErrClosed) {
				return
			}
			if err == nil && len(datagrams) < cap(datagrams) {
				datagrams <- datagram{from, slices.Clone(buffer[:n])}
			}
		}
	}()
	return datagrams
}
