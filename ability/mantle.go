package ability

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

var _ = amble.Register("mantle", DefaultMantle)

// Mantle pulls a character up on to a ledge. It starts in the air or in water, on pushing toward
// a ledge that is higher than a step and has room for the capsule, and it then goes on by itself.
type Mantle struct {
	amble.Lifecycle
	amble.Memory[ledge]

	Reach float64 `key:"reach" range:"0 1000"`   // the most that the ledge may be above the feet
	Speed float64 `key:"speed" range:"1e-3 1e4"` // metres per second, up and then over
}

// ledge is what is left of the way on to one.
type ledge struct {
	rise     float64  `key:"rise"`
	over     float64  `key:"over"`
	yaw      float64  `key:"yaw"` // relative to the frame, so that a platform turns it
	platform amble.ID `key:"platform"`
}

// DefaultMantle returns one that reaches 1.8 metres, which is enough to leave a pool whose rim is a step above the water.
func DefaultMantle() *Mantle {
	m := &Mantle{Lifecycle: amble.DefaultLifecycle(), Reach: 1.8, Speed: 4}
	m.Concurrent, m.Blocks, m.Interrupts = false, []string{"jump"}, []string{"jump"}
	return m
}

// CanStart looks for a ledge.
func (a *Mantle) CanStart(c *amble.Character) bool {
	_, found := a.findLedge(c)
	return found
}

// Started takes hold of it.
func (a *Mantle) Started(c *amble.Character) { *a.State(c), _ = a.findLedge(c) }

// wall is what a character that pushes on would meet.
type wall struct {
	way      geom.Vec3 // level, and square to it
	distance float64   // from the centre of the lower sphere
	lean     float64   // metres that it leans back in one of height, or 0
}

func (a *Mantle) findLedge(c *amble.Character) (ledge, bool) {
	if c.Grounded || c.Seated || !isPushing(c) {
		return ledge{}, false
	}
	radius := c.Def().Radius
	grab := float64(grabReach * radius)
	if w, ok := findWall(c, c.Probe(), grab); ok {
		if found, ok := a.findTop(c, w); ok {
			return found, true
		}
	}
	// The arms find an edge that the head would pass under. As that stops no one, they look a whole stride ahead.
	arms, shoulders := c.Probe(), c.Height-float64(2*radius)
	arms.Position, arms.Height = c.Position.AddScaled(c.Up, shoulders), a.Reach+radius-shoulders
	if arms.Height <= 2*radius {
		return ledge{}, false
	}
	stride := float64(c.Velocity.Across(c.Up).Len() * c.TickLength())
	if w, ok := findWall(c, arms, geom.Clamp(stride+float64(2*clearance*radius), grab, holdReach*radius)); ok {
		return a.findTop(c, w)
	}
	return ledge{}, false
}

// findWall pushes a probe by a distance along the move input.
func findWall(c *amble.Character, p *amble.Probe, distance float64) (w wall, ok bool) {
	const (
		toward         = 0.5       // the cosine of the widest angle between the move and the way into the wall
		upright, slope = 0.01, 0.6 // the leans at which a wall counts as either
	)
	radius, way, from := c.Def().Radius, c.Move.Unit(), p.Position
	p.Push(way.Scale(distance))
	moved := p.Position.Sub(from)
	stopped := way.Scale(distance).Sub(moved) // into the wall
	_, ramp := geom.SinCosDegrees(c.Def().MaxSlope)
	if stopped.Len() < clearance*radius || stopped.Unit().Dot(way) < toward || -stopped.Unit().Dot(c.Up) >= ramp {
		return w, false
	}
	w.way = stopped.Across(c.Up).Unit()
	w.distance = moved.Dot(w.way) + radius
	if lean := -stopped.Dot(c.Up) / stopped.Dot(w.way); lean > upright && lean < slope {
		w.lean, w.distance = lean, (moved.Dot(stopped.Unit())+radius)/stopped.Unit().Dot(w.way)
	}
	return w, true
}

// findTop looks for a foothold on a wall: well on to it, then behind a moulding, and then on the very edge of a thin one.
func (a *Mantle) findTop(c *amble.Character, w wall) (ledge, bool) {
	for _, radii := range [...]float64{foothold, 1 + foothold, 2 * clearance} {
		depth := float64(radii * c.Def().Radius)
		if found, ok := a.findShelf(c, w, depth); ok {
			return found, true
		}
		if w.lean == 0 {
			continue
		}
		if found, ok := a.findShelf(c, wall{w.way, w.distance, 0}, depth); ok { // the lean was that of an edge
			return found, true
		}
	}
	return ledge{}, false
}

// findShelf looks down a line that lies a depth inside a wall.
func (a *Mantle) findShelf(c *amble.Character, w wall, depth float64) (ledge, bool) {
	const shelves = 4 // that are tried, from the highest down
	radius := c.Def().Radius
	margin, lowest := float64(clearance*radius), geom.Max(c.Def().StepHeight, radius)
	line := c.Up.AddScaled(w.way, w.lean)
	foot := w.distance + depth - float64(w.lean*radius)
	for i, height := 0, a.Reach; i < shelves && height > lowest; i++ {
		ray := level.Ray(c.Position.AddScaled(w.way, foot).AddScaled(line, height))
		top, ok := c.Cast(ray, line.Scale(lowest-height), level.Filter{})
		if !ok {
			break
		}
		height -= top.Distance / line.Len()
		found := ledge{rise: height + margin, over: foot + float64(w.lean*height), yaw: geom.Heading(c.Up, w.way) - c.FrameYaw, platform: top.ID}
		if p := c.Probe(); slides(p, c.Up.Scale(found.rise)) && findsFloor(p, w.way.Scale(found.over), radius) &&
			p.Position.Sub(c.Position).Dot(w.way) > found.over-depth {
			return found, true
		}
		height -= margin
	}
	return ledge{}, false
}

// Update stops once the character is over the ledge.
func (a *Mantle) Update(c *amble.Character) {
	if a.State(c).over <= 0 {
		c.StopAbility(a.Name)
	}
}

// AdjustFacing faces the ledge.
func (a *Mantle) AdjustFacing(c *amble.Character, f *amble.Facing) {
	f.Yaw = geom.WrapHeading(c.FrameYaw + a.State(c).yaw)
}

// AdjustMotion goes up, and then over.
func (a *Mantle) AdjustMotion(c *amble.Character, m *amble.Motion) {
	s, stride := a.State(c), float64(a.Speed*c.TickLength())
	rise := geom.Min(s.rise, stride)
	over := geom.Min(s.over, stride-rise)
	s.rise, s.over = s.rise-rise, s.over-over
	forward, _ := geom.HeadingAxes(c.Up, c.FrameYaw+s.yaw)
	m.Aim(c.Up.Scale(rise).AddScaled(forward, over).Scale(1 / c.TickLength()))
	m.Mode, m.Platform, m.Acceleration = amble.ModeHold, s.platform, math.Inf(1)
}

// Teleporting lets go.
func (a *Mantle) Teleporting(c *amble.Character) { c.StopAbility(a.Name) }
