package level_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/referee"
	"github.com/amble/amble/level"
)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func build(mesh level.Mesh) *level.Level { return expect.Must(level.New(mesh)) }

func unitBox() level.Mesh { return level.BoxMesh(geom.Box{Max: vec(1, 1, 1)}) }

func within(r *rand.Rand, half float64) geom.Vec3 {
	return vec(r.Float64()-0.5, r.Float64()-0.5, r.Float64()-0.5).Scale(2 * half)
}

// soup has triangles of many sizes, some of no area and some doubled.
func soup(r *rand.Rand, center geom.Vec3) level.Mesh {
	var mesh level.Mesh
	for i := range uint32(1 + r.IntN(120)) {
		size := []float64{0.05, 1, 1, 1, 3, 30}[r.IntN(6)]
		a := center.Add(within(r, 6))
		b, c := a.Add(within(r, size)), a.Add(within(r, size))
		switch r.IntN(12) {
		case 0:
			c = a.Lerp(b, r.Float64())
		case 1:
			b, c = a, a
		case 2:
			mesh.Triangles = append(mesh.Triangles, [3]uint32{3*i + 2, 3*i + 1, 3 * i})
		}
		mesh.Vertices = append(mesh.Vertices, a, b, c)
		mesh.Triangles = append(mesh.Triangles, [3]uint32{3 * i, 3*i + 1, 3*i + 2})
	}
	return mesh
}

func randomScene(t *rapid.T) (*rand.Rand, level.Mesh, level.Shape) {
	r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
	center := within(r, rapid.SampledFrom([]float64{0, 10000}).Draw(t, "offset"))
	shape := level.Sphere(center.Add(within(r, 6)), 0.01+r.Float64())
	shape.B = shape.A.Add(within(r, rapid.SampledFrom([]float64{0, 1.5}).Draw(t, "length")))
	return r, soup(r, center), shape
}

func only(mesh level.Mesh, triangle int32) level.Mesh {
	return level.Mesh{Vertices: mesh.Vertices, Triangles: mesh.Triangles[triangle:][:1]}
}

func TestCastStopsAtTheFirstTouch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, mesh, shape := randomScene(t)
		gap := func(by geom.Vec3) float64 {
			return referee.Distance(mesh, shape.A.Add(by), shape.B.Add(by), shape.Radius+0.01) - shape.Radius
		}
		if gap(geom.Vec3{}) <= 0 {
			return
		}
		travel := within(r, 8)
		hit, found := build(mesh).Cast(shape, travel, level.Filter{})
		if found {
			travel = travel.Unit().Scale(hit.Distance)
			if g := gap(travel); math.Abs(g) > 1e-7 {
				t.Fatalf("gap at the hit = %g, want 0", g)
			}
			onAxis := hit.Point.AddScaled(hit.Normal, shape.Radius).Sub(travel)
			if d := onAxis.Distance(shape.A) + onAxis.Distance(shape.B) - shape.A.Distance(shape.B); d > 1e-6 {
				t.Fatalf("point and normal miss the axis by %g", d)
			}
			if d := referee.Distance(only(mesh, hit.Triangle), hit.Point, hit.Point, 1); d > 1e-7 {
				t.Fatalf("the point is %g from its triangle", d)
			}
		}
		for i := range 41 {
			if g := gap(travel.Scale(float64(i) / 40)); g < -1e-7 {
				t.Fatalf("overlap of %g at %d/40 of the free way", -g, i)
			}
		}
	})
}

func TestRayStopsAtTheFirstTriangle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, mesh, shape := randomScene(t)
		travel := within(r, 20)
		hit, found := build(mesh).Cast(level.Ray(shape.A), travel, level.Filter{})
		if found {
			if d := referee.Distance(only(mesh, hit.Triangle), hit.Point, hit.Point, 1); d > 1e-7 {
				t.Fatalf("the point is %g from its triangle", d)
			}
			travel = travel.Unit().Scale(hit.Distance * 0.999)
		}
		if d := referee.Distance(mesh, shape.A, shape.A.Add(travel), 1); d < 1e-9 {
			t.Fatalf("the free way touches a triangle")
		}
	})
}

func TestOverlapFindsEveryTriangleWithItsDepth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, mesh, shape := randomScene(t)
		got := make([]float64, len(mesh.Triangles))
		for _, hit := range build(mesh).Overlap(nil, shape, level.Filter{}) {
			got[hit.Triangle] = hit.Distance
		}
		for i := range got {
			want := referee.Distance(only(mesh, int32(i)), shape.A, shape.B, shape.Radius) - shape.Radius
			if math.Abs(got[i]-want) > 1e-7 {
				t.Fatalf("triangle %d: distance %g, want %g", i, got[i], want)
			}
		}
	})
}

