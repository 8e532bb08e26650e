package asset

import (
	"cmp"
	"errors"
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// A side is one of a box's three axes in the world, and half its length along it.
type side struct {
	direction geom.Vec3
	half      float64
}

// sides returns the middle of a node's box, the axis that is nearest to up, and then the
// thinner and the wider of the others. Those point along the node's -Z, +X or +Y.
func (s *site) sides() (middle geom.Vec3, tall, thin, wide side) {
	pose, box := s.pose(), s.box()
	turn, half := pose.Rotation, box.Size().Scale(0.5)
	tall, thin, wide = side{turn.Up(), half.Y}, side{turn.Forward(), half.Z}, side{turn.Right(), half.X}
	for _, other := range [...]*side{&thin, &wide} {
		if math.Abs(other.direction.Y) > math.Abs(tall.direction.Y) {
			tall, *other = *other, tall
		}
	}
	const rounding = 1e-4 // metres
	if wide.half < thin.half-rounding {
		thin, wide = wide, thin
	}
	if tall.direction.Y < 0 {
		tall.direction = tall.direction.Neg()
	}
	return pose.ToWorld(box.Center()), tall, thin, wide
}

// axes returns the pose of the platform that the node is under, or else that of the world.
func (s *site) axes() geom.Pose {
	if s.carrier == nil {
		return geom.Pose{Rotation: geom.Identity()}
	}
	return s.carrier.pose()
}

func readLadder(s *site) (amble.Ladder, error) {
	middle, tall, thin, wide := s.sides()
	up, axes, hasYaw := geom.Vec3{Y: 1}, s.axes(), s.has("yaw")
	keys := struct{ Yaw, Width float64 }{geom.Heading(up, thin.direction) - s.loader.Yaw, float64(2*wide.half) / s.loader.Scale}
	if err := s.take(&keys); err != nil {
		return amble.Ladder{}, err
	}
	facing, _ := geom.HeadingAxes(up, keys.Yaw+s.loader.Yaw)
	const tilted = 0.5
	if facing = axes.Rotation.Inverse().Rotate(facing); math.Abs(facing.Y) > tilted {
		return amble.Ladder{}, errors.New("the platform that this ladder is under lies on its side; apply that one's rotation")
	}
	ladder := amble.Ladder{
		Bottom: axes.ToLocal(middle.AddScaled(tall.direction, -tall.half)), Top: axes.ToLocal(middle.AddScaled(tall.direction, tall.half)),
		Width: float64(keys.Width * s.loader.Scale),
	}
	if !hasYaw {
		walls, err := s.walls()
		if err != nil {
			return ladder, err
		}
		if gap(walls, ladder, facing.Neg()) < gap(walls, ladder, facing) {
			facing = facing.Neg()
		}
	}
	ladder.Yaw = geom.Heading(up, facing)
	return ladder, nil
}

// gap returns how far a ladder's upper half is from a wall in a direction, up to a metre.
func gap(walls *level.Level, ladder amble.Ladder, direction geom.Vec3) float64 {
	if hit, ok := walls.Cast(level.Shape{A: ladder.Bottom.Lerp(ladder.Top, 0.5), B: ladder.Top}, direction, level.Filter{}); ok {
		return hit.Distance
	}
	return 1
}

func readWater(s *site) (amble.Water, error) {
	var keys struct {
		Flow  geom.Vec3
		Depth float64 `range:"0 1e12"`
	}
	volume, err := s.volume()
	err = cmp.Or(err, s.take(&keys))
	const shallowest = 0.01 // metres
	switch _, tall, _, _ := s.sides(); {
	case volume.Radius > 0:
	case keys.Depth > 0:
		deeper := float64(keys.Depth*s.loader.Scale) - float64(2*tall.half)
		along := s.pose().Rotation.Inverse().Rotate(tall.direction)
		volume = boxAt(volume.Center.AddScaled(tall.direction, float64(-deeper/2)), volume.Box.Size().AddScaled(along.Mul(along), deeper), s.pose().Rotation)
	case err == nil && 2*tall.half < shallowest:
		err = errors.New("water that is flat needs the key depth")
	}
	axes := s.axes()
	if volume.Center = axes.ToLocal(volume.Center); volume.Radius == 0 {
		volume = boxAt(volume.Center, volume.Box.Size(), axes.Rotation.Inverse().Mul(s.pose().Rotation))
	}
	return amble.Water{Volume: volume, Flow: axes.Rotation.Inverse().Rotate(s.vector(keys.Flow))}, err
}

func readSurface(s *site) (amble.SurfaceDef, error) {
	def := amble.DefaultSurface(s.surface)
	err := s.take(&def)
	def.Velocity = s.axes().Rotation.Inverse().Rotate(s.vector(def.Velocity))
	return def, err
}
