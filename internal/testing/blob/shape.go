package blob

import (
	"math"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/gltf"
)

// Metres.
const (
	bodyHeight     = 1.55
	bodyRadius     = 0.46
	eyeHeight      = 1.17
	mouthHeight    = 0.98
	shoulderHeight = 0.74
)

// onBody returns the point of the skin at a height, and degrees to the right of the front.
func onBody(height, around float64) geom.Vec3 {
	// A pear: an ellipse's outline, filled out and narrowed toward the top.
	y := geom.Clamp(2*height/bodyHeight-1, -1, 1)
	radius := bodyRadius * math.Sqrt(1-math.Abs(y*y*y)) * (1 - 0.16*y)
	sin, cos := geom.SinCosDegrees(around)
	return geom.Vec3{X: radius * sin, Y: height, Z: -radius * cos}
}

// surfaces sculpts the character from balls, one surface for each colour.
func surfaces() []*surface {
	skin := newSurface("skin", 1, 0.42, 0.12)
	cream := newSurface("belly", 1, 0.82, 0.52)
	white := newSurface("white", 0.98, 0.98, 0.98)
	dark := newSurface("dark", 0.03, 0.015, 0.03)
	blush := newSurface("blush", 1, 0.16, 0.16)
	leaf := newSurface("leaf", 0.16, 0.62, 0.12)

	skin.addBall(28, alongSpine, func(v geom.Vec3) geom.Vec3 {
		return onBody(bodyHeight*(1+v.Y)/2, geom.Heading(geom.Vec3{Y: 1}, v))
	})
	cream.addBall(12, alongSpine, patch(0.5, 0, 0.27, 36, 0.025))
	dark.addBall(10, only(mouth), func(v geom.Vec3) geom.Vec3 {
		v.Y += 1.3 * v.X * v.X // The corners curl up into a smile.
		return patch(mouthHeight-0.015, 0, 0.028, 12, 0.012)(v)
	})
	leaf.addBall(6, only(sprout), ellipsoid(geom.Vec3{Y: bodyHeight + 0.05}, geom.Vec3{X: 0.02, Y: 0.1, Z: 0.02}, 0))
	for i, side := range []float64{-1, 1} {
		arm := [...]joint{leftArm, rightArm}[i]
		white.addBall(10, only(eyes), patch(eyeHeight, 22*side, 0.12, 16, 0.04))
		dark.addBall(8, only(eyes), raised(0.03, patch(eyeHeight-0.005, 20*side, 0.072, 9.5, 0.022)))
		white.addBall(4, only(eyes), raised(0.048, patch(eyeHeight+0.025, 20*side+3, 0.02, 2.8, 0.008)))
		blush.addBall(6, only(head), patch(1.0, 40*side, 0.036, 9, 0.008))
		skin.addBall(8, only(arm), ellipsoid(joints[arm].position.Add(geom.Vec3{X: 0.05 * side, Y: -0.09}), geom.Vec3{X: 0.075, Y: 0.17, Z: 0.075}, -30*side))
		skin.addBall(8, only(root), ellipsoid(geom.Vec3{X: 0.2 * side, Y: 0.07, Z: -0.24}, geom.Vec3{X: 0.13, Y: 0.07, Z: 0.19}, 0))
		leaf.addBall(8, only(sprout), ellipsoid(geom.Vec3{X: 0.1 * side, Y: 1.727}, geom.Vec3{X: 0.045, Y: 0.12, Z: 0.06}, 60*side))
	}
	return []*surface{skin, cream, white, dark, blush, leaf}
}

// A mould takes the points of the unit sphere to a shape.
type mould func(geom.Vec3) geom.Vec3

func ellipsoid(center, radii geom.Vec3, roll float64) mould {
	return anim.Transform{Position: center, Rotation: geom.Euler(0, 0, roll), Scale: radii}.Matrix().Point
}

