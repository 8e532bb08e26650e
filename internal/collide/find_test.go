package collide_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/testing/referee"
	"github.com/amble/amble/level"
)

type dice struct{ *rand.Rand }

func roll(t *rapid.T) dice { return dice{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))} }

func (d dice) pick(choices ...float64) float64 { return choices[d.IntN(len(choices))] }

func (d dice) within(half float64) geom.Vec3 {
	return geom.Vec3{X: d.Float64() - 0.5, Y: d.Float64() - 0.5, Z: d.Float64() - 0.5}.Scale(2 * half)
}

// soup has triangles from specks to kilometres and from slivers to nothing, which
// tries the sieve's float32, and from few to more than a cache holds.
func (d dice) soup(place geom.Vec3) (mesh level.Mesh, tree *collide.Shape) {
	for i := range uint32(d.pick(3, 30, 300)) {
		through, long := place.Add(d.within(2)), d.within(d.pick(0, 0.1, 1, 45, 1e5)).Mul(geom.Vec3{X: d.pick(0, 1, 1), Y: d.pick(0, 1, 1), Z: 1})
		mesh.Vertices = append(mesh.Vertices, through.Add(long), through.Sub(long), through.Add(d.within(d.pick(0, 1e-4, 1, 45))))
		mesh.Triangles = append(mesh.Triangles, [3]uint32{3 * i, 3*i + 1, 3*i + 2})
	}
	for range int(d.pick(0, 3)) { // doubles are hit at the very same share
		mesh.Triangles = append(mesh.Triangles, mesh.Triangles[d.IntN(len(mesh.Triangles))])
	}
	return mesh, &collide.Shape{Tree: *collide.Build(collide.Source{Vertices: mesh.Vertices, Triangles: mesh.Triangles})}
}

func TestFindMissesNothingWithinReach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := roll(t)
		place := d.within(d.pick(0, 10000))
		mesh, tree := d.soup(place)

		var finder collide.Finder
		var frame collide.Frame
		cache, up := new(collide.Cache), geom.Vec3{X: d.pick(0, 0, 1), Y: 1}.Unit()
		for range 10 {
			place = place.Add(d.within(0.1))
			frame.Stand(place, up)
			length, rise, target := d.pick(0, 1.2), d.pick(0, 0.3), mesh.Triangles[d.IntN(len(mesh.Triangles))]
			distance := func(corners [3]uint32, reach float64) float64 {
				one := level.Mesh{Vertices: mesh.Vertices, Triangles: [][3]uint32{corners}}
				return referee.Distance(one, place.AddScaled(up, -rise), place.AddScaled(up, length+rise), reach)
			}
			reach := distance(target, 2) + 1e-5 // so that one triangle is only just within it

			finder.Near, finder.Length, finder.Rise, finder.Reach = finder.Near[:0], length, rise, reach
			finder.Find(tree, &frame, cache)
			found := make([]bool, len(mesh.Triangles))
			for _, triangle := range finder.Near {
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

// everything returns all triangles, with no bounds, in the order that searches give them.
func everything(tree *collide.Shape, frame *collide.Frame) []collide.Triangle {
	slots := make([]uint32, tree.Len())
	for i := range slots {
		slots[i] = uint32(i)
	}
	plain := tree.Load(nil, slots, frame, 0, 0)
	slices.SortFunc(plain, func(a, b collide.Triangle) int { return cmp.Compare(a.Index, b.Index) })
	all := collide.Finder{Reach: 1e6}
	all.Find(tree, frame, nil)
	for i := range all.Near {
		all.Near[i] = plain[all.Near[i].Index]
	}
	return all.Near
}

func TestTheSieveAndItsBoundsChangeNoSweep(t *testing.T) {
	hits := 0
	rapid.Check(t, func(t *rapid.T) {
		d := roll(t)
		place := d.within(d.pick(0, 10000))
		_, tree := d.soup(place)
		var frame collide.Frame
		frame.Stand(place, geom.Vec3{X: d.pick(0, 0, 0, 1), Y: 1}.Unit())
		all, cache := everything(tree, &frame), new(collide.Cache)

		plain := collide.Sweep{Base: d.within(2), Length: d.pick(0, 1.2), Radius: d.pick(0.02, 0.3), Graze: 0.002}
		for range 50 {
			// Each sweep starts where the last one stopped, so many start in contact.
			plain.Base, plain.Travel, plain.Share = plain.Base.AddScaled(plain.Travel, plain.Share), d.within(d.pick(0.001, 0.1, 0.5)), 1
			finder := collide.Finder{
				Base: plain.Base.AddScaled(plain.Travel, 0.5), Length: plain.Length,
				Rise: math.Abs(plain.Travel.Y) / 2, Reach: plain.Radius + plain.Graze + math.Hypot(plain.Travel.X, plain.Travel.Z)/2,
			}
			finder.Find(tree, &frame, cache)
			sieved := plain
			sieved.Axes = cache.Axes(&frame)
			got, want := sieved.Against(finder.Near), plain.Against(all)
			if (got == nil) != (want == nil) || sieved.Share != plain.Share || want != nil && (got.Index != want.Index || sieved.Contact != plain.Contact) {
				t.Fatalf("got  %+v\non %+v\nwant %+v\non %+v", sieved, got, plain, want)
			}
			if want != nil {
				hits++
			}
		}
	})
	if hits == 0 {
		t.Error("no sweep hit anything")
	}
}

func TestATreeThatWasNeverBuiltHasNothingNear(t *testing.T) {
	finder := collide.Finder{Length: 1, Reach: 1}
	for _, cache := range []*collide.Cache{nil, {}} {
		if finder.Find(new(collide.Shape), new(collide.Frame), cache); len(finder.Near) > 0 {
			t.Errorf("found %v", finder.Near)
		}
	}
}
