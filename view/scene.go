package view

import (
	"sort"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/locomotion"
)

// Scene remembers a world's last two ticks, to draw its characters and platforms
// in between. What happened at a stroke is drawn at a stroke: a teleport, a step
// or snap turn, a forced look, and a body that a heading grid snapped round.
type Scene struct {
	// EyeHalfLife is the seconds in which the eyes make up half of a crouch or a stair; 0 for at once.
	EyeHalfLife float64

	tick          amble.Tick
	rate          float64
	actors, spare []actor // in order of ID
	platforms     mirror.Poses
}

// actor is one character in a scene.
type actor struct {
	id amble.ID
	span

	// How far above their true place the eyes are drawn.
	stairLag, crouchLag float64 // at the span's end
	lagBefore           float64 // both, at its start
}

// DefaultScene returns an empty scene whose eyes settle in about a fifth of a second.
func DefaultScene() Scene { return Scene{EyeHalfLife: 0.05} }

// Capture takes the world as it is. Call it after every step. Call it again
// after a command or a correction, and that shows without waiting for a tick.
// A world that has moved on by more than a tick, or back, is drawn as it stands.
func (s *Scene) Capture(world *amble.World) {
	stepped, old := world.Tick() == s.tick+1, s.actors
	if !stepped && world.Tick() != s.tick {
		old = nil
	}
	s.tick, s.rate = world.Tick(), world.Settings().Rate
	s.actors, s.spare = s.spare[:0], s.actors
	s.platforms = world.Mirror().Poses(s.platforms)

	states, outcomes := world.States(), world.Outcomes()
	for i := range states {
		state := &states[i]
		next := keyOf(state)
		for len(old) > 0 && old[0].id < state.ID {
			old = old[1:]
		}
		if len(old) == 0 || old[0].id != state.ID || old[0].to.jumpsTo(&next) {
			s.actors = append(s.actors, actor{id: state.ID, span: span{next, next}})
			continue
		}
		s.actors = append(s.actors, old[0])
		a := &s.actors[len(s.actors)-1]
		if !stepped {
			a.amend(next)
			continue
		}
		def := world.Def(a.id)
		a.extend(next)
		outcomes = a.cutEvents(outcomes)
		a.cutSnappedBody(def.TurnSpeed / s.rate)
		s.easeEyes(a, state, def)
	}
}

// cutEvents takes the actor's steps and snap turns out of its span. It returns the outcomes of later characters.
func (a *actor) cutEvents(outcomes []amble.Outcome) []amble.Outcome {
	for ; len(outcomes) > 0 && outcomes[0].Character <= a.id; outcomes = outcomes[1:] {
		o := &outcomes[0]
		if o.Character != a.id {
			continue
		}
		if o.Event.Translation == locomotion.TranslationRelative {
			a.skip(o.Moved)
		}
		if kind := o.Event.Rotation; kind == locomotion.RotationAbsolute || kind == locomotion.RotationRelative {
			a.snap(o.Turned)
		}
	}
	return outcomes
}

// cutSnappedBody shows at once a turn that is more than the body can make in a tick.
func (a *actor) cutSnappedBody(reach float64) {
	const margin = 1.75 // above the square root of 3, since yaw, pitch and roll can each turn by reach
	if angle(a.from.body, a.to.body) > margin*(reach+angle(a.from.frame, a.to.frame)) {
		a.from.body = a.to.body
	}
}

// easeEyes holds the eyes back from a stair and from a change of stance. It
// leaves alone slopes, jumps, lifts and a tracked player's own head.
func (s *Scene) easeEyes(a *actor, state *amble.State, def *amble.CharacterDef) {
	a.lagBefore = a.stairLag + a.crouchLag
	a.crouchLag -= a.to.stance() - a.from.stance()
	a.stairLag -= a.stair(state.Up, state.Carried.Scale(1/s.rate))
	left := geom.Damp(1, 0, positive(s.EyeHalfLife), 1/s.rate)
	a.stairLag = geom.Clamp(a.stairLag*left, -def.StepHeight, def.SnapDistance)
	a.crouchLag *= left
}

// Figure returns a character, if the scene has it, a share alpha of the way from the tick before last to the last.
func (s *Scene) Figure(id amble.ID, alpha float64) (Figure, bool) {
	i, ok := s.index(id)
	if !ok {
		return Figure{}, false
	}
	a := &s.actors[i]
	f := a.at(alpha)
	lag := f.Frame.Rotation.Up().Scale(geom.Lerp(a.lagBefore, a.stairLag+a.crouchLag, share(alpha)))
	f.Eyes.Position = f.Eyes.Position.Add(lag)
	if f.Tracked {
		f.Frame.Position = f.Frame.Position.Add(lag)
	}
	f.Speed = a.to.pivot.Distance(a.from.pivot) * s.rate
	f.TurnRate = angle(a.from.frame, a.to.frame) * s.rate
	return f, true
}

func (s *Scene) index(id amble.ID) (int, bool) {
	i := sort.Search(len(s.actors), func(i int) bool { return s.actors[i].id >= id })
	return i, i < len(s.actors) && s.actors[i].id == id
}

// isStale reports whether a character has come, gone or jumped since it was captured. One that is gone has the zero state.
func (s *Scene) isStale(id amble.ID, state *amble.State) bool {
	i, ok := s.index(id)
	if !ok {
		return state.ID != 0
	}
	k := &s.actors[i].to
	return state.ID == 0 || state.Position != k.feet || state.Teleports != k.teleports || state.LookVersion != k.lookVersion
}

// Platform is [Scene.Figure] for a platform.
func (s *Scene) Platform(id amble.ID, alpha float64) (geom.Pose, bool) {
	if s.platforms == nil {
		return geom.Pose{}, false
	}
	previous, pose, ok := s.platforms.Of(id)
	if !ok {
		return geom.Pose{}, false
	}
	return previous.Lerp(pose, share(alpha)), true
}
