package asset

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/gltf"
	"github.com/amble/amble/internal/format/obj"
	"github.com/amble/amble/level"
)

// LoadMesh reads the triangles of a .glb, .gltf or .obj file. See [Loader.LoadMesh].
func LoadMesh(path string) (level.Mesh, error) { return Loader{}.LoadMesh(path) }

// LoadMesh reads the triangles of a .glb, .gltf or .obj file. Of a glTF file it
// takes the default scene, with each morph target at its weight and each
// skinned mesh in its bind pose, where its skin puts it.
//
// Each material's name becomes a surface, numbered from 1 in order of first
// use. Triangles without one have surface 0, whose name is empty.
func (l Loader) LoadMesh(path string) (level.Mesh, error) { return load(l, path, Loader.mesh) }

func (l Loader) mesh(file content) (level.Mesh, error) {
	b := meshBuilder{surfaces: map[string]level.Surface{"": 0}}
	b.SurfaceNames = []string{""}
	var err error
	if file.gltf != nil {
		err = b.addScene(l, file.gltf)
	} else {
		err = b.addOBJ(l, file.obj)
	}
	switch {
	case err != nil:
		return level.Mesh{}, err
	case len(b.Triangles) == 0 && len(l.Only)+len(l.Skip) > 0:
		return level.Mesh{}, fmt.Errorf("no triangles are left with only %q and skipping %q", l.Only, l.Skip)
	case len(b.Triangles) == 0:
		return level.Mesh{}, errors.New("the file has no triangles")
	case slices.ContainsFunc(b.Vertices, func(v geom.Vec3) bool { return !v.IsFinite() }):
		return level.Mesh{}, errors.New("a vertex is scaled or moved beyond the range of numbers")
	}
	if l.Layer != 0 {
		b.Layers = slices.Repeat([]level.Layer{l.Layer}, len(b.Triangles))
	}
	return b.Mesh, nil
}

type meshBuilder struct {
	level.Mesh
	surfaces map[string]level.Surface
}

// tag gives a material's surface to the triangles that have none yet.
func (b *meshBuilder) tag(material string) error {
	surface, known := b.surfaces[material]
	if !known {
		if len(b.SurfaceNames) > math.MaxUint16 {
			return fmt.Errorf("more than the limit of %d materials", math.MaxUint16)
		}
		surface = level.Surface(len(b.SurfaceNames))
		b.surfaces[material], b.SurfaceNames = surface, append(b.SurfaceNames, material)
	}
	for len(b.Surfaces) < len(b.Triangles) {
		b.Surfaces = append(b.Surfaces, surface)
	}
	return nil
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
		if err := b.tag(run.Material); err != nil {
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

func (b *meshBuilder) addScene(l Loader, file *gltf.File) error {
	nodes, err := l.meshNodes(file)
	if err != nil {
		return err
	}
	places := file.Places(l.placement())
	for _, node := range nodes {
		if err := b.addNode(file, node, places); err != nil {
			return atNode(file, node.index, err)
		}
	}
	return nil
}

func (b *meshBuilder) addNode(file *gltf.File, node meshNode, places []anim.Matrix) error {
	for _, shape := range node.shapes {
		place, err := file.Place(&shape, node.index, places)
		if err != nil {
			return err
		}
		if shape.Vertices, err = file.Morphed(&shape, &file.Nodes[node.index]); err != nil {
			return err
		}
		for i := range node.instances.Count {
			b.addShape(&shape, place.Mul(node.instances.At(i)))
		}
		if err := b.tag(shape.Material.Name); err != nil {
			return err
		}
	}
	return nil
}

func (b *meshBuilder) addShape(shape *gltf.Shape, place anim.Matrix) {
	first := uint32(len(b.Vertices))
	for _, v := range shape.Vertices {
		b.Vertices = append(b.Vertices, place.Point(v))
	}
	mirrored := place.Determinant() < 0
	for _, t := range shape.Triangles {
		if mirrored { // Keep the front in front, for whoever draws the mesh.
			t[1], t[2] = t[2], t[1]
		}
		b.Triangles = append(b.Triangles, [3]uint32{first + t[0], first + t[1], first + t[2]})
	}
}

// A meshNode is a glTF node with triangles.
type meshNode struct {
	index     int
	shapes    []gltf.Shape
	instances gltf.Instances
}

// meshNodes reads the chosen nodes, and counts their triangles before any is copied.
func (l Loader) meshNodes(file *gltf.File) ([]meshNode, error) {
	chosen, err := l.chosenNodes(file)
	if err != nil {
		return nil, err
	}
	var nodes []meshNode
	var triangles int64
	for _, i := range chosen {
		node := meshNode{index: i}
		if node.shapes, err = file.Shapes(*file.Nodes[i].Mesh); err == nil {
			node.instances, err = file.Instances(&file.Nodes[i])
		}
		if err != nil {
			return nil, atNode(file, i, err)
		}
		if node.instances.Count == 0 {
			continue
		}
		for _, shape := range node.shapes {
			if triangles += int64(len(shape.Triangles)) * int64(node.instances.Count); triangles > int64(l.MaxTriangles) {
				return nil, atNode(file, i, fmt.Errorf("the scene has more than the limit of %d triangles", l.MaxTriangles))
			}
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}

func atNode(file *gltf.File, i int, err error) error {
	if name := file.Nodes[i].Name; name != "" {
		return fmt.Errorf("nodes[%d] %.60q: %w", i, name, err)
	}
	return fmt.Errorf("nodes[%d]: %w", i, err)
}
