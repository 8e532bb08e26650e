package asset_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

// animated is a triangle whose last corner follows the joint "tip", which a clip
// lifts by 1, while a morph target doubles its size.
var animated = `"scenes":[{"nodes":[0,1]}],
	"nodes":[{"mesh":0,"skin":0,"weights":[0.5]},{"name":"base","children":[2]},{"name":"tip","matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}],
	"meshes":[{"extras":{"targetNames":["big"]},"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2},"targets":[{"POSITION":0}]}]}],
	"skins":[{"joints":[1,2]}],
	"animations":[{"samplers":[{"input":3,"output":4},{"input":3,"output":3,"interpolation":"STEP"}],"channels":[
		{"sampler":0,"target":{"node":2,"path":"translation"}},
		{"sampler":1,"target":{"node":0,"path":"weights"}},
		{"sampler":1,"target":{"path":"pointer"}}]}],
	"accessors":[
		{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
		{"bufferView":0,"byteOffset":48,"componentType":5121,"count":3,"type":"VEC4"},
		{"bufferView":0,"byteOffset":60,"componentType":5121,"normalized":true,"count":3,"type":"VEC4"},
		{"bufferView":0,"byteOffset":8,"componentType":5126,"count":2,"type":"SCALAR"},
		{"bufferView":0,"byteOffset":72,"componentType":5126,"count":2,"type":"VEC3"}],
	"bufferViews":[{"buffer":0,"byteLength":96}],
	"buffers":[` + buffer(corners, []byte{8: 1, 11: 0}, []byte{0: 255, 4: 255, 8: 200, 11: 0}, []float32{4: 1, 5: 0}) + `]`

func loadModel(l asset.Loader, members string) (*asset.Model, error) {
	return with(l, "a.gltf", changed(members)).LoadModel("a.gltf")
}

func TestModelMorphsAndSkins(t *testing.T) {
	for _, c := range []struct {
		loader asset.Loader
		time   float64
		want   []geom.Vec3
	}{
		{asset.Loader{}, 0.5, []geom.Vec3{{}, {X: 1}, {Y: 1.5}}},
		{asset.Loader{}, 1, []geom.Vec3{{}, {X: 2}, {Y: 3}}},
		{asset.Loader{Scale: 2, Yaw: 180}, 1, []geom.Vec3{{}, {X: -4}, {Y: 6}}},
	} {
		model := expect.Must(loadModel(c.loader, animated))
		var pose anim.Pose
		expect.Must(model.Clip("animation_0")).Sample(c.time, &pose)
		if got := model.Parts[0].Vertices(&pose, pose.ToModel(nil), nil); !slices.Equal(got, c.want) {
			t.Errorf("%+v at %v: got %v, want %v", c.loader, c.time, got, c.want)
		}
		if got := model.Skeleton.Joint(0).Morphs; !slices.Equal(got, []anim.Morph{{Name: "big", Weight: 0.5}}) {
			t.Errorf("got morphs %v", got)
		}
	}
}

