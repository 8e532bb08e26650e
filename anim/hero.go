package anim

import (
	"errors"
	"math"
	"slices"

	"github.com/amble/amble/geom"
)

// Hero animates a humanoid from a character's [Stance], with clips that it finds by name. Its feet keep
// up with any speed and stay planted, and it can gesture and look about as it goes. It is not safe for concurrent use.
type Hero struct {
	Look *geom.Vec3 // the point in the world to look at, or nil
	Gaze Gaze

	body     *Humanoid
	animator *Animator
	feet     *Feet
	tracker  Tracker
	gestures []*Clip
	borrowed []string // the states that have no clip of their own

	ducking  float64 // from 0 to 1
	backward bool
	legYaw   float64 // degrees by which the hips are turned toward the way of travel
	incline  float64 // the rise over the run of the ground, up or down
}

// NewHero builds the layers "body", which is the locomotion graph, and "gesture", with any others on top.
// Names of clips are compared as for [NewSquashStretch]. Only a walk or a run is required.
//
//	idle                              standing
//	walk, jog, run, sprint            blended by the speeds that they are measured to have
//	rise, fall, land                  or one jump, which is cut in three
//	crouch, sneak                     standing and moving, while crouched
//	climb, swim, mantle, slide, fly   while the ability of that name is active
func NewHero(body *Humanoid, clips []*Clip, layers ...Layer) (*Hero, error) {
	if body == nil {
		return nil, errors.New("a hero needs a humanoid")
	}
	gesture := Layer{Name: "gesture", States: []State{{Name: "none"}}, Mask: make([]float64, body.skeleton.Len())}
	for i, clip := range clips {
		if err := body.owns(clip); err != nil {
			return nil, err
		}
		gesture.States = append(gesture.States, State{Name: indexed(clip.name, i), Motion: Motion{Clip: clip}, Once: true, Then: "none", ThenFade: gestureFade})
	}
	for joint := range gesture.Mask {
		if len(body.spine) > 0 && body.skeleton.holds(body.spine[0], joint) {
			gesture.Mask[joint] = 1
		}
	}
	w := wardrobe{body: body, clips: clips}
	graph := w.layer()
	if w.err != nil {
		return nil, w.err
	}
	animator, err := NewAnimator(body.skeleton, append([]Layer{graph, gesture}, layers...)...)
	if err != nil {
		return nil, err
	}
	return &Hero{Gaze: DefaultGaze(), body: body, animator: animator, feet: NewFeet(body), tracker: DefaultTracker(), gestures: slices.Clone(clips), borrowed: w.borrowed}, nil
}

// Animator returns the hero's, to work further layers, to hear its events, or to save it.
func (h *Hero) Animator() *Animator { return h.animator }

// Feet returns the hero's, for their footsteps.
func (h *Hero) Feet() *Feet { return h.feet }

// Gesture plays a clip once above the waist, unless it is playing already.
func (h *Hero) Gesture(name string) error {
	clip, err := findClip(h.gestures, name)
	if clip == nil && err == nil {
		err = errUnknown("clip", name)
	}
	if err == nil {
		gesture := &h.animator.layers[1]
		gesture.play(&gesture.states[1+slices.Index(h.gestures, clip)], gestureFade)
	}
	return err
}

// Update plays dt seconds and fills a pose, which faces -Z whichever way the model did.
func (h *Hero) Update(stance Stance, dt float64, pose *Pose) {
	if dt = elapsed(dt); !(stance.Velocity.Len() < maxRate) || !stance.Rotation.IsFinite() || !stance.Up.IsFinite() {
		stance.Body = Body{} // One bad frame must not spoil later ones.
	}
	p := h.tracker.Update(stance.Body, dt)
	h.choose(stance.Way, &p)
	h.stride(&p, dt)
	h.animator.Advance(dt)
	h.animator.Evaluate(pose)
	h.duck(stance.Way == "crouch", dt, pose)

	// The whole model is turned toward the way of travel, and the spine turns back.
	hips := geom.Euler(0, h.legYaw, 0)
	model := hips.Mul(h.body.facing.Inverse())
	stance.Rotation = stance.Rotation.Mul(model)
	h.feet.Update(stance, h.animator, dt, pose)
	if waist := h.body.spine[:min(3, max(0, len(h.body.spine)-1))]; math.Abs(h.legYaw) > minDistance && len(waist) > 0 {
		back := geom.Euler(0, -h.legYaw/float64(len(waist)), 0)
		for _, joint := range waist {
			pose.Turn(joint, back)
		}
	}
	var target *geom.Vec3
	if h.Look != nil {
		target = new(geom.Pose{Position: stance.Position, Rotation: stance.Rotation}.ToLocal(*h.Look))
	}
	h.Gaze.update(h.body, model.Inverse(), target, dt, pose)
	for i := range pose.joints {
		if t := &pose.joints[i]; pose.parent(i) < 0 {
			t.Position, t.Rotation = model.Rotate(t.Position), model.Mul(t.Rotation)
		}
	}
}

