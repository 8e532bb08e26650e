package view

import (
	"cmp"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// ways are the abilities that [anim.Hero] has states for. The first that is active counts.
var ways = [...]string{"mantle", "climb", "swim", "fly", "slide", "crouch"}

// Stance returns what [anim.Hero] and [anim.Feet] need of a character on this frame.
// It is good until the next call. For a character that is not there it is the zero stance.
func (l *Loop) Stance(id amble.ID) anim.Stance {
	figure, ok := l.Figure(id)
	if !ok {
		return anim.Stance{}
	}
	world := l.Controls.World
	l.terrain = Terrain{World: world, Alpha: l.Clock.Alpha()}
	return l.terrain.Stance(id, figure.Body)
}

// Terrain is a world with its platforms where they are drawn, which is up to a tick behind.
type Terrain struct {
	*amble.World
	Alpha float64 // as for [Scene.Platform]

	ridden amble.ID // by the character of the last stance
}

// Stance is [Loop.Stance] for a game that steps its world in another way. body is that of the character's [Figure].
func (t *Terrain) Stance(id amble.ID, body geom.Pose) anim.Stance {
	state := t.State(id)
	t.ridden = state.Ground.Platform
	stance := anim.Stance{Body: state.Body(), Position: body.Position, Terrain: t, Platforms: t}
	stance.Rotation = body.Rotation
	if def := t.Def(id); def != nil {
		stance.Filter.IgnoreLayers = def.IgnoreLayers
	}
	for _, way := range ways {
		if stance.Way == "" && t.AbilityActive(id, way) {
			stance.Way = way
		}
	}
	return stance
}

// Platform returns a platform's pose as it is drawn.
func (t *Terrain) Platform(id amble.ID) (geom.Pose, bool) {
	return platformAt(t.Platforms(), id, t.Alpha)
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
	def, ok := t.PlatformDef(platform)
	if !ok {
		return level.Hit{}, false
	}
	pose, _ := t.Platform(platform)
	shape.A, shape.B = pose.ToLocal(shape.A), pose.ToLocal(shape.B)
	hit, found := def.Shape.Cast(shape, pose.Rotation.Inverse().Rotate(travel), filter)
	hit.ID, hit.Point = platform, pose.ToWorld(hit.Point)
	hit.Normal, hit.FaceNormal = pose.Rotation.Rotate(hit.Normal), pose.Rotation.Rotate(hit.FaceNormal)
	return hit, found
}
