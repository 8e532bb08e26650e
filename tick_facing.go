package amble

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/rotator"
)

// Facing is the way that the body is to face, in degrees. Yaw is a heading in the world.
type Facing struct {
	Yaw, Pitch, Roll float64
	TurnSpeed        float64 // per second
	HalfLife         float64 // seconds in which half of the turn to Yaw is made, if above 0; TurnSpeed still limits it
	Instant          bool    // take Yaw at once
	Idle             bool    // nothing steers the body, so Yaw is only what was wanted before
}

// steer turns the move input into world axes.
func (c *Character) steer(last *bearing) {
	stick, heading := c.input.Move, c.lookYaw()
	switch c.rules.Movement {
	case Tank:
		heading, stick = c.Yaw, geom.Vec2{Y: stick.Limit(1).Y}
	case SideView:
		stick.Y = 0
	}
	if c.mayTurnUp && c.Up != c.world.up {
		c.Move = inWorld(stick, c.Up, heading)
		return
	}
	if stick != last.stick || heading != last.heading {
		last.stick, last.heading, last.move = stick, heading, inWorld(stick, c.world.up, heading)
	}
	c.Move = last.move
}

// bearing keeps the last result of inWorld with the world's own up. Most ticks ask the same.
type bearing struct {
	stick   geom.Vec2
	heading float64
	move    geom.Vec3
}

func inWorld(stick geom.Vec2, up geom.Vec3, heading float64) geom.Vec3 {
	if stick = stick.Limit(1); stick == (geom.Vec2{}) {
		return geom.Vec3{}
	}
	if up.Y != 1 {
		forward, right := geom.HeadingAxes(up, heading)
		return forward.Scale(stick.Y).AddScaled(right, stick.X).Add(geom.Vec3{}) // no -0, since the key does not tell it from 0
	}
	var right geom.Vec2 // X and Z
	right.Y, right.X = geom.SinCosDegrees(heading)
	return geom.Vec3{X: right.Dot(stick), Z: stick.Cross(right)}.Add(geom.Vec3{})
}

// stick returns the part of a move or an aim that the movement type heeds.
func (c *Character) stick(v geom.Vec2) geom.Vec2 {
	if c.rules.Movement == SideView {
		v.Y = 0
	}
	return v.Limit(1)
}

// face turns the body toward what the movement type, the frozen axes and the abilities ask for.
func (c *Character) face() {
	f, r := &c.facing, c.rules
	c.wantFacing(f)
	c.wantedYaw = f.Yaw
	for a := range c.running(r.facingAdjusters | r.facingConstraints) {
		if before := f.Yaw; a.facingAdjuster != nil {
			if a.facingAdjuster.AdjustFacing(c, f); f.Yaw != before {
				c.wantedYaw, f.Idle = geom.WrapHeading(f.Yaw), false
			}
		}
		if a.facingConstraint != nil {
			a.facingConstraint.ConstrainFacing(c, f)
		}
	}
	if c.snapped = 0; f.Yaw != c.wantedYaw {
		c.snapped = int16(rotator.FromDegrees(0, f.Yaw-c.wantedYaw, 0).Yaw)
	}
	reach := float64(f.TurnSpeed * c.dt)
	if f.Instant {
		c.Yaw = geom.WrapHeading(f.Yaw)
	} else if c.Yaw != f.Yaw {
		c.Yaw = geom.WrapHeading(turnToward(c.Yaw, f.Yaw, geom.Min(reach, c.easedReach(f))))
	}
	if c.Pitch != f.Pitch || c.Roll != f.Roll {
		c.Pitch = geom.AngleDelta(0, turnToward(c.Pitch, f.Pitch, reach))
		c.Roll = geom.AngleDelta(0, turnToward(c.Roll, f.Roll, reach))
	}
}

