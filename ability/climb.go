package ability

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

var _ = amble.Register("climb", DefaultClimb)

// Climb takes a character up and down an [amble.Ladder]. It starts on moving toward one, or on
// to one from its top. Toward the ladder is up and away from it is down. With no input the
// character hangs, a jump pushes it off, and at either end it steps on to the floor.
type Climb struct {
	amble.Lifecycle
	amble.Memory[climbState]

	Speed     float64 `key:"speed" range:"0 1e4"`      // metres per second, along the ladder
	PushSpeed float64 `key:"push_speed" range:"0 1e4"` // away from it, in a jump
	PushTime  float64 `key:"push_time" range:"0 100"`  // seconds before air control takes over from that
}

type climbState struct {
	velocity geom.Vec3  `key:"velocity"` // for this tick
	yaw      float64    `key:"yaw"`
	platform amble.ID   `key:"platform"`
	jumped   amble.Tick `key:"jumped"` // 0 while it holds on
}

// DefaultClimb returns one at 2.5 metres per second.
func DefaultClimb() *Climb {
	l := &Climb{Lifecycle: amble.DefaultLifecycle(), Speed: 2.5, PushSpeed: 4, PushTime: 0.15}
	l.Concurrent, l.Cooldown = false, 0.2
	return l
}

// Lengths in radii of the capsule.
const (
	grabReach = 0.5  // from the capsule to the rungs, to take hold
	holdReach = 2    // to keep hold
	standOff  = 1.05 // from the axis to the rungs
	clearance = 0.05 // of the feet over a floor that they are lifted on to
	foothold  = 0.5  // how far the axis goes past the edge of that floor
)

// CanStart allows one who makes for a ladder, and not one who passes it or is parted from it.
func (l *Climb) CanStart(c *amble.Character) bool {
	const toward = 0.6 // the cosine of the widest angle to the way that it faces
	if c.Seated || !isPushing(c) {
		return false
	}
	// It reaches farther for one whose stride could pass the rungs between two ticks.
	radius := c.Def().Radius
	stride := float64(c.Velocity.Across(c.Up).Len()*c.TickLength()) / radius
	r, ok := findRungs(c, geom.Clamp(stride-grabReach, grabReach, holdReach))
	ahead := c.Move.Unit().Dot(r.facing)
	if ahead < -toward { // from a floor behind it, it is the way down
		aboveBottom := c.Position.Sub(r.Bottom).Dot(c.Up)
		return ok && c.Grounded && r.before < radius && r.belowTop > -radius && aboveBottom > c.Height/2 && r.leadDown(c)
	}
	return ok && ahead > toward && r.before > 0 && r.belowTop >= radius
}

// Started ends the jump or the fall that led here.
func (l *Climb) Started(c *amble.Character) {
	*l.State(c) = climbState{}
	c.StopAbility("jump")
}

// Update finds this tick's way along the ladder, or off it.
func (l *Climb) Update(c *amble.Character) {
	s := l.State(c)
	if s.jumped != 0 {
		if c.Grounded || c.Since(s.jumped) >= l.PushTime {
			c.StopAbility(l.Name)
		}
		return
	}
	r, holding := findRungs(c, holdReach)
	s.yaw, s.platform = r.Yaw, r.Platform
	if holding && c.Elapsed(&c.Def().Jump) == 0 && c.Elapsed(l) > 0 {
		s.jumped, s.velocity = c.Tick(), r.facing.Scale(-l.PushSpeed)
	} else if holding {
		s.velocity, holding = l.way(c, &r)
	}
	if !holding {
		c.Launch(c.Velocity.Across(c.Up))
		c.StopAbility(l.Name)
	}
}

// way returns the velocity for the move input, and whether the character still holds on.
func (l *Climb) way(c *amble.Character, r *rungs) (velocity geom.Vec3, holding bool) {
	radius, speed, dt := c.Def().Radius, float64(l.Speed*c.Move.Len()), c.TickLength()
	ahead, aside := c.Move.Dot(r.facing), c.Move.Dot(r.right)
	out := r.before - float64(standOff*radius)
	inward := r.facing.Scale(geom.Clamp(out/dt, -l.Speed, l.Speed))
	behind := out < -clearance*radius
	if behind && r.belowTop < c.Height { // it is getting on or off at the top
		inward = geom.Vec3{}
	}
	switch toGo := r.belowTop + float64(clearance*radius); {
	case math.Abs(aside) >= math.Abs(ahead):
		return inward.AddScaled(r.right, float64(aside*l.Speed)), true
	case ahead < 0 && behind:
		return r.facing.Scale(-geom.Min(speed, -out/dt)), true
	case ahead < 0:
		return inward.AddScaled(r.along, -speed), r.belowTop < radius || !isOverFloor(c)
	case toGo <= clearance*radius/2 || canStepOff(c, r):
		return r.facing.Scale(speed), r.before > -foothold*radius
	default:
		return inward.AddScaled(r.along, geom.Min(speed, toGo/dt)), true
	}
}

// canStepOff reports whether there is a floor behind the rungs, as where a ladder's rails go on above it.
func canStepOff(c *amble.Character, r *rungs) bool {
	if r.belowTop > geom.Min(c.Height, r.Top.Distance(r.Bottom)/2) {
		return false
	}
	return findsFloor(c.Probe(), r.facing.Scale(r.before+float64(foothold*c.Def().Radius)), c.Def().Radius)
}

// AdjustFacing faces the ladder.
func (l *Climb) AdjustFacing(c *amble.Character, f *amble.Facing) { f.Yaw = l.State(c).yaw }

// AdjustMotion holds on, or pushes off.
func (l *Climb) AdjustMotion(c *amble.Character, m *amble.Motion) {
	s := l.State(c)
	m.Aim(s.velocity)
	if m.Acceleration = math.Inf(1); s.jumped == 0 {
		m.Mode, m.Platform = amble.ModeHold, s.platform
	}
}

// Teleporting lets go.
func (l *Climb) Teleporting(c *amble.Character) { c.StopAbility(l.Name) }
