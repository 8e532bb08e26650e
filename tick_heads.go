package amble

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/space"
)

// heads lets characters stand on those who carry. A head is a flat disc as wide as its capsule.
//
// During a tick nobody sees where another is going, so a rider takes the head to go on at its
// velocity. Afterwards, on one thread, it is moved by what the head has done besides.
type heads struct {
	any    bool
	list   []head // beside the peers, if any carries
	riders []int32
}

// head is the top of a character who carries, at the start of the tick.
type head struct {
	crown, velocity geom.Vec3
	teleports       uint16
	followed        bool // whether the character has caught up with any head that it stands on itself
}

// maxStack bounds how many stand on each other and keep up exactly.
const maxStack = 64

func crownOf(s *State, radius float64) geom.Vec3 {
	return s.Position.AddScaled(s.Up, s.Height+motor.Skin(radius))
}

// note must follow the update of the peers at the start of a tick.
func (h *heads) note(w *World) {
	h.list = resized(h.list, len(w.states))
	for i := range w.states {
		s := &w.states[i]
		h.list[i] = head{crown: crownOf(s, w.crowd.peers[i].shape.Radius), velocity: s.Velocity.Add(s.Carried), teleports: s.Teleports}
	}
}

// stacked reports whether one of two peers is over the other's head, and can stand on it. They are then not in each other's way.
func (k *crowd) stacked(a, b int32) bool { return k.heads.any && (k.isOver(a, b) || k.isOver(b, a)) }

func (k *crowd) isOver(upper, lower int32) bool {
	rider, carrier := &k.peers[upper], &k.peers[lower]
	feet := rider.shape.A.AddScaled(rider.up, -rider.shape.Radius).Sub(k.heads.list[lower].crown)
	return carrier.carries(rider.up) && feet.Dot(rider.up) >= -motor.Skin(rider.shape.Radius) && feet.Across(rider.up).Len() <= carrier.shape.Radius
}

// carries reports whether the peer's head is ground to one who has some up.
func (p *peer) carries(up geom.Vec3) bool {
	const alike = 0.99 // the cosine of the angle between the two ups
	return p.rules.Carries && p.up.Dot(up) > alike
}

// restOnHeads puts the motor's capsule on a head that it has come down on, or stood on and has not left.
func (c *Character) restOnHeads() {
	w, m := c.world, &c.motor
	if !c.rules.Solid || !w.stepping || m.Floating || c.placing || c.probing {
		return
	}
	start, skin := c.anchor.Sub(c.ridden), motor.Skin(c.rules.Radius)
	near := geom.Box{Min: start.Min(m.Position), Max: start.Max(m.Position)}.Grow(c.rules.Height)
	for _, item := range m.Search.Within(&w.space, space.Filter{Kinds: space.Solids}, near) {
		p, h := &w.crowd.peers[item.Slot], &w.crowd.heads.list[item.Slot]
		if p.id == c.ID || !p.carries(c.Up) || touchBetween(c.rules, p.rules) != touchSolid || !p.shape.Bounds().Overlaps(near) {
			continue
		}
		standing, velocity := c.Grounded && c.Ground.Platform == p.id, h.velocity
		if standing {
			velocity = c.Carried
		}
		feet := m.Position.Sub(h.crown.AddScaled(velocity, c.dt))
		height, rise := feet.Dot(c.Up), c.Velocity.Add(c.Carried).Sub(velocity).Dot(c.Up)
		switch {
		case feet.Across(c.Up).Len() > p.shape.Radius || start.Sub(h.crown).Dot(c.Up) < -skin:
		case m.Ground.Firm && height > -skin: // it has other ground
		case standing && height < skin || height <= 0 && rise <= c.leastRise():
			m.Fences = m.Fences[:0]
			m.Push(c.Up.Scale(-height))
			m.Ground = motor.Ground{Normal: c.Up, Mover: p.id, Triangle: -1, Surface: math.MaxUint16, Firm: true}
			c.headVelocity = velocity
			return
		}
	}
}

// groundVelocity returns how fast the character's ground moves, a conveyor aside.
func (c *Character) groundVelocity() geom.Vec3 {
	if c.Ground.Triangle < 0 {
		return c.headVelocity
	}
	return c.world.scenery.velocityAt(c.Ground.Platform, c.Position)
}

// follow has the riders catch up with their heads, once all have been stepped.
func (h *heads) follow(w *World) {
	k := w.threads.workers[0]
	events := len(k.events)
	for i := range int32(len(w.states)) {
		// Whoever is lowest goes first.
		h.riders = h.riders[:0]
		for rider := i; !h.list[rider].followed && len(h.riders) < maxStack; {
			h.list[rider].followed = true
			carrier, rides := carrierOf(w, rider)
			if !rides {
				break
			}
			h.riders, rider = append(h.riders, rider), carrier
		}
		for last := len(h.riders) - 1; last >= 0; last-- {
			h.catchUp(k, h.riders[last])
		}
	}
	w.threads.batches = append(w.threads.batches, reports{events: k.events[events:]})
}

func carrierOf(w *World, rider int32) (carrier int32, rides bool) {
	if g := &w.states[rider].Ground; g.Triangle < 0 {
		i, ok := w.index(g.Platform)
		return int32(i), ok
	}
	return 0, false
}

func (h *heads) catchUp(k *worker, rider int32) {
	w := k.world
	carrier, _ := carrierOf(w, rider)
	c, was, is := k.bind(int(rider)), &h.list[carrier], &w.states[carrier]
	if is.Teleports != was.teleports {
		c.leaveGround()
		return
	}
	c.motor.Fences = c.motor.Fences[:0]
	c.loadMotor().Push(crownOf(is, w.crowd.peers[carrier].shape.Radius).Sub(was.crown.AddScaled(c.Carried, c.dt)))
	c.Position, c.Carried, c.motor.Corners = c.motor.Position, is.Velocity.Add(is.Carried), c.motor.Corners[:0]
	c.touchTriggers()
}
