package collide_test

import (
	"math/rand/v2"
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
	return mesh, &collide.Shape{Tree: *collide.Build(collide.Source{Vertices: mesh.Vertices, Triangles: mesh.Triangles}, nil)}
}

// find fills a finder's Near for its probe by way of a cache, as a motor does.
func find(f *collide.Finder, shape *collide.Shape, frame *collide.Frame, cache *collide.Cache) {
	f.Near = f.Near[:0]
	f.Use(cache, frame)
	count := f.Sift()
	if count == collide.Outside {
		f.Refill(func() { f.Keep(shape, cache.Frame(), 0) })
		count = f.Sift()
	}
	if count < 0 {
		f.Search(shape, frame, 0)
	} else {
		f.LoadPicked(shape, f.Tags(count), 0, frame, 0)
	}
}

func (d dice) cache() *collide.Cache {
	cache := new(collide.Cache)
	cache.MakeRoom(int(d.pick(8, 400, 400)))
	return cache
}

func TestFindMissesNothingWithinReach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := roll(t)
		place := d.within(d.pick(0, 10000))
		mesh, shape := d.soup(place)

		var finder collide.Finder
		var frame collide.Frame
		cache, up, wobble := d.cache(), geom.Vec3{X: d.pick(0, 0, 1), Y: 1}.Unit(), d.pick(0, 0, 0.01)
		for range 10 {
			place, up = place.Add(d.within(0.1)), up.Add(d.within(wobble))
			if wobble > 0 {
				up = up.Unit()
			}
			frame.Stand(place, up)
			length, rise, target := d.pick(0, 1.2), d.pick(0, 0.3), mesh.Triangles[d.IntN(len(mesh.Triangles))]
			distance := func(corners [3]uint32, reach float64) float64 {
				one := level.Mesh{Vertices: mesh.Vertices, Triangles: [][3]uint32{corners}}
				return referee.Distance(one, place, place.AddScaled(up, length+rise), reach)
			}
			reach := distance(target, 2) + 1e-5 // so that one triangle is only just within it

			finder.Probe = collide.Probe{Travel: geom.Vec3{Y: rise}, Length: length, Reach: reach, Kind: collide.Ray + collide.ProbeKind(d.IntN(3))}
			find(&finder, shape, &frame, cache)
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

func TestACacheChangesNoSweep(t *testing.T) {
	hits := 0
	rapid.Check(t, func(t *rapid.T) {
		d := roll(t)
		place := d.within(d.pick(0, 10000))
		_, shape := d.soup(place)
		var frame collide.Frame
		frame.Stand(place, geom.Vec3{X: d.pick(0, 0, 0, 1), Y: 1}.Unit())
		all, finder, cache := collide.Finder{Probe: collide.Probe{Reach: 1e6}}, new(collide.Finder), d.cache()
		all.Search(shape, &frame, 0)

		plain := collide.Sweep{Base: d.within(2), Length: d.pick(0, 1.2), Radius: d.pick(0.02, 0.3), Graze: 0.002}
		for range 50 {
			// Each sweep starts where the last one stopped, so many start in contact, and some slide along that.
			plain.Base, plain.Travel, plain.Share = plain.Base.AddScaled(plain.Travel, plain.Share), d.within(d.pick(0.001, 0.1, 0.5)), 1
			if d.IntN(3) == 0 {
				plain.Travel = plain.Travel.Across(plain.Contact.Normal).AddScaled(plain.Contact.Normal, -d.pick(0, 1e-9, 1e-7, 1e-5))
			}
			finder.Probe = collide.Probe{
				Base: plain.Base, Travel: plain.Travel, Length: plain.Length,
				Reach: plain.Radius + plain.Margin(), Give: plain.Graze / 32, Kind: collide.Stride,
			}
			find(finder, shape, &frame, cache)
			sieved := plain
			got, want := finder.Sweep(&sieved), plain.Against(all.Near)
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

func TestAShapeThatWasNeverBuiltHasNothingNear(t *testing.T) {
	finder := collide.Finder{Probe: collide.Probe{Length: 1, Reach: 1}}
	if find(&finder, new(collide.Shape), new(collide.Frame), new(collide.Cache)); len(finder.Near) > 0 {
		t.Errorf("found %v", finder.Near)
	}
}
