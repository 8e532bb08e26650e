package collide_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/level"
)

func TestAFaceThatIsMetBesideASeamGivesItsOwnNormal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := roll(t)
		normal := d.within(0.5).Add(geom.Vec3{Y: 1}).Unit()
		right, forward := geom.HeadingAxes(normal, 360*d.Float64())
		sheet := level.Mesh{Vertices: []geom.Vec3{forward, forward.Neg(), right, right.Neg()}, Triangles: [][3]uint32{{0, 1, 2}, {1, 0, 3}}}
		shape := &collide.Shape{Tree: *collide.Build(collide.Source{Vertices: sheet.Vertices, Triangles: sheet.Triangles}, nil)}

		travel := d.within(0.05).AddScaled(normal, -0.2)
		var frame collide.Frame
		frame.Stand(normal.Scale(0.3).AddScaled(right, d.pick(1e-3, -1e-3)).AddScaled(travel, -0.1-0.8*d.Float64()), geom.Vec3{Y: 1})
		var f collide.Finder
		f.Travel, f.Length, f.Reach = travel, 1.2, 0.31
		f.Search(shape, &frame, 0)
		s := collide.Sweep{Length: 1.2, Radius: 0.3, Travel: travel, Graze: 0.002, Share: 1}
		if s.Against(f.Near) == nil || !s.Contact.Face || s.Contact.Normal.Distance(normal) > 1e-6 {
			t.Fatalf("got %+v, want the face with normal %v", s.Contact, normal)
		}
	})
}
