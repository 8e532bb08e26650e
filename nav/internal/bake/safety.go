package bake

import (
	"math"

	"github.com/amble/amble/geom"
)

// keepSafePlaces cuts off the places from which the capsule would slide or fall, and those beside a fall.
func (b *Baker) keepSafePlaces() {
	for i := 1; i < len(b.places); i++ {
		p := &b.places[i]
		p.safe = p.area != Forbidden && (p.support == firm || b.isPartOfStep(p))
	}
	b.queue = b.queue[:0]
	for i := 1; i < len(b.places); i++ {
		if p := &b.places[i]; !p.safe || b.isBrink(p) {
			b.queue = append(b.queue, int32(i))
		}
	}
	b.drop(b.queue)

	failed := b.tryRoughSteps()
	for _, i := range failed {
		for _, j := range b.places[i].next {
			if j != 0 && b.places[j].top > b.places[i].top {
				failed = append(failed, j)
			}
		}
	}
	b.drop(failed)
}

func (b *Baker) isBrink(p *place) bool {
	for side, j := range p.next {
		if !b.places[j].safe && b.hasRoom(int(p.column)+sideX[side]+sideZ[side]*b.width, p.top, p.top) {
			return true
		}
	}
	return false
}

func (b *Baker) drop(places []int32) {
	for _, i := range places {
		p := &b.places[i]
		for side, j := range p.next {
			q := &b.places[j]
			q.next[side^2], q.rough = 0, q.rough&^(1<<(side^2))
		}
		p.safe, p.next, p.rough = false, [sides]int32{}, 0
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

const widestBevel = 1.5 // radii, between the contacts below and above

// isPartOfStep reports whether a place that is not on a face lies between ground below and ground above.
func (b *Baker) isPartOfStep(p *place) bool {
	const lower = 0.1 // cells
	downhill := p.offset()
	low, peak, way := b.follow(p, downhill, func(q *place) bool {
		return q.support == firm || q.support == tread && q.isLevel() && (p.support == steep || q.hold < p.hold-lower)
	})
	if low == nil || !isStep(low, peak, way, b.body.Step) {
		return false
	}
	if p.support == tread {
		return true
	}
	high, crest, back := b.follow(p, downhill.Scale(-1), func(q *place) bool { return q.support != steep })
	// The motor gives no height for a bevel, so one who goes along a wide one, or one that rises, is shed.
	step := b.body.Step
	if !low.isLevel() {
		step = float64(step / 1.5)
	}
	return high != nil && way.Sub(back).Len() <= widestBevel*b.body.Radius && isStep(low, crest, way.Sub(back), step) && isStep(high, crest, back, b.body.Step)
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
