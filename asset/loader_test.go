package asset_test

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/blob"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

func TestPlacement(t *testing.T) {
	for _, c := range []struct {
		loader asset.Loader
		want   geom.Vec3
	}{
		{asset.Loader{Scale: 0.5}, vec(0.5, 1, 1.5)},
		{asset.Loader{Up: vec(0, 0, 1)}, vec(1, 3, -2)},
		{asset.Loader{Up: vec(0, 0, -5)}, vec(1, -3, 2)},
		{asset.Loader{Up: vec(1, 0, 0)}, vec(-2, 1, 3)},
		{asset.Loader{Up: vec(0, -1, 0)}, vec(-1, -2, 3)},
		{asset.Loader{Yaw: 90}, vec(-3, 2, 1)},
		{asset.Loader{Up: vec(0, 0, 1), Yaw: 180, Scale: 2}, vec(-2, 6, 4)},
	} {
		if got := expect.Must(with(c.loader, "a.obj", "v 1 2 3\nf 1 1 1").LoadMesh("a.obj")).Vertices[0]; got != c.want {
			t.Errorf("%+v: got %v, want exactly %v", c.loader, got, c.want)
		}
	}
}

func TestLayer(t *testing.T) {
	if got := expect.Must(with(asset.Loader{Layer: 31}, "a.obj", floorOBJ).LoadMesh("a.obj")).Layers; !slices.Equal(got, []level.Layer{31, 31}) {
		t.Errorf("got layers %v", got)
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, loader := range map[string]asset.Loader{
		"scale is -1":                  {Scale: -1},
		"scale is NaN":                 {Scale: math.NaN()},
		"up is":                        {Up: vec(math.Inf(1), 0, 0)},
		"yaw is":                       {Yaw: math.NaN()},
		"layer is 32":                  {Layer: 32},
		"must not be negative":         {MaxBytes: -1},
		`nothing is named "floor"`:     {Only: []string{"floor"}},
		`its names include ["Floor"`:   {Skip: []string{"Wall"}},
		"no triangles are left":        {Only: []string{"x*"}},
		"line 15: more than the limit": {MaxTriangles: 3},
		"more than the limit of 10":    {MaxBytes: 10},
		"beyond the range":             {Scale: 1e308},
	} {
		_, err := with(loader, "a.obj", roomOBJ).LoadMesh("a.obj")
		expect.Error(t, err, "a.obj: ", want)
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	glb := string(expect.Must(blob.GLB()))
	for _, c := range []struct{ name, content, want string }{
		{"a.obj", "v 0 0 0\nf 1 2 3\n", "line 2: a face uses vertex 3, but the file has only 1"},
		{"a.obj", "v 0 0 0\r\n\r\nf 0 1 1\r\n", "line 3: a face uses vertex 0"},
		{"a.obj", "v 0 0 0\nf -1 -1 -2\n", "vertex -2"},
		{"a.obj", "v 0 0 0\nf 1 1 99999999999\n", "99999999999"},
		{"a.obj", "v 0 0 0\nf 1 1\n", "3 corners"},
		{"a.obj", "v nan 0 0\n", `line 1: the coordinate "nan"`},
		{"a.obj", "v 1e999 0 0\n", "1e999"},
		{"a.obj", "v 1,5 0 0\n", `"1,5"`},
		{"a.obj", "v 1 2\n", "3 coordinates"},
		{"a.obj", "v1 2 3\n", "not an OBJ statement"},
		{"a.obj", "\x1b[0m\x9b\n", `"[0m\x9b"`},
		{"a.obj", "call roof.obj\n", "including another file"},
		{"a.obj", "surf 0 1 0 1 1 2 3 4\n", "free-form"},
		{"a.obj", "\xff\xfev\x00", "UTF-16"},
		{"a.obj", "", "no triangles"},
		{"a.fbx", "Kaydara", `not ".fbx"; export it as glTF`},
		{"a.glb", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
		{"a.glb", "<!DOCTYPE html>", "DOCTYPE"},
		{"a.glb", glb[:1200], "cut short"},
		{"a.glb", glb[:8], "cut short"},
		{"a.glb", "glTF\x01" + glb[5:], "version 1"},
		{"a.glb", glb[:15] + "\x7f" + glb[16:], "past the end"},
		{"a.gltf", "{\n\n]", "line 3"},
		{"a.gltf", "[]", "asset.version"},
		{"a.gltf", `{"asset":{"version":"1.0"},"nodes":{}}`, `version "1.0"`},
	} {
		_, err := with(asset.Loader{}, c.name, c.content).LoadMesh(c.name)
		expect.Error(t, err, c.name+": ", c.want)
	}
}

func TestFilesOnDisk(t *testing.T) {
	top := t.TempDir()
	folder := filepath.Join(top, "level")
	write := func(path, content string) string {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
		return path
	}
	write(filepath.Join(top, "above.bin"), string(cornerBytes))
	write(filepath.Join(folder, "data", "my 100% é.bin"), string(cornerBytes))
	load := func(uri string) error {
		_, err := asset.LoadMesh(write(filepath.Join(folder, "a.gltf"), strings.Replace(triangleGLTF, cornerURI, uri, 1)))
		return err
	}
	for _, uri := range []string{"data/my%20100%25%20%C3%A9.bin", "./data/my 100% é.bin", `data\\my 100% é.bin`} {
		if err := load(uri); err != nil {
			t.Error(err)
		}
	}
	expect.Error(t, load("../above.bin"), "outside the folder")
	expect.Error(t, load("%2e%2e/above.bin"), "outside the folder")
	expect.Error(t, load(filepath.ToSlash(top)+"/above.bin"), "not a relative path")
	expect.Error(t, load("https://example.invalid/a.bin"), "not a relative path")
	expect.Error(t, load("data"), "a folder")
	expect.Error(t, load("gone.bin"), `buffers[0]: uri "gone.bin"`)
	if os.Symlink("../above.bin", filepath.Join(folder, "link.bin")) == nil {
		expect.Error(t, load("link.bin"), "escapes")
	}
	if _, err := asset.LoadMesh(filepath.Join(top, "gone.obj")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a missing file", err)
	}

	// In a file system of the caller's, a buffer may be anywhere inside it.
	write(filepath.Join(folder, "b.gltf"), strings.Replace(triangleGLTF, cornerURI, "../above.bin", 1))
	if _, err := (asset.Loader{FS: os.DirFS(top)}).LoadMesh("level/b.gltf"); err != nil {
		t.Error(err)
	}
	_, err := asset.Loader{FS: os.DirFS(folder)}.LoadMesh("b.gltf")
	expect.Error(t, err, "outside the folder")
}
