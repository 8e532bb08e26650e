package channel_test

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/internal/testing/netsim"
	"github.com/amble/amble/netplay/internal/channel"
)

type end struct {
	link     channel.Link
	stream   channel.Stream
	messages [][]byte
	payloads [][]byte
}

func (e *end) receive(data []byte, now float64) error {
	p, err := e.link.Read(data, 8)
	if len(p.Payload) > 0 {
		e.payloads = append(e.payloads, slices.Clone(p.Payload))
	}
	if err == nil {
		err = e.stream.Take(p, now)
	}
	return err
}

func (e *end) read(most int) error {
	for range most {
		_, body, ok, err := e.stream.Next(1 << 20)
		if !ok {
			return err
		}
		e.messages = append(e.messages, slices.Clone(body))
	}
	return nil
}

func pattern(size int) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(i*size + i>>8)
	}
	return data
}

func TestMessagesAndPayloadsSurviveABadLinkAndASlowReader(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		link := netsim.Conditions{Delay: 0.1, Jitter: 0.1, Duplicate: 0.2, Loss: rapid.Float64Range(0, 0.4).Draw(t, "loss")}
		seed, sizes := rapid.Uint64().Draw(t, "seed"), rapid.SliceOfN(rapid.IntRange(0, 20_000), 1, 30).Draw(t, "sizes")
		there, back := netsim.NewPipe(link, seed), netsim.NewPipe(link, seed+1)
		var a, b end
		for _, size := range sizes {
			a.stream.Queue(channel.Message(1, pattern(size)))
		}
		receiver := func(e *end, now float64) func([]byte) {
			return func(packet []byte) {
				if err := e.receive(packet, now); err != nil {
					t.Fatal(err)
				}
			}
		}
		for tick := 0; len(b.messages) < len(sizes); tick++ {
			now := float64(tick) / 20
			there.Deliver(now, receiver(&b, now))
			back.Deliver(now, receiver(&a, now))
			if err := b.read(tick % 8 / 7); err != nil || now > 300 {
				t.Fatalf("%d messages after %v s: %v", len(b.messages), now, err)
			}
			a.link.Send(pattern(tick*997%3000), &a.stream, now, 16, true, there.Send)
			b.link.Send(nil, &b.stream, now, 1, true, back.Send)
		}
		for i, got := range slices.Concat(b.messages, b.payloads) {
			if !bytes.Equal(got, pattern(len(got))) || i < len(sizes) && len(got) != sizes[i] {
				t.Fatalf("number %d, of %d bytes, is not what was sent", i, len(got))
			}
		}
	})
}

func TestSegmentNumbersWrap(t *testing.T) {
	var a, b end
	for i := range 70_000 {
		a.stream.Queue(channel.Message(1, []byte{byte(i)}))
		a.link.Send(nil, &a.stream, 0, 1, true, func(p []byte) { _ = b.receive(p, 0) })
		if err := b.read(2); err != nil || len(b.messages) != 1 || b.messages[0][0] != byte(i) {
			t.Fatalf("message %d is %v: %v", i, b.messages, err)
		}
		b.messages = nil
		b.link.Send(nil, &b.stream, 0, 1, true, func(p []byte) { _ = a.receive(p, 0) })
	}
}

// FuzzPackets gives an end any three packets, after which it must still send within the size of one.
func FuzzPackets(f *testing.F) {
	var seed end
	var packets [][]byte
	seed.stream.Queue(channel.Message(1, pattern(40)))
	seed.link.Send(pattern(1160), &seed.stream, 0, 1, true, func(p []byte) { packets = append(packets, slices.Clone(p[4:])) })
	f.Add(packets[0], packets[1], packets[2])
	message := channel.Message(1, pattern(3000))
	f.Fuzz(func(t *testing.T, a, b, c []byte) {
		var e end
		e.stream.Queue(message)
		for i, packet := range [][]byte{a, b, c} {
			e.link.Send([]byte{1}, &e.stream, float64(i), 4, true, func(p []byte) {
				if len(p) > channel.MaxPacket {
					t.Fatalf("a packet of %d bytes", len(p))
				}
			})
			_ = e.receive(append(make([]byte, 4), packet...), float64(i)) // an error is as good as none
			_ = e.read(100)
		}
	})
}
