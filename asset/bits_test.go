package asset_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// A level's identity and a root track reach the simulation, so their bits are pinned.
func TestLoadingGivesTheSameBitsEverywhere(t *testing.T) {
	loader := asset.Loader{Scale: 0.37, Up: vec(0.1, 0.7, -0.3), Yaw: 41}
	hash := sha256.New()
	write := func(m level.Mesh) {
		fmt.Fprintf(hash, "{%v %v %v %v %v}\n", m.Vertices, m.Triangles, m.Layers, m.Surfaces, m.SurfaceNames)
	}
	for _, name := range slices.Sorted(maps.Keys(goodGLTF)) {
		write(expect.Must(loadGLTF(loader, goodGLTF[name].members)))
	}
	notch := polygonOBJ([]geom.Vec2{{X: 4, Y: 2}, {X: 2, Y: 2}, {X: 2, Y: 4}, {Y: 4}, {}, {X: 4}}, 0, geom.Euler(10, 20, 30))
	write(expect.Must(with(loader, "a.obj", notch).LoadMesh("a.obj")))
	track, _, err := expect.Must(loadModel(loader, animated)).Clips[0].BakeRoot(anim.RootOptions{Joint: "tip", Vertical: true})
	fmt.Fprintln(hash, track, err)
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "0a7e770dcbae1efa"; got != want {
		t.Errorf("got hash %s, want %s", got, want)
	}
}
