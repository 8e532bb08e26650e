package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
)

// Fence keeps the feet on the side of a plane that its normal points to, for
// the rest of the tick. The character slides along it, and from beyond it is
// drawn back as far as geometry allows. It is for a [Confiner] to call.
func (c *Character) Fence(point, normal geom.Vec3) {
	if normal = normal.Unit(); normal != (geom.Vec3{}) && normal.IsFinite() && point.IsFinite() {
		c.fences = append(c.fences, motor.Fence{Normal: normal, Offset: normal.Dot(point)})
	}
}

// wayInside returns the move that takes a point inside the abilities' fences.
func (c *Character) wayInside(point geom.Vec3) (way geom.Vec3) {
	const rounding = 1e-8 // metres
	for _, f := range c.fences {
		if beyond := f.Offset - f.Normal.Dot(point.Add(way)); beyond > rounding {
			way = way.AddScaled(f.Normal, beyond)
		}
	}
	return way
}

func (c *Character) pullInsideFences() {
	if way := c.wayInside(c.Position); way != (geom.Vec3{}) {
		c.push(way)
	}
}

// raiseFences gives the motor the planes that limit a move: the abilities', and
// one toward each solid character in reach. It also works out c.shove.
func (c *Character) raiseFences(displacement geom.Vec3) {
	c.motor.Fences, c.shove = c.motor.Fences[:0], geom.Vec3{}
	if len(c.fences) > 0 {
		c.motor.Fences = append(c.motor.Fences, c.fences...)
	}
	if c.world.crowd.meets() {
		c.meetNeighbors(displacement)
	}
}
