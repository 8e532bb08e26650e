package bake

import "github.com/amble/amble/geom"

// Walker is the character's own motor. Its points are feet, in cells.
type Walker interface {
	// Place puts it down, and reports whether it stands there.
	Place(feet geom.Vec3) bool
	// Walk takes it toward a point, and returns where it has got to and whether it still stands.
	Walk(toward geom.Vec3) (geom.Vec3, bool)
}

// isRough reports whether a step is neither on plain stairs nor a mere bump, so that no rule can vouch for it.
func (b *Baker) isRough(p, q *place, side int) bool {
	plain := p.isLevel() && q.isLevel() || p.held && q.held && b.canStep(p, q, side, b.body.Step/3)
	return !plain && p.area != Water && q.area != Water
}

// tryRoughSteps has the motor walk each run of rough steps, both ways, and returns the places at which it fails.
func (b *Baker) tryRoughSteps() []int32 {
	b.queue = b.queue[:0]
	for i := range b.places {
		rough := b.places[i].rough
		for side := 0; rough != 0 && side < sides; side++ {
			if rough>>side&1 == 1 && rough>>(side^2)&1 == 0 && b.leadsIn(&b.places[i], side) {
				b.tryRun(int32(i), side)
			}
		}
	}
	return b.queue
}

// leadsIn reports whether a run from a place may come to the tile, or to the cells beside it.
func (b *Baker) leadsIn(p *place, side int) bool {
	cell := b.cellOf(p)
	along, across := cell.x, cell.z
	if side&1 == 1 {
		along, across = across, along
	}
	return across >= -1 && across <= Size && (side < 2 && along <= Size || side >= 2 && along >= -1)
}

func (b *Baker) tryRun(i int32, side int) {
	const near = 0.3 // cells
	for standing := false; b.places[i].rough>>side&1 == 1; i = b.places[i].next[side] {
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
