package amble_test

import (
	"math/rand/v2"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// sheets are planes through the origin.
func sheets(normals ...geom.Vec3) *level.Level {
	var mesh level.Mesh
	for _, normal := range normals {
		a, b := geom.HeadingAxes(normal, 0)
		mesh.Append(level.Mesh{Vertices: []geom.Vec3{a.Scale(900), b.Sub(a).Scale(900), b.Add(a).Scale(-900)}, Triangles: [][3]uint32{{0, 1, 2}}})
	}
	return expect.Must(level.New(mesh))
}

func TestNoInputHoldsACharacterInASteepGully(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	side := func(sign float64) geom.Vec3 {
		return geom.Euler(0, sign*90*r.Float64(), 0).Rotate(geom.Euler(min(47+50*r.Float64(), 90), 0, 0).Up())
	}
	for range 300 {
		a, b := side(1), side(-1)
		crease := a.Cross(b).Unit()
		if crease.Y*crease.Y < 0.17 { // one that slopes by less than half the limit is ground
			continue
		}
		var fallen [2]float64
		var stick geom.Vec2
		for i := range fallen {
			w := expect.Must(amble.NewWorld(sheets(a, b), amble.DefaultSettings()))
			hero := expect.Must(w.Spawn(amble.DefaultCharacter(), a.Add(b).Scale(0.32/(1+a.Dot(b))).Sub(geom.Vec3{Y: 0.3})))
			fallen[i] = w.State(hero).Position.Y
			for range 180 {
				expect.OK(t, w.SetInput(hero, amble.Input{Move: stick}))
				w.Step()
			}
			if fallen[i] -= w.State(hero).Position.Y; i == 0 {
				stick.X, stick.Y = geom.SinCosDegrees(360 * r.Float64())
			}
		}
		if fallen[0] < 3 || fallen[1] < fallen[0]/4 {
			t.Errorf("between %.3f and %.3f it falls %.1f m, and with the stick at %.2f, %.1f m", a, b, fallen[0], stick, fallen[1])
		}
	}
}
