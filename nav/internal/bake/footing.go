package bake

import (
	"math"

	"github.com/amble/amble/geom"
)

// The four sides of a cell are +X, +Z, -X and -Z, each a left turn from the one before.
const sides = 4

var sideX, sideZ = [sides]int{1, 0, -1, 0}, [sides]int{0, 1, 0, -1}

// place is where the capsule rests in a column. Place 0 stands for none.
type place struct {
	rest
	bottom, ceiling float32 // of the span that it is the top of, and of the room above
	column          int32
	next            [sides]int32 // the places that are a step away
	layer           int32        // from 1
	safe, brink     bool
	traced          uint8 // a bit for each side
}

func (p *rest) offset() geom.Vec2 { return geom.Vec2{X: float64(p.offX), Y: float64(p.offZ)} }

// isLevel reports whether the face is like the tread of a stair, and not like a rock.
func (p *rest) isLevel() bool {
	const most = 0.1
	return p.support != steep && math.Abs(float64(p.gradeX))+math.Abs(float64(p.gradeZ)) < most
}

// joinPlaces finds each place's neighbours, by the motor's rules for steps and slopes.
func (b *Baker) joinPlaces() {
	for i := int32(1); int(i) < len(b.places); i++ {
		p := &b.places[i]
		for side, column := range [2]int32{p.column + 1, p.column + int32(b.width)} {
			if int(column) >= len(b.heads) || side == 0 && column%int32(b.width) == 0 {
				continue
			}
			for j := b.first[column]; j < b.first[column+1]; j++ {
				if q := &b.places[j]; p.top < q.ceiling && q.top < p.ceiling && q.next[side+2] == 0 && b.canStep(p, q, side) {
					p.next[side], q.next[side+2] = j, i
					break
				}
			}
		}
	}
}

// canStep is for a place and one in the next column.
func (b *Baker) canStep(p, q *place, side int) bool {
	const widestGap = 1.3 // radii
	if isSlope(p, q, side) {
		return true
	}
	way := geom.Vec2{X: float64(sideX[side]), Y: float64(sideZ[side])}
	if p.support != firm && q.support != firm && p.offset().Dot(q.offset()) < 0 &&
		way.Add(p.offset()).Sub(q.offset()).Len() > widestGap*b.body.Radius {
		return false // it would sink in between
	}
	if p.hold > q.hold {
		return b.isStep(q, p, way.Scale(-1))
	}
	return b.isStep(p, q, way)
}

// isSlope reports whether two places on faces differ by no more than those rise.
func isSlope(p, q *place, side int) bool {
	const tiny = 1e-3 // cells
	a, b := p.gradeX, q.gradeX
	if side&1 == 1 {
		a, b = p.gradeZ, q.gradeZ
	}
	return p.support == firm && q.support == firm && math.Abs(float64(p.top-q.top)) <= geom.Max(math.Abs(float64(a)), math.Abs(float64(b)))+tiny
}

// isStep reports whether one contact is at most a step above the plane of another, whose column is a way before it.
func (b *Baker) isStep(low, high *place, way geom.Vec2) bool {
	const leeway = 5e-3 // cells, for a step of just the limit
	grade := geom.Vec2{X: float64(low.gradeX), Y: float64(low.gradeZ)}
	rise := geom.Max(grade.Dot(way.Add(low.offset()).Sub(high.offset())), 0)
	return float64(high.hold-low.hold) <= rise+b.body.Step+leeway
}

// keepSafePlaces cuts off the places from which the capsule would slide or fall, and those beside a fall.
func (b *Baker) keepSafePlaces() {
	for i := 1; i < len(b.places); i++ {
		p := &b.places[i]
		p.safe = p.area != Forbidden && (p.support == firm || b.isPartOfStep(p))
	}
	b.tryRoughSteps()
	for i := range b.places {
		p := &b.places[i]
		for side, j := range p.next {
			if p.safe && !b.places[j].safe && b.hasRoom(int(p.column)+sideX[side]+sideZ[side]*b.width, p.top, p.top) {
				p.brink = true
			}
		}
	}
	for i := range b.places {
		if p := &b.places[i]; p.brink || !p.safe {
			for side, j := range p.next {
				b.places[j].next[side^2] = 0
			}
			p.safe, p.next = false, [sides]int32{}
		}
	}
}

// hasRoom reports whether the capsule fits in a column anywhere between two heights.
func (b *Baker) hasRoom(column int, low, high float32) bool {
	const tiny = 0.01
	if column < 0 || column >= len(b.heads) {
		return false
	}
	for _, p := range b.places[b.first[column]:b.first[column+1]] {
		if p.bottom <= low+tiny && high+tiny < p.top {
			return false
		}
	}
	return true
}

// isPartOfStep reports whether a place that is not on a face lies between ground below and ground above.
func (b *Baker) isPartOfStep(p *place) bool {
	const lower = 0.1 // cells
	downhill := p.offset()
	low, peak, way := b.follow(p, downhill, func(q *place) bool {
		return q.support == firm || q.support == tread && q.isLevel() && (p.support == steep || q.hold < p.hold-lower)
	})
	if low == nil || !b.isStep(low, peak, way) {
		return false
	}
	if p.support == tread {
		return true
	}
	high, crest, back := b.follow(p, downhill.Scale(-1), func(q *place) bool { return q.support != steep })
	return high != nil && b.isStep(low, crest, way.Sub(back)) && b.isStep(high, crest, back)
}

// follow steps from a place in a direction until it finds one that is wanted.
// It also returns the highest contact on the way, and the way from the one found to there.
func (b *Baker) follow(p *place, direction geom.Vec2, wanted func(*place) bool) (found, peak *place, toPeak geom.Vec2) {
	alongX, alongZ := 0, 1
	if direction.X < 0 {
		alongX = 2
	}
	if direction.Y < 0 {
		alongZ = 3
	}
	slope := geom.Vec2{X: math.Abs(direction.X), Y: math.Abs(direction.Y)}
	peak, gone := p, geom.Vec2{X: 0.5, Y: 0.5}
	for range b.sight {
		side := alongX
		if gone.Cross(slope) > 0 {
			side, gone.Y = alongZ, gone.Y+1
		} else {
			gone.X++
		}
		if p.next[side] == 0 {
			break
		}
		p, toPeak = &b.places[p.next[side]], toPeak.Sub(geom.Vec2{X: float64(sideX[side]), Y: float64(sideZ[side])})
		if p.hold > peak.hold {
			peak, toPeak = p, geom.Vec2{}
		}
		if wanted(p) {
			return p, peak, toPeak
		}
	}
	return nil, nil, toPeak
}
