package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// ride takes the character along with its frame of reference, and lets platforms turn, push and crush it.
func (c *Character) ride() {
	if c.mayRide && !c.isLeftAlone() {
		c.rideAlong()
	}
}

// isLeftAlone reports whether the character is in the air or on what stands still, with no platform near, which is no ride.
func (c *Character) isLeftAlone() bool {
	w := c.world
	return len(w.scenery.surfaces) == 0 && !c.Seated && !c.crushed && !c.intruded && c.Carried == (geom.Vec3{}) &&
		(c.Ground.Platform == 0 || c.motor.KnowsStill(c.Ground.Platform)) && c.solvedRide() == nil &&
		(!w.space.Has(space.Platforms) || c.motor.Watch.LacksAround(&w.space, space.Platforms, rideMiddle(c.State), rideReach(c.State, c.rules.Radius)))
}

// rideMiddle and rideReach give the cube in which a platform may touch a character.
func rideMiddle(s *State) geom.Vec3 { return s.Position.AddScaled(s.Up, float64(s.Height/2)) }

func rideReach(s *State, radius float64) float64 {
	return float64(s.Height/2) + float64(2*motor.Skin(radius))
}

// isUnsettled reports whether a character has a ride to take, even in a world where nothing moves.
func (s *State) isUnsettled() bool {
	return s.Ground.Platform != 0 || s.crushed || s.intruded || s.Carried != (geom.Vec3{})
}

// needsMotor reports whether the motor's ride could change anything. A test holds it to that.
func (c *Character) needsMotor(under *motor.Mover) bool {
	return c.crushed || c.intruded || c.Ground.Platform != 0 && (under == nil || !under.Enabled) ||
		c.isMoved(c.slot, c.rules.Radius, under) || c.solvedRide() != nil
}

// isMoved reports whether character i is carried, or a moving platform is in the cube round it.
func (k *worker) isMoved(i int, radius float64, under *motor.Mover) bool {
	w := k.world
	s := &w.states[i]
	if s.Carried != (geom.Vec3{}) || under != nil && under.Enabled && !under.IsStill() {
		return true
	}
	if !w.space.Has(space.Platforms) {
		return false
	}
	middle, half := rideMiddle(s), rideReach(s, radius)
	if w.caches[i].near.LacksAround(&w.space, space.Platforms, middle, half) {
		return false
	}
	bounds := geom.Box{Min: middle, Max: middle}.Grow(half)
	for _, item := range k.motor.Search.Near(&w.space, &w.caches[i].near, space.Filter{Kinds: space.Platforms}, bounds) {
		if w.scenery.movers.List[item.Slot].Bounds.Overlaps(bounds) {
			return true
		}
	}
	return false
}

func (c *Character) rideAlong() {
	start, normal, under := c.Position, c.Ground.Normal, c.underfoot()
	riding := under != nil && under.Enabled && !c.Sliding
	if c.Seated {
		c.Position = c.seatPosition()
	} else if c.needsMotor(under) {
		c.collideWithPlatforms()
	} else if len(c.world.scenery.surfaces) == 0 && c.Ground.Triangle >= 0 {
		return // it is at rest in the world, and there is no ground to feel
	}
	c.anchor, c.ridden, c.intruded = c.Position, c.Position.Sub(start), false
	if riding && under.Pose.Rotation != under.Previous.Rotation {
		turn := headingChange(under, normal, c.Up)
		c.turnFrame(turn)
		c.turnBody(turn)
	}
	switch {
	case c.Grounded:
		belt := c.feelSurface()
		c.Carried, c.owed = c.groundVelocity().Add(belt), belt.Scale(c.dt)
	case riding && c.Ground.Platform == under.ID:
		c.Carried = c.world.scenery.velocityAt(under.ID, c.Position)
	case c.Seated:
		c.Carried = geom.Vec3{}
	}
}

// underfoot returns the platform of the character's Ground, or nil.
func (c *Character) underfoot() *motor.Mover {
	if c.Ground.Platform == 0 {
		return nil
	}
	movers, hint := &c.world.scenery.movers, &c.world.caches[c.slot].groundSlot
	if int(*hint) >= len(movers.List) || movers.List[*hint].ID != c.Ground.Platform {
		slot, ok := movers.Find(c.Ground.Platform)
		if !ok {
			return nil
		}
		*hint = slot
	}
	return &movers.List[*hint]
}

// headingChange returns how far a platform has turned a rider to the right. It is measured with the
// deck under the rider stood upright, before and after, so pitching and rolling add up to no turn.
func headingChange(under *motor.Mover, deck, up geom.Vec3) float64 {
	const roughlyUp = 0.5
	if deck == (geom.Vec3{}) { // for a seat or a ladder
		if deck = under.Previous.Rotation.Up(); deck.Dot(up) < roughlyUp {
			deck = up
		}
	}
	turn := under.Pose.Rotation.Mul(under.Previous.Rotation.Inverse())
	return geom.Between(turn.Rotate(deck), up).Mul(turn).Mul(geom.Between(up, deck)).Yaw(up)
}

// seatPosition returns where a seated character is once its platform, if any, has moved.
func (c *Character) seatPosition() geom.Vec3 {
	if under := c.world.scenery.mover(c.Ground.Platform); under != nil && under.Enabled {
		return under.Pose.ToWorld(under.Previous.ToLocal(c.Position))
	}
	return c.Position
}

func (c *Character) collideWithPlatforms() {
	c.motor.Fences = c.motor.Fences[:0]
	m := c.loadMotor()
	var ridden motor.Ridden
	if r := c.solvedRide(); r != nil {
		m.Body, ridden = r.body, r.Ridden
	} else {
		ridden = m.Ride(c.intruded)
	}
	if ridden.CrushedBy != 0 && !c.crushed {
		c.report(Event{Kind: EventCrush, Other: ridden.CrushedBy})
	}
	if c.crushed = m.Crushed; !m.Ground.Firm {
		c.Velocity = m.Velocity
		c.owed = ridden.Flown(c.Velocity.Scale(c.dt)).Neg()
	}
	c.storeMotor()
}

// followGround returns where a point that was picked before this tick is now, if it lay within a depth over a platform.
func (c *Character) followGround(point geom.Vec3, depth float64) geom.Vec3 {
	if !c.world.space.Has(space.Platforms) {
		return point
	}
	from, down := point.AddScaled(c.Up, c.rules.Radius), c.Up.Scale(-c.rules.Radius-depth)
	nearest, followed := down.Len(), point
	if hit, ok := c.Cast(level.Ray(from), down, level.Filter{}); ok && c.world.scenery.velocityAt(hit.ID, hit.Point) == (geom.Vec3{}) {
		nearest = hit.Distance
	}
	reach := geom.Box{Min: from.Min(from.Add(down)), Max: from.Max(from.Add(down))}
	for _, item := range c.motor.Search.Within(&c.world.space, space.Filter{Kinds: space.Platforms}, reach) {
		m := &c.world.scenery.movers.List[item.Slot]
		ray, travel := level.Ray(m.Previous.ToLocal(from)), m.Previous.Rotation.Inverse().Rotate(down)
		if hit, ok := m.Shape.Cast(ray, travel, level.Filter{IgnoreLayers: c.rules.IgnoreLayers}); ok && hit.Distance < nearest {
			nearest, followed = hit.Distance, m.Pose.ToWorld(m.Previous.ToLocal(point))
		}
	}
	return followed
}
