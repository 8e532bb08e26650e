package level_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// hill is two cells, of which the second is a hole.
func hill() level.Heightfield {
	return level.Heightfield{
		Columns: 3, Heights: []uint16{0, 0, 0, 0, 65535, 0}, Origin: vec(1, 2, 3), Size: vec(4, 65535, 5),
		Holes: []bool{false, true}, Surfaces: []level.Surface{1, 0}, Layer: 7,
	}
}

func withFields(fields ...level.Heightfield) level.Mesh { return level.Mesh{Heightfields: fields} }

func randomField(r *rand.Rand, center geom.Vec3) level.Heightfield {
	columns, rows := 2+r.IntN(20), 2+r.IntN(20)
	f := level.Heightfield{Columns: columns, Origin: center.Add(within(r, 3)).Sub(vec(5, 0, 5)), Layer: level.Layer(r.IntN(2))}
	f.Size = vec(1+12*r.Float64(), float64(r.IntN(4)), 1+12*r.Float64())
	for range columns * rows {
		f.Heights = append(f.Heights, uint16(r.Uint32()))
	}
	holes := []float64{0, 0, 0.3, 0.95}[r.IntN(4)]
	for range f.Cells() {
		f.Holes, f.Surfaces = append(f.Holes, r.Float64() < holes), append(f.Surfaces, level.Surface(r.IntN(3)))
	}
	return f
}

func TestHeightfieldsAreCutAsDocumented(t *testing.T) {
	l := build(withFields(hill()))
	want := [][3]geom.Vec3{{vec(1, 2, 3), vec(1, 2, 8), vec(3, 65537, 8)}, {vec(1, 2, 3), vec(3, 65537, 8), vec(3, 2, 3)}}
	if got := slices.Collect(l.Triangles()); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	expect.Equal(t, "the hash, which stored snapshots depend on,", l.Hash(), 0x2445cc5477de07d6)
}

func TestHeightfieldsAnswerAsTheirTriangles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, mesh, shape := randomScene(t)
		if r.IntN(2) == 0 {
			mesh = level.Mesh{}
		}
		for range 1 + r.IntN(3) {
			mesh.Heightfields = append(mesh.Heightfields, randomField(r, shape.A))
		}
		fields := build(mesh)
		triangles := build(fields.Mesh())
		expect.Equal(t, "the count", fields.Len(), triangles.Len())
		expect.Equal(t, "the box", fields.Bounds(), triangles.Bounds())
		expect.Equal(t, "the list's likeness", slices.Equal(slices.Collect(fields.Triangles()), slices.Collect(triangles.Triangles())), true)
		direction := within(r, 1)
		expect.Equal(t, "the reach", collide.ShapeOf(fields).Reach(direction), collide.ShapeOf(triangles).Reach(direction))

		filter := level.Filter{IgnoreLayers: level.Layers(r.IntN(2) << 1)}
		if got, want := overlaps(fields, shape, filter), overlaps(triangles, shape, filter); !slices.Equal(got, want) {
			t.Errorf("got the overlaps %v, want %v", got, want)
		}
		for _, s := range []level.Shape{shape, level.Ray(shape.A), level.Ray(shape.A.Add(within(r, 20)))} {
			for _, travel := range []geom.Vec3{within(r, 1), within(r, 30), {Y: -9}, {X: 9}} {
				got, found := fields.Cast(s, travel, filter)
				want, wanted := triangles.Cast(s, travel, filter)
				expect.Equal(t, "the finding", found, wanted)
				expect.Near(t, "the distance", got.Distance, want.Distance, 1e-6)
			}
		}
	})
}

