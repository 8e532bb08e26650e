package amble

import (
	"math"

	"github.com/amble/amble/geom"
)

// upAgainst returns the up that goes with a gravity. Without gravity there is none, and old stays.
func upAgainst(gravity, old geom.Vec3) geom.Vec3 {
	const weightless = 1e-6 // m/s²
	if !(gravity.Len() > weightless) {
		return old
	}
	return geom.Vec3{}.Sub(gravity).Unit() // Neg would give -0
}

// feelGravity finds this tick's gravity, and turns up toward its opposite.
func (c *Character) feelGravity() {
	if c.mayTurnUp {
		c.followGravity()
	}
}

func (c *Character) followGravity() {
	w := c.world
	c.gravity = c.gravityAt(c.Position.AddScaled(c.Up, c.pivotHeight()))
	for a := range c.running(c.rules.gravityAdjusters) {
		c.gravity = a.gravityAdjuster.AdjustGravity(c, c.gravity)
	}
	// Gravity is felt at the pivot, so up would chase its own rounding for ever.
	const settled = 1e-9
	goal := upAgainst(c.gravity, c.Up)
	if goal != c.Up && !c.Seated && (goal.Distance(c.Up) > settled || goal == w.up) {
		c.turnUp(goal)
	}
}

// pivotHeight is where on its axis the capsule turns when up changes: so that
// the ground is not disturbed, or in the air about the middle.
func (c *Character) pivotHeight() float64 {
	if c.Grounded {
		return c.rules.Radius
	}
	return float64(c.Height / 2)
}

// turnUp goes in small tilts, so that the capsule cannot swing through anything.
func (c *Character) turnUp(goal geom.Vec3) {
	const nearlyOpposite = 179.999 // degrees
	axis := c.Up.Cross(goal)
	angle := float64(geom.Atan2(axis.Len(), c.Up.Dot(goal)) * geom.DegreesPerRadian)
	if axis = axis.Unit(); angle > nearlyOpposite {
		axis, _ = geom.HeadingAxes(c.Up, c.lookYaw()) // a flip is a roll, which keeps the way ahead
	}
	const rounding = 1e-6 // degrees
	turn := float64(c.rules.UpTurnSpeed * c.dt)
	if angle < turn+rounding {
		turn = angle
	} else if turn == 0 {
		return
	}
	// The capsule's far end moves at most half a radius in one tilt.
	maxTilt := geom.Max(c.rules.Radius/c.Height*(geom.DegreesPerRadian/2), 1)
	tilts := max(int(math.Ceil(turn/maxTilt)), 1)
	tilt := geom.AxisAngle(axis, turn/float64(tilts))
	for i := range tilts {
		up := tilt.Rotate(c.Up).Unit()
		if turn == angle && i == tilts-1 {
			up = goal
		}
		if !c.tiltTo(up) {
			if c.Up.Dot(goal) < 0 {
				c.flip(axis)
			}
			return
		}
	}
}

// flip turns the capsule end for end about an axis, for where there is no room to swing it round.
func (c *Character) flip(axis geom.Vec3) {
	c.Position = c.Position.AddScaled(c.Up, c.Height)
	c.leaveGround()
	quarter, opposite := geom.AxisAngle(axis, 90), geom.Vec3{}.Sub(c.Up)
	c.carryFrame(quarter.Rotate(c.Up).Unit())
	c.carryFrame(opposite)
	c.Teleports++
}

// tiltTo turns the capsule to a new up, if there is room for it.
func (c *Character) tiltTo(up geom.Vec3) bool {
	before := *c.State
	c.Position = c.Position.AddScaled(c.Up.Sub(up), c.pivotHeight())
	if carry := c.carryFrame(up); c.Grounded {
		c.Velocity = carry.Rotate(c.Velocity).Across(up)
	}
	c.motor.Fences = c.motor.Fences[:0]
	if !c.loadMotor().Refit() {
		*c.State = before
		return false
	}
	c.storeMotor()
	return true
}

// carryFrame takes the frame and the body to a new up by the shortest rotation, which it returns.
func (c *Character) carryFrame(up geom.Vec3) geom.Quat {
	carry := geom.Between(c.Up, up)
	forward, _ := geom.HeadingAxes(c.Up, c.FrameYaw)
	turn := geom.AngleDelta(c.FrameYaw, geom.Heading(up, carry.Rotate(forward)))
	c.Up = up
	c.turnFrame(turn)
	c.turnBody(turn)
	return carry
}

// takeLocalUp stands a character that has just been placed against the gravity
// there, as a spawn does, unless an ability or its settings decide its up.
func (c *Character) takeLocalUp() {
	up := upAgainst(c.gravityAt(c.Position), c.Up)
	if up != c.Up && c.active&c.rules.gravityAdjusters == 0 && c.rules.UpTurnSpeed > 0 {
		c.carryFrame(up)
	}
}
