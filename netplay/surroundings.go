package netplay

import (
	"bytes"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/mirror"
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
	moving   bool // whether any of the platforms is
	stirred  bool // or was
}

const (
	standInRange = 6    // metres
	standInTime  = 0.25 // seconds for which another character is taken to keep its velocity
	carryTime    = 0.5  // and a platform
)

// take makes an update the basis, and reports whether it is worth predicting again for. It keeps the notice's intents.
func (s *surroundings) take(u *update, n *notice, own amble.ID) (changed bool) {
	b := &s.basis
	s.stirred = s.moving || !bytes.Equal(b.table, u.table)
	changed = s.stirred || len(n.intents) > 0
	b.tick, b.worldTick, s.intents, n.intents = u.tick, u.worldTick, n.intents, s.intents[:0]
	b.drives, b.table = append(b.drives[:0], u.drives...), append(b.table[:0], u.table...)
	s.moving = slices.ContainsFunc(b.drives, func(p mirror.Drive) bool { return p.Pose != p.Previous })

	s.pickStandIns(u, own)
	for _, id := range s.standIns {
		if b.find(id) < 0 && id != own && s.world.Fingerprint(id) != 0 {
			_ = s.world.Mirror().Apply(mirror.Put{ID: id}) // which, unlike Remove, leaves its data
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
	feet := s.world.State(own).Position
	watched, reach := hiddenOf(s.world, own).Watched, standInRange+def.Radius+def.Height
	curious := isSocial(def) || len(def.Abilities) > 0 // an ability may query for characters
	for i := range u.summaries {
		other := &u.summaries[i]
		near := (curious || other.is(flagSocial)) && other.position().Distance(feet) < reach+float64(other.n[partHeight])/placeSteps
		if (near || other.id == watched[0] || other.id == watched[1]) && other.id != own && s.library.kinds[other.definition()] != nil {
			b.summaries = append(b.summaries, *other)
		}
	}
}

// enter puts the characters that are simulated into a world that has been taken back to the basis.
func (s *surroundings) enter(own amble.ID) {
	b := &s.basis
	if i := b.find(own); i >= 0 { // the player has been given it since
		b.summaries = slices.Delete(b.summaries, i, i+1)
	}
	for i := range b.summaries {
		if in := s.intents.find(b.summaries[i].id); in != nil {
			s.put(&b.summaries[i], 0, in.input(0).Held)
		}
	}
}

// extrapolate readies the surroundings for the tick after one.
func (s *surroundings) extrapolate(tick int64) {
	b, rate := &s.basis, s.world.Settings().Rate
	ahead := float64(tick-b.tick) / rate
	for i := 0; s.moving && ahead < carryTime && i < len(b.drives); i++ {
		if pose, _, ok := steadyPose(s.world, b.drives[i].ID); ok {
			_ = s.world.MovePlatform(b.drives[i].ID, pose) // refused only past the world's edge
		}
	}
	for i := range b.summaries {
		other := &b.summaries[i]
		if in := s.intents.find(other.id); in != nil && ahead < carryTime {
			_ = s.world.SetInput(other.id, in.input(max(tick+1-b.tick, 0))) // any numbers make a good input
		} else if in == nil {
			s.put(other, geom.Min(ahead, standInTime), 0)
		}
	}
}

// put places a stand-in where its velocity takes it in some seconds.
func (s *surroundings) put(other *summary, ahead float64, held amble.Buttons) {
	if k, m := s.library.kinds[other.definition()], s.world.Mirror(); k != nil {
		state, hidden := s.basis.stateAt(s.world, other, func(id amble.ID) (geom.Pose, bool) { return poseNow(s.world, id) }), other.hidden()
		state.Position, hidden.Held = state.Position.AddScaled(state.Velocity.Across(state.Up), ahead), uint32(held)
		standIn := mirror.StandIn[amble.State]{Fingerprint: k.fingerprint, State: m.Compose(state, hidden)}
		s.library.retry(k, func() error { return m.Apply(standIn) })
	}
}

// cause names what is near enough to have caused a correction, given the props that have just changed.
func (s *surroundings) cause(own amble.ID, changed []amble.ID) Cause {
	const near = 3 // metres
	feet := s.world.State(own).Position
	isNear := func(id amble.ID) bool {
		prop := propOf(s.world, id)
		return prop.Shape != nil && prop.Bounds.Grow(near).Contains(feet)
	}
	if slices.ContainsFunc(changed, isNear) || s.stirred && slices.ContainsFunc(s.basis.drives, func(d mirror.Drive) bool { return isNear(d.ID) }) {
		return CausePlatform
	}
	for i := range s.basis.summaries {
		other := &s.basis.summaries[i]
		if (other.is(flagSocial) || isSocial(s.world.Def(own))) && (s.intents.find(other.id) != nil || other.position().Distance(feet) < near) {
			return CauseCharacter
		}
	}
	return CauseGame
}