// patch is a lens that lies on the skin. Its half width is in degrees around the body.
func patch(height, around, halfHeight, halfWidth, thickness float64) mould {
	return func(v geom.Vec3) geom.Vec3 {
		return outward(onBody(height+halfHeight*v.Y, around+halfWidth*v.X), -thickness*v.Z)
	}
}

func raised(distance float64, m mould) mould {
	return func(v geom.Vec3) geom.Vec3 { return outward(m(v), distance) }
}

func outward(p geom.Vec3, distance float64) geom.Vec3 {
	return p.AddScaled(geom.Vec3{X: p.X, Z: p.Z}.Unit(), distance)
}

// A binding gives the two joints that a point follows, and the second one's share.
type binding func(geom.Vec3) (first, second joint, share float64)

func only(j joint) binding {
	return func(geom.Vec3) (joint, joint, float64) { return j, root, 0 }
}

// alongSpine hands over from joint to joint with height, so that the whole face is the head's.
func alongSpine(p geom.Vec3) (joint, joint, float64) {
	const lowest, spacing = 0.08, 0.29
	x := geom.Clamp((p.Y-lowest)/spacing, 0, float64(head))
	below := joint(x)
	return below, below + 1, x - float64(below)
}

type surface struct {
	material  gltf.Material
	positions []geom.Vec3
	joints    []uint16
	weights   []float32
	indices   []uint16
}

func newSurface(name string, red, green, blue float64) *surface {
	return &surface{material: gltf.Material{Name: name, PBR: gltf.PBR{BaseColor: []float64{red, green, blue, 1}, Roughness: 0.55}}}
}

// addBall adds a moulded sphere of so many bands from pole to pole.
func (s *surface) addBall(bands int, bind binding, m mould) {
	top, sectors := len(s.positions), bands*3/2
	s.addVertex(m(geom.Vec3{Y: 1}), bind)
	for ring := 1; ring < bands; ring++ {
		radius, y := geom.SinCosDegrees(180 * float64(ring) / float64(bands))
		for sector := range sectors {
			sin, cos := geom.SinCosDegrees(360 * float64(sector) / float64(sectors))
			s.addVertex(m(geom.Vec3{X: radius * sin, Y: y, Z: radius * cos}), bind)
		}
	}
	s.addVertex(m(geom.Vec3{Y: -1}), bind)

	at := func(ring, sector int) uint16 {
		index := top + 1 + (ring-1)*sectors + sector%sectors
		return uint16(min(max(index, top), len(s.positions)-1)) // The poles are rings of one point.
	}
	for ring := 1; ring < bands; ring++ {
		for sector := range sectors {
			here, next := at(ring, sector), at(ring, sector+1)
			s.indices = append(s.indices, at(ring-1, sector), here, next, next, here, at(ring+1, sector+1))
		}
	}
}

func (s *surface) addVertex(p geom.Vec3, bind binding) {
	first, second, share := bind(p)
	weight := float32(math.Round(share*256) / 256) // so that the two sum to exactly one
	if weight == 1 {
		first, weight = second, 0
	}
	if weight == 0 {
		second = 0 // glTF asks for that in unused places.
	}
	s.positions = append(s.positions, p)
	s.joints = append(s.joints, uint16(first), uint16(second), 0, 0)
	s.weights = append(s.weights, 1-weight, weight, 0, 0)
}

func (s *surface) normals() []geom.Vec3 {
	normals := make([]geom.Vec3, len(s.positions))
	for i := 0; i < len(s.indices); i += 3 {
		t := s.indices[i : i+3]
		area := s.positions[t[1]].Sub(s.positions[t[0]]).Cross(s.positions[t[2]].Sub(s.positions[t[0]]))
		for _, vertex := range t {
			normals[vertex] = normals[vertex].Add(area)
		}
	}
	for i := range normals {
		normals[i] = normals[i].Unit()
	}
	return normals
}
