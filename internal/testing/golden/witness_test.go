package golden

import (
	"encoding/binary"
	"math"
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// mustHappen is what the run has to include, for its hashes to prove anything about it.
var mustHappen = []string{
	"agent: arrive",
	"jump", "land", "teleport", "select", "invalid_target", "out_of_bounds", "crush",
	"claim:lift", "claim:pad", "enter:box", "exit:box", "enter:sphere", "exit:sphere",
	"start:crouch", "start:run", "start:dash", "stop:dash", "start:rotate_towards", "start:restrict_rotation",
	"start:restrict_position", "start:root_motion", "start:align_to_ground",
	"start:climb", "start:mantle", "start:swim", "start:slide", "start:fly", "on grating", "on a head", "pressed on a wall",
	"on floor", "on ramp", "on hills", "on roof", "up a stair", "sliding", "on platform 1", "on platform 2", "on platform 4", "on platform 5",
	"under the planet", "under the moon", "on the ceiling", "moved by root motion", "at the lane's side",
	"solids touch", "softs overlap", "hasty", "stunned", "seated", "head in a wall",
}

// witness notes what happens in a run, and hashes the results that are no part of a world's state.
type witness struct {
	seen     map[string]int
	previous map[amble.ID]amble.State
	outputs  uint64
	blend    *anim.BlendSpace
}

func newWitness() *witness {
	points := []geom.Vec2{{}, {X: 1}, {X: -1}, {Y: 0.5}, {Y: 1}, {Y: -1}}
	return &witness{seen: map[string]int{}, previous: map[amble.ID]amble.State{}, blend: expect.Must(anim.NewBlendSpace(anim.BlendFreeformDirectional, points))}
}

func (t *witness) note(what string, happened bool) {
	if happened {
		t.seen[what]++
	}
}

func (t *witness) hash(numbers ...float64) {
	t.outputs = wire.Hash(t.outputs, expect.Must(binary.Append(nil, binary.LittleEndian, numbers)))
}

func (t *witness) hashVec(v geom.Vec3) { t.hash(v.X, v.Y, v.Z) }

func (t *witness) watch(r *run) {
	const everyFew = 8 // ticks between two looks at one character
	w := r.world
	for _, e := range w.Events() {
		t.seen[e.String()]++
		t.hash(float64(e.Kind), float64(e.Character), float64(e.Other), e.Value)
	}
	for _, o := range w.Outcomes() {
		t.hashVec(o.Moved)
	}
	for _, contact := range w.Contacts() {
		t.note("pressed on a wall", !contact.Ground)
		t.hashVec(contact.Impulse)
	}
	for i := int(w.Tick() % everyFew); i < characters; i += everyFew {
		a := &r.actors[i]
		s := w.State(a.id)
		t.query(w, s)
		t.watchGround(w, s)
		t.watchRole(r, a, s)
		t.previous[s.ID] = s
	}
}

func (t *witness) query(w *amble.World, s amble.State) {
	hit, _ := w.Cast(level.Sphere(s.Head(), 0.1), s.LookRotation().Forward().Scale(10), level.Filter{Characters: true, Ignore: s.ID})
	t.hashVec(hit.Normal)
	t.hash(hit.Distance, w.HeadDepth(s.ID), s.LookYaw())
	t.hash(t.blend.Weights(anim.Dots(s.Rotation(), s.Move), nil)...)
}

func (t *witness) watchGround(w *amble.World, s amble.State) {
	surface, before := w.SurfaceName(s.Ground.Platform, s.Ground.Surface), t.previous[s.ID]
	t.note("on "+surface, s.Grounded)
	t.note("on platform "+strconv.Itoa(int(s.Ground.Platform)), s.Grounded)
	t.note("up a stair", surface == "stairs" && s.Grounded && before.Grounded && s.Position.Y > before.Position.Y+0.15)
	t.note("on a head", s.Ground.Triangle < 0)
	t.note("sliding", s.Sliding && surface == "cliff")
	upsideDown := s.Grounded && s.Up.Y < -0.8
	t.note("under the "+surface, upsideDown)
	t.note("on the ceiling", upsideDown && surface == "roof")
}

func (t *witness) watchRole(r *run, a *actor, s amble.State) {
	w := r.world
	t.note("hasty", w.PresetActive(s.ID, "hasty"))
	t.note("stunned", w.PresetActive(s.ID, "stunned"))
	t.note("seated", s.Seated)
	switch a.role.name {
	case "rig":
		t.note("head in a wall", w.HeadDepth(s.ID) > 0)
	case "stroller":
		t.note("moved by root motion", s.Grounded && s.Move == geom.Vec3{} && s.Velocity.Len() > 2)
	case "laned":
		t.note("at the lane's side", math.Abs(math.Abs(s.Position.Dot(geom.Euler(0, 33, 0).Forward()))-0.5) < 1e-3)
	case "solid", "soft":
		for _, b := range r.actors {
			if b.role.name == a.role.name && b.id != a.id {
				gap := w.State(b.id).Position.Distance(s.Position) - w.Def(a.id).Radius - w.Def(b.id).Radius
				t.note("solids touch", a.role.name == "solid" && math.Abs(gap) < 0.02)
				t.note("softs overlap", a.role.name == "soft" && gap < -0.02)
			}
		}
	}
}
