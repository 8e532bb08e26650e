package netplay

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay/internal/channel"
)

// uploads sends one client the levels and platforms' shapes that it needs, the nearest first.
// They go in chunks, as the stream has room, so that no other message waits long behind one.
type uploads struct {
	shapes  map[uint64]*upload // by identity
	waiting []*upload

	current *upload
	rest    []byte // of it
	size    int
	builtBy int64 // the tick by which the client should have built all that has been queued
}

// upload is a shape that a client has, or is to have.
type upload struct {
	identity uint64
	shape    *level.Level // nil once the last of it is queued
	builtBy  int64        // and then, the tick by which the client should have built it
	distance float64      // metres from the player, when it was asked for
	users    int
	idle     int64 // the tick since which it has had none
}

const (
	chunkSize = 8 << 10 // bytes
	keepTime  = 10      // seconds for which either end keeps what is not in use
)

// newUploads takes the identities of what the client has for good.
func newUploads(own []uint64) uploads {
	u := uploads{shapes: map[uint64]*upload{}}
	for _, identity := range own {
		u.shapes[identity] = &upload{identity: identity, users: 1}
	}
	return u
}

func (u *uploads) acquire(shape *level.Level, distance float64) *upload {
	identity := mirror.Identity(shape)
	held := u.shapes[identity]
	if held == nil {
		held = &upload{identity: identity, shape: shape, distance: distance}
		u.shapes[identity], u.waiting = held, append(u.waiting, held)
	}
	held.users, held.distance = held.users+1, min(held.distance, distance)
	return held
}

// release takes nil too.
func (held *upload) release(tick int64) {
	if held != nil {
		held.users, held.idle = held.users-1, tick
	}
}

// appendReference says which shape is meant. If the client may lack it, it is given, for the count of its triangles.
func (held *upload) appendReference(dst []byte, lacking *level.Level) []byte {
	dst = binary.LittleEndian.AppendUint64(dst, held.identity)
	if lacking == nil {
		return append(dst, 0)
	}
	return wire.AppendCount(dst, lacking.Len()+1)
}

// upload queues the next chunks. Like all that the server itself queues, they are not held against the client.
func (p *Player) upload() {
	start := p.stream.Queued()
	if p.uploads.pump(&p.stream, p.server); p.stream.Queued() > start {
		p.taughtUpTo = p.stream.Queued()
	}
}

// pump keeps a little more in the stream than a tick sends.
func (u *uploads) pump(stream *channel.Stream, s *Server) {
	for room := int64(serverPacketRate/s.rate+1)*MaxPacket + chunkSize; stream.Queued()-stream.Taken() < room; {
		if u.current == nil && !u.startNext(s) {
			return
		}
		chunk := u.rest[:min(len(u.rest), chunkSize)]
		body := wire.AppendCount(binary.LittleEndian.AppendUint64(s.scratch[:0], u.current.identity), u.size)
		s.scratch = append(body, chunk...)
		stream.Queue(channel.Message(messageChunk, s.scratch))
		if u.rest = u.rest[len(chunk):]; len(u.rest) == 0 {
			u.finish(s)
		}
	}
}

// finish notes that the last of a shape is queued. A small one is built in the frame that it comes in, unless others are ahead of it.
func (u *uploads) finish(s *Server) {
	const small, slack = 4 * sliceBytes, 3 // bytes, and times the building at its full pace
	if u.size > small {
		u.builtBy = max(u.builtBy, s.tick+s.ticks(1)) + s.ticks(slack*float64(u.size)/sliceBytes/playingPace)
	}
	u.current.builtBy = u.builtBy
	u.current.shape, u.current, u.rest = nil, nil, nil
}

func (u *uploads) startNext(s *Server) bool {
	nearest := -1
	for i, held := range u.waiting {
		if held.users > 0 && (nearest < 0 || held.distance < u.waiting[nearest].distance) {
			nearest = i
		}
	}
	if nearest >= 0 {
		u.current = u.waiting[nearest]
		u.waiting = slices.Delete(u.waiting, nearest, nearest+1)
		u.rest = s.catalog.encode(u.current, s.tick)
		u.size = len(u.rest)
	}
	return nearest >= 0
}

// prune has both ends forget the shapes that have been idle since a tick, and those no longer worth sending.
func (u *uploads) prune(stream *channel.Stream, before int64) {
	var forgotten []byte
	maps.DeleteFunc(u.shapes, func(identity uint64, held *upload) bool {
		unwanted := held.users == 0 && (held.idle < before || held.shape != nil)
		if unwanted {
			forgotten = binary.LittleEndian.AppendUint64(forgotten, identity)
		}
		return unwanted
	})
	if len(forgotten) == 0 {
		return
	}
	u.waiting = slices.DeleteFunc(u.waiting, func(held *upload) bool { return held.users == 0 })
	if u.current != nil && u.current.users == 0 {
		u.current, u.rest = nil, nil
	}
	stream.Queue(channel.Message(messageForget, forgotten))
}
