package ability

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

var _ = amble.Register("swim", DefaultSwim)

// Swim moves a character along its look in [amble.Water] that is too deep to wade in, and with
// the current. With no input it floats with its eyes just above the surface, and from there it can
// jump, which gets it along no faster. It gives way to any other ability that holds the character up, such as [Climb] or [Mantle].
type Swim struct {
	amble.Lifecycle

	Speed        float64 `key:"speed" range:"0 1e4"`
	Acceleration float64 `key:"acceleration" range:"0 inf"` // which also brakes a plunge
	RiseSpeed    float64 `key:"rise_speed" range:"0 1e4"`   // at which it floats up
	Draft        float64 `key:"draft" range:"0.1 2"`        // the depth of the feet when afloat, as a share of the eyes' height
}

// DefaultSwim returns one at 3 metres per second. Under water the jump and crouch buttons swim up and down.
func DefaultSwim() *Swim {
	s := &Swim{Lifecycle: amble.DefaultLifecycle(), Speed: 3, Acceleration: 12, RiseSpeed: 1, Draft: 0.9}
	s.Blocks, s.Interrupts = []string{"crouch"}, []string{"crouch"}
	return s
}

// depth returns how deep the character is, as a share of its depth afloat.
func (s *Swim) depth(c *amble.Character) float64 {
	water, _ := c.Water()
	return water.Depth / s.afloat(c)
}

func (s *Swim) afloat(c *amble.Character) float64 {
	return float64(s.Draft * geom.Clamp(c.Def().Look.Offset.Y, c.Def().Radius, c.Def().Height))
}

// Depths as shares of that afloat.
const (
	awash     = 1.3
	submerged = 1.1
	wading    = 0.97
	stranded  = 0.5
)

// CanStart allows one who is in deep water, and not jumping out of it.
func (s *Swim) CanStart(c *amble.Character) bool { return !c.Seated && isAfloat(c, s.depth(c)) }

func isAfloat(c *amble.Character, depth float64) bool {
	return depth > submerged || depth > 1 && !c.AbilityActive("jump")
}

// isLeaping reports whether a swimmer is on its way out of the water, or falling back.
func isLeaping(c *amble.Character, depth float64) bool {
	return !isAfloat(c, depth) && (c.Support < amble.SupportFloat || c.AbilityActive("jump") || depth < stranded)
}

// Started ends a jump that has led deeper.
func (s *Swim) Started(c *amble.Character) { c.StopAbility("jump") }

// Vetoes keeps a jump from starting under water.
func (s *Swim) Vetoes(c *amble.Character, other amble.Ability) bool {
	_, isJump := other.(*amble.Jump)
	return isJump && s.depth(c) > submerged
}

// Update stops where the character can stand, or has left the water.
func (s *Swim) Update(c *amble.Character) {
	switch depth := s.depth(c); {
	case depth == 0, c.Seated, depth <= 1 && c.Grounded, depth < wading && c.Support >= amble.SupportFloat && isOverFloor(c):
		c.StopAbility(s.Name)
	case depth > submerged:
		c.StopAbility("jump")
	}
}

// AdjustMotion swims, floats and drifts.
func (s *Swim) AdjustMotion(c *amble.Character, m *amble.Motion) {
	const (
		surfacing = 4    // per second: the share of the way to the surface that it may cover
		level     = 0.01 // the sine of a pitch that is no dive
	)
	water, ok := c.Water()
	if !ok || m.Mode != amble.ModeWalk {
		return
	}
	if isLeaping(c, water.Depth/s.afloat(c)) {
		m.Speed, m.Flow = geom.Min(m.Speed, s.Speed), water.Flow.Across(c.Up)
		return
	}
	way := alongLook(c)
	lift := 1 - way.Len()
	if water.Depth < awash*s.afloat(c) && way.Dot(c.Up) > -level { // it does not cruise just under the surface
		lift = 1
	}
	flow := water.Flow.AddScaled(c.Up, float64(s.RiseSpeed*lift))
	most := float64(surfacing * (water.Depth - s.afloat(c)))
	m.Direction, m.Speed = way, s.Speed
	m.Flow = flow.AddScaled(c.Up, geom.Min(most-flow.AddScaled(way, s.Speed).Dot(c.Up), 0))
	m.Mode, m.Platform, m.Acceleration = amble.ModeHold, water.Platform, s.Acceleration
	keepOffBanks(c, m, geom.Max(most, 0))
}

// keepOffBanks makes a wall of a bank that is too steep to stand on, where sliding up it would lift a swimmer faster than a speed.
func keepOffBanks(c *amble.Character, m *amble.Motion, most float64) {
	const banks = 3 // that are met in one tick before it stops
	dt, velocity, wanted := c.TickLength(), c.Velocity, m.Flow.AddScaled(m.Direction, m.Speed)
	for met := 0; ; met++ {
		next := velocity.Add(wanted.Sub(velocity).Limit(float64(m.Acceleration * dt)))
		out, lifts := findBank(c, next.Across(c.Up), most)
		if lifts && met < banks {
			velocity, wanted = velocity.AddScaled(out, geom.Max(-velocity.Dot(out), 0)), wanted.AddScaled(out, geom.Max(-wanted.Dot(out), 0))
			continue
		}
		if lifts {
			next = c.Up.Scale(next.Dot(c.Up))
		}
		if met > 0 {
			m.Speed, m.Flow, m.Acceleration = 0, next, math.Inf(1)
		}
		return
	}
}

// findBank returns the level way out from a bank that would lift one who swims at a level velocity faster than a speed.
func findBank(c *amble.Character, velocity geom.Vec3, most float64) (out geom.Vec3, lifts bool) {
	const rounding = 1e-4 // of the speed
	speed, dt := velocity.Len(), c.TickLength()
	if speed <= 2*most { // no slope turns more than half of it upward
		return out, false
	}
	p, stride := c.Probe(), velocity.Scale(dt)
	p.Push(stride)
	turned := p.Position.Sub(c.Position).Sub(stride)
	normal := turned.Unit()
	if turned.Len() < rounding*speed*dt || -velocity.Dot(normal)*normal.Dot(c.Up) <= most+float64(rounding*speed) {
		return out, false
	}
	return normal.Across(c.Up).Unit(), !p.Place(p.Position) || !p.Grounded
}
