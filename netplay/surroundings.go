package netplay

import (
	"bytes"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// surroundings are what a client cannot predict, and so carries on in a straight
// line from the newest update: platforms that game code moves, and other characters.
type surroundings struct {
	basis     update // a copy of that update, with only the characters that could matter
	basisTick int64
	standIns  []amble.ID  // in the world
	moving    bool        // whether any of the platforms is
	lent      amble.State // to the hooks; a local would escape to the heap
}

const (
	standInRange = 6    // metres
	standInTime  = 0.25 // seconds for which another character is taken to keep its velocity
	carryTime    = 0.5  // and a platform
	jumpSpeed    = 100  // metres a second, past which a platform has been put somewhere and is not moving
)

// takeSurroundings reports whether the platforms differ from what was predicted.
func (c *Client) takeSurroundings(u *update) (changed bool) {
	b := &c.basis
	changed = c.moving || !bytes.Equal(b.table, u.table)
	b.worldTick, c.basisTick = u.worldTick, c.tickOf(u)
	b.platforms, b.table = append(b.platforms[:0], u.platforms...), append(b.table[:0], u.table...)
	c.moving = slices.ContainsFunc(b.platforms, func(p amble.Platform) bool { return p.Pose != p.Previous })

	c.pickStandIns(u)
	for _, id := range c.standIns {
		if b.find(id) < 0 && id != c.character && c.world.Fingerprint(id) != 0 {
			_ = c.world.Remove(id) // it is there
		}
	}
	c.standIns = c.standIns[:0]
	for i := range b.sketches {
		c.standIns = append(c.standIns, b.sketches[i].id)
	}
	return changed
}

func (c *Client) pickStandIns(u *update) {
	b := &c.basis
	b.sketches = b.sketches[:0]
	def := c.world.Def(c.character)
	if def == nil {
		return
	}
	c.lent = c.world.State(c.character)
	watched, reach := hooks.Reveal(c.world, &c.lent).Watched, standInRange+def.Radius+def.Height
	curious := isSocial(def) || len(def.Abilities) > 0 // an ability may query for characters
	for i := range u.sketches {
		s := &u.sketches[i]
		near := (curious || s.is(flagSocial)) && s.position().Distance(c.lent.Position) < reach+float64(s.n[partHeight])/placeSteps
		if (near || s.id == watched[0] || s.id == watched[1]) && s.id != c.character && c.kinds[s.definition()] != nil {
			b.sketches = append(b.sketches, *s)
		}
	}
}

// seek takes the world to the client's tick, which is that of the basis.
func (c *Client) seek() {
	hooks.Seek(c.world, uint32(amble.Tick(c.tick)+c.tickOffset), c.basis.platforms)
}

// extrapolate readies the surroundings for the next tick.
func (c *Client) extrapolate() {
	ahead := float64(c.tick-c.basisTick) / c.rate
	for i := 0; c.moving && ahead < carryTime && i < len(c.basis.platforms); i++ {
		c.carryOn(&c.basis.platforms[i])
	}
	poseOf := func(id amble.ID) (geom.Pose, bool) { return poseNow(c.world, id) }
	for i := range c.basis.sketches {
		s := &c.basis.sketches[i]
		if k := c.kinds[s.definition()]; k != nil && s.id != c.character {
			c.lent = c.basis.stateAt(c.world, s, poseOf)
			c.lent.Position = c.lent.Position.AddScaled(c.lent.Velocity.Across(c.lent.Up), geom.Min(ahead, standInTime))
			hooks.PutStandIn(c.world, k.fingerprint, &c.lent)
		}
	}
}

// carryOn repeats a platform's last known move.
func (c *Client) carryOn(p *amble.Platform) {
	def, ok := c.world.PlatformDef(p.ID)
	if !ok || p.Pose == p.Previous {
		return
	}
	middle := def.Shape.Bounds().Center()
	if p.Pose.ToWorld(middle).Distance(p.Previous.ToWorld(middle))*c.rate < jumpSpeed {
		now, _ := poseNow(c.world, p.ID)
		_ = c.world.MovePlatform(p.ID, p.Pose.Mul(p.Previous.Inverse()).Mul(now)) // refused only past the world's edge
	}
}

// cause guesses at what the client could not foresee.
func (c *Client) cause() Cause {
	const near = 3 // metres
	if c.verdict.lateInput {
		return CauseLateInput
	}
	feet := c.world.State(c.character).Position
	for _, p := range c.basis.platforms {
		def, ok := c.world.PlatformDef(p.ID)
		if now, _ := poseNow(c.world, p.ID); ok && p.Driven && def.Shape.Bounds().Placed(now).Grow(near).Contains(feet) {
			return CausePlatform
		}
	}
	for i := range c.basis.sketches {
		s := &c.basis.sketches[i]
		if (s.is(flagSocial) || isSocial(c.world.Def(c.character))) && s.position().Distance(feet) < near {
			return CauseCharacter
		}
	}
	return CauseGame
}
