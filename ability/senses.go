package ability

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// isPushing reports whether the move input is more than a stick's drift.
func isPushing(c *amble.Character) bool {
	const least = 0.2
	return c.Move.Dot(c.Move) > least*least
}

// alongLook returns the move input with its forward part pitched as the look is. The
// jump and crouch buttons add up and down to it. Its length is at most 1.
func alongLook(c *amble.Character) geom.Vec3 {
	level, _ := geom.HeadingAxes(c.Up, c.LookYaw())
	way := c.Move.AddScaled(c.LookRotation().Forward().Sub(level), c.Move.Dot(level))
	if c.Input().Held&c.Def().Jump.Button != 0 {
		way = way.Add(c.Up)
	}
	if c.Input().Held&c.Def().Crouch.Button != 0 {
		way = way.Sub(c.Up)
	}
	return way.Limit(1)
}

// isOverFloor reports whether a character that an ability holds up would be standing if it were let go.
func isOverFloor(c *amble.Character) bool {
	p := c.Probe()
	return p.Place(c.Position) && p.Grounded
}

// findsFloor slides a probe by a displacement. It reports whether that got there, with ground within a depth below.
func findsFloor(p *amble.Probe, displacement geom.Vec3, depth float64) bool {
	if !slides(p, displacement) {
		return false
	}
	p.Velocity = geom.Vec3{}
	p.Move(p.Up.Scale(-depth))
	return p.Grounded
}

// slides pushes a probe by a displacement, and reports whether it got nearly all the way.
func slides(p *amble.Probe, displacement geom.Vec3) bool {
	const nearly = 0.8
	from := p.Position
	p.Push(displacement)
	return p.Position.Sub(from).Dot(displacement) >= nearly*displacement.Dot(displacement)
}
