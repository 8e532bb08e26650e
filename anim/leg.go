package anim

import (
	"math"

	"github.com/amble/amble/geom"
)

// A leg is a limb with a sole. Its vectors are in model space, when standing.
type leg struct {
	Limb
	toes     int  // or -1
	attached bool // the foot is the shin's descendant; rigs baked from IK keep it apart

	sole
	center     geom.Vec3    // of the sole
	ankle      geom.Vec3    // from center
	flatToes   geom.Quat    // in the foot
	unturn     geom.Quat    // undoes the foot's rest rotation
	pivots     [2]geom.Vec3 // the heel and the ball, from center
	heel, ball geom.Vec3    // in the foot's own axes
	tip        geom.Vec3    // in the axes of the toes, if there are any
	corners    [5]geom.Vec3 // of the sole, and then the instep, in the foot's own axes
}

// A sole is a rectangle.
type sole struct{ halfLength, halfWidth float64 }

// extent returns how far a sole reaches along a direction in its plane.
func (s sole) extent(turn geom.Quat, direction geom.Vec3) float64 {
	return float64(s.halfLength*math.Abs(turn.Forward().Dot(direction))) + float64(s.halfWidth*math.Abs(turn.Right().Dot(direction)))
}

func (l *leg) measure(h *Humanoid, outline []geom.Vec3, other *leg) {
	rest := &h.standing
	whole, tread := l.bounds(h, outline, other)
	center := whole.Center()
	onSole := func(z float64) geom.Vec3 { return h.facing.Rotate(geom.Vec3{X: center.X, Y: whole.Min.Y, Z: z}) }
	l.sole, l.center = sole{whole.Size().Z / 2, whole.Size().X / 2}, onSole(center.Z)

	heel, ball, tip := onSole(tread.Max.Z), onSole(tread.Min.Z), onSole(tread.Min.Z)
	toFoot := rest.Place(l.End).inverse()
	if l.toes >= 0 {
		ball = onSole(h.facing.Inverse().Rotate(rest.position(l.toes)).Z)
		l.tip, l.flatToes = rest.Place(l.toes).inverse().Point(tip), rest.joints[l.toes].Rotation
	}
	l.heel, l.ball, l.unturn = toFoot.Point(heel), toFoot.Point(ball), rest.rotation(l.End).Inverse()
	for i, x := range [...]float64{whole.Min.X, whole.Max.X} {
		l.corners[i] = toFoot.Point(h.facing.Rotate(geom.Vec3{X: x, Y: whole.Min.Y, Z: tread.Max.Z}))
		l.corners[2+i] = toFoot.Point(h.facing.Rotate(geom.Vec3{X: x, Y: whole.Min.Y, Z: tread.Min.Z}))
	}
	l.corners[4] = toFoot.Point(onSole(center.Z).AddScaled(above, whole.Size().Y))
	l.ankle = rest.position(l.End).Sub(l.center)
	l.pivots = [2]geom.Vec3{heel.Sub(l.center), ball.Sub(l.center)}
}

// bounds returns the boxes of the foot and of the part that touches the floor, in axes that face -Z.
func (l *leg) bounds(h *Humanoid, outline []geom.Vec3, other *leg) (whole, tread geom.Box) {
	rest, unface := &h.standing, h.facing.Inverse()
	ankle, otherAnkle := unface.Rotate(rest.position(l.End)), unface.Rotate(rest.position(other.End))
	below := func(height float64) (box geom.Box, found bool) {
		for _, v := range outline {
			v = unface.Rotate(v)
			if v.Y < height && v.Distance(ankle) < 0.7*h.size && math.Abs(v.X-ankle.X) < math.Abs(v.X-otherAnkle.X) {
				if !found {
					box, found = geom.Box{Min: v, Max: v}, true
				}
				box = box.Union(geom.Box{Min: v, Max: v})
			}
		}
		return box, found && box.Size().Z > 0
	}
	if whole, found := below(ankle.Y + float64(0.1*h.size)); found {
		if tread, found = below(whole.Min.Y + float64(0.025*h.size)); found {
			return whole, tread
		}
	}
	// A person's proportions.
	floor := geom.Vec3{X: ankle.X, Y: geom.Clamp(0, ankle.Y-float64(0.2*h.size), ankle.Y), Z: ankle.Z}
	whole = geom.Box{Min: floor.AddScaled(geom.Vec3{X: -0.06, Z: -0.24}, h.size), Max: floor.AddScaled(geom.Vec3{X: 0.06, Z: 0.07}, h.size)}
	return whole, whole
}

// A footing is how a pose holds a foot, in model space.
type footing struct {
	// Where the sole's centre would be if the foot were rolled flat on its heel or ball, at the height of its
	// lowest point. A foot that only rolls keeps its spot.
	spot       geom.Vec3
	yaw        geom.Quat
	unroll     geom.Quat // lays the foot flat
	ankle, hip geom.Vec3
	corners    [5]geom.Vec3 // see leg; from the ankle
	bend       geom.Vec3    // how far the toes move the front corners
	reach      float64      // the furthest that the ankle should be from the hip
}

func (l *leg) footing(pose *Pose) footing {
	foot, turn := pose.Place(l.End), pose.rotation(l.End).Mul(l.unturn)
	f := footing{yaw: normalized(geom.Quat{Y: turn.Y, W: turn.W}), ankle: foot.Origin}
	const extension = 0.99 // A knee that locks straight snaps.
	knee := pose.position(l.Middle)
	f.unroll, f.hip = f.yaw.Mul(turn.Inverse()), pose.position(l.Root)
	f.reach = geom.Max(float64(extension*(f.hip.Distance(knee)+knee.Distance(f.ankle))), f.hip.Distance(f.ankle))
	heel, ball := foot.Point(l.heel), foot.Point(l.ball)
	tip := foot.Direction(l.corners[2].Lerp(l.corners[3], 0.5)).Add(f.ankle)
	for i, corner := range l.corners {
		f.corners[i] = foot.Direction(corner)
	}
	if l.toes >= 0 {
		bent := pose.toModel(l.toes, l.tip)
		f.bend, tip = bent.Sub(tip), bent
	}
	if f.spot = heel.Sub(f.yaw.Rotate(l.pivots[0])); ball.Y < heel.Y {
		f.spot = ball.Sub(f.yaw.Rotate(l.pivots[1]))
	}
	f.spot.Y = geom.Min(f.spot.Y, tip.Y)
	return f
}

// across drops a vector's height.
func across(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: v.X, Z: v.Z} }
