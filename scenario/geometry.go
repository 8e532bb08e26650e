package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/amble/amble"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

// folder is where a scenario's level files are read from.
type folder struct {
	fsys     fs.FS // nil for the disk
	scenario string
	read     *tally
}

type tally struct {
	triangles, samples, marks int
	files                     []string
}

func newFolder(fsys fs.FS, scenario string) folder { return folder{fsys, scenario, new(tally)} }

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
	Markup     bool

	Heights string
	Size    geom.Vec3 `range:"0 1e7"`
}

// side is one of a box's four upright sides, or none.
type side uint8

var (
	sideNames   = fields.Enum[side]{"none", "+x", "-x", "+z", "-z"}
	sideNormals = []geom.Vec3{{}, {X: 1}, {X: -1}, {Z: 1}, {Z: -1}}
)

func (s *side) UnmarshalText(name []byte) error { return sideNames.Parse(s, name) }

// sources are the keys that a shape has one of, each with the keys that go with it.
var sources = map[string][]string{
	"box":     {"ramp", "surface"},
	"file":    {"scale", "up", "yaw", "only", "skip", "markup"},
	"heights": {"size", "surface"},
}

// sourceOf checks that a table has one source of triangles, and no key of another.
func sourceOf(table amble.Values) (string, error) {
	given := slices.DeleteFunc(fields.Keys(table), func(key string) bool { return sources[key] == nil })
	if len(given) != 1 {
		return "", errors.New("needs one of file, box and heights")
	}
	source := given[0]
	for _, key := range slices.Concat(sources["box"], sources["file"], sources["heights"]) {
		if _, ok := table[key]; ok && !slices.Contains(sources[source], key) {
			return "", fields.Fault(key, "does not go with the key "+source)
		}
	}
	if source == "heights" {
		return source, need(table, "size")
	}
	return source, nil
}

// scene returns the triangles and any marks of s, which was read from table.
func (f folder) scene(s shape, table amble.Values) (*asset.Scene, error) {
	source, err := sourceOf(table)
	if err != nil {
		return nil, err
	}
	if _, ok := table["up"]; ok && s.Up == (geom.Vec3{}) {
		return nil, fields.Fault("up", "is zero; want a direction")
	}
	scene := &asset.Scene{}
	loader := asset.Loader{
		FS: f.fsys, Only: s.Only, Skip: s.Skip, Scale: s.Scale, Up: s.Up, Yaw: s.Yaw, Position: s.Position, Size: s.Size, Layer: s.Layer,
	}
	// What is marked in a baked file is nowhere among its triangles, and would be lost.
	_, markupIsSet := table["markup"]
	isBaked := strings.EqualFold(filepath.Ext(s.File), ".level")
	path := f.resolve(s.File + s.Heights)
	if source != "box" {
		f.read.files = append(f.read.files, path)
	}
	switch {
	case source == "box":
		scene.Mesh, err = boxMesh(s)
	case s.Markup, isBaked && !markupIsSet:
		scene, err = loader.LoadScene(path)
	default:
		scene.Mesh, err = loader.LoadMesh(path)
	}
	if err != nil {
		return nil, fields.Under(source, err)
	}
	if source == "heights" && s.Surface != "" {
		scene.Mesh.SurfaceNames = []string{s.Surface}
	}
	return scene, f.count(scene)
}

func (f folder) count(scene *asset.Scene) error {
	f.read.triangles += len(scene.Mesh.Triangles)
	for _, field := range scene.Mesh.Heightfields {
		f.read.samples += len(field.Heights)
	}
	for _, mark := range scene.Marks {
		if platform, ok := mark.Def.(amble.PlatformDef); ok {
			f.read.triangles += platform.Shape.Len()
		}
	}
	switch f.read.marks += len(scene.Marks); {
	case f.read.triangles > asset.DefaultMaxTriangles:
		return fmt.Errorf("takes the scenario past its limit of %d triangles", asset.DefaultMaxTriangles)
	case f.read.samples > level.MaxSamples:
		return fmt.Errorf("takes the scenario past its limit of %d heights", level.MaxSamples)
	case f.read.marks > maxEntries:
		return fmt.Errorf("takes the scenario past its limit of %d marks", maxEntries)
	}
	return nil
}

func boxMesh(s shape) (level.Mesh, error) {
	if s.Box.Min.Min(s.Box.Max) != s.Box.Min {
		return level.Mesh{}, errors.New("has its min above its max")
	}
	mesh := level.BoxMesh(s.Box)
	for i, v := range mesh.Vertices {
		if v.Sub(s.Box.Center()).Dot(sideNormals[s.Ramp]) < 0 {
			mesh.Vertices[i].Y = s.Box.Min.Y
		}
		if s.Position != (geom.Vec3{}) {
			mesh.Vertices[i] = mesh.Vertices[i].Add(s.Position)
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

// readLevel returns the marks of all the entries in a scene with no mesh.
func (f folder) readLevel(tables []amble.Values) (*level.Level, asset.Scene, error) {
	var markup asset.Scene
	meshes, err := each("level", tables, func(table amble.Values) (level.Mesh, error) {
		var s shape
		if err := fields.Assign(&s, table); err != nil {
			return level.Mesh{}, err
		}
		scene, err := f.scene(s, table)
		if err != nil {
			return level.Mesh{}, err
		}
		markup.Marks = append(markup.Marks, scene.Marks...)
		return scene.Mesh, nil
	})
	if err != nil {
		return nil, markup, err
	}
	lvl, err := level.New(join(meshes))
	return lvl, markup, fields.Under("level", err)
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
