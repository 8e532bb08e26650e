package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/inputs"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/level"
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

// sit holds the eyes at a point, whatever the body then overlaps. A platform below carries the seat.
func (c *Character) sit(head geom.Vec3) {
	c.report(Event{Kind: EventTeleport})
	c.lift(head)
	c.Position = head.Sub(c.Head().Sub(c.Position))
	c.setSupport(SupportSeat)
	if hit, ok := c.Cast(level.Ray(head), c.Up.Scale(-c.rules.Height), level.Filter{}); ok {
		c.Ground.Platform = hit.ID
	}
	c.arrive()
}

// leaveSeat stands the character on top of what it overlaps.
func (c *Character) leaveSeat() {
	c.Ground = Ground{}
	c.setSupport(SupportNone)
	c.Teleports++
	c.quietly(func() {
		c.loadMotor().ClimbOut()
		c.storeMotor()
	})
	c.arrive()
}

// HeadDepth returns how far a character's head is past the first surface between
// it and the body's axis, or 0. Fade the view by it.
func (w *World) HeadDepth(id ID) float64 {
	_, depth := w.eyes(id)
	return depth
}

// Eyes returns [State.Head], unless that is past a wall or a ceiling, and then the nearest
// point to it on the body's side. Start shots and lines of sight here.
func (w *World) Eyes(id ID) geom.Vec3 {
	eyes, _ := w.eyes(id)
	return eyes
}

func (w *World) eyes(id ID) (eyes geom.Vec3, depth float64) {
	i, ok := w.index(id)
	if !ok {
		return eyes, 0
	}
	s := &w.states[i]
	r := w.members[i].def.rulesFor(s)
	neck, head := s.neck(r), s.Head()
	toHead := head.Sub(neck)
	// A little more, since a ray that starts in the very plane of a wall passes through it.
	clearance := motor.Skin(r.Radius)
	hit, ok := w.Cast(level.Ray(neck), toHead.AddScaled(toHead.Unit(), clearance), level.Filter{IgnoreLayers: r.IgnoreLayers})
	if !ok {
		return head, 0
	}
	return neck.Add(toHead.Limit(geom.Max(hit.Distance-clearance, 0))), geom.Max(toHead.Len()-hit.Distance, 0)
}

// neck returns the point on the capsule's axis that is nearest to the head.
func (s *State) neck(r *rules) geom.Vec3 {
	return s.Position.AddScaled(s.Up, geom.Clamp(s.eyes.Y, r.Radius, s.Height))
}
