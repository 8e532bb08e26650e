package asset_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

func pack(values ...any) (data []byte) {
	for _, v := range values {
		data = expect.Must(binary.Append(data, binary.LittleEndian, v))
	}
	return data
}

// buffer is the JSON of a buffer that holds some slices of numbers.
func buffer(values ...any) string {
	data := pack(values...)
	return fmt.Sprintf(`{"byteLength":%d,"uri":%q}`, len(data), dataURI(data))
}

func dataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

var (
	corners      = []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}
	cornerBytes  = pack(corners)
	cornerURI    = dataURI(cornerBytes)
	triangleGLTF = `{
		"asset": {"version": "2.0"},
		"scenes": [{"nodes": [0]}],
		"nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 48}],
		"buffers": [` + buffer(corners) + `]}`
)

// changed returns triangleGLTF with some of its top-level members replaced.
func changed(members string) string {
	var document, changes map[string]json.RawMessage
	expect.Must(0, json.Unmarshal([]byte(triangleGLTF), &document))
	expect.Must(0, json.Unmarshal([]byte("{"+members+"}"), &changes))
	maps.Copy(document, changes)
	return string(expect.Must(json.Marshal(document)))
}

// outline writes the triangles' corners, rounded.
func outline(mesh level.Mesh) string {
	var triangles []string
	for _, t := range mesh.Triangles {
		var corners []string
		for _, i := range t {
			v := mesh.Vertices[i].Add(geom.Vec3{X: 1e3, Y: 1e3, Z: 1e3}).Sub(geom.Vec3{X: 1e3, Y: 1e3, Z: 1e3})
			corners = append(corners, fmt.Sprintf("%.4g,%.4g,%.4g", v.X, v.Y, v.Z))
		}
		triangles = append(triangles, strings.Join(corners, " "))
	}
	return strings.Join(triangles, " | ")
}

const (
	plainTriangle = "0,0,0 1,0,0 0,1,0"
	fourCorners   = `{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}`
)

// packedTriangle has its indices 2, 1, 0 in a meshopt stream.
func packedTriangle(extension string) string {
	return `"extensionsRequired":["` + extension + `"],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
		"accessors":[` + fourCorners + `,{"bufferView":1,"componentType":5123,"count":3,"type":"SCALAR"}],
		"bufferViews":[{"buffer":0,"byteLength":48},{"buffer":1,"byteLength":6,"extensions":{"` + extension + `":
			{"buffer":0,"byteOffset":48,"byteLength":8,"byteStride":2,"count":3,"mode":"INDICES"}}}],
		"buffers":[` + buffer(corners, []byte{0xd1, 8, 2, 2, 0, 0, 0, 0}) + `,{"byteLength":6}]`
}

var goodGLTF = map[string]struct{ members, want string }{
	"plain":     {``, plainTriangle},
	"no scenes": {`"scenes":[]`, plainTriangle},
	"default scene": {`"scene":1.0,"scenes":[{"nodes":[0]},{"nodes":[1]}],"nodes":[{"mesh":0},{"mesh":0,"translation":[0,0,5]}]`,
		"0,0,5 1,0,5 0,1,5"},
	"nested transforms": {`"scenes":[{"nodes":[1]}],"nodes":[{"mesh":0,"scale":[2,3,1],"translation":[1,0,0]},{"children":[0],"rotation":[0,0.7071,0,0.7071]}]`,
		"0,0,-1 0,0,-3 0,3,-1"},
	"sheared matrix": {`"nodes":[{"mesh":0,"matrix":[1,0,0,0, 2,1,0,0, 0,0,1,0, 0,0,7,1]}]`, "0,0,7 1,0,7 2,1,7"},
	"mirrored":       {`"nodes":[{"mesh":0,"scale":[-1,1,1]}]`, "0,0,0 0,1,0 -1,0,0"},
	"strip, fan and lines": {`"accessors":[` + fourCorners + `],"meshes":[{"primitives":[
		{"attributes":{"POSITION":0},"mode":5},{"attributes":{"POSITION":0},"mode":1},{"attributes":{"POSITION":0},"mode":6}]}]`,
		plainTriangle + " | 1,0,0 1,1,0 0,1,0 | 1,0,0 0,1,0 0,0,0 | 0,1,0 1,1,0 0,0,0"},
	"interleaved and quantised": {`"extensionsRequired":["KHR_mesh_quantization"],
		"accessors":[{"bufferView":0,"byteOffset":2,"componentType":5122,"normalized":true,"count":3,"type":"VEC3"}],
		"bufferViews":[{"buffer":0,"byteLength":24,"byteStride":8}],
		"buffers":[` + buffer([]int16{9, 0, 0, -32768, 9, 32767, 0, 0, 9, 0, 16384, 0}) + `]`,
		"0,0,-1 1,0,0 0,0.5,0"},
	"sparse": {`"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","sparse":
			{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0,"byteOffset":36}}}],
		"bufferViews":[{"buffer":0,"byteLength":48},{"buffer":0,"byteOffset":48,"byteLength":1}],
		"buffers":[` + buffer(corners, []byte{2}) + `]`,
		"0,0,0 1,0,0 1,1,0"},
	"instanced": {`"nodes":[{"mesh":0,"scale":[2,2,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},{"bufferView":0,"componentType":5126,"count":2,"type":"VEC3"}]`,
		"0,0,0 2,0,0 0,2,0 | 2,0,0 4,0,0 2,2,0"},
	"cosmetic extensions": {`"extensionsRequired":["KHR_materials_unlit","KHR_texture_basisu","EXT_texture_webp","KHR_lights_punctual"]`, plainTriangle},
	"Draco with a fallback": {`"meshes":[{"primitives":[{"attributes":{"POSITION":0},"extensions":{"KHR_draco_mesh_compression":{}}}]}]`,
		plainTriangle},
	"EXT meshopt": {packedTriangle("EXT_meshopt_compression"), "0,1,0 1,0,0 0,0,0"},
	"KHR meshopt": {packedTriangle("KHR_meshopt_compression"), "0,1,0 1,0,0 0,0,0"},
}

