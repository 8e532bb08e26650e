package anim

import (
	"errors"
	"math"
	"slices"

	"github.com/amble/amble/geom"
)

// RootOptions says which part of a clip's motion moves the character.
type RootOptions struct {
	Joint     string // the joint that travels, such as the root or the hips
	Loop      bool   // copied to the track
	Vertical  bool   // height goes to the track too, as for a climb; otherwise it stays in the pose
	IgnoreYaw bool   // turning stays in the pose, as the sway of hips should
}

const (
	bakeRate        = 120 // samples a second: keys at 24, 30 or 60 a second fall on them
	maxBakeDuration = 600 // seconds
)

// BakeRoot splits a clip in two: the track that its root joint follows in model
// space, and a clip that plays in place. A character that is moved along the
// one while it plays the other looks just as the original does.
func (c *Clip) BakeRoot(options RootOptions) (track RootTrack, inPlace *Clip, err error) {
	joint, err := c.skeleton.Find(options.Joint)
	if err == nil && (c.duration == 0 || c.duration > maxBakeDuration) {
		err = errors.New("root motion needs a duration above 0 and up to 600 seconds")
	}
	if err != nil {
		return RootTrack{}, nil, within("clip", c.name, err)
	}
	track, locals := c.traceRoot(joint, options)
	if inPlace, err = c.withJoint(joint, locals); err == nil {
		err = track.Validate()
	}
	if err != nil {
		return RootTrack{}, nil, within("clip", c.name, errors.New("the root joint has no usable place; is a parent scaled to nothing?"))
	}
	return track, inPlace, nil
}

// traceRoot returns the track, and for each of its samples what is left to the joint.
func (c *Clip) traceRoot(joint int, options RootOptions) (RootTrack, []Transform) {
	track := RootTrack{Duration: c.duration, Loop: options.Loop}
	spans := c.spans()
	locals := make([]Transform, spans+1)
	var pose Pose
	c.Sample(0, &pose)
	start := pose.Place(joint).Transform()
	var body stride
	for i := range locals {
		c.Sample(c.duration*float64(i)/float64(spans), &pose)
		root := pose.Place(joint)
		if !options.IgnoreYaw {
			turn := root.Transform().Rotation.Mul(start.Rotation.Inverse())
			body.yaw += geom.AngleDelta(body.yaw, turn.Yaw(geom.Vec3{Y: 1}))
		}
		// The body goes wherever keeps the joint at its first place in the body's axes.
		body.move = root.Origin.Sub(turned(start.Position, body.yaw))
		if !options.Vertical {
			body.move.Y = 0
		}
		track.Positions, track.Yaws = append(track.Positions, body.move), append(track.Yaws, body.yaw)

		carrier := Identity()
		carrier.Position, carrier.Rotation = body.move, geom.Euler(0, body.yaw, 0)
		parent := carrier.Matrix().Mul(pose.Place(c.skeleton.joints[joint].Parent))
		locals[i] = parent.inverse().Mul(root).Transform()
	}
	return track, locals
}

// withJoint returns a copy of c in which a joint follows evenly spaced transforms.
func (c *Clip) withJoint(joint int, locals []Transform) (*Clip, error) {
	var times, positions, rotations, scales []float64
	for i, t := range locals {
		times = append(times, c.start+float64(c.duration*(float64(i)/float64(len(locals)-1))))
		positions = append(positions, t.Position.X, t.Position.Y, t.Position.Z)
		rotations = append(rotations, t.Rotation.X, t.Rotation.Y, t.Rotation.Z, t.Rotation.W)
		scales = append(scales, t.Scale.X, t.Scale.Y, t.Scale.Z)
	}
	changed, err := NewClip(c.skeleton, c.name, []Channel{
		{Joint: joint, Property: PropertyPosition, Times: times, Values: positions},
		{Joint: joint, Property: PropertyRotation, Times: times, Values: rotations},
		{Joint: joint, Property: PropertyScale, Times: times, Values: scales},
	})
	if err != nil {
		return nil, err
	}
	// The last channel to be applied wins.
	copied := *c
	copied.timelines, copied.walk = slices.Concat(c.timelines, changed.timelines), nil
	return &copied, nil
}

// shifted returns a copy of c in which a root joint is moved, by what shift makes of the pose at each phase.
func (c *Clip) shifted(root int, shift func(phase float64, pose *Pose) geom.Vec3) (*Clip, error) {
	locals := make([]Transform, c.spans()+1)
	var pose Pose
	for i := range locals {
		phase := float64(i) / float64(len(locals)-1)
		c.Sample(float64(phase*c.duration), &pose)
		locals[i] = pose.joints[root]
		locals[i].Position = locals[i].Position.Add(shift(phase, &pose))
	}
	return c.withJoint(root, locals)
}

// spans returns into how many even parts the clip is cut, to bake or to measure it.
func (c *Clip) spans() int {
	return max(1, int(math.Round(geom.Min(c.duration, maxBakeDuration)*bakeRate)))
}

// inverse is not finite if m flattens space.
func (m Matrix) inverse() Matrix {
	k := 1 / m.Determinant()
	x, y, z := m.Y.Cross(m.Z).Scale(k), m.Z.Cross(m.X).Scale(k), m.X.Cross(m.Y).Scale(k)
	inverse := Matrix{
		X: geom.Vec3{X: x.X, Y: y.X, Z: z.X},
		Y: geom.Vec3{X: x.Y, Y: y.Y, Z: z.Y},
		Z: geom.Vec3{X: x.Z, Y: y.Z, Z: z.Z},
	}
	inverse.Origin = inverse.Direction(m.Origin).Neg()
	return inverse
}