// easedReach returns how far the facing's half-life lets the body turn in this tick.
func (c *Character) easedReach(f *Facing) float64 {
	const slowest = 1 // degree a second, so that it arrives
	if !(f.HalfLife > 0) {
		return math.Inf(1)
	}
	return geom.Max(geom.Damp(0, math.Abs(geom.AngleDelta(c.Yaw, f.Yaw)), f.HalfLife, c.dt), slowest*c.dt)
}

func (c *Character) wantFacing(f *Facing) {
	r := c.rules
	held := r.Look.FreezeEuler
	if c.reposed != [3]int16{} {
		held = held.AddScaled(geom.Vec3{X: float64(c.reposed[0]), Y: float64(c.reposed[1]), Z: float64(c.reposed[2])}, degreesPerUnit)
	}
	f.Pitch, f.Roll, f.TurnSpeed, f.HalfLife, f.Instant, f.Idle = held.X, held.Z, r.TurnSpeed, 0, false, false
	switch {
	case r.freezeY:
		f.Yaw = held.Y
	case r.Movement == Strafe:
		f.Yaw = c.lookYaw()
	default:
		f.Yaw, f.Idle = c.steeredYaw()
	}
	if !r.freezeX {
		f.Pitch = float64(float64(c.Look.Pitch) * degreesPerUnit)
	}
	if !r.freezeZ {
		f.Roll = float64(float64(c.Look.Roll) * degreesPerUnit)
	}
}

// steeredYaw returns the heading that a movement type other than Strafe asks for.
func (c *Character) steeredYaw() (yaw float64, idle bool) {
	toward := c.input.Move
	switch c.rules.Movement {
	case FreeLook:
		return c.wantedYaw, true
	case Tank:
		const maxTurn = 90 // degrees in a tick, so that the short way round is the way asked
		turn := geom.Min(c.rules.TurnSpeed*c.dt, maxTurn)
		return geom.WrapHeading(c.wantedYaw + float64(turn*c.input.Move.X)), c.input.Move.X == 0
	case TopDown, SideView:
		if c.stick(c.input.Aim) != (geom.Vec2{}) {
			toward = c.input.Aim
		}
	}
	if toward = c.stick(toward); toward == (geom.Vec2{}) {
		return c.wantedYaw, true
	}
	return geom.WrapHeading(c.lookYaw() + float64(geom.Atan2(toward.X, toward.Y)*geom.DegreesPerRadian)), false
}

// turnToward goes the short way from one angle to another, by at most reach.
func turnToward(from, to, reach float64) float64 {
	delta := geom.AngleDelta(from, to)
	if math.Abs(delta) <= reach {
		return to
	}
	return from + math.Copysign(reach, delta)
}

// turnFrame turns the frame to the right, and with it the look.
func (c *Character) turnFrame(degrees float64) { c.FrameYaw = geom.WrapHeading(c.FrameYaw + degrees) }

// turnBody turns the body to the right at once, unless its heading is frozen.
func (c *Character) turnBody(degrees float64) {
	if !c.rules.freezeY {
		c.Yaw, c.wantedYaw = geom.WrapHeading(c.Yaw+degrees), geom.WrapHeading(c.wantedYaw+degrees)
	}
}

// faceHeading sends the body to where an absolute turn has put the look. An untrusted one gets there at its own speed.
func (c *Character) faceHeading(yaw float64) {
	if c.rules.freezeY {
		return
	}
	if c.wantedYaw = yaw; !c.rules.Untrusted && c.active&c.rules.facingConstraints == 0 {
		c.Yaw = yaw
	}
}

// keepFacingConstraints applies again those that had the last word, after a turn event.
func (c *Character) keepFacingConstraints() {
	lastAdjuster := max((c.active & c.rules.facingAdjusters).last(), 0)
	f := &c.facing
	f.Yaw, f.Instant = c.wantedYaw, false
	for a := range c.running(c.rules.facingConstraints >> lastAdjuster << lastAdjuster) {
		a.facingConstraint.ConstrainFacing(c, f)
	}
	if f.Instant {
		c.Yaw = geom.WrapHeading(f.Yaw)
	}
}
