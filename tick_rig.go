package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/inputs"
)

// rig is what a character remembers of a tracked player, and of what an untrusted one has used.
type rig struct {
	head  [3]int32 `key:"head"`  // in the play space, in steps of inputs.HeadGrid
	floor int32    `key:"floor"` // how far the play space's origin is above the player's floor, in the same steps

	spent      float32 `key:"spent"`      // metres of an untrusted character's allowance; see allowance
	teleported Tick    `key:"teleported"` // 0 for never
}

func (r *rig) trackedHead() geom.Vec3 {
	g := inputs.HeadGrid
	return geom.Vec3{X: g.Value(int64(r.head[0])), Y: g.Value(int64(r.head[1])), Z: g.Value(int64(r.head[2]))}
}

// track moves the eyes as the player's head moved in the room. The body follows later, if it can.
func (c *Character) track() {
	in, before := c.input, c.rig.trackedHead()
	if c.rules.Untrusted && !c.rules.Limits.Tracking { // nor must an ability see the claim
		in.Tracked, in.Head, in.Hands = false, geom.Vec3{}, [2]geom.Pose{}
	}
	began := !c.Tracked
	if c.Tracked = in.Tracked; !c.Tracked {
		return
	}
	for i := 0; c.rules.Untrusted && i < len(in.Hands); i++ { // no arm is longer than its owner is tall
		if hand := &in.Hands[i].Position; hand.Distance(in.Head) > c.rules.Height {
			*hand = in.Head.Add(hand.Sub(in.Head).Limit(c.rules.Height))
		}
	}
	oldHeight := c.rig.head[1]
	c.rig.head = [3]int32{int32(inputs.HeadGrid.Steps(in.Head.X)), int32(inputs.HeadGrid.Steps(in.Head.Y)), int32(inputs.HeadGrid.Steps(in.Head.Z))}
	switch {
	case began:
		c.eyes.X, c.eyes.Z, c.rig.floor = 0, 0, 0
		if c.rules.Look.EyeLevel {
			c.rig.floor = int32(inputs.HeadGrid.Steps(c.rules.Look.Offset.Y))
		}
	case in.Recentered: // the numbers jumped but the player did not, so the frame makes up for it
		if !c.rules.Look.IgnoreInput {
			c.turnFrameAboutHead(float64(float64(c.Look.Yaw-in.Look.Yaw) * degreesPerUnit))
		}
		if c.rules.Look.EyeLevel {
			c.rig.floor += oldHeight - c.rig.head[1]
		}
	default:
		c.lean(geom.Vec2{X: in.Head.X - before.X, Y: in.Head.Z - before.Z})
	}
}

// lean moves the eyes across the frame's floor, away from the feet.
func (c *Character) lean(by geom.Vec2) {
	eyes := geom.Vec2{X: c.eyes.X, Y: c.eyes.Z}
	if limits := &c.rules.Limits; c.rules.Untrusted {
		eyes = eyes.Add(by.Limit(limits.HeadSpeed * c.dt)).Limit(limits.Lean)
	} else {
		eyes = eyes.Add(by)
	}
	c.eyes.X, c.eyes.Z = eyes.X, eyes.Y
}

// stature returns how high the player holds their eyes above their own floor.
func (c *Character) stature() float64 {
	height := inputs.HeadGrid.Value(int64(c.rig.head[1]) + int64(c.rig.floor))
	if c.rules.Untrusted {
		return geom.Clamp(height, 0, c.rules.Limits.EyeHeight)
	}
	return height
}

// standingHeight returns the capsule's height before any ability lowers it.
func (c *Character) standingHeight() float64 {
	if !c.Tracked {
		return c.rules.Height
	}
	return c.trackedHeight()
}

func (c *Character) trackedHeight() float64 {
	r := c.rules
	height := geom.Max(c.stature()+geom.Max(r.Height-r.Look.Offset.Y, 0), float64(2*r.Radius))
	if !r.Untrusted {
		return height
	}
	// It passes under nothing that a crouch cannot. Nor is one who is merely short taken to be crouching.
	crouched := geom.Min(r.CrouchHeight, r.Height)
	if r.Crouch.Enabled && height < float64((crouched+r.Height)/2) {
		return geom.Max(height, crouched)
	}
	return geom.Max(height, r.Height)
}

// followHead walks the body to below the head. What stops the body does not move the view.
func (c *Character) followHead() {
	const closeEnough = 1e-6 // metres
	forward, right := geom.HeadingAxes(c.Up, c.FrameYaw)
	way := right.Scale(c.eyes.X).AddScaled(forward, -c.eyes.Z)
	if way.Len() < closeEnough {
		return
	}
	went := c.stepAfforded(way)
	c.eyes.X -= went.Dot(right)
	c.eyes.Z += went.Dot(forward)
}

// turnAboutHead turns the view to the right. Neither the head nor the feet move.
func (c *Character) turnAboutHead(degrees float64) {
	c.turnFrameAboutHead(degrees)
	if c.rules.Untrusted { // or a turn event would outdo TurnSpeed
		return
	}
	yaw := c.Yaw
	c.turnBody(degrees)
	if c.active&c.rules.facingConstraints != 0 { // the body goes only where they send it
		c.Yaw = yaw
	}
}

func (c *Character) turnFrameAboutHead(degrees float64) {
	c.turnFrame(degrees)
	if c.Tracked {
		height := c.eyes.Y
		c.eyes = geom.Euler(0, -degrees, 0).Rotate(c.eyes)
		c.eyes.Y = height
	}
}