func TestCastsAgainstABox(t *testing.T) {
	l, up, nan := build(unitBox()), vec(0, 1, 0), math.NaN()
	const miss = -1
	for _, c := range []struct {
		name     string
		shape    level.Shape
		travel   geom.Vec3
		distance float64
		normal   geom.Vec3
	}{
		{"ray on the diagonal seam", level.Ray(vec(0.5, 3, 0.5)), vec(0, -5, 0), 2, up},
		{"ray on a corner", level.Ray(vec(1, 3, 1)), vec(0, -5, 0), 2, up},
		{"ray from inside", level.Ray(vec(0.2, 0.5, 0.3)), vec(0, 5, 0), 0.5, up.Neg()},
		{"ray that falls short", level.Ray(vec(0.5, 3, 0.5)), vec(0, -1.9, 0), miss, up},
		{"ray without end", level.Ray(vec(0.2, 3, 0.3)), vec(0, -1e30, 0), 2, up},
		{"sphere on an edge", level.Sphere(vec(1.3, 3, 0.5), 0.5), vec(0, -5, 0), 1.6, vec(0.6, 0.8, 0)},
		{"capsule's side", level.Capsule(vec(3, -1, 0.5), up, 0.5, 3), vec(-5, 0, 0), 1.5, vec(1, 0, 0)},
		{"segment", level.Shape{A: vec(-1, 2, 0.5), B: vec(2, 2, 0.5)}, vec(0, -5, 0), 1, up},
		{"overlapping, going deeper", level.Sphere(vec(0.5, 1.1, 0.5), 0.2), vec(0, -1, 0), 0, up},
		{"overlapping, leaving", level.Sphere(vec(0.5, 1.1, 0.5), 0.2), vec(0, 1, 0), miss, up},
		{"touching, sliding", level.Sphere(vec(0.5, 1.25, 0.5), 0.25), vec(3, 0, 1), miss, up},
		{"no travel", level.Sphere(vec(0.5, 1.1, 0.5), 0.2), geom.Vec3{}, miss, up},
		{"NaN origin", level.Ray(vec(nan, 3, 0.5)), vec(0, -5, 0), miss, up},
		{"NaN radius", level.Sphere(vec(0.5, 3, 0.5), nan), vec(0, -5, 0), miss, up},
		{"negative radius", level.Sphere(vec(0.5, 3, 0.5), -1), vec(0, -5, 0), miss, up},
		{"infinite travel", level.Ray(vec(0.5, 3, 0.5)), vec(0, math.Inf(-1), 0), miss, up},
	} {
		hit, found := l.Cast(c.shape, c.travel, level.Filter{})
		if found != (c.distance != miss) || found && (math.Abs(hit.Distance-c.distance) > 1e-6 || hit.Normal.Distance(c.normal) > 1e-6) {
			t.Errorf("%s: got %+v, %v; want distance %v, normal %v", c.name, hit, found, c.distance, c.normal)
		}
	}
}

func TestFilterSkipsLayersAndHitsCarryTags(t *testing.T) {
	mesh, glass := unitBox(), level.BoxMesh(geom.Box{Min: vec(0, 2, 0), Max: vec(1, 3, 1)})
	glass.Layers, glass.Surfaces = slices.Repeat([]level.Layer{31}, 12), slices.Repeat([]level.Surface{7}, 12)
	mesh.Append(glass)
	l, ray, down := build(mesh), level.Ray(vec(0.2, 5, 0.3)), vec(0, -9, 0)
	if hit, _ := l.Cast(ray, down, level.Filter{}); hit.Distance != 2 || hit.Layer != 31 || hit.Surface != 7 || hit.Triangle < 12 {
		t.Errorf("got %+v, want the glass", hit)
	}
	noGlass := level.Filter{IgnoreLayers: 1 << 31}
	if hit, _ := l.Cast(ray, down, noGlass); hit.Distance != 4 || hit.Layer != 0 || hit.Surface != 0 {
		t.Errorf("got %+v, want the box", hit)
	}
	if hits := l.Overlap(nil, level.Sphere(vec(0.5, 3, 0.5), 0.3), noGlass); len(hits) != 0 {
		t.Errorf("got %+v, want no overlap", hits)
	}
}

func TestQueriesDoNotAllocate(t *testing.T) {
	l, hits := build(terrain(20)), make([]level.Hit, 0, 200)
	if n := testing.AllocsPerRun(10, func() {
		l.Cast(level.Ray(vec(3, 9, 3)), vec(2, -20, 1), level.Filter{})
		l.Cast(level.Sphere(vec(3, 9, 3), 0.5), vec(2, -20, 1), level.Filter{})
		hits = l.Overlap(hits[:0], level.Capsule(vec(3, -5, 3), vec(0, 1, 0), 0.5, 10), level.Filter{})
	}); n != 0 || len(hits) == 0 {
		t.Errorf("%v allocations and %d hits, want none and some", n, len(hits))
	}
}
