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

func (a *Mantle) findLedge(c *amble.Character) (ledge, bool) {
	const (
		toward         = 0.5       // the cosine of the widest angle between the move and the way into the wall
		upright, slope = 0.01, 0.6 // metres that a wall leans back in one of height, to count as either
	)
	if c.Grounded || c.Seated || !isPushing(c) {
		return ledge{}, false
	}
	radius, way := c.Def().Radius, c.Move.Unit()
	p, grab := c.Probe(), way.Scale(float64(grabReach*radius))
	p.Push(grab)
	moved := p.Position.Sub(c.Position)
	stopped := grab.Sub(moved) // into the wall
	_, ramp := geom.SinCosDegrees(c.Def().MaxSlope)
	if stopped.Len() < clearance*radius || stopped.Unit().Dot(way) < toward || -stopped.Unit().Dot(c.Up) >= ramp {
		return ledge{}, false
	}
	way = stopped.Across(c.Up).Unit()
	over := moved.Dot(way) + float64((1+foothold)*radius)
	if lean := -stopped.Dot(c.Up) / stopped.Dot(way); lean > upright && lean < slope {
		if found, ok := a.findShelf(c, way, over, lean); ok {
			return found, true
		}
	}
	if found, ok := a.findShelf(c, way, over, 0); ok {
		return found, true
	}
	return a.findShelf(c, way, over+radius, 0) // behind a moulding
}

// findShelf looks down a line inside a wall, which starts a distance along a way and leans back as the wall does.
func (a *Mantle) findShelf(c *amble.Character, way geom.Vec3, over, lean float64) (ledge, bool) {
	const shelves = 4 // that are tried, from the highest down
	radius := c.Def().Radius
	margin, lowest := float64(clearance*radius), geom.Max(c.Def().StepHeight, radius)
	line, foot := c.Up.AddScaled(way, lean), over-float64(lean*radius)
	for i, height := 0, a.Reach; i < shelves && height > lowest; i++ {
		ray := level.Ray(c.Position.AddScaled(way, foot).AddScaled(line, height))
		top, ok := c.Cast(ray, line.Scale(lowest-height), level.Filter{})
		if !ok {
			break
		}
		height -= top.Distance / line.Len()
		found := ledge{rise: height + margin, over: foot + float64(lean*height), yaw: geom.Heading(c.Up, way) - c.FrameYaw, platform: top.ID}
		if p := c.Probe(); slides(p, c.Up.Scale(found.rise)) && findsFloor(p, way.Scale(found.over), radius) {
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
