package motor

import (
	"math"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
)

// leastShare is the part of a wish below which what is left is rounding.
const leastShare = 1e-4

// planes are the surfaces that a stride has met, as the directions that it may no longer take.
type planes struct {
	normals [maxSlides]geom.Vec3
	count   int
	fences  uint32 // bit i is set if plane i is a fence
}

func (p *planes) add(c *contact) {
	if c.owner == ownerFence {
		p.fences |= 1 << p.count
	}
	p.push(c.Normal)
}

func (p *planes) push(normal geom.Vec3) {
	p.normals[p.count] = normal
	p.count++
}

// roofed reports whether any of the planes is in the way of a rise.
func (p *planes) roofed() bool {
	return slices.ContainsFunc(p.normals[:p.count], func(normal geom.Vec3) bool { return normal.Y < -sheer })
}

// sloping reports whether any of the planes, fences aside, leans back by more than the Y of a normal.
func (p *planes) sloping(least float64) bool {
	for i, normal := range p.normals[:p.count] {
		if normal.Y > least && p.fences>>i&1 == 0 {
			return true
		}
	}
	return false
}

// faceEachOther reports whether the last of the planes and another, fences aside, are the two sides of a gully.
func (p *planes) faceEachOther() bool {
	last := flat(p.normals[p.count-1])
	for i, normal := range p.normals[:p.count-1] {
		if p.fences>>i&1 == 0 && normal.Dot(last) < 0 {
			return true
		}
	}
	return false
}

// allow returns the vector nearest v that goes into no plane: v itself, v along
// one plane, v along the crease of two, or zero.
func (p *planes) allow(v geom.Vec3) geom.Vec3 {
	normals, blocked := p.normals[:p.count], false
	for _, normal := range normals {
		if normal.Dot(v) < 0 {
			if along := v.Across(normal); p.permits(along, v) {
				return along
			}
			blocked = true
		}
	}
	if !blocked {
		return v
	}
	var best geom.Vec3
	for i, a := range normals {
		for _, b := range normals[:i] {
			// Taking b across a first keeps the crease precise between planes that are nearly one.
			crease := a.Cross(b.Across(a)).Unit()
			if along := crease.Scale(crease.Dot(v)); along.Dot(along) > best.Dot(best) && p.permits(along, v) {
				best = along
			}
		}
	}
	return best
}

// permits reports whether what is left of a wish is more than rounding and goes into no plane.
func (p *planes) permits(left, wish geom.Vec3) bool {
	squared := left.Dot(left)
	for _, normal := range p.normals[:p.count] {
		if goesInto(normal.Dot(left), squared) {
			return false
		}
	}
	return squared > leastShare*leastShare*wish.Dot(wish)
}

// goesInto reports whether the dot product of a normal and a move is negative by more than
// rounding. Squared is the product of their squared lengths.
func goesInto(dot, squared float64) bool {
	return dot*math.Abs(dot) < -collide.Parallel*collide.Parallel/4*squared
}

// allowOn is allow for a level wish that keeps to ground with the given normal.
// The result is level too: a slope does not bend it.
func (p *planes) allowOn(ground, wish geom.Vec3) geom.Vec3 {
	normals, v, allowed := p.normals[:p.count], geom.Vec2{X: wish.X, Y: wish.Z}, wish
	for i, normal := range normals {
		wall := wallOn(ground, normal)
		if wall.Dot(v) >= 0 {
			continue
		}
		along := geom.Vec2{X: -wall.Y, Y: wall.X}.Scale(wall.Cross(v) / wall.Dot(wall))
		free := along.Dot(along) > leastShare*leastShare*v.Dot(v)
		for j := 0; free && j < len(normals); j++ {
			if j != i {
				other := wallOn(ground, normals[j])
				free = !goesInto(other.Dot(along), along.Dot(along)*other.Dot(other))
			}
		}
		if free {
			return geom.Vec3{X: along.X, Z: along.Y}
		}
		allowed = geom.Vec3{}
	}
	return allowed
}

// wallOn returns the level normal, of any length, of the line in which a plane meets the ground.
// It is zero for a ceiling that is parallel to the ground, which is no wall in any direction.
func wallOn(ground, normal geom.Vec3) geom.Vec2 {
	const parallel = 1e-4
	lean := normal.Y / ground.Y
	x, z := normal.X-float64(ground.X*lean), normal.Z-float64(ground.Z*lean)
	if float64(x*x)+float64(z*z) <= parallel*parallel {
		x, z = 0, 0
	}
	return geom.Vec2{X: x, Y: z}
}

// allowFalling is allow for a capsule in the air, which no plane may lift or hold up.
func (p *planes) allowFalling(v geom.Vec3) geom.Vec3 {
	if !p.sloping(collide.Parallel) {
		return p.allow(v)
	}
	// Walls count too, or one would turn a level move up the corner that it makes with a slope.
	level := p.allowOn(up, flat(v))
	if v.Y <= leastShare*flat(v).Len() { // a level dash must not go by the sign of its rounding
		return p.allow(level.AddScaled(up, v.Y))
	}
	along := p.allow(v)
	if along.Y > v.Y {
		return p.allow(level.Lerp(along, v.Y/along.Y))
	}
	return along
}

// cradle returns the normal of the ground that steep planes make where they
// hold a capsule up between them. Their crease must slope by less than half
// the limit, or the corner between two cliffs would be a way up.
func (p *planes) cradle(minGroundDot float64) (normal geom.Vec3, holds bool) {
	if p.count < 2 {
		return geom.Vec3{}, false
	}
	var solid planes
	for i, normal := range p.normals[:p.count] {
		if p.fences>>i&1 == 0 {
			solid.push(normal)
		}
	}
	downhill := solid.allow(up.Neg()) // as long as the sine of its slope
	return up.Add(downhill).Unit(), 2*downhill.Dot(downhill) <= 1-minGroundDot
}

// rise returns how far ground with the given normal rises over a level travel.
func rise(ground, travel geom.Vec3) float64 {
	return -(float64(ground.X*travel.X) + float64(ground.Z*travel.Z)) / ground.Y
}