// duck stands in for a crouching clip that the model lacks: it bends the knees and bows.
func (h *Hero) duck(crouched bool, dt float64, pose *Pose) {
	const depth, bow, halfLife = 0.42, 50, 0.06 // of a leg's length; degrees; seconds
	wanted := 0.0
	if crouched && slices.Contains(h.borrowed, h.animator.layers[0].current.name) {
		wanted = 1
	}
	if h.ducking = geom.Damp(h.ducking, wanted, halfLife, dt); h.ducking < 1e-4 {
		h.ducking = 0
	}
	if h.feet.pelvis.duck = float64(h.ducking * depth * h.body.size); h.ducking > 0 && len(h.body.spine) > 1 {
		forward := geom.AxisAngle(h.body.facing.Right(), -bow*h.ducking)
		pose.Turn(h.body.spine[0], forward)
		pose.Turn(h.body.spine[len(h.body.spine)-1], forward.Inverse())
	}
}

// choose plays the state that suits what the character does.
func (h *Hero) choose(way string, p *Parameters) {
	const climbSpeed = 1.5 // m/s at which a climb plays as authored
	body := &h.animator.layers[0]
	moving := p.Velocity.Len() > h.tracker.IdleSpeed
	name, fade := "idle", 0.2
	switch {
	case slices.Contains(ways[:], way):
		name = way
	case p.Gait == GaitRise:
		name, fade = "rise", 0.1
	case p.Gait == GaitFall:
		name = "fall"
	case way == "crouch" && moving:
		name = "sneak"
	case way == "crouch":
		name = "crouch"
	case moving:
		name, fade = "move", 0.12
	case p.Gait == GaitLand || body.current.name == "land" && body.current.phase < 1:
		name, fade = "land", 0.06
	}
	if body.rate = 1; name == "climb" {
		body.rate = bounded(sign(p.RiseSpeed)*geom.Max(math.Abs(p.RiseSpeed), p.Velocity.Len())/climbSpeed, -maxRate, maxRate)
	}
	next, _ := body.find(name)
	from, starts := body.current, next != body.current && next.weight == 0
	body.play(next, fade)
	switch {
	case !starts || next.pace == nil:
	case from.pace != nil:
		next.seek(from.phase)
	default: // with the left foot under the body, as it is when standing
		h.animator.input("speed").value.X = p.Velocity.Len()
		next.weigh()
		next.seek(next.contact(0).share / 2)
	}
}

// stride turns the hips, and shares the speed out between longer and quicker steps.
func (h *Hero) stride(p *Parameters, dt float64) {
	const (
		maxLegYaw         = 70        // degrees
		forward, backward = 100, 120  // degrees off the front at which the walk changes direction
		shortest, longest = 0.4, 1.15 // steps, as shares of the clips' own
		halfLife          = 0.08      // seconds
	)
	s, speed, yaw := h.animator.layers[0].current, p.Velocity.Len(), 0.0
	if s.pace != nil {
		yaw = float64(geom.Atan2(p.Velocity.X, p.Velocity.Y) * geom.DegreesPerRadian)
		if h.backward = math.Abs(yaw) > backward || h.backward && math.Abs(yaw) > forward; h.backward {
			yaw = geom.AngleDelta(180, yaw)
		}
		blend := h.animator.input("speed")
		blend.value.X = geom.Damp(blend.value.X, speed, halfLife/2, dt)
		s.weigh()
		h.incline = geom.Damp(h.incline, geom.Min(1, math.Abs(h.feet.pelvis.climb())/geom.Max(speed, h.body.size)), 2*halfLife, dt)
		length := geom.Clamp(math.Sqrt(ratio(speed, s.speed())), shortest, longest) / (1 + float64(0.7*h.incline))
		if s.pace.value.X = speed / length; h.backward {
			s.pace.value.X *= -1
		}
	}
	h.legYaw = geom.Damp(h.legYaw, geom.Clamp(yaw, -maxLegYaw, maxLegYaw), halfLife, dt)
}
