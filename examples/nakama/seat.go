package main

import (
	"encoding/binary"

	"github.com/heroiclabs/nakama-common/runtime"

	"github.com/amble/amble/netplay"
)

// opPackets is the code of amble's match data. The others are the game's.
const opPackets = 1

// seat carries a connection over one presence's match data. Each message from the client is one packet. Each
// to it is several, every one after its length in two little-endian bytes: Nakama drops a client that is 64
// messages behind, and a level's download would get there in four ticks.
type seat struct {
	presence runtime.Presence
	conn     *netplay.Conn // nil until the client knocks
	left     bool
}

func (s *seat) receive(server *netplay.Server, packet []byte) {
	if netplay.IsKnock(packet) && (s.conn == nil || s.conn.Player() != nil) { // it joins, or reconnects
		s.hangUp()
		s.conn = server.Accept()
	}
	if s.conn != nil {
		s.conn.Receive(packet)
	}
}

func (s *seat) flush(dispatcher runtime.MatchDispatcher) {
	const maxBundle = 64 << 10 // bytes; Nakama's .NET client takes messages of up to 256 kB
	if s.conn == nil {
		return
	}
	var bundle []byte
	send := func() {
		_ = dispatcher.BroadcastMessage(opPackets, bundle, []runtime.Presence{s.presence}, nil, true) // or they are lost
		bundle = nil
	}
	s.conn.Flush(func(packet []byte) {
		if bundle = append(binary.LittleEndian.AppendUint16(bundle, uint16(len(packet))), packet...); len(bundle) > maxBundle {
			send()
		}
	})
	if bundle != nil {
		send()
	}
	if s.conn.Err() != nil {
		s.conn = nil
	}
}

// hangUp lets the player wait for a reconnection, which may come from another session.
func (s *seat) hangUp() {
	if s.conn != nil {
		s.conn.Close()
	}
}
