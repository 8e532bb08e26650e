package asset_test

import (
	"fmt"
	"testing/fstest"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/blob"
)

func ExampleLoader_LoadMesh() {
	files := fstest.MapFS{"arena.obj": {Data: []byte(`
v 0 0 0
v 400 0 0
v 0 400 100
o Ramp
usemtl ice
f 1 2 3
o Banner_nocol
f 3 2 1
`)}}

	loader := asset.Loader{
		FS:    files,
		Skip:  []string{"*_nocol"},
		Scale: 0.01,            // centimetres
		Up:    geom.Vec3{Z: 1}, // Z is up in the file
	}
	mesh, err := loader.LoadMesh("arena.obj")

	fmt.Println(len(mesh.Triangles), mesh.Vertices[2], mesh.SurfaceNames[mesh.Surfaces[0]], err)
	// Output: 1 {0 1 -4} ice <nil>
}

func ExampleLoader_LoadModel() {
	glb, _ := blob.GLB() // any glTF character
	loader := asset.Loader{FS: fstest.MapFS{"blob.glb": {Data: glb}}}
	model, _ := loader.LoadModel("blob.glb")

	clip, _ := model.Clip("stretch")
	var pose anim.Pose
	clip.Sample(0, &pose)

	top := 0.0
	for _, vertex := range model.Parts[0].Vertices(&pose, pose.ToModel(nil), nil) {
		top = max(top, vertex.Y)
	}
	fmt.Printf("%s: %.1f m tall\n", clip.Name(), top)
	// Output: stretch: 2.0 m tall
}
