package asset_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// outside returns the path of a file under AMBLE_DATA, or skips the test.
func outside(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("AMBLE_DATA")
	if folder == "" {
		t.Skip("AMBLE_DATA is not set")
	}
	return filepath.Join(folder, name)
}

func bounds(mesh level.Mesh) geom.Box {
	box := geom.Box{Min: mesh.Vertices[0], Max: mesh.Vertices[0]}
	for _, v := range mesh.Vertices {
		box = box.Union(geom.Box{Min: v, Max: v})
	}
	return box
}

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func TestOutsideFilesReadAsOtherReadersReadThem(t *testing.T) {
	text, err := os.ReadFile(outside(t, "expected.json"))
	if err != nil {
		t.Fatal(err)
	}
	var expected map[string]struct {
		Triangles int
		Min, Max  [3]float64
	}
	if err := json.Unmarshal(text, &expected); err != nil {
		t.Fatal(err)
	}
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			mesh, err := asset.Loader{BindPose: true}.LoadMesh(outside(t, name)) // as the bounds were taken
			if err != nil {
				t.Fatal(err)
			}
			box := bounds(mesh)
			off := box.Min.Distance(vec(want.Min[0], want.Min[1], want.Min[2])) + box.Max.Distance(vec(want.Max[0], want.Max[1], want.Max[2]))
			if len(mesh.Triangles) != want.Triangles || off > 1e-4 {
				t.Errorf("got %d triangles in %v, want %v", len(mesh.Triangles), box, want)
			}
		})
	}
}

func TestARobotsHandsCollideWhereThreeJSDrawsThem(t *testing.T) {
	box := bounds(expect.Must(asset.LoadMesh(outside(t, "formats/RobotExpressive.glb"))))
	expect.Near(t, "its width, of 6.6 in the bind pose,", box.Size().X, 3.1, 0.02)
}
