package asset_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

const (
	floorOBJ = "v 0 0 0\nv 2 0 0\nv 2 0 3\nv 0 0 3\nf 1 2 3 4\n"
	roomOBJ  = `v 0 0 0
v 1 0 0
v 0 0 1
v 9 9 9
f 1 2 3
o Floor
usemtl stone
f 1 2 3
o Big Tree
g trunk solid
usemtl Material#2 wood # a comment
f 1 2 3
g leaves_nocol
usemtl stone
f 1 2 4
`
)

func with(l asset.Loader, name, content string) asset.Loader {
	l.FS = fstest.MapFS{name: {Data: []byte(content)}}
	return l
}

func loadOBJ(text string) (level.Mesh, error) {
	return with(asset.Loader{}, "LEVEL.OBJ", text).LoadMesh("LEVEL.OBJ")
}

func TestOBJAsToolsWriteIt(t *testing.T) {
	want := level.Mesh{
		Vertices:     []geom.Vec3{{}, {X: 2}, {X: 2, Z: 3}, {Z: 3}},
		Triangles:    [][3]uint32{{0, 1, 2}, {0, 2, 3}},
		Surfaces:     []level.Surface{0, 0},
		SurfaceNames: []string{""},
	}
	replace := func(old, new string) string { return strings.ReplaceAll(floorOBJ, old, new) }
	for name, text := range map[string]string{
		"plain":               floorOBJ,
		"CRLF":                replace("\n", "\r\n"),
		"CR":                  replace("\n", "\r"),
		"byte order mark":     "\ufeff" + floorOBJ,
		"tabs, no last break": strings.TrimSpace(replace(" ", " \t")),
		"indented":            replace("\n", " \n\n  "),
		"negative indices":    replace("1 2 3 4", "-4 -3 -2 -1"),
		"continued":           replace("1 2 3 4", "1//1 2//1 \\\n3/1/1\\ \r\n4/2 # top"),
		"comment, no space":   replace("1 2 3 4", "1 2 3 4#top\\"),
		"other statements":    "mtllib gone.mtl\no Sol é\nvn 0 1 0\nl 1 \\\n2\ns off\nvc 1 1 1\n# Latin-1 \xe9\n" + floorOBJ,
		"number forms":        replace("v 2 0 3", "v 2e0 .0 +3. 1 0.5 0.5"),
		"faces first":         "f 1 2 3 4\n" + replace("f 1 2 3 4\n", ""),
		"unused vertex":       floorOBJ + "v 99 99 99\n",
	} {
		if got, err := loadOBJ(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestOBJNumbersReadAsStrconvReadsThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[-+]?[0-9]{1,10}(\.[0-9]{0,12})?`).Draw(t, "number")
		mesh := expect.Must(loadOBJ("v " + text + " 0 0\nf 1 1 1"))
		if got, want := mesh.Vertices[0].X, expect.Must(strconv.ParseFloat(text, 64)); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

// polygonOBJ writes one face, starting at any corner and turned any way.
func polygonOBJ(outline []geom.Vec2, first int, turn geom.Quat) string {
	var vertices, face strings.Builder
	for i, p := range outline {
		v := turn.Rotate(vec(p.X, 0, p.Y))
		fmt.Fprintln(&vertices, "v", v.X, v.Y, v.Z)
		fmt.Fprint(&face, " ", 1+(first+i)%len(outline))
	}
	return vertices.String() + "f" + face.String()
}

// coversExactly relies on this: triangles that stray outside an outline must
// overlap to make up for it, and so have more area than it.
func coversExactly(t rapid.TB, outline []geom.Vec2, first int, turn geom.Quat) {
	mesh := expect.Must(loadOBJ(polygonOBJ(outline, first, turn)))
	var got, want float64
	for i, p := range outline {
		want += p.Cross(outline[(i+1)%len(outline)]) / 2
	}
	for _, tri := range mesh.Triangles {
		a := mesh.Vertices[tri[0]]
		got += mesh.Vertices[tri[1]].Sub(a).Cross(mesh.Vertices[tri[2]].Sub(a)).Len() / 2
	}
	if len(mesh.Triangles) != len(outline)-2 || math.Abs(got-math.Abs(want)) > 1e-9 {
		t.Errorf("%v from corner %d: %d triangles cover %v, want %v", outline, first, len(mesh.Triangles), got, want)
	}
}

func TestConcaveFacesKeepTheirShape(t *testing.T) {
	for _, numbers := range [][]float64{
		{4, 2, 2, 2, 2, 4, 0, 4, 0, 0, 4, 0},                                     // a notch
		{0, 0, 2, 1, 4, 0, 2, 4},                                                 // a dart
		{0, 0, 1, 0, 2, 0, 3, 0, 3, 2, 2, 2, 2, 1, 2, 1, 1, 1, 1, 2, 0, 2, 0, 1}, // corners in line, and doubled
		{0, 0, 4, 0, 4, 4, 0, 4, 0, 0, 1, 1, 1, 3, 3, 3, 3, 1, 1, 1},             // a hole, joined to the edge
		{0, 0, 4, 0, 4, 1, 3, 1, 3, 2, 2, 2, 2, 3, 1, 3, 1, 4, 0, 4},             // stairs
	} {
		var outline []geom.Vec2
		for pair := range slices.Chunk(numbers, 2) {
			outline = append(outline, geom.Vec2{X: pair[0], Y: pair[1]})
		}
		for range 2 {
			for first := range outline {
				for turn := range 40 {
					coversExactly(t, outline, first, geom.Euler(float64(turn*17), float64(turn*31), float64(turn*7)))
				}
			}
			slices.Reverse(outline)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		radii := rapid.SliceOfN(rapid.Float64Range(0.1, 10), 4, 40).Draw(t, "radii")
		star := make([]geom.Vec2, len(radii))
		for i, radius := range radii {
			sin, cos := geom.SinCosDegrees(360 * float64(i) / float64(len(radii)))
			star[i] = geom.Vec2{X: cos, Y: sin}.Scale(radius)
		}
		angle := rapid.Float64Range(-180, 180)
		coversExactly(t, star, 0, geom.Euler(angle.Draw(t, "pitch"), angle.Draw(t, "yaw"), 0))
	})
}

func TestOBJMaterialsBecomeSurfaces(t *testing.T) {
	mesh := expect.Must(loadOBJ(roomOBJ))
	if !slices.Equal(mesh.Surfaces, []level.Surface{0, 1, 2, 1}) || !slices.Equal(mesh.SurfaceNames, []string{"", "stone", "Material#2 wood"}) {
		t.Errorf("got surfaces %v named %q", mesh.Surfaces, mesh.SurfaceNames)
	}
}

func TestOBJNamesAreWhole(t *testing.T) {
	for written, want := range map[string]string{
		"Material #25":            "Material #25",
		"Material # 25 ":          "Material # 25",
		"#ff8800":                 "#ff8800",
		"01  -  Default":          "01  -  Default",
		"Material #25 # the roof": "Material #25",
		"ice\t## 2 cm thick \\":   "ice",
		"ice #":                   "ice",
		"dry \\\r\n  stone":       "dry stone",
	} {
		mesh := expect.Must(loadOBJ("usemtl " + written + "\n" + floorOBJ))
		expect.Equal(t, written, mesh.SurfaceNames[mesh.Surfaces[0]], want)
	}
}

func TestOBJObjectsAndGroupsOutlastEachOther(t *testing.T) {
	const text = "v 0 0 0\ng walls\no Box #1\nf 1 1 1\no Box #2\nf 1 1 1\ng roofs\nf 1 1 1\n"
	for skip, want := range map[string]int{"walls": 1, "roofs": 2, "*#2": 1, "Box #1": 2} {
		mesh := expect.Must(with(asset.Loader{Skip: []string{skip}}, "a.obj", text).LoadMesh("a.obj"))
		expect.Equal(t, "the count of triangles without "+skip, len(mesh.Triangles), want)
	}
}

func TestOBJPartsAreChosenByName(t *testing.T) {
	for _, c := range []struct {
		loader              asset.Loader
		triangles, vertices int
	}{
		{asset.Loader{Only: []string{"Floor"}}, 1, 3},
		{asset.Loader{Only: []string{"Big Tree"}}, 2, 4},
		{asset.Loader{Only: []string{"solid", "F*o*r"}}, 2, 3},
		{asset.Loader{Skip: []string{"*_nocol", "*_absent"}}, 3, 3},
		{asset.Loader{Only: []string{"Big*"}, Skip: []string{"trunk solid"}}, 1, 3},
	} {
		mesh := expect.Must(with(c.loader, "a.obj", roomOBJ).LoadMesh("a.obj"))
		if len(mesh.Triangles) != c.triangles || len(mesh.Surfaces) != c.triangles || len(mesh.Vertices) != c.vertices {
			t.Errorf("%+v: got %v", c.loader, mesh)
		}
	}
}

func BenchmarkLoadOBJ(b *testing.B) {
	const side = 501 // vertices, for 500,000 triangles
	var text strings.Builder
	for i := range side * side {
		fmt.Fprintf(&text, "v %g %.6f %g\n", float64(i%side)/2, geom.Sin(float64(i)), float64(i/side)/2)
	}
	for i := 1; i < side*(side-1); i++ {
		if i%side != 0 {
			fmt.Fprintf(&text, "f %d %d %d\nf %[3]d %[2]d %[4]d\n", i, i+side, i+1, i+side+1)
		}
	}
	loader := with(asset.Loader{}, "a.obj", text.String())
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		expect.Must(loader.LoadMesh("a.obj"))
	}
}
