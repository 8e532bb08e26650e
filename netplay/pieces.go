package netplay

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/netplay/internal/bitpack"
	"github.com/amble/amble/netplay/internal/channel"
)

// Pieces are the scenery, the game's own state and the commands that wait for their ticks. They go
// on the stream in batches, each with what has changed for one client by the tick of an update.

// feed is what one client has been sent of the pieces.
type feed struct {
	mark   amble.MirrorMark
	sent   map[amble.ID]sentPiece
	todo   []amble.ID // that may be otherwise than it has them
	last   []byte     // the last piece sent, which the next is likely to resemble
	offset amble.Tick // from the server's count to its world's

	owner      amble.ID  // the character whose own pieces it has
	surveyedAt geom.Vec3 // where it was when those in range were last listed

	batches, ground uint64 // sent, and up to the last that had a platform
}

type sentPiece struct {
	shape *upload
	data  []byte // of one without a place, whose changes go as patches
}

// The forms of a piece in a batch.
const (
	pieceGone = iota
	piecePlaced
	piecePlaceless
	pieceShaped
)

const (
	batchSize    = 512  // pieces, which bounds the work for one client in a tick
	sceneryReach = 1.25 // times the radius, to which a piece that has been sent stays
)

// feedPieces queues a batch, if anything that the player may see has changed.
func (p *Player) feedPieces() {
	s, f, m := p.server, &p.feed, p.server.world.Mirror()
	if f.batches == 0 && !math.IsInf(s.config.SceneryRadius, 1) {
		f.mark, f.todo = m.Mark(), m.Placeless(f.todo)
	}
	if len(f.todo) == 0 || f.batches == 0 { // so that the list is bounded, however slow the client
		p.survey()
	}
	offset := s.world.Tick() - amble.Tick(s.tick)
	body := binary.LittleEndian.AppendUint32(binary.AppendUvarint(s.batch[:0], uint64(s.tick)), uint32(offset))
	empty, count := len(body), min(len(f.todo), batchSize)
	for _, id := range f.todo[:count] {
		body = p.appendPiece(body, id)
	}
	if f.todo = f.todo[count:]; len(f.todo) == 0 {
		f.todo = nil
	}
	if s.batch = body; len(body) > empty || offset != f.offset || f.batches == 0 {
		f.offset, f.batches = offset, f.batches+1
		p.uploads.pump(&p.stream, s) // so that a small shape is there before its platform
		p.stream.Queue(channel.Message(messagePieces, body))
	}
}

// survey lists the pieces that have changed, that have changed hands, or that have come into range or left it.
func (p *Player) survey() {
	s, f, m := p.server, &p.feed, p.server.world.Mirror()
	f.todo, f.mark = m.Changed(f.todo, f.mark), m.Mark()
	if f.owner != p.character {
		f.todo, f.owner = m.Owned(m.Owned(f.todo, f.owner), p.character), p.character
	}
	radius := s.config.SceneryRadius
	drifted := (s.tick+int64(p.key[1]>>48)*s.updateEvery)%s.ticks(1) < s.updateEvery // platforms move too; players take turns
	if !math.IsInf(radius, 1) && (f.batches == 0 || drifted || p.center.Distance(f.surveyedAt) > radius*(sceneryReach-1)/4) {
		f.surveyedAt, s.near = p.center, m.Near(s.near[:0], geom.Box{Min: p.center, Max: p.center}.Grow(radius))
		for _, id := range s.near {
			if _, sent := f.sent[id]; !sent && p.wants(id) {
				f.todo = append(f.todo, id)
			}
		}
		for id := range f.sent {
			if !p.wants(id) {
				f.todo = append(f.todo, id)
			}
		}
	}
	slices.Sort(f.todo)
	f.todo = slices.Compact(f.todo)
}

func (p *Player) wants(id amble.ID) bool {
	piece, ok := p.server.world.Mirror().Piece(id)
	radius := p.server.config.SceneryRadius
	if _, sent := p.feed.sent[id]; sent {
		radius *= sceneryReach
	}
	return ok && (piece.Public || piece.Owner != 0 && piece.Owner == p.character) && (!piece.Placed || gapTo(piece.Bounds, p.center) <= radius)
}

func gapTo(bounds geom.Box, point geom.Vec3) float64 {
	return point.Distance(point.Max(bounds.Min).Min(bounds.Max))
}

func (p *Player) appendPiece(dst []byte, id amble.ID) []byte {
	s, f := p.server, &p.feed
	old, had := f.sent[id]
	old.shape.release(s.tick)
	if !p.wants(id) {
		if delete(f.sent, id); had {
			dst = append(binary.AppendUvarint(dst, uint64(id)), pieceGone)
		}
		return dst
	}
	piece, _ := s.world.Mirror().Piece(id)
	data, base, next := s.catalog.piece(s.world, id), f.last, sentPiece{}
	switch dst = binary.AppendUvarint(dst, uint64(id)); {
	case piece.Shape != nil:
		next.shape, f.ground = p.uploads.acquire(piece.Shape, gapTo(piece.Bounds, p.center)), f.batches+1
		dst = appendShapeOf(append(dst, pieceShaped), next.shape, &piece)
	case piece.Placed:
		dst = append(dst, piecePlaced)
	default:
		if dst, next.data = append(dst, piecePlaceless), data; old.data != nil {
			base = old.data
		}
	}
	f.sent[id], f.last = next, data
	return bitpack.AppendPatch(dst, data, base)
}

// appendShapeOf adds where the piece is if its shape is yet to come, for the client to keep off it.
func appendShapeOf(dst []byte, shape *upload, piece *mirror.Piece) []byte {
	if dst = shape.appendReference(dst); shape.shape != nil {
		for _, x := range boxFloats(&piece.Bounds) {
			dst = wire.AppendFloat(dst, *x)
		}
	}
	return dst
}

func boxFloats(b *geom.Box) [6]*float64 {
	return [...]*float64{&b.Min.X, &b.Min.Y, &b.Min.Z, &b.Max.X, &b.Max.Y, &b.Max.Z}
}

// needs returns how many batches a client must have to be up to date, and to have all its ground.
func (f *feed) needs(now amble.MirrorMark) (batches, ground uint64) {
	if len(f.todo) > 0 || f.mark != now {
		return f.batches + 1, f.batches + 1
	}
	return f.batches, f.ground
}
