package view

import (
	"cmp"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/level"
)

// wayOf returns the [anim.Stance.Way] of a character.
func wayOf(active func(ability string) bool) string {
	for _, way := range [...]string{"mantle", "climb", "swim", "fly", "slide", "crouch"} {
		if active(way) {
			return way
		}
	}
	return ""
}

// Stance returns what [anim.Hero] and [anim.Feet] need of a character on this frame.
// It is good until the next call. For a character that is not there it is the zero stance.
func (l *Loop) Stance(id amble.ID) anim.Stance {
	figure, ok := l.Figure(id)
	if !ok {
		return anim.Stance{}
	}
	l.terrain = Terrain{World: l.Controls.World, Drawn: l}
	active := func(ability string) bool { return l.terrain.AbilityActive(id, ability) }
	return l.terrain.Stance(id, figure.Body, l.terrain.State(id).Body(), active)
}

// Terrain is a world with its platforms where they are drawn, which is up to a tick behind.
type Terrain struct {
	*amble.World
	Drawn anim.Platforms // such as a [Loop] or a network client

	ridden amble.ID // by the character of the last stance
}

// Stance is [Loop.Stance] for a game that steps its world in another way. body is that of the character's
// [Figure]. active reports whether it has an active ability of some name, as a network client's avatar does.
func (t *Terrain) Stance(id amble.ID, body geom.Pose, motion anim.Body, active func(ability string) bool) anim.Stance {
	stance := anim.Stance{Body: motion, Position: body.Position, Terrain: t, Platforms: t.Drawn, Way: wayOf(active)}
	stance.Rotation, t.ridden = body.Rotation, 0
	if i, ok := t.Index(id); ok {
		state := &t.States()[i]
		t.ridden, stance.Belt, stance.Filter.IgnoreLayers = state.Ground.Platform, t.belt(state), t.Def(id).IgnoreLayers
	}
	return stance
}

// belt returns the part of what carries a character that is not its platform's own motion.
func (t *Terrain) belt(state *amble.State) geom.Vec3 {
	const curve = 0.25 // m/s by which a platform that turns or swings may differ from tick to tick
	ridden := t.Mirror().Prop(mirror.Query{ID: state.Ground.Platform})
	if ridden.Shape == nil {
		return state.Carried
	}
	moved := state.Position.Sub(ridden.Previous.ToWorld(ridden.Pose.ToLocal(state.Position)))
	if belt := state.Carried.AddScaled(moved, -t.Settings().Rate); belt.Len() > curve {
		return belt
	}
	return geom.Vec3{}
}

// Cast is [amble.World.Cast], with the platform that is ridden, and any other that is hit, where it is drawn.
func (t *Terrain) Cast(shape level.Shape, travel geom.Vec3, filter level.Filter) (level.Hit, bool) {
	others := filter
	others.Ignore = cmp.Or(filter.Ignore, t.ridden)
	hit, found := t.World.Cast(shape, travel, others)
	if drawn, ok := t.castAt(hit.ID, shape, travel, filter); ok {
		hit = drawn
	}
	if ridden, ok := t.castAt(t.ridden, shape, travel, filter); ok && (!found || ridden.Distance < hit.Distance) {
		return ridden, true
	}
	return hit, found
}

func (t *Terrain) castAt(platform amble.ID, shape level.Shape, travel geom.Vec3, filter level.Filter) (level.Hit, bool) {
	if platform == 0 || platform == filter.Ignore {
		return level.Hit{}, false
	}
	def, exists := t.PlatformDef(platform)
	pose, drawn := t.Drawn.Platform(platform)
	if !exists || !drawn {
		return level.Hit{}, false
	}
	shape.A, shape.B = pose.ToLocal(shape.A), pose.ToLocal(shape.B)
	hit, found := def.Shape.Cast(shape, pose.Rotation.Inverse().Rotate(travel), filter)
	hit.ID, hit.Point = platform, pose.ToWorld(hit.Point)
	hit.Normal, hit.FaceNormal = pose.Rotation.Rotate(hit.Normal), pose.Rotation.Rotate(hit.FaceNormal)
	return hit, found
}
