package anim

import (
	"errors"

	"github.com/amble/amble/geom"
)

// Property is the part of a joint that a [Channel] changes.
type Property uint8

// The properties, with the numbers in one value of each.
const (
	PropertyPosition Property = iota // x, y, z
	PropertyRotation                 // x, y, z, w
	PropertyScale                    // x, y, z
	PropertyMorphs                   // a weight for each of the joint's morph targets
)

// Interpolation is how a [Channel] gets from one key to the next.
type Interpolation uint8

// The interpolations of glTF.
const (
	InterpolationLinear      Interpolation = iota // for rotations, at an even rate along the short arc
	InterpolationStep                             // holds each key until the next
	InterpolationCubicSpline                      // each key has three values: slope in, value, slope out
)

// Channel is the keys of one property of one joint.
type Channel struct {
	Joint         int
	Property      Property
	Interpolation Interpolation
	Times         []float64 // seconds, never decreasing
	Values        []float64 // of all keys, end to end
}

// width returns the numbers in one value.
func (c *Channel) width(s *Skeleton) int {
	return [...]int{PropertyPosition: 3, PropertyRotation: 4, PropertyScale: 3, PropertyMorphs: len(s.joints[c.Joint].Morphs)}[c.Property]
}

func (c *Channel) check(s *Skeleton) error {
	switch {
	case c.Joint < 0 || c.Joint >= s.Len():
		return errors.New(indexed("joints", c.Joint) + " does not exist")
	case c.Property > PropertyMorphs || c.Interpolation > InterpolationCubicSpline:
		return errors.New("unknown property or interpolation")
	case len(c.Times) == 0:
		return errors.New("it has no keys")
	}
	want := len(c.Times) * c.width(s)
	if c.Interpolation == InterpolationCubicSpline {
		want *= 3
	}
	if len(c.Values) != want {
		return errCount("values", len(c.Values), want)
	}
	for i, time := range c.Times {
		if !geom.IsFinite(time) || i > 0 && time < c.Times[i-1] {
			return errors.New(indexed("times", i) + " is not finite, or is before the one ahead of it")
		}
	}
	for i, value := range c.Values {
		if !geom.IsFinite(value) {
			return errors.New(indexed("values", i) + " is not finite")
		}
	}
	return nil
}

// A moment is a time among keys. Outside them, key and next are the same.
type moment struct {
	key, next int
	share     float64 // of the way from key to next
	span      float64 // seconds between them
}

func locate(times []float64, time float64) moment {
	low, high := 0, len(times)-1
	if time >= times[high] {
		return moment{key: high, next: high}
	}
	if !(time > times[0]) { // or NaN
		return moment{}
	}
	for high-low > 1 {
		if middle := int(uint(low+high) >> 1); times[middle] <= time {
			low = middle
		} else {
			high = middle
		}
	}
	span := times[high] - times[low]
	return moment{low, high, (time - times[low]) / span, span}
}

// apply writes the channel's value at a moment into a pose.
func (c *Channel) apply(at *moment, pose *Pose) {
	var v [4]float64
	switch joint := &pose.joints[c.Joint]; c.Property {
	case PropertyPosition:
		c.evaluate(at, v[:3])
		joint.Position = geom.Vec3{X: v[0], Y: v[1], Z: v[2]}
	case PropertyScale:
		c.evaluate(at, v[:3])
		joint.Scale = geom.Vec3{X: v[0], Y: v[1], Z: v[2]}
	case PropertyRotation:
		c.evaluate(at, v[:])
		joint.Rotation = normalized(quat(v[:]))
	case PropertyMorphs:
		c.evaluate(at, pose.Morphs(c.Joint))
	}
}

func quat(v []float64) geom.Quat { return geom.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]} }

func (c *Channel) evaluate(at *moment, out []float64) {
	n := len(out)
	switch c.Interpolation {
	case InterpolationStep:
		copy(out, c.Values[at.key*n:])
	case InterpolationLinear:
		from, to := c.Values[at.key*n:][:n], c.Values[at.next*n:][:n]
		for i := range out {
			out[i] = geom.Lerp(from[i], to[i], at.share)
		}
	case InterpolationCubicSpline:
		// In a key's three values, the middle one is on the curve.
		from, slopeOut := c.Values[(3*at.key+1)*n:], c.Values[(3*at.key+2)*n:]
		slopeIn, to := c.Values[3*at.next*n:], c.Values[(3*at.next+1)*n:]
		t, rest := at.share, 1-at.share
		eased, bulge := t*t*(1+rest+rest), at.span*t*rest
		for i := range out {
			slopes := float64(slopeOut[i]*rest) - float64(slopeIn[i]*t)
			out[i] = geom.Lerp(from[i], to[i], eased) + float64(bulge*slopes)
		}
	}
}

// An arc is a linear rotation channel, the commonest kind, with the costly half
// of spherical interpolation done in advance.
type arc struct {
	joint int
	keys  []arcKey
}

type arcKey struct {
	rotation     geom.Quat // on the same side of the sphere as the key before
	angleSquared float64   // of the radians on that sphere to the next key
	perSinc      float64   // 1 / sinc of that angle
}

func newArc(c *Channel) arc {
	keys := make([]arcKey, len(c.Times))
	for i := range keys {
		q := quat(c.Values[4*i:]).Unit()
		if i > 0 {
			before := &keys[i-1]
			q = scaled(q, toward(before.rotation, q, 1))
			angle := geom.Acos(dot(before.rotation, q))
			before.angleSquared = float64(angle * angle)
			before.perSinc = 1 / sinc(before.angleSquared)
		}
		keys[i] = arcKey{rotation: q, perSinc: 1}
	}
	return arc{c.Joint, keys}
}

// sinc returns sin(x)/x from the square of x, within 4e-8 up to a right angle.
func sinc(xx float64) float64 {
	x4 := float64(xx * xx)
	low := 1 - float64(xx*(1.0/6))
	middle := 1.0/120 - float64(xx*(1.0/5040))
	high := 1.0/362880 - float64(xx*(1.0/39916800))
	return low + float64(x4*(middle+float64(x4*high)))
}

func applyArcs(arcs []arc, at *moment, joints []Transform) {
	t, rest := at.share, 1-at.share
	tt, restSquared := float64(t*t), float64(rest*rest)
	for _, a := range arcs {
		from, to := &a.keys[at.key], &a.keys[at.next]
		fromWeight := rest * from.perSinc * sinc(float64(restSquared*from.angleSquared))
		toWeight := t * from.perSinc * sinc(float64(tt*from.angleSquared))
		joints[a.joint].Rotation = addScaled(scaled(from.rotation, fromWeight), to.rotation, toWeight)
	}
}
