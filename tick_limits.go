package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/locomotion"
)

// Limits bound what the input of an untrusted character can do. The simulation
// enforces them, so a client predicts what its server will allow. By default it
// has the stick, the look, buttons and actions, and the rest must be granted.
//
// The stick, steps, slides and walking in the room also share one allowance:
// together they cover no more ground than the character's speed, plus one Step.
// None of them gains speed much sooner than its acceleration allows.
type Limits struct {
	Tracking   bool `key:"tracking"`   // grants a headset: a tracked head and hands
	Locomotion bool `key:"locomotion"` // grants steps, slides and turn events

	TeleportRange    float64 `key:"teleport_range" range:"0 1e4"`    // metres from the feet; 0 grants no teleport
	TeleportCooldown float64 `key:"teleport_cooldown" range:"0 1e5"` // seconds
	TeleportRise     float64 `key:"teleport_rise" range:"0 1e4"`     // how far above the eyes the arc to a target may go
	Seats            bool    `key:"seats"`                           // allows head teleports too

	Step       float64 `key:"step" range:"0 1e4"` // metres of relative translation in one tick
	SlideSpeed float64 `key:"slide_speed" range:"0 1e6"`
	HeadSpeed  float64 `key:"head_speed" range:"0 1e6"` // across the room
	Lean       float64 `key:"lean" range:"0 1e4"`       // from the body's axis to the head
	EyeHeight  float64 `key:"eye_height" range:"0 1e3"`
}

// account is what an untrusted character has used of its [Limits].
//
// Steps, slides and walking in the room have no velocity. To hold them to an acceleration,
// a follower that has one comes after the character, and may fall only so far behind.
type account struct {
	lead compactVec `key:"lead"` // from the follower to the character
	pace compactVec `key:"pace"` // the follower's velocity
}

type compactVec [3]float32

func compact(v geom.Vec3) compactVec { return compactVec{float32(v.X), float32(v.Y), float32(v.Z)} }
func (v compactVec) vec() geom.Vec3 {
	return geom.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

// allowance returns the metres that an untrusted character may still cover in this tick.
// The allowance is a bucket one Step deep that the character's speed drains.
func (c *Character) allowance() float64 {
	return geom.Max(c.rules.Limits.Step-float64(c.rig.spent), 0)
}

// reach returns the part of the allowance that the follower leaves for an extra move:
// what the stick could make up in a moment, from rest, and one tick at the follower's pace.
func (c *Character) reach() float64 {
	const moment = 0.25 // seconds
	m := &c.motion
	if m.Speed <= 0 {
		return 0
	}
	gaining := geom.Min(m.Speed/m.Acceleration, moment) // seconds
	top := geom.Min(m.Speed, float64(m.Acceleration*moment))
	most := float64(top*(moment-float64(gaining/2))) + float64(c.account.pace.vec().Len()*c.dt)
	return geom.Clamp(most-c.account.lead.vec().Len(), 0, c.allowance())
}

// earn opens the tick's account with one tick at the character's speed. The head
// is paid for first, since holding that back would move the view.
func (c *Character) earn() {
	c.rig.spent = float32(geom.Max(float64(c.rig.spent), 0) - float64(c.motion.Speed*c.dt))
}

// affordWalk returns as much of the wanted velocity as can be paid for. Coasting costs as walking does.
func (c *Character) affordWalk(wanted geom.Vec3) geom.Vec3 {
	wanted = wanted.Limit(c.allowance() / c.dt)
	own := c.Velocity
	if !c.Grounded {
		own = own.Sub(c.motion.Flow)
	}
	coasting := geom.Min(own.Across(c.Up).Len(), c.motion.Speed)
	c.rig.spent += float32(geom.Max(wanted.Len(), coasting) * c.dt)
	if c.account != (account{}) {
		c.catchUp(geom.Max(float64(c.motion.Acceleration*c.dt)-wanted.Sub(own).Across(c.Up).Len(), 0))
	}
	return wanted
}

// catchUp moves the follower, with the change of velocity that the stick has left over.
func (c *Character) catchUp(change float64) {
	const arrived = 1e-6 // metres
	lead, pace := c.account.lead.vec(), c.account.pace.vec()
	pace = pace.Add(lead.Scale(1 / c.dt).Limit(c.motion.Speed).Sub(pace).Limit(change))
	if lead = lead.Sub(lead.Limit(geom.Max(pace.Dot(lead.Unit()), 0) * c.dt)); lead.Len() < arrived {
		lead = geom.Vec3{}
	}
	c.account = account{compact(lead), compact(pace)}
}

// stepAfforded makes an extra move as far as the limits allow, and returns the move made.
func (c *Character) stepAfforded(way geom.Vec3) geom.Vec3 {
	start := c.Position
	if c.rules.Untrusted {
		way = way.Limit(c.reach())
	}
	c.stepBy(way)
	went := c.Position.Sub(start)
	if across := went.Across(c.Up); c.rules.Untrusted {
		c.rig.spent += float32(across.Len())
		c.account.lead = compact(c.account.lead.vec().Add(across))
	}
	return went
}

// isHeldLow reports whether an untrusted character has a capsule that is lower than its own
// with no ability to show for it: it ducks in the room, or cannot stand up where it is.
func (c *Character) isHeldLow() bool {
	own := c.rules.Height
	return c.standingHeight() < own || c.Height < own && !c.Fits(own)
}

// grants reports whether the character may have an event's translation and turn.
func (c *Character) grants(e *locomotion.Event) bool {
	return !c.rules.Untrusted || c.rules.Limits.Locomotion || isTeleport(e) || // which is vetted
		e.Translation == locomotion.TranslationNone && e.Rotation == locomotion.RotationNone
}
