package calls

import (
	"strconv"

	"github.com/amble/amble/internal/fields"
)

// ClientReceive takes a packet from the server, of which any bytes are safe. It returns how many of the game's own
// messages that completes, for [ClientMessage].
func ClientReceive(client *Client, packet []byte) uint32 {
	client.messages.reset()
	client.net.Receive(packet)
	client.follow()
	return client.messages.count()
}

// ClientMessage returns one of the messages of the last [ClientReceive]. They come once each and in order.
func ClientMessage(client *Client, index uint32) ([]byte, error) { return client.messages.at(index) }

// ClientFlush returns how many packets are due to the server, for [ClientPacket].
func ClientFlush(client *Client) uint32 {
	client.packets.reset()
	client.net.Flush(client.packets.add)
	return client.packets.count()
}

// ClientPacket returns one of the packets of the last [ClientFlush]. It has at most 1200 bytes.
func ClientPacket(client *Client, index uint32) ([]byte, error) { return client.packets.at(index) }

// ClientSend queues a message for the server's game code. Messages arrive once each and in order.
func ClientSend(client *Client, message []byte) error { return client.net.Send(message) }

// ClientReconnect starts again over a new connection. Within the server's grace the player keeps its character.
func ClientReconnect(client *Client) { client.net.Reconnect() }

// ClientClose leaves the game. Flush once more to tell the server.
func ClientClose(client *Client) { client.net.Close() }

// parcels keeps what Go hands to a callback, until the caller asks for it.
type parcels struct {
	data []byte
	ends []int
}

func (p *parcels) reset()        { p.data, p.ends = p.data[:0], p.ends[:0] }
func (p *parcels) count() uint32 { return uint32(len(p.ends)) }

func (p *parcels) add(parcel []byte) {
	p.data = append(p.data, parcel...)
	p.ends = append(p.ends, len(p.data))
}

func (p *parcels) at(index uint32) ([]byte, error) {
	if index >= p.count() {
		return nil, fields.Fault("index", "is "+fields.Number(float64(index))+", and there are "+strconv.Itoa(len(p.ends)))
	}
	if index == 0 {
		return p.data[:p.ends[0]], nil
	}
	return p.data[p.ends[index-1]:p.ends[index]], nil
}