func TestLevelsAreMorphedAndPlacedByTheirSkin(t *testing.T) {
	const node, base, tip = `{"mesh":0,"skin":0,"weights":[0.5]}`, `"name":"base",`, `0,0,0,1]}]`
	weightsOf := func(tip, base byte) string {
		return buffer(corners, []byte{8: 1, 11: 0}, []byte{0: 255, 4: 255, 8: tip, 9: base, 11: 0}, []float32{4: 1, 5: 0})
	}
	weights := weightsOf(200, 0)
	for _, c := range []struct {
		name    string
		changes []string
		want    string
	}{
		{"the node's weights", nil, "0,0,0 1.5,0,0 0,1.5,0"},
		{"the mesh's weights", []string{node, `{"mesh":0}`, `"extras"`, `"weights":[1],"extras"`}, "0,0,0 2,0,0 0,2,0"},
		{"a moved node", []string{node, `{"mesh":0,"skin":0,"scale":[9,9,9]}`}, plainTriangle},
		{"a moved skin", []string{base, `"translation":[0,0,4],`, `"joints":[1,2]`, `"joints":[2,1]`}, "0,0,4 1.5,0,4 0,1.5,4"},
		{"a posed joint", []string{tip, `0,0,2,1]}]`}, "0,0,0 1.5,0,0 0,1.5,2"},
		{"a vertex between two joints", []string{tip, `0,0,2,1]}]`, weights, weightsOf(100, 100)}, "0,0,0 1.5,0,0 0,1.5,1"},
		{"a vertex without weights", []string{tip, `0,0,2,1]}]`, weights, weightsOf(0, 0)}, "0,0,0 1.5,0,0 0,1.5,2"},
		{"a mirrored skin", []string{base, `"scale":[-1,1,1],`}, "0,0,0 0,1.5,0 -1.5,0,0"},
		{"joints outside the scene", []string{base, `"scale":[2,2,2],`, `"nodes":[0,1]`, `"nodes":[0]`}, "0,0,0 3,0,0 0,3,0"},
		{"a scale in the inverse bind matrices", []string{ // as quantising leaves it
			`"joints":[1,2]`, `"joints":[1,2],"inverseBindMatrices":5`,
			`"type":"VEC3"}],`, `"type":"VEC3"},{"bufferView":1,"componentType":5126,"count":2,"type":"MAT4"}],`,
			`"byteLength":96}]`, `"byteLength":96},{"buffer":1,"byteLength":128}]`,
			`"}]`, `"},` + buffer(slices.Repeat([]float32{0: 4, 5: 4, 10: 4, 15: 1}, 2)) + `]`,
		}, "0,0,0 6,0,0 0,6,0"},
	} {
		members := animated
		for change := range slices.Chunk(c.changes, 2) {
			at := strings.LastIndex(members, change[0])
			members = members[:at] + change[1] + members[at+len(change[0]):]
		}
		expect.Equal(t, c.name, outline(expect.Must(loadGLTF(asset.Loader{}, members))), c.want)
	}
	posed := strings.Replace(animated, tip, `0,0,2,1]}]`, 1)
	expect.Equal(t, "the bind pose", outline(expect.Must(loadGLTF(asset.Loader{BindPose: true}, posed))), "0,0,0 1.5,0,0 0,1.5,0")
}

func TestRigidPartsAreWhereTheMeshIs(t *testing.T) {
	for _, name := range []string{"nested transforms", "instanced"} {
		model := expect.Must(loadModel(asset.Loader{}, goodGLTF[name].members))
		pose := model.Skeleton.RestPose()
		var got []geom.Vec3
		for _, part := range model.Parts {
			got = append(got, part.Vertices(pose, pose.ToModel(nil), nil)...)
		}
		want := expect.Must(loadGLTF(asset.Loader{}, goodGLTF[name].members)).Vertices
		if !slices.EqualFunc(got, want, func(a, b geom.Vec3) bool { return a.Distance(b) < 1e-12 }) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestBadModelsNameThePlace(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"STEP"`, `"SMOOTH"`, `animations[0]: channels[1]: unknown interpolation "SMOOTH"`},
		{`"STEP"`, `"CUBICSPLINE"`, "values has 2 entries, want 6"},
		{`"node":2`, `"node":9`, "nodes[9] does not exist"},
		{`"joints":[1,2]`, `"joints":[1]`, "vertex 2 follows joint 1, but the skin has 1"},
		{`,"WEIGHTS_0":2`, ``, "WEIGHTS_0 is missing"},
		{`"targets":[{"POSITION":0}]`, `"targets":[{"POSITION":4}]`, "2 elements for 3 positions"},
	} {
		_, err := loadModel(asset.Loader{}, strings.Replace(animated, c.old, c.new, 1))
		expect.Error(t, err, "a.gltf: ", c.want)
	}
	_, err := with(asset.Loader{}, "a.obj", floorOBJ).LoadModel("a.obj")
	expect.Error(t, err, "no joints or clips")
	_, err = expect.Must(loadModel(asset.Loader{}, animated)).Clip("walk")
	expect.Error(t, err, `"walk"`, `"animation_0"`)
}