func loadGLTF(l asset.Loader, members string) (level.Mesh, error) {
	return with(l, "a.gltf", changed(members)).LoadMesh("a.gltf")
}

func TestGLTFFeatures(t *testing.T) {
	for name, c := range goodGLTF {
		if mesh, err := loadGLTF(asset.Loader{}, c.members); err != nil || outline(mesh) != c.want {
			t.Errorf("%s: got %s, %v, want %s", name, outline(mesh), err, c.want)
		}
	}
}

func TestGLTFNamesAndMaterials(t *testing.T) {
	const members = `"materials":[{"name":"ice"}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]},{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
		"nodes":[{"name":"all","children":[1,2],"translation":[0,0,1]},{"name":"floor","mesh":0},{"name":"props","children":[3]},{"name":"rink","mesh":1}]`
	for _, c := range []struct {
		loader asset.Loader
		want   []level.Surface
	}{
		{asset.Loader{}, []level.Surface{0, 1}},
		{asset.Loader{Only: []string{"props"}}, []level.Surface{1}},
		{asset.Loader{Only: []string{"all", "rink"}, Skip: []string{"props"}}, []level.Surface{0}},
	} {
		mesh := expect.Must(loadGLTF(c.loader, members))
		if !slices.Equal(mesh.Surfaces, c.want) || mesh.Vertices[0].Z != 1 || len(mesh.SurfaceNames) > 1 && mesh.SurfaceNames[1] != "ice" {
			t.Errorf("%+v: got %v, want surfaces %v", c.loader, mesh, c.want)
		}
	}
}

func TestBadGLTFNamesThePlace(t *testing.T) {
	accessor := func(fields string) string { return `"accessors":[{"componentType":5126,"type":"VEC3",` + fields + `}]` }
	var chain strings.Builder
	for i := range 1001 {
		fmt.Fprintf(&chain, `{"children":[%d]},`, i+1)
	}
	for want, members := range map[string]string{
		`does not read "ACME_voxels"`:           `"extensionsRequired":["ACME_voxels"]`,
		"scenes[3] does not exist":              `"scene":3`,
		`nodes.mesh: unexpected "-1"`:           `"nodes":[{"mesh":-1}]`,
		`nodes[0] "wall": meshes[4]`:            `"nodes":[{"name":"wall","mesh":4}]`,
		"loop of children":                      `"nodes":[{"children":[1]},{"children":[0]}]`,
		"child of both":                         `"nodes":[{"children":[1,1]},{}]`,
		"deeper than the limit of 1000":         `"nodes":[` + chain.String() + `{}]`,
		"scale has 2 numbers":                   `"nodes":[{"scale":[1,1]}]`,
		"nodes.scale: unexpected null":          `"nodes":[{"scale":[1,null,1]}]`,
		"nodes.matrix: unexpected null":         `"nodes":[{"matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, null,0,0,1]}]`,
		"meshes.weights: unexpected null":       `"meshes":[{"weights":[null]}]`,
		"the last row 5 0 0 1":                  `"nodes":[{"matrix":[1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]}]`,
		"5 elements end at byte 60":             accessor(`"bufferView":0,"count":5`),
		"4 corners do not make whole triangles": accessor(`"bufferView":0,"count":4`),
		"more than the limit of 1073741824":     accessor(`"count":2000000000`),
		"accessors[0]: element 1 holds NaN":     `"buffers":[` + buffer([]uint32{4: 0x7fc00000, 11: 0}) + `]`,
		"buffers[0]: it is cut short":           `"buffers":[{"byteLength":48,"uri":"data:,abc"}]`,
		"buffers[0]: it has no uri":             `"buffers":[{"byteLength":48}]`,
		"index 0 is 2, but there are only 2":    strings.Replace(packedTriangle("EXT_meshopt_compression"), `"count":4`, `"count":2`, 1),
		"bufferViews[1]: meshopt":               strings.Replace(packedTriangle("EXT_meshopt_compression"), `"byteLength":8`, `"byteLength":7`, 1),
	} {
		_, err := loadGLTF(asset.Loader{}, members)
		expect.Error(t, err, "a.gltf: ", want)
	}
	_, err := loadGLTF(asset.Loader{MaxTriangles: 1}, goodGLTF["instanced"].members)
	expect.Error(t, err, "limit of 1 triangles")
}
