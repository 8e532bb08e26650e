package level_test

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// terrain is rolling ground of cells by cells half-metre squares.
func terrain(cells uint32) level.Mesh {
	var mesh level.Mesh
	for j := range cells + 1 {
		for i := range cells + 1 {
			x, z := float64(i)/2, float64(j)/2
			mesh.Vertices = append(mesh.Vertices, vec(x, 2*math.Sin(x/9)*math.Cos(z/14)+math.Sin(x+z/2)/3, z))
			if a, b := j*(cells+1)+i, (j+1)*(cells+1)+i; i < cells && j < cells {
				mesh.Triangles = append(mesh.Triangles, [3]uint32{a, b, a + 1}, [3]uint32{a + 1, b, b + 1})
			}
		}
	}
	return mesh
}

func taggedBox() level.Mesh {
	mesh := unitBox()
	mesh.Layers, mesh.Surfaces = make([]level.Layer, 12), make([]level.Surface, 12)
	mesh.Layers[3], mesh.Surfaces[5], mesh.SurfaceNames = 9, 1, []string{"stone", "gräs"}
	return mesh
}

func TestNewNamesWhatIsWrong(t *testing.T) {
	for want, spoil := range map[string]func(*level.Mesh){
		"triangle 4 uses vertex 8":         func(m *level.Mesh) { m.Triangles[4][1] = 8 },
		"vertex 2 has the coordinate NaN":  func(m *level.Mesh) { m.Vertices[2].Y = math.NaN() },
		"vertex 1 has the coordinate -Inf": func(m *level.Mesh) { m.Vertices[1].Z = math.Inf(-1) },
		"within 10000000 m":                func(m *level.Mesh) { m.Vertices[0].X = 1e30 },
		"triangle 3 is on layer 32":        func(m *level.Mesh) { m.Layers[3] = 32 },
		"2 layers for 12":                  func(m *level.Mesh) { m.Layers = m.Layers[:2] },
		"3 surfaces for 12":                func(m *level.Mesh) { m.Surfaces = m.Surfaces[:3] },
		"65537 surface names":              func(m *level.Mesh) { m.SurfaceNames = make([]string, 65537) },
		"name of surface 1":                func(m *level.Mesh) { m.SurfaceNames[1] = strings.Repeat("x", 70000) },
	} {
		mesh := taggedBox()
		spoil(&mesh)
		if _, err := level.New(mesh); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestEmptyLevelHitsNothing(t *testing.T) {
	for _, l := range []*level.Level{build(level.Mesh{}), {}} {
		_, found := l.Cast(level.Sphere(geom.Vec3{}, 1), vec(1, 0, 0), level.Filter{})
		hits := l.Overlap(nil, level.Sphere(geom.Vec3{}, 1), level.Filter{})
		if found || hits != nil || l.Len() != 0 || l.Bounds() != (geom.Box{}) || !math.IsInf(collide.ShapeOf(l).Reach(vec(0, 1, 0)), -1) {
			t.Errorf("an empty level holds something")
		}
	}
}

func TestLevelKeepsItsOwnCopy(t *testing.T) {
	mesh := taggedBox()
	l := build(mesh)
	for _, m := range []level.Mesh{mesh, l.Mesh()} {
		m.Vertices[0].X, m.Triangles[0][0], m.Layers[0], m.Surfaces[0], m.SurfaceNames[0] = 5, 5, 5, 5, "5"
	}
	if got := l.Mesh(); !reflect.DeepEqual(got, taggedBox()) {
		t.Errorf("Mesh() = %+v, want the source", got)
	}
	if l.SurfaceName(1) != "gräs" || l.SurfaceName(2) != "" {
		t.Errorf("surface names are %q and %q", l.SurfaceName(1), l.SurfaceName(2))
	}
}

func TestHashFollowsTheTriangles(t *testing.T) {
	const want = uint64(0xbb6d2f872402ab1b)
	if got := build(taggedBox()).Hash(); got != want {
		t.Fatalf("Hash() = %#x, want %#x: stored snapshots depend on it", got, want)
	}
	for name, c := range map[string]struct {
		change func(*level.Mesh)
		same   bool
	}{
		"a vertex moves":      {func(m *level.Mesh) { m.Vertices[7].X += 1e-12 }, false},
		"a layer changes":     {func(m *level.Mesh) { m.Layers[0] = 1 }, false},
		"a surface changes":   {func(m *level.Mesh) { m.Surfaces[0] = 1 }, false},
		"triangles swap":      {func(m *level.Mesh) { slices.Reverse(m.Triangles[:2]) }, false},
		"a zero changes sign": {func(m *level.Mesh) { m.Vertices[0].X = math.Copysign(0, -1) }, true},
		"a vertex is split":   {func(m *level.Mesh) { m.Vertices, m.Triangles[0][0] = append(m.Vertices, m.Vertices[0]), 8 }, true},
	} {
		mesh := taggedBox()
		c.change(&mesh)
		if same := build(mesh).Hash() == want; same != c.same {
			t.Errorf("%s: same hash = %v, want %v", name, same, c.same)
		}
	}
}

func TestReachIsTheFarthestVertex(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, mesh, _ := randomScene(t)
		direction, want := within(r, 1), math.Inf(-1)
		for _, v := range mesh.Vertices {
			want = max(want, v.Dot(direction))
		}
		if got := collide.ShapeOf(build(mesh)).Reach(direction); got != want {
			t.Fatalf("Reach = %v, want %v", got, want)
		}
	})
}

