package collide_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/referee"
	"github.com/amble/amble/level"
)

// Triangles run from specks to kilometres and from slivers to nothing, which
// tries the sieve's float32, and from few to more than a cache holds.
func TestFindMissesNothingWithinReach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
		within := func(half float64) geom.Vec3 {
			return geom.Vec3{X: r.Float64() - 0.5, Y: r.Float64() - 0.5, Z: r.Float64() - 0.5}.Scale(2 * half)
		}
		pick := func(choices ...float64) float64 { return choices[r.IntN(len(choices))] }

		place := within(pick(0, 10000))
		var mesh level.Mesh
		for i := range uint32(pick(3, 30, 300)) {
			through, long := place.Add(within(2)), within(pick(0, 0.1, 1, 45, 1e5)).Mul(geom.Vec3{X: pick(0, 1, 1), Y: pick(0, 1, 1), Z: 1})
			mesh.Vertices = append(mesh.Vertices, through.Add(long), through.Sub(long), through.Add(within(pick(0, 1e-4, 1, 45))))
			mesh.Triangles = append(mesh.Triangles, [3]uint32{3 * i, 3*i + 1, 3*i + 2})
		}
		tree := collide.Build(collide.Source{Vertices: mesh.Vertices, Triangles: mesh.Triangles})

		var finder collide.Finder
		var frame collide.Frame
		cache, up := new(collide.Cache), geom.Vec3{X: pick(0, 0, 1), Y: 1}.Unit()
		for range 10 {
			place = place.Add(within(0.1))
			frame.Stand(place, up)
			length, target := pick(0, 1.2), mesh.Triangles[r.IntN(len(mesh.Triangles))]
			distance := func(corners [3]uint32, reach float64) float64 {
				return referee.Distance(level.Mesh{Vertices: mesh.Vertices, Triangles: [][3]uint32{corners}}, place, place.AddScaled(up, length), reach)
			}
			reach := distance(target, 2) + 1e-5 // so that one triangle is only just within it

			slots := finder.Find(tree, &frame, geom.Vec3{}, length, reach, cache)
			if !slices.IsSorted(slots) {
				t.Fatalf("slots %v are out of order", slots)
			}
			found := make([]bool, len(mesh.Triangles))
			for _, triangle := range tree.Load(nil, slots, &frame, 0, 0) {
				found[triangle.Index] = true
			}
			for i, corners := range mesh.Triangles {
				if d := distance(corners, reach); d < reach && !found[i] {
					t.Fatalf("triangle %d is %v away, within %v, and was not found", i, d, reach)
				}
			}
		}
	})
}
