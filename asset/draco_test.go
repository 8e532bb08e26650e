package asset_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/internal/testing/expect"
)

// compressed is [animated] with its positions, joints and weights in Draco's form alone. The morph target stays plain.
var compressed = strings.NewReplacer(
	`"scenes"`, `"extensionsRequired":["KHR_draco_mesh_compression"],"scenes"`,
	`{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}`, `{"POSITION":5,"JOINTS_0":1,"WEIGHTS_0":2},
		"extensions":{"KHR_draco_mesh_compression":{"bufferView":1,"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}}`,
	`"bufferView":0,"byteOffset":48,`, ``,
	`"bufferView":0,"byteOffset":60,`, ``,
	`"type":"VEC3"}],`, `"type":"VEC3"},{"componentType":5126,"count":3,"type":"VEC3"}],`,
	`"byteLength":96}]`, `"byteLength":96},{"buffer":1,"byteLength":121}]`,
).Replace(strings.TrimSuffix(animated, "]")) + `,{"byteLength":121,"uri":"data:;base64,` +
	`RFJBQ08CAgEAAAABAwEAAQIBAwAJAwAABAIEAAEEAgQAAgIBAQABAQACAwFAAQDIAAAAAAABAAAAAAEBAAIDAUABAAABAAAAAAEAAAAAAQEBAW5Z` +
	`NVUF/6tVBQQ7m52AAAAAAP8AAAAAAAAAAAAAAAAAAAAAAIA/AQ=="}]`

func TestDracoGivesTheSameModel(t *testing.T) {
	got, want := expect.Must(loadModel(asset.Loader{}, compressed)), expect.Must(loadModel(asset.Loader{}, animated))
	if !reflect.DeepEqual(got.Parts, want.Parts) {
		t.Errorf("got %v, want %v", got.Parts, want.Parts)
	}
}

func TestBadDracoNamesThePlace(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"buffer":1,"byteLength":121`, `"buffer":1,"byteLength":100`, "primitives[0]: KHR_draco_mesh_compression: the data is cut short"},
		{`{"POSITION":0,"JOINTS_0"`, `{"POSITION":9,"JOINTS_0"`, "no attribute 9"},
		{`{"POSITION":0,"JOINTS_0"`, `{"POSITION":1,"JOINTS_0"`, "POSITION: it has 4 components"},
		{`{"POSITION":0,"JOINTS_0"`, `{"JOINTS_0"`, "lack POSITION"},
	} {
		_, err := loadGLTF(asset.Loader{}, strings.Replace(compressed, c.old, c.new, 1))
		expect.Error(t, err, "a.gltf: nodes[0]: ", c.want)
	}
}