func TestManyTrianglesOnOneSpot(t *testing.T) {
	mesh := unitBox()
	mesh.Triangles = slices.Repeat(mesh.Triangles[:1], 20000)
	if got := len(build(mesh).Overlap(nil, level.Sphere(geom.Vec3{}, 0.1), level.Filter{})); got != 20000 {
		t.Errorf("%d overlaps, want 20000", got)
	}
}

func TestBoxMeshFacesOutward(t *testing.T) {
	mesh := unitBox()
	for i, corners := range mesh.Triangles {
		a, b, c := mesh.Vertices[corners[0]], mesh.Vertices[corners[1]], mesh.Vertices[corners[2]]
		if got := b.Sub(a).Cross(c.Sub(a)).Dot(a.Sub(vec(0.5, 0.5, 0.5))); got != 0.5 {
			t.Errorf("triangle %d faces out by %v, want 0.5", i, got)
		}
	}
}

func TestAppendKeepsEveryTrianglesSurfaceName(t *testing.T) {
	names := rapid.SliceOfN(rapid.SampledFrom([]string{"", "ice", "mud", "tar"}), 0, 3)
	surfaces := rapid.OneOf(rapid.Just([]level.Surface(nil)), rapid.SliceOfN(rapid.SampledFrom([]level.Surface{0, 1, 2, 3}), 12, 12))
	namesOf := func(t *rapid.T, mesh level.Mesh) (each []string) {
		l := build(mesh)
		for i := range mesh.Triangles {
			each = append(each, l.SurfaceName(append(mesh.Surfaces, make([]level.Surface, i+1)...)[i]))
		}
		return each
	}
	rapid.Check(t, func(t *rapid.T) {
		var all level.Mesh
		var want []string
		for range 3 {
			part := unitBox()
			part.SurfaceNames, part.Surfaces = names.Draw(t, "names"), surfaces.Draw(t, "surfaces")
			want = append(want, namesOf(t, part)...)
			all.Append(part)
		}
		if got := namesOf(t, all); !slices.Equal(got, want) {
			t.Fatalf("names = %q, want %q", got, want)
		}
	})
}

func TestBinaryFormRoundTripsAndRefusesDamage(t *testing.T) {
	data, _ := build(taggedBox()).AppendBinary([]byte("before"))
	data = data[len("before"):]
	if l, err := level.Decode(data); err != nil || !reflect.DeepEqual(l.Mesh(), taggedBox()) {
		t.Fatalf("Decode gave another mesh, or the error %v", err)
	}
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 0x10
		for _, bad := range [][]byte{data[:i], flipped} {
			if _, err := level.Decode(bad); err == nil {
				t.Fatalf("damage at byte %d was accepted", i)
			}
		}
	}
	data[8] = 3
	if _, err := level.Decode(data); err == nil || !strings.Contains(err.Error(), "version 3") {
		t.Errorf("got %v, want the version named", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, mesh := range []level.Mesh{{}, taggedBox(), terrain(3), {Heightfields: []level.Heightfield{hill()}}} {
		data, _ := build(mesh).AppendBinary(nil)
		f.Add(data[:len(data)-4])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		// With a right checksum, the damage reaches the parser.
		data := binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
		l, err := level.Decode(data)
		if err != nil {
			return
		}
		if again, _ := l.AppendBinary(nil); expect.Must(level.Decode(again)).Hash() != l.Hash() {
			t.Fatal("the level changes when it is stored")
		}
		if hit, _ := l.Cast(level.Sphere(vec(0.5, 5, 0.5), 0.3), vec(0, -9, 0), level.Filter{}); !hit.Point.Add(hit.Normal).IsFinite() {
			t.Fatalf("hit = %+v", hit)
		}
	})
}

func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func BenchmarkNew(b *testing.B) {
	for _, c := range []struct {
		name  string
		cells uint32
	}{{"500k", 500}, {"5M", 1582}} {
		b.Run(c.name, func(b *testing.B) {
			mesh := terrain(c.cells)
			before := heapBytes()
			var l *level.Level
			for b.Loop() {
				l = build(mesh)
			}
			b.ReportMetric((heapBytes()-before)/float64(l.Len()), "B/triangle")
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(l.Len()), "ns/triangle")
			runtime.KeepAlive(mesh)
		})
	}
}

func BenchmarkCast(b *testing.B) {
	l := build(terrain(500))
	for name, radius := range map[string]float64{"ray": 0, "sphere": 0.3} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				l.Cast(level.Sphere(vec(float64(i%200)+0.1, 5, float64(i%191)), radius), vec(30, -10, 20), level.Filter{})
			}
		})
	}
}

func TestALevelShowsNothingOfItsTree(t *testing.T) {
	for field := range reflect.TypeFor[level.Level]().Fields() {
		if field.IsExported() {
			t.Errorf("the field %s would be part of the API", field.Name)
		}
	}
}