func overlaps(l *level.Level, shape level.Shape, filter level.Filter) []level.Hit {
	hits := l.Overlap(nil, shape, filter)
	for i := range hits {
		hits[i].Triangle = 0 // holes are counted in one and not in the other
	}
	slices.SortFunc(hits, func(a, b level.Hit) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return hits
}

func TestNoRayFallsBetweenCellsOrTiles(t *testing.T) {
	tile := level.Heightfield{Columns: 8, Heights: make([]uint16, 64), Origin: vec(-1000.1, 0, 0.3), Size: vec(0.7, 1, 0.7)}
	next := tile
	next.Origin.X += tile.Size.X
	l := build(withFields(tile, next))
	for triangle := range l.Triangles() {
		if _, found := l.Cast(level.Ray(triangle[0].Add(vec(0, 1, 0))), vec(0, -1, 0), level.Filter{}); !found {
			t.Errorf("a ray passes through %v", triangle[0])
		}
	}
}

func TestHeightfieldQueriesDoNotAllocate(t *testing.T) {
	l, hits, ball := build(withFields(hill(), hill())), make([]level.Hit, 0, 8), level.Sphere(vec(1, 3, 3), 2)
	expect.Equal(t, "the count of allocations", testing.AllocsPerRun(10, func() {
		l.Cast(ball, vec(1, -9, 1), level.Filter{})
		hits = l.Overlap(hits[:0], ball, level.Filter{})
	}), 0)
	expect.Equal(t, "the count of hits", len(hits), 4)
}

func TestHeightfieldsAreStoredAndIdentified(t *testing.T) {
	mesh := taggedBox()
	mesh.Heightfields = []level.Heightfield{hill()}
	l := build(mesh)
	if again := expect.Must(level.Decode(expect.Must(l.AppendBinary(nil)))); !reflect.DeepEqual(again.Source(), mesh) || again.Hash() != l.Hash() {
		t.Errorf("got %+v, want %+v", again.Source(), mesh)
	}
	for name, change := range map[string]func(*level.Heightfield){
		"a height":  func(f *level.Heightfield) { f.Heights[5]++ },
		"a hole":    func(f *level.Heightfield) { f.Holes[0] = true },
		"a surface": func(f *level.Heightfield) { f.Surfaces[1]++ },
		"the shape": func(f *level.Heightfield) { f.Columns = 2 },
		"the size":  func(f *level.Heightfield) { f.Size.Z++ },
		"the place": func(f *level.Heightfield) { f.Origin.X++ },
		"the layer": func(f *level.Heightfield) { f.Layer++ },
	} {
		mesh.Heightfields[0] = hill()
		if change(&mesh.Heightfields[0]); build(mesh).Hash() == l.Hash() {
			t.Errorf("%s does not change the hash", name)
		}
	}
	if !reflect.DeepEqual(l.Source().Heightfields[0], hill()) {
		t.Error("the level shares its heightfield with the mesh")
	}
}

func TestAppendKeepsTheSurfaceNamesOfCells(t *testing.T) {
	for _, surfaces := range [][]level.Surface{nil, {1, 0}} {
		field := hill()
		field.Surfaces = surfaces
		mesh := taggedBox()
		mesh.Append(level.Mesh{Heightfields: []level.Heightfield{field}, SurfaceNames: []string{"mud", "mud"}})
		l := build(mesh)
		hit, _ := l.Cast(level.Ray(vec(1.5, 0, 5)), vec(0, 1e6, 0), level.Filter{})
		expect.Equal(t, "the surface", l.SurfaceName(hit.Surface), "mud")
	}
}

func TestSetHeightsKeepsMetres(t *testing.T) {
	for _, metres := range [][]float32{{-3, 0.1, 97, 20}, {5, 5, 5, 5}} {
		field := level.Heightfield{Columns: 2, Size: vec(1, 0, 1)}
		field.SetHeights(metres)
		for i, v := range build(withFields(field)).Mesh().Vertices {
			expect.Near(t, "a height", v.Y, float64(metres[i]), 100.0/131070)
		}
	}
}

func TestNewNamesWhatIsWrongWithAHeightfield(t *testing.T) {
	for want, spoil := range map[string]func(*level.Heightfield){
		"6 heights in 4 columns": func(f *level.Heightfield) { f.Columns = 4 },
		"6 heights in 0 columns": func(f *level.Heightfield) { f.Columns = 0 },
		"not finite":             func(f *level.Heightfield) { f.SetHeights([]float32{5: float32(math.NaN())}) },
		"negative size":          func(f *level.Heightfield) { f.Size.Y = -1 },
		"less than a millimetre": func(f *level.Heightfield) { f.Size = geom.Vec3{} },
		"6 holes for 2 cells":    func(f *level.Heightfield) { f.Holes = make([]bool, 6) },
		"1 surfaces for 2 cells": func(f *level.Heightfield) { f.Surfaces = f.Surfaces[:1] },
		"layer 32":               func(f *level.Heightfield) { f.Layer = 32 },
	} {
		field := hill()
		spoil(&field)
		_, err := level.New(withFields(hill(), field))
		expect.Error(t, err, "heightfield 1", want)
	}
}

// bytesPerSample builds rolling ground with holes and surfaces.
func bytesPerSample(side int, again func() bool) float64 {
	field := level.Heightfield{Columns: side, Heights: make([]uint16, side*side), Size: vec(float64(side), 300, float64(side))}
	for i := range field.Heights {
		field.Heights[i] = uint16(32000 + 30000*math.Sin(float64(i%side)/90)*math.Cos(float64(i/side)/70))
	}
	field.Holes, field.Surfaces = make([]bool, field.Cells()), make([]level.Surface, field.Cells())
	field.Holes[9], field.Surfaces[9] = true, 1
	before := heapBytes()
	var l *level.Level
	for again() {
		l = build(withFields(field))
	}
	defer runtime.KeepAlive([]any{l, field})
	return (heapBytes() - before) / float64(side*side)
}

func TestAHeightfieldTakesAtMostSixBytesASample(t *testing.T) {
	builds := 0
	expect.Near(t, "bytes a sample", bytesPerSample(513, func() bool { builds++; return builds == 1 }), 5, 1)
}

func BenchmarkHeightfield4097(b *testing.B) { b.ReportMetric(bytesPerSample(4097, b.Loop), "B/sample") }
