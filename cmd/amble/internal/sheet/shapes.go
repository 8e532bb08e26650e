package sheet

import (
	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
)

type shape struct {
	vertices  []geom.Vec3
	triangles [][3]uint32
	color     geom.Vec3 // linear red, green, blue
}

var (
	discColor  = geom.Vec3{X: 0.78, Y: 0.8, Z: 0.8}
	arrowColor = geom.Vec3{X: 0.02, Y: 0.2, Z: 0.85}
	clayColor  = geom.Vec3{X: 0.42, Y: 0.46, Z: 0.56}
)

// figure returns a model's parts in a pose or, if it has none, its bones.
func figure(model *asset.Model, pose *anim.Pose) (shapes []shape) {
	matrices := pose.ToModel(nil)
	for i := range model.Parts {
		part := &model.Parts[i]
		color := geom.Vec3{X: part.Color[0], Y: part.Color[1], Z: part.Color[2]}
		if color == (geom.Vec3{X: 1, Y: 1, Z: 1}) { // as textured parts are; it would not show on paper
			color = clayColor
		}
		shapes = append(shapes, shape{part.Vertices(pose, matrices, nil), part.Triangles, color})
	}
	if len(shapes) > 0 {
		return shapes
	}
	for i, m := range matrices {
		if parent := model.Skeleton.Joint(i).Parent; parent >= 0 {
			shapes = append(shapes, bone(matrices[parent].Origin, m.Origin))
		}
	}
	return shapes
}

// bone is a thin spike from a parent to its child.
func bone(from, to geom.Vec3) shape {
	const thickness = 0.08 // of the length
	along := to.Sub(from)
	s := shape{vertices: []geom.Vec3{to}, triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}, {0, 3, 1}}, color: clayColor}
	for i := range 3 {
		side, _ := geom.HeadingAxes(along.Unit(), 120*float64(i))
		s.vertices = append(s.vertices, from.AddScaled(side, thickness*along.Len()))
	}
	return s
}

// ground is a disc under the origin, with an arrowhead at its rim that points
// along the input and grows with it.
func ground(radius float64, input geom.Vec2) []shape {
	const sides = 48
	disc := shape{vertices: []geom.Vec3{{}}, color: discColor}
	for i := range uint32(sides) {
		sin, cos := geom.SinCosDegrees(360 * float64(i) / sides)
		disc.vertices = append(disc.vertices, geom.Vec3{X: radius * sin, Z: radius * cos})
		disc.triangles = append(disc.triangles, [3]uint32{0, 1 + i, 1 + (i+1)%sides})
	}
	// Shares of the radius.
	const start, length, halfWidth, lift = 0.75, 0.5, 0.2, 0.01
	along := geom.Vec3{X: input.X, Z: -input.Y}.Scale(radius)
	across := along.Cross(geom.Vec3{Y: halfWidth})
	base := along.Unit().Scale(start * radius).Add(geom.Vec3{Y: lift * radius})
	arrow := shape{[]geom.Vec3{base.AddScaled(along, length), base.Sub(across), base.Add(across)}, [][3]uint32{{0, 1, 2}}, arrowColor}
	return []shape{disc, arrow}
}
