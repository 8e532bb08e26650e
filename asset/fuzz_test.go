package asset_test

import (
	"runtime/metrics"
	"testing"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/internal/format/gltf"
	"github.com/amble/amble/internal/testing/cubes"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// Tight limits let the fuzzer reach them, and make memory that escapes them stand out.
var fuzzLoader = asset.Loader{MaxTriangles: 10_000, MaxBytes: 1 << 20}

const fuzzMemory = 64 << 20

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// fuzzFile checks that whatever loads is whole and usable.
func fuzzFile(t *testing.T, name string, data []byte) {
	before := allocated()
	loader := with(fuzzLoader, name, string(data))
	if mesh, err := loader.LoadMesh(name); err == nil {
		if len(mesh.Triangles) > loader.MaxTriangles || len(mesh.Surfaces) != len(mesh.Triangles) {
			t.Fatalf("%d triangles have %d surfaces", len(mesh.Triangles), len(mesh.Surfaces))
		}
		for _, triangle := range mesh.Triangles {
			for _, i := range triangle {
				if !mesh.Vertices[i].IsFinite() {
					t.Fatalf("vertex %d is %v", i, mesh.Vertices[i])
				}
			}
		}
	}
	if scene, err := loader.LoadScene(name); err == nil && len(scene.Marks) > 0 {
		expect.Must(with(fuzzLoader, name, string(expect.Must(asset.Bake(new(level.Level), scene.Marks)))).LoadScene(name))
	}
	if model, err := loader.LoadModel(name); err == nil {
		play(model)
	}
	if used := allocated() - before; used > fuzzMemory {
		t.Errorf("a file of %d bytes took %d", len(data), used)
	}
}

func play(model *asset.Model) {
	pose := model.Skeleton.RestPose()
	for _, clip := range model.Clips {
		clip.Sample(clip.Duration()/3, pose)
	}
	matrices := pose.ToModel(nil)
	var skinning []anim.Matrix
	for _, part := range model.Parts {
		part.Vertices(pose, matrices, nil)
		if part.Skin != nil {
			skinning = part.Skin.Matrices(matrices, skinning)
		}
	}
}

func FuzzOBJ(f *testing.F) {
	for _, text := range []string{floorOBJ, roomOBJ, "v 4 0 2\nv 2 0 2\nv 2 0 4\nv 0 0 4\nv 0 0 0\nv 4e0 0 0\nf 1/1 2//1 3 \\\r\n4 -2 -1\n"} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) { fuzzFile(t, "a.obj", data) })
}

func FuzzGLTF(f *testing.F) {
	for _, c := range goodGLTF {
		f.Add([]byte(changed(c.members)))
	}
	f.Add([]byte(changed(animated)))
	f.Add([]byte(changed(compressed)))
	f.Add([]byte(cubes.Town))
	f.Add([]byte(cubes.GLTF(ship)))
	var b gltf.Builder
	position := gltf.AddAccessor(&b, "VEC3", gltf.VertexTarget, corners[:9])
	b.Nodes = []gltf.Node{{Mesh: new(gltf.Whole)}}
	b.Meshes = []gltf.Mesh{{Primitives: []gltf.Primitive{{Attributes: map[string]gltf.Whole{"POSITION": position}}}}}
	f.Add(expect.Must(b.GLB()))
	f.Fuzz(func(t *testing.T, data []byte) { fuzzFile(t, "a.gltf", data) })
}
