package bake

import "github.com/amble/amble/geom"

// Walker is the character's own motor. Its points are feet, in cells.
type Walker interface {
	// Place puts it down, and reports whether it stands there.
	Place(feet geom.Vec3) bool
	// Walk takes it toward a point, and returns where it has got to and whether it still stands.
	Walk(toward geom.Vec3) (geom.Vec3, bool)
}

// isRough reports whether a step is neither along a slope nor on plain stairs, so that no rule can vouch for it.
func (b *Baker) isRough(p *place, side int) bool {
	q := &b.places[p.next[side]]
	return p.safe && q.safe && (!p.isLevel() || !q.isLevel()) && !isSlope(p, q, side) && p.area != Water && q.area != Water
}

// tryRoughSteps has the motor walk each run of rough steps, both ways, and drops the places at which it fails.
func (b *Baker) tryRoughSteps() {
	b.queue = b.queue[:0]
	for i := range b.places {
		p := &b.places[i]
		for side := 0; p.safe && side < sides; side++ {
			if b.isRough(p, side) && !b.isRough(p, side^2) {
				b.tryRun(int32(i), side)
			}
		}
	}
	for _, i := range b.queue {
		b.places[i].safe = false
	}
}

func (b *Baker) tryRun(i int32, side int) {
	const near = 0.3 // cells
	for standing := false; b.isRough(&b.places[i], side); i = b.places[i].next[side] {
		p, j := &b.places[i], b.places[i].next[side]
		if standing = standing || b.walker.Place(b.feetOf(p)); !standing {
			continue // part of the way up a step, where only one who walks there is held
		}
		goal := b.feetOf(&b.places[j])
		got, stands := b.walker.Walk(goal)
		if standing = stands && (geom.Vec2{X: got.X - goal.X, Y: got.Z - goal.Z}).Len() < near; standing {
			continue
		}
		if p.support < b.places[j].support {
			j = i
		}
		b.queue = append(b.queue, j)
	}
}

func (b *Baker) feetOf(p *place) geom.Vec3 {
	return geom.Vec3{X: b.originX + float64(p.column%int32(b.width)), Y: float64(b.feet(p)), Z: b.originZ + float64(p.column/int32(b.width))}
}
