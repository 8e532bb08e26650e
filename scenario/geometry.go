package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/amble/amble"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

// folder is where a scenario's level files are read from.
type folder struct {
	fsys      fs.FS // nil for the disk
	scenario  string
	triangles *int // read so far
}

func newFolder(fsys fs.FS, scenario string) folder { return folder{fsys, scenario, new(int)} }

func (f folder) resolve(file string) string {
	switch {
	case f.fsys != nil:
		return path.Join(path.Dir(f.scenario), file)
	case filepath.IsAbs(file):
		return file
	}
	return filepath.Join(filepath.Dir(f.scenario), file)
}

// shape is the keys that give a level entry or a platform its triangles.
type shape struct {
	Box      geom.Box `range:"-1e7 1e7"`
	Ramp     side     // toward which the box's top rises from its bottom
	Surface  string
	Layer    level.Layer `range:"0 31"`
	Position geom.Vec3   `range:"-1e7 1e7"`

	File       string
	Scale      float64 `range:"1e-6 1e6"`
	Up         geom.Vec3
	Yaw        float64
	Only, Skip []string
}

// side is one of a box's four upright sides, or none.
type side uint8

var (
	sideNames   = fields.Enum[side]{"none", "+x", "-x", "+z", "-z"}
	sideNormals = []geom.Vec3{{}, {X: 1}, {X: -1}, {Z: 1}, {Z: -1}}
)

func (s *side) UnmarshalText(name []byte) error { return sideNames.Parse(s, name) }

// The keys that only one kind of shape has.
var (
	boxKeys  = []string{"ramp", "surface"}
	fileKeys = []string{"scale", "up", "yaw", "only", "skip"}
)

// mesh returns the triangles of s, which was read from table.
func (f folder) mesh(s shape, table amble.Values) (mesh level.Mesh, err error) {
	_, isBox := table["box"]
	if _, isFile := table["file"]; isFile == isBox {
		return mesh, errors.New("needs either a file or a box")
	}
	kind, foreign, build := "a file", boxKeys, f.fileMesh
	if isBox {
		kind, foreign, build = "a box", fileKeys, boxMesh
	}
	for _, key := range foreign {
		if _, ok := table[key]; ok {
			return mesh, fields.Fault(key, "does not apply to "+kind)
		}
	}
	if mesh, err = build(s); err != nil {
		return mesh, err
	}
	if *f.triangles += len(mesh.Triangles); *f.triangles > asset.DefaultMaxTriangles {
		return mesh, fmt.Errorf("takes the scenario past its limit of %d triangles", asset.DefaultMaxTriangles)
	}
	if s.Position != (geom.Vec3{}) {
		for i, v := range mesh.Vertices {
			mesh.Vertices[i] = v.Add(s.Position)
		}
	}
	return mesh, nil
}

func (f folder) fileMesh(s shape) (level.Mesh, error) {
	loader := asset.Loader{FS: f.fsys, Only: s.Only, Skip: s.Skip, Scale: s.Scale, Up: s.Up, Yaw: s.Yaw, Layer: s.Layer}
	mesh, err := loader.LoadMesh(f.resolve(s.File))
	return mesh, fields.Under("file", err)
}

func boxMesh(s shape) (level.Mesh, error) {
	if s.Box.Min.Min(s.Box.Max) != s.Box.Min {
		return level.Mesh{}, fields.Fault("box", "has its min above its max")
	}
	mesh := level.BoxMesh(s.Box)
	for i, v := range mesh.Vertices {
		if v.Sub(s.Box.Center()).Dot(sideNormals[s.Ramp]) < 0 {
			mesh.Vertices[i].Y = s.Box.Min.Y
		}
	}
	for range mesh.Triangles {
		mesh.Layers = append(mesh.Layers, s.Layer)
		if s.Surface != "" {
			mesh.Surfaces, mesh.SurfaceNames = append(mesh.Surfaces, 1), []string{"", s.Surface}
		}
	}
	return mesh, nil
}

func (f folder) readLevel(tables []amble.Values) (*level.Level, error) {
	meshes, err := each("level", tables, func(table amble.Values) (level.Mesh, error) {
		var s shape
		if err := fields.Assign(&s, table); err != nil {
			return level.Mesh{}, err
		}
		return f.mesh(s, table)
	})
	if err != nil {
		return nil, err
	}
	lvl, err := level.New(join(meshes))
	return lvl, fields.Under("level", err)
}

// join goes by halves, since an append with named surfaces reads all of the mesh so far.
func join(meshes []level.Mesh) level.Mesh {
	switch len(meshes) {
	case 0:
		return level.Mesh{}
	case 1:
		return meshes[0]
	}
	whole := join(meshes[:len(meshes)/2])
	whole.Append(join(meshes[len(meshes)/2:]))
	return whole
}
