package bake

import (
	"math"

	"github.com/amble/amble/geom"
)

// support is what a resting capsule touches, from worst to best.
type support uint8

const (
	steep support = iota // a face that cannot be walked on
	tread                // the edge of one that can
	firm                 // its inside
)

// rest is a capsule that has come down on something.
type rest struct {
	top            float32 // the height of the centre of its lower sphere
	hold           float32 // the height of the contact
	offX, offZ     float32 // from the contact to the centre, which is downhill
	gradeX, gradeZ float32 // of the face, if it can be walked on
	support        support
	held           bool // the contact itself is flat enough to stand on
	area           uint8
}

// span is a range of heights in a column that the centre of the lower sphere cannot be at.
type span struct {
	rest
	bottom float32
	next   int32 // the span above, or 0
}

func (b *Baker) findPlaces(faces []Face) {
	b.heads, b.spans = zeroed(b.heads, b.width*b.width), append(b.spans[:0], span{})
	for i := range faces {
		b.block(&faces[i])
	}
	b.first, b.places = b.first[:0], append(b.places[:0], place{})
	for column, head := range b.heads {
		b.first = append(b.first, int32(len(b.places)))
		for i := head; i != 0; i = b.spans[i].next {
			s := &b.spans[i]
			b.places = append(b.places, place{rest: s.rest, bottom: s.bottom, ceiling: math.MaxFloat32, column: int32(column)})
			if s.next != 0 {
				b.places[len(b.places)-1].ceiling = b.spans[s.next].bottom
			}
		}
	}
	b.first = append(b.first, int32(len(b.places)))
}

// block adds a face to each column. Grown by the radius it is convex, so it takes one range of heights.
func (b *Baker) block(face *Face) {
	const tie = 0.01 // cells within which a wall's top edge is also the floor's
	var s solid
	if !s.grow(face, b.body.Radius) {
		return
	}
	bounds := face.Bounds()
	fromRow, toRow := b.within(bounds.Min.Z-b.originZ, bounds.Max.Z-b.originZ)
	from, to := b.within(bounds.Min.X-b.originX, bounds.Max.X-b.originX)
	lowest, highest := float32(bounds.Min.Y-s.radius-b.body.Length-face.Depth), float32(bounds.Max.Y+s.radius)
	if s.inside.support != steep {
		highest += tie
	}
	wide := bounds.Size().X > 2*s.radius
	for row := fromRow; row <= toRow; row++ {
		z := b.originZ + float64(row)
		if wide {
			low, high := face.Extent(z-s.radius, z+s.radius)
			from, to = b.within(low-b.originX, high-b.originX)
		}
		for column := from; column <= to; column++ {
			if b.isFilled(row*b.width+column, lowest, highest) {
				continue
			}
			at := geom.Vec2{X: b.originX + float64(column), Y: z}
			top, bottom, contact := s.pierce(at)
			if top == math.Inf(-1) {
				continue
			}
			if bottom -= b.body.Length + face.Depth; face.OneWay {
				bottom = top - b.body.Step
			}
			merged := b.insert(row*b.width+column, float32(bottom), float32(top))
			if gain := float32(top) - merged.top; gain > -tie {
				if r := s.rest(at, top, contact); gain > tie || r.support > merged.support || gain > 0 && r.support == merged.support {
					merged.rest = r
				}
			}
		}
	}
}

// isFilled reports whether one span of a column takes up all of a range, as a wall does that of its trim.
func (b *Baker) isFilled(column int, low, high float32) bool {
	i := b.heads[column]
	for i != 0 && b.spans[i].top < high {
		i = b.spans[i].next
	}
	return i != 0 && b.spans[i].bottom <= low
}

// within returns the rows or columns that are at most a radius from a range.
func (b *Baker) within(low, high float64) (from, to int) {
	last := float64(b.width - 1)
	return int(math.Ceil(geom.Clamp(low-b.body.Radius, 0, last+1))), int(math.Floor(geom.Clamp(high+b.body.Radius, -1, last)))
}

// insert merges a range with the spans of a column that it overlaps, and leaves their top for the caller to raise.
func (b *Baker) insert(column int, bottom, top float32) *span {
	link := &b.heads[column]
	for *link != 0 && b.spans[*link].top < bottom {
		link = &b.spans[*link].next
	}
	if above := *link; above == 0 || b.spans[above].bottom > top {
		*link = int32(len(b.spans))
		b.spans = append(b.spans, span{rest{top: -math.MaxFloat32}, bottom, above})
		return &b.spans[len(b.spans)-1]
	}
	merged := &b.spans[*link]
	if bottom < merged.bottom {
		merged.bottom = bottom
	}
	for merged.next != 0 && b.spans[merged.next].bottom <= top {
		above := &b.spans[merged.next]
		merged.rest, merged.next = above.rest, above.next
	}
	return merged
}
