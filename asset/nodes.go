package asset

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/internal/format/gltf"
)

// addNode adds a node's triangles where a viewer draws them while no clip plays.
func (s *sorter) addNode(node meshNode, r role) error {
	for _, shape := range node.shapes {
		place, err := s.deform(&shape, node.index)
		if err != nil {
			return err
		}
		for i := range node.instances.Count {
			r.into.addShape(&shape, place.Mul(node.instances.At(i)))
		}
		if err := r.into.tag(tags{cmp.Or(r.Surface, shape.Material.Name), r.Layer}); err != nil {
			return err
		}
	}
	return nil
}

// deform morphs and skins a copy of a node's shape, and returns where that is.
func (s *sorter) deform(shape *gltf.Shape, index int) (place anim.Matrix, err error) {
	node := &s.file.Nodes[index]
	if shape.Vertices, err = s.file.Morphed(shape, node); err != nil || !node.IsSkinned(shape) {
		return s.places[index], err
	}
	if place, err = s.file.SkinPlace(*node.Skin, s.places); err != nil || s.BindPose {
		return place, err
	}
	if shape.Vertices, err = s.file.Posed(shape, *node.Skin, s.places); err != nil || place.Determinant() >= 0 {
		return anim.Identity().Matrix(), err
	}
	shape.Triangles = slices.Clone(shape.Triangles) // the skin mirrors it
	for i := range shape.Triangles {
		slices.Reverse(shape.Triangles[i][1:])
	}
	return anim.Identity().Matrix(), nil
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

// meshNodes reads the nodes that are kept, and counts their triangles before any is copied.
func (l Loader) meshNodes(file *gltf.File, kept []bool) ([]meshNode, error) {
	var nodes []meshNode
	var triangles int64
	for _, i := range file.Order {
		if !kept[i] || file.Nodes[i].Mesh == nil {
			continue
		}
		var err error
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
	return fmt.Errorf("%s: %w", nodePlace(file, i), err)
}

func nodePlace(file *gltf.File, i int) string {
	if name := file.Nodes[i].Name; name != "" {
		return fmt.Sprintf("nodes[%d] %.60q", i, name)
	}
	return fmt.Sprintf("nodes[%d]", i)
}
