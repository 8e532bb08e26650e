package anim

import (
	"errors"
	"strings"

	"github.com/amble/amble/geom"
)

// ways are the values of [Stance.Way] that have a state of their name.
var ways = [...]string{"climb", "swim", "mantle", "slide", "fly"}

// A wardrobe finds clips by name, and keeps the first error.
type wardrobe struct {
	body     *Humanoid
	clips    []*Clip
	borrowed []string // states
	err      error
}

// find returns the clip with the first of some names that one has, or nil.
func (w *wardrobe) find(names string) *Clip {
	for name := range strings.SplitSeq(names, " ") {
		if clip := w.keep(findClip(w.clips, name)); clip != nil {
			return clip
		}
	}
	return nil
}

func (w *wardrobe) keep(clip *Clip, err error) *Clip {
	if w.err == nil {
		w.err = err
	}
	return clip
}

// layer returns the locomotion graph. A state without a clip of its own borrows the likeliest.
func (w *wardrobe) layer() Layer {
	idle := State{Name: "idle", Motion: Motion{Clip: w.find("idle stand")}}
	move := w.paced("move", "walk walking walk_forward", "jog jogging", "run running run_forward", "sprint sprinting")
	if move.Pace == "" {
		w.keep(nil, errors.New("a hero needs a clip named walk or run"))
	}
	rise, fall, land := w.airborne(idle)
	crouch := w.own(idle, "crouch", w.find("crouch crouching crouch_idle crouching_idle"))
	sneak := w.paced("sneak", "sneak sneaking crouch_walk crouched_walking")
	if sneak.Pace == "" {
		sneak = w.own(move, "sneak", nil)
	}
	states := []State{idle, move, rise, fall, land, crouch, sneak}
	for i, way := range ways {
		s := w.own(fall, way, w.find(way+" "+[...]string{"climbing", "swimming", "mantling", "sliding", "flying"}[i]))
		s.Once = s.Once || way == "mantle"
		states = append(states, s)
	}
	return Layer{Name: "body", States: states}
}

// own returns a looping state for a clip or, without one, another state under the name.
func (w *wardrobe) own(fallback State, name string, clip *Clip) State {
	if fallback.Name = name; clip == nil {
		w.borrowed = append(w.borrowed, name)
		return fallback
	}
	return State{Name: name, Motion: Motion{Clip: clip}}
}

// paced blends walks by their measured speeds. It has no pace if there are none.
func (w *wardrobe) paced(name string, gaits ...string) State {
	s := State{Name: name, Motion: Motion{Input: "speed"}}
	var speeds []geom.Vec2
	for _, names := range gaits {
		clip := w.find(names)
		if clip != nil {
			clip = w.keep(w.body.MeasureWalk(clip))
		}
		if clip != nil && (len(speeds) == 0 || clip.Speed() > 1.01*speeds[len(speeds)-1].X) {
			s.Motion.Children, speeds = append(s.Motion.Children, Motion{Clip: clip}), append(speeds, geom.Vec2{X: clip.Speed()})
		}
	}
	if len(speeds) > 0 {
		space, err := NewBlendSpace(Blend1D, speeds)
		s.Motion.Space, s.Pace = space, "pace"
		w.keep(nil, err)
	}
	return s
}

// airborne finds the three parts of a jump, or cuts them from a whole one.
func (w *wardrobe) airborne(idle State) (rise, fall, land State) {
	var parts [3]*Clip
	if jump := w.find("jump jumping"); jump != nil {
		parts = w.cutJump(jump)
	}
	once := func(name string, clips ...*Clip) State {
		for _, clip := range clips {
			if clip != nil {
				return State{Name: name, Motion: Motion{Clip: clip}, Once: true}
			}
		}
		return State{Name: name, Motion: idle.Motion, Once: true}
	}
	falling := w.find("fall falling falling_idle jump_loop")
	rise = once("rise", w.find("rise jump_up jump_start"), parts[0], falling)
	fall = w.own(once("", parts[1], rise.Motion.Clip), "fall", falling)
	return rise, fall, once("land", w.find("land landing jump_land"), parts[2])
}

// cutJump cuts a jump where the feet leave the ground, at its top and where they are back.
// The character does the rising, so the clip's own is taken out.
func (w *wardrobe) cutJump(jump *Clip) (parts [3]*Clip) {
	h := w.body
	if jump = w.keep(h.inPlace(jump)); jump == nil {
		return parts
	}
	standing, highest := h.standing.position(h.pelvis).Y, 0.0
	leaves, top, returns := -1.0, 0.5, 0.5
	jump = w.keep(jump.shifted(h.root, func(phase float64, pose *Pose) geom.Vec3 {
		lift, height := geom.Min(h.legs[0].footing(pose).spot.Y, h.legs[1].footing(pose).spot.Y), pose.position(h.pelvis).Y
		if lift > 0.03*h.size {
			if returns = phase; leaves < 0 {
				leaves = phase
			}
			if height > highest {
				highest, top = height, phase
			}
		}
		return above.Scale(-geom.Max(0, geom.Min(lift, height-standing)))
	}))
	cuts := [...]float64{geom.Max(0, leaves), top, returns, 1}
	for i := 0; jump != nil && i < len(parts); i++ {
		parts[i] = w.keep(jump.Range(jump.name, float64(cuts[i]*jump.duration), float64(cuts[i+1]*jump.duration)))
	}
	return parts
}
