package netplay

import (
	"bytes"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// surroundings are what a client can only guess from the newest update: platforms that
// game code moves, and other characters. Players who are near are simulated from their
// latest inputs, and the rest goes on as it was going.
type surroundings struct {
	world   *amble.World
	library *library

	basis    update  // a copy of that update, with only the characters that could matter
	intents  intents // of some of those
	standIns []amble.ID
	moving   bool        // whether any of the platforms is
	lent     amble.State // to the hooks; a local would escape to the heap
}

const (
	standInRange = 6    // metres
	standInTime  = 0.25 // seconds for which another character is taken to keep its velocity
	carryTime    = 0.5  // and a platform
	jumpSpeed    = 100  // metres a second, past which a platform has been put somewhere and is not moving
)

// take makes an update the basis, and reports whether it is worth predicting again for. It keeps the notice's intents.
func (s *surroundings) take(u *update, n *notice, own amble.ID) (changed bool) {
	b := &s.basis
	changed = s.moving || !bytes.Equal(b.table, u.table) || len(n.intents) > 0
	b.tick, b.worldTick, s.intents, n.intents = u.tick, u.worldTick, n.intents, s.intents[:0]
	b.platforms, b.table = append(b.platforms[:0], u.platforms...), append(b.table[:0], u.table...)
	s.moving = slices.ContainsFunc(b.platforms, func(p amble.Platform) bool { return p.Pose != p.Previous })

	s.pickStandIns(u, own)
	for _, id := range s.standIns {
		if b.find(id) < 0 && id != own && s.world.Fingerprint(id) != 0 {
			_ = s.world.Remove(id) // it is there
		}
	}
	s.standIns = s.standIns[:0]
	for i := range b.summaries {
		s.standIns = append(s.standIns, b.summaries[i].id)
	}
	return changed
}

func (s *surroundings) pickStandIns(u *update, own amble.ID) {
	b := &s.basis
	b.summaries = b.summaries[:0]
	def := s.world.Def(own)
	if def == nil {
		return
	}
	s.lent = s.world.State(own)
	watched, reach := hooks.Reveal(s.world, &s.lent).Watched, standInRange+def.Radius+def.Height
	curious := isSocial(def) || len(def.Abilities) > 0 // an ability may query for characters
	for i := range u.summaries {
		other := &u.summaries[i]
		near := (curious || other.is(flagSocial)) && other.position().Distance(s.lent.Position) < reach+float64(other.n[partHeight])/placeSteps
		if (near || other.id == watched[0] || other.id == watched[1]) && other.id != own && s.library.kinds[other.definition()] != nil {
			b.summaries = append(b.summaries, *other)
		}
	}
}

// seek takes the world to the basis.
func (s *surroundings) seek(own amble.ID) {
	b := &s.basis
	if i := b.find(own); i >= 0 { // the player has been given it since
		b.summaries = slices.Delete(b.summaries, i, i+1)
	}
	hooks.Seek(s.world, uint32(b.worldTick), b.platforms)
	for i := range b.summaries {
		if s.intents.find(b.summaries[i].id) != nil {
			s.put(&b.summaries[i], 0)
		}
	}
}

// extrapolate readies the surroundings for the tick after one.
func (s *surroundings) extrapolate(tick int64) {
	b, rate := &s.basis, s.world.Settings().Rate
	ahead := float64(tick-b.tick) / rate
	for i := 0; s.moving && ahead < carryTime && i < len(b.platforms); i++ {
		if pose, ok := steadyPose(s.world, b.platforms[i].ID); ok && b.platforms[i].Driven {
			_ = s.world.MovePlatform(b.platforms[i].ID, pose) // refused only past the world's edge
		}
	}
	for i := range b.summaries {
		other := &b.summaries[i]
		if in := s.intents.find(other.id); in != nil && ahead < carryTime {
			_ = s.world.SetInput(other.id, in.input(max(tick+1-b.tick, 0))) // any numbers make a good input
		} else if in == nil {
			s.put(other, geom.Min(ahead, standInTime))
		}
	}
}

// put places a stand-in where its velocity takes it in some seconds.
func (s *surroundings) put(other *summary, ahead float64) {
	if k := s.library.kinds[other.definition()]; k != nil {
		s.lent = s.basis.stateAt(s.world, other, func(id amble.ID) (geom.Pose, bool) { return poseNow(s.world, id) })
		s.lent.Position = s.lent.Position.AddScaled(s.lent.Velocity.Across(s.lent.Up), ahead)
		hooks.PutStandIn(s.world, k.fingerprint, &s.lent)
	}
}

// steadyPose returns where a platform that is moving gets to by repeating its last move.
func steadyPose(world *amble.World, id amble.ID) (geom.Pose, bool) {
	p := findPlatform(world.Platforms(), id)
	if p == nil || p.Pose == p.Previous {
		return geom.Pose{}, false
	}
	def, _ := world.PlatformDef(id)
	middle := def.Shape.Bounds().Center()
	speed := p.Pose.ToWorld(middle).Distance(p.Previous.ToWorld(middle)) * world.Settings().Rate
	return p.Pose.Mul(p.Previous.Inverse()).Mul(p.Pose), speed < jumpSpeed
}

// cause names what among the surroundings is near enough to have caused a correction.
func (s *surroundings) cause(own amble.ID) Cause {
	const near = 3 // metres
	feet := s.world.State(own).Position
	for _, p := range s.basis.platforms {
		def, ok := s.world.PlatformDef(p.ID)
		if now, _ := poseNow(s.world, p.ID); ok && p.Driven && def.Shape.Bounds().Placed(now).Grow(near).Contains(feet) {
			return CausePlatform
		}
	}
	for i := range s.basis.summaries {
		other := &s.basis.summaries[i]
		if (other.is(flagSocial) || isSocial(s.world.Def(own))) && (s.intents.find(other.id) != nil || other.position().Distance(feet) < near) {
			return CauseCharacter
		}
	}
	return CauseGame
}
