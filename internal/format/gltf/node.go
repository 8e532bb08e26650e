package gltf

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/amble/amble/anim"
)

// MaxDepth is how many ancestors a node may have.
const MaxDepth = 1000

// linkNodes checks that the nodes form trees, and sets Parents and Order.
func (f *File) linkNodes() error {
	if err := f.findParents(); err != nil {
		return err
	}
	var roots []int
	for i, parent := range f.Parents {
		if err := f.Nodes[i].check(); err != nil {
			return fmt.Errorf("nodes[%d]: %w", i, err)
		}
		if parent < 0 {
			roots = append(roots, i)
		}
	}
	all, err := f.descend(roots)
	if err != nil {
		return err
	}
	f.all = all
	if len(all) < len(f.Nodes) {
		return fmt.Errorf("nodes: %d are in or under a loop of children", len(f.Nodes)-len(all))
	}
	if len(f.Scenes) == 0 {
		f.Order = all
		return nil
	}
	return f.chooseScene(all)
}

func (f *File) findParents() error {
	f.Parents = make([]int, len(f.Nodes))
	for i := range f.Parents {
		f.Parents[i] = -1
	}
	for i := range f.Nodes {
		for _, child := range f.Nodes[i].Children {
			parent, err := item(f.Parents, "nodes", child)
			if err != nil {
				return fmt.Errorf("nodes[%d].children: %w", i, err)
			}
			if *parent >= 0 {
				return fmt.Errorf("nodes[%d] is a child of both nodes[%d] and nodes[%d]", child, *parent, i)
			}
			*parent = i
		}
	}
	return nil
}

// descend extends a list of roots with their descendants, a generation at a time.
func (f *File) descend(nodes []int) ([]int, error) {
	for start, depth := 0, 0; start < len(nodes); depth++ {
		if depth > MaxDepth {
			return nil, fmt.Errorf("nodes[%d] is deeper than the limit of %d", nodes[start], MaxDepth)
		}
		generation := nodes[start:]
		start = len(nodes)
		for _, node := range generation {
			for _, child := range f.Nodes[node].Children {
				nodes = append(nodes, int(child))
			}
		}
	}
	return nodes, nil
}

func (f *File) chooseScene(all []int) error {
	scene, err := item(f.Scenes, "scenes", f.Scene)
	if err != nil {
		return fmt.Errorf("scene: %w", err)
	}
	shown := make([]bool, len(f.Nodes))
	for _, root := range scene.Nodes {
		if _, err := item(f.Nodes, "nodes", root); err != nil {
			return fmt.Errorf("scenes[%d]: %w", f.Scene, err)
		}
		shown[root] = true
	}
	for _, node := range all {
		if parent := f.Parents[node]; shown[node] || parent >= 0 && shown[parent] {
			shown[node] = true
			f.Order = append(f.Order, node)
		}
	}
	return nil
}

func (n *Node) check() error {
	for _, field := range [...]struct {
		name      string
		got, want int
	}{
		{"matrix", len(n.Matrix), 16},
		{"translation", len(n.Translation), 3},
		{"rotation", len(n.Rotation), 4},
		{"scale", len(n.Scale), 3},
	} {
		if field.got != 0 && field.got != field.want {
			return fmt.Errorf("%s has %d numbers, want %d", field.name, field.got, field.want)
		}
	}
	const rounding = 1e-4
	if m := n.Matrix; len(m) > 0 && math.Abs(m[3])+math.Abs(m[7])+math.Abs(m[11])+math.Abs(m[15]-1) > rounding {
		return fmt.Errorf("matrix has the last row %v %v %v %v, want 0 0 0 1; glTF lists it by columns", m[3], m[7], m[11], m[15])
	}
	return nil
}

// Places returns where each node is, given where the file is.
func (f *File) Places(file anim.Matrix) []anim.Matrix {
	places := make([]anim.Matrix, len(f.Nodes))
	for _, i := range f.all {
		outer := file
		if parent := f.Parents[i]; parent >= 0 {
			outer = places[parent]
		}
		places[i] = outer.Mul(f.Nodes[i].Local())
	}
	return places
}

// Extras returns those of a node's mesh, if it has one, and then its own.
func (f *File) Extras(n *Node) []json.RawMessage {
	if n.Mesh != nil && int(*n.Mesh) < len(f.Meshes) {
		return []json.RawMessage{f.Meshes[*n.Mesh].Extras, n.Extras}
	}
	return []json.RawMessage{n.Extras}
}

// Transform returns a node's place in its parent.
func (n *Node) Transform() anim.Transform {
	if len(n.Matrix) > 0 {
		return matrix(n.Matrix).Transform()
	}
	return transform(n.Translation, n.Rotation, n.Scale)
}

// Local is Transform as a matrix. It keeps any shear.
func (n *Node) Local() anim.Matrix {
	if len(n.Matrix) > 0 {
		return matrix(n.Matrix)
	}
	return n.Transform().Matrix()
}

func matrix(columns []float64) anim.Matrix {
	return anim.Matrix{X: vec3(columns), Y: vec3(columns[4:]), Z: vec3(columns[8:]), Origin: vec3(columns[12:])}
}

// transform reads the start of each slice. An empty one means no change.
func transform(translation, rotation, scale []float64) anim.Transform {
	t := anim.Identity()
	if len(translation) > 0 {
		t.Position = vec3(translation)
	}
	if len(rotation) > 0 {
		t.Rotation = quat(rotation)
	}
	if len(scale) > 0 {
		t.Scale = vec3(scale)
	}
	return t
}

// Instances is the copies of a node's mesh: one, unless the node is instanced.
type Instances struct {
	Count                           int
	translations, rotations, scales []float64
}

// At returns the place of a copy in its node.
func (in *Instances) At(i int) anim.Matrix {
	from := func(values []float64, width int) []float64 { return values[min(i*width, len(values)):] }
	return transform(from(in.translations, 3), from(in.rotations, 4), from(in.scales, 3)).Matrix()
}

// Instances reads the copies of a node's mesh.
func (f *File) Instances(node *Node) (Instances, error) {
	in := Instances{Count: 1}
	if node.Extensions.Instancing == nil {
		return in, nil
	}
	counted := false
	for _, attribute := range [...]struct {
		name, kind string
		values     *[]float64
	}{{"TRANSLATION", "VEC3", &in.translations}, {"ROTATION", "VEC4", &in.rotations}, {"SCALE", "VEC3", &in.scales}} {
		accessor, ok := node.Extensions.Instancing.Attributes[attribute.name]
		if !ok {
			continue
		}
		values, err := f.numbers(accessor, attribute.kind)
		if err != nil {
			return in, fmt.Errorf("instance %s: %w", attribute.name, err)
		}
		count := len(values) / Widths[attribute.kind]
		if counted && count != in.Count {
			return in, fmt.Errorf("instance %s has %d elements, but another attribute has %d", attribute.name, count, in.Count)
		}
		*attribute.values, in.Count, counted = values, count, true
	}
	return in, nil
}
