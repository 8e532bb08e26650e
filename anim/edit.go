package anim

import (
	"math"

	"github.com/amble/amble/geom"
)

// Edits in model space. Each changes one joint's local transform, so its descendants come along.
// They are exact where the joint's ancestors are scaled alike on all three axes.

// Place returns one joint's matrix in model space, or the identity for -1.
func (p *Pose) Place(joint int) Matrix {
	if joint < 0 {
		return Identity().Matrix()
	}
	m := p.joints[joint].Matrix()
	for joint = p.parent(joint); joint >= 0; joint = p.parent(joint) {
		parent := p.joints[joint].Matrix()
		m.setProduct(&parent, m.X, m.Y, m.Z, m.Origin)
	}
	return m
}

func (p *Pose) parent(joint int) int { return p.skeleton.joints[joint].Parent }

// position is the origin of [Pose.Place], for less work.
func (p *Pose) position(joint int) geom.Vec3 { return p.toModel(joint, geom.Vec3{}) }

// toModel returns where a point in a joint's axes is.
func (p *Pose) toModel(joint int, point geom.Vec3) geom.Vec3 {
	for ; joint >= 0; joint = p.parent(joint) {
		t := &p.joints[joint]
		point = t.Rotation.Rotate(point.Mul(t.Scale)).Add(t.Position)
	}
	return point
}

// rotation returns how a joint is turned in model space. Mirrors are left out, so two of one joint can be compared.
func (p *Pose) rotation(joint int) geom.Quat {
	q := geom.Identity()
	for ; joint >= 0; joint = p.parent(joint) {
		t := &p.joints[joint]
		axis := t.mirror(geom.Vec3{X: q.X, Y: q.Y, Z: q.Z})
		q = t.Rotation.Mul(geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: q.W})
	}
	return q
}

// mirror takes the axis of a rotation through the transform's negative scales, either way.
func (t *Transform) mirror(axis geom.Vec3) geom.Vec3 {
	s := t.Scale
	if s.X >= 0 && s.Y >= 0 && s.Z >= 0 {
		return axis
	}
	return axis.Mul(geom.Vec3{X: sign(float64(s.Y * s.Z)), Y: sign(float64(s.Z * s.X)), Z: sign(float64(s.X * s.Y))})
}

func sign(x float64) float64 { return math.Copysign(1, x) }

// toLocal takes a move, or the axis of a rotation, from model space into a joint's own axes.
func (p *Pose) toLocal(joint int, v geom.Vec3, isAxis bool) geom.Vec3 {
	if joint < 0 {
		return v
	}
	t := &p.joints[joint]
	if v = t.Rotation.Inverse().Rotate(p.toLocal(p.parent(joint), v, isAxis)); isAxis {
		return t.mirror(v)
	}
	return geom.Vec3{X: v.X / t.Scale.X, Y: v.Y / t.Scale.Y, Z: v.Z / t.Scale.Z}
}

// Move shifts a joint in model space.
func (p *Pose) Move(joint int, by geom.Vec3) {
	if local := p.toLocal(p.parent(joint), by, false); local.IsFinite() {
		p.joints[joint].Position = p.joints[joint].Position.Add(local)
	}
}

// Turn rotates a joint about its own origin, by a rotation in model space.
func (p *Pose) Turn(joint int, by geom.Quat) {
	axis := p.toLocal(p.parent(joint), geom.Vec3{X: by.X, Y: by.Y, Z: by.Z}, true)
	if local := (geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: by.W}); local.IsFinite() {
		p.joints[joint].Rotation = normalized(local.Mul(p.joints[joint].Rotation))
	}
}

// Limb is three joints, each a descendant of the one before: hip, knee and ankle, or shoulder, elbow and wrist.
type Limb struct{ Root, Middle, End int }

// Reach bends a limb so that its end is at a point in model space, or as near as it gets.
// The middle joint stays on the side that it was on; bend is where it goes if the limb is straight.
func (p *Pose) Reach(limb Limb, target, bend geom.Vec3) {
	p.reach(limb, p.position(limb.End), target, bend)
}

// reach takes the end's position from the caller. It returns how the middle joint has turned in model space.
func (p *Pose) reach(limb Limb, end, target, bend geom.Vec3) geom.Quat {
	const straight = 0.02 // the share of the upper bone by which the middle must stand out, to outweigh bend
	root, middle := p.position(limb.Root), p.position(limb.Middle)
	upper, lower := middle.Sub(root), end.Sub(middle)
	a, b := upper.Len(), lower.Len()
	from, to := end.Sub(root).Unit(), target.Sub(root).Unit()
	distance := geom.Clamp(target.Distance(root), math.Abs(a-b), a+b)
	if !(a*b*distance > 0) || to == (geom.Vec3{}) || !target.IsFinite() {
		return geom.Identity()
	}
	side := upper.Across(from)
	side = side.AddScaled(bend.Across(from).Unit(), geom.Max(0, float64(straight*a)-side.Len())).Unit()
	if side == (geom.Vec3{}) {
		side, _ = geom.HeadingAxes(from, 0)
	}
	swing := geom.Between(from, to)
	along := (float64(distance*distance) + float64(a*a) - float64(b*b)) / (2 * distance)
	placed := to.Scale(along).AddScaled(swing.Rotate(side), math.Sqrt(geom.Max(0, float64(a*a)-float64(along*along))))

	first := geom.Between(swing.Rotate(upper).Unit(), placed.Unit()).Mul(swing)
	second := geom.Between(first.Rotate(lower).Unit(), to.Scale(distance).Sub(placed).Unit())
	p.Turn(limb.Root, first)
	p.Turn(limb.Middle, second)
	return second.Mul(first)
}
