package netplay

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/netplay/internal/bitpack"
	"github.com/amble/amble/netplay/internal/channel"
)

// Props are the scenery, the game's own state and the commands that wait for their ticks. They go
// on the stream in batches, each with what has changed for one client by the tick of an update.

// feed is what one client has been sent of the props.
type feed struct {
	mark     mirror.Mark
	surveyed int64 // the tick of that
	sent     map[amble.ID]sentProp
	leaving  map[amble.ID]int64 // platforms that it has until it takes the stream up to there
	todo     []amble.ID         // that may be otherwise than it has them
	last     []byte             // the last prop sent, which the next is likely to resemble
	offset   amble.Tick         // from the server's count to its world's

	owner      amble.ID  // the character whose own props it has
	surveyedAt geom.Vec3 // where it was when those in range were last listed

	batches, ground uint64 // sent, and up to the last that had a platform
}

func newFeed() feed { return feed{sent: map[amble.ID]sentProp{}, leaving: map[amble.ID]int64{}} }

type sentProp struct {
	shape *upload
	data  []byte // of one without a place, whose changes go as patches
}

// The forms of a prop in a batch.
const (
	propGone = iota
	propPlaced
	propPlaceless
	propShaped
)

const (
	batchSize    = 512  // props, which bounds the work for one client in a tick
	sceneryReach = 1.25 // times the radius, to which a prop that has been sent stays
)

// feedProps queues a batch, if anything that the player may see has changed.
func (p *Player) feedProps() {
	s, f := p.server, &p.feed
	if len(f.todo) == 0 { // so that the list is bounded, however slow the client
		p.survey()
	}
	maps.DeleteFunc(f.leaving, func(_ amble.ID, upTo int64) bool { return upTo <= p.stream.Acked() })
	offset := s.world.Tick() - amble.Tick(s.tick)
	body := binary.LittleEndian.AppendUint32(binary.AppendUvarint(s.batch[:0], uint64(s.tick)), uint32(offset))
	empty := len(body)
	for count := 0; count < batchSize && len(f.todo) > 0; f.todo = f.todo[1:] {
		before := len(body)
		if body = p.appendProp(body, f.todo[0]); len(body) > before {
			count++
		}
	}
	if len(f.todo) == 0 {
		f.todo = nil
	}
	if s.batch = body; len(body) > empty || offset != f.offset || f.batches == 0 {
		f.offset, f.batches = offset, f.batches+1
		p.upload() // so that a small shape is there before its platform
		p.stream.Queue(channel.Message(messageProps, body))
		for id, upTo := range f.leaving {
			if upTo == math.MaxInt64 {
				f.leaving[id] = p.stream.Queued()
			}
		}
	}
}

// survey lists the props that have changed, that have changed hands, or that have come into range or left it.
func (p *Player) survey() {
	s, f, m := p.server, &p.feed, p.server.world.Mirror()
	radius, first := s.config.SceneryRadius, f.batches == 0
	limited := !math.IsInf(radius, 1)
	f.surveyed, f.mark.Late = s.tick, limited // then those in range are listed below
	f.todo = m.Props(f.todo, mirror.Selection{Since: &f.mark})
	turn := (s.tick+int64(p.key[1]>>48)*s.updateEvery)%s.ticks(1) < s.updateEvery // platforms move too; players take turns
	if f.owner != p.character || limited && (first || turn || p.center.Distance(f.surveyedAt) > radius*(sceneryReach-1)/4) {
		around := geom.Box{Min: p.center, Max: p.center}
		if f.owner, f.surveyedAt = p.character, p.center; limited {
			around = around.Grow(radius)
		}
		s.near = m.Props(s.near[:0], mirror.Selection{Near: &around})
		for _, id := range s.near {
			if _, sent := f.sent[id]; !sent && p.wants(id) {
				f.todo = append(f.todo, id)
			}
		}
		for id, sent := range f.sent {
			if (limited || sent.data != nil) && !p.wants(id) {
				f.todo = append(f.todo, id)
			}
		}
	}
	slices.Sort(f.todo)
	f.todo = slices.Compact(f.todo)
}

func (p *Player) wants(id amble.ID) bool {
	prop := propOf(p.server.world, id)
	radius := p.server.config.SceneryRadius
	if _, sent := p.feed.sent[id]; sent {
		radius *= sceneryReach
	}
	return (prop.Public || prop.Owner != 0 && prop.Owner == p.character) && (!prop.Placed || gapTo(prop.Bounds, p.center) <= radius)
}

func gapTo(bounds geom.Box, point geom.Vec3) float64 {
	return point.Distance(point.Max(bounds.Min).Min(bounds.Max))
}

func (p *Player) appendProp(dst []byte, id amble.ID) []byte {
	s, f := p.server, &p.feed
	old, had := f.sent[id]
	old.shape.release(s.tick)
	if !p.wants(id) {
		if delete(f.sent, id); had {
			dst = append(binary.AppendUvarint(dst, uint64(id)), propGone)
		}
		if old.shape != nil {
			f.leaving[id] = math.MaxInt64 // until the batch is queued
		}
		return dst
	}
	prop := propOf(s.world, id)
	data, base, next := s.catalog.prop(s.world, id), f.last, sentProp{}
	switch dst = binary.AppendUvarint(dst, uint64(id)); {
	case prop.Shape != nil:
		next.shape, f.ground = p.uploads.acquire(prop.Shape, gapTo(prop.Bounds, p.center)), f.batches+1
		dst = p.appendShapeOf(append(dst, propShaped), next.shape, &prop)
	case prop.Placed:
		dst = append(dst, propPlaced)
	default:
		if dst, next.data = append(dst, propPlaceless), data; old.data != nil {
			base = old.data
		}
	}
	f.sent[id], f.last = next, data
	return bitpack.AppendPatch(dst, data, base)
}

// appendShapeOf adds where the prop is if its shape is yet to come or to be built, for the client to keep off it.
func (p *Player) appendShapeOf(dst []byte, shape *upload, prop *mirror.Prop) []byte {
	lacking := shape.shape
	if p.loaded && p.server.tick < shape.builtBy { // play begins only when all is built
		lacking = prop.Shape
	}
	if dst = shape.appendReference(dst, lacking); lacking != nil {
		for _, x := range boxFloats(&prop.Bounds) {
			dst = wire.AppendFloat(dst, *x)
		}
	}
	return dst
}

func boxFloats(b *geom.Box) [6]*float64 {
	return [...]*float64{&b.Min.X, &b.Min.Y, &b.Min.Z, &b.Max.X, &b.Max.Y, &b.Max.Z}
}

// mayHave reports whether a platform is in the client's world, or will be.
func (f *feed) mayHave(id amble.ID) bool { return f.sent[id].shape != nil || f.leaving[id] != 0 }

// needs returns how many batches a client must have to be up to date, and to have all its ground.
func (f *feed) needs(tick int64) (batches, ground uint64) {
	if len(f.todo) > 0 || f.surveyed != tick {
		return f.batches + 1, f.batches + 1
	}
	return f.batches, f.ground
}
