package asset

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/obj"
	"github.com/amble/amble/level"
)

// LoadMesh reads the triangles of a level file. See [Loader.LoadMesh].
func LoadMesh(path string) (level.Mesh, error) { return Loader{}.LoadMesh(path) }

// LoadMesh reads a .glb, .gltf or .obj file, a heightmap in a .png or .r16 file, or
// the level in a baked one. Of a glTF file it takes all of the default scene, whatever
// its markup says, morphed and skinned as a viewer draws it while no clip plays.
//
// Each material's name becomes a surface, numbered from 1 in order of first
// use. Triangles without one have surface 0, whose name is empty.
func (l Loader) LoadMesh(path string) (level.Mesh, error) {
	return load(l, path, func(l Loader, file content) (level.Mesh, error) {
		scene, err := l.scene(file, false)
		if err != nil {
			return level.Mesh{}, err
		}
		return scene.Mesh, nil
	})
}

func (l Loader) scene(file content, markup bool) (scene *Scene, err error) {
	if err := l.suits(file.format); err != nil {
		return nil, err
	}
	switch file.format {
	case gltfFormat:
		scene, err = l.sort(file.gltf, markup)
	case objFormat:
		var b meshBuilder
		err = b.addOBJ(l, file.data)
		scene = &Scene{Mesh: b.Mesh}
	case heightmapFormat:
		scene, err = l.terrain(file.data)
	case bakedFormat:
		scene, err = l.unbake(file.data, markup)
	}
	if err != nil {
		return nil, err
	}
	mesh := &scene.Mesh
	if l.Position != (geom.Vec3{}) {
		scene.move(l.Position)
	}
	switch empty := len(mesh.Triangles)+len(mesh.Heightfields)+len(scene.Marks) == 0; {
	case empty && len(l.Only)+len(l.Skip) > 0:
		return nil, fmt.Errorf("no triangles are left with only %q and skipping %q", l.Only, l.Skip)
	case empty:
		return nil, errors.New("the file has no triangles")
	case slices.ContainsFunc(mesh.Vertices, func(v geom.Vec3) bool { return !v.IsFinite() }):
		return nil, errors.New("a vertex is scaled or moved beyond the range of numbers")
	}
	return scene, nil
}

type meshBuilder struct {
	level.Mesh
	surfaces map[string]level.Surface
}

// tag gives a surface and a layer to the triangles that have none yet.
func (b *meshBuilder) tag(t tags) error {
	if b.surfaces == nil {
		b.surfaces, b.SurfaceNames = map[string]level.Surface{"": 0}, []string{""}
	}
	surface, known := b.surfaces[t.Surface]
	if !known {
		if len(b.SurfaceNames) > math.MaxUint16 {
			return fmt.Errorf("more than the limit of %d materials", math.MaxUint16)
		}
		surface = level.Surface(len(b.SurfaceNames))
		b.surfaces[t.Surface], b.SurfaceNames = surface, append(b.SurfaceNames, t.Surface)
	}
	if t.Layer != 0 || b.Layers != nil {
		b.Layers = fillUp(fillUp(b.Layers, len(b.Surfaces), 0), len(b.Triangles), t.Layer)
	}
	b.Surfaces = fillUp(b.Surfaces, len(b.Triangles), surface)
	return nil
}

// built returns what builds the mesh as it is when that is first called.
func (b *meshBuilder) built() func() (*level.Level, error) {
	return sync.OnceValues(func() (*level.Level, error) { return level.New(b.Mesh) })
}

func fillUp[T any](list []T, length int, item T) []T {
	for len(list) < length {
		list = append(list, item)
	}
	return list
}

func (b *meshBuilder) addOBJ(l Loader, text []byte) error {
	file, err := obj.Parse(text, l.MaxTriangles)
	if err != nil {
		return err
	}
	b.Triangles = file.Triangles[:0] // Those kept are moved up in place.
	b.Surfaces = make([]level.Surface, 0, len(file.Triangles))
	chooser := l.chooser()
	for _, run := range file.Runs {
		// To some tools "g a b" is one group, to others two.
		choice := chooser.refine(chooser.refine(chooser.start(), run.Object), run.Group)
		for group := range strings.FieldsSeq(run.Group) {
			choice = chooser.refine(choice, group)
		}
		if !choice.keep() {
			continue
		}
		b.Triangles = append(b.Triangles, file.Triangles[run.Start:run.End]...)
		if err := b.tag(tags{run.Material, l.Layer}); err != nil {
			return err
		}
	}
	b.keepUsed(file.Vertices, l.placement())
	return chooser.check()
}

// keepUsed takes over the vertices that triangles refer to, and places them.
func (b *meshBuilder) keepUsed(vertices []geom.Vec3, place anim.Matrix) {
	const used = 1
	numbers := make([]uint32, len(vertices))
	for _, t := range b.Triangles {
		numbers[t[0]], numbers[t[1]], numbers[t[2]] = used, used, used
	}
	b.Vertices = vertices[:0]
	for i, v := range vertices {
		if numbers[i] == used {
			numbers[i] = uint32(len(b.Vertices))
			b.Vertices = append(b.Vertices, place.Point(v))
		}
	}
	for i, t := range b.Triangles {
		b.Triangles[i] = [3]uint32{numbers[t[0]], numbers[t[1]], numbers[t[2]]}
	}
}
