package main

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/amble/amble/netplay"
)

func TestTwoClientsSeeEachOtherWalk(t *testing.T) {
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	serving, stopServing := context.WithCancel(t.Context())
	playing, stopPlaying := context.WithTimeout(serving, time.Minute)
	defer stopPlaying()
	served := make(chan error)
	go func() { served <- serve(serving, socket) }()

	var clients sync.WaitGroup
	var sightings atomic.Int32
	for range 2 {
		sighted := sync.OnceFunc(func() {
			if sightings.Add(1) == 2 {
				stopPlaying()
			}
		})
		clients.Go(func() {
			err := play(playing, socket.LocalAddr().String(), func(c *netplay.Client) {
				if others := c.Others(); len(others) == 1 && others[0].Body.Position.Len() > 1 {
					sighted()
				}
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	clients.Wait()
	stopServing()
	if err := <-served; err != nil || sightings.Load() != 2 {
		t.Errorf("%d clients saw the other walk; the server's error is %v", sightings.Load(), err)
	}
}
