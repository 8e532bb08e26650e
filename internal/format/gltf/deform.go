package gltf

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/amble/amble/geom"
)

// Influence is a bone's share in placing a vertex.
type Influence struct {
	Vertex, Bone uint32
	Weight       float64
}

// Influences reads how a shape's vertices follow a skin of so many bones.
// Each vertex's weights sum to one. One without any follows its first joint, as three.js has it.
func (f *File) Influences(s *Shape, bones int) ([]Influence, error) {
	var influences []Influence
	var firstJoints []float64
	totals := make([]float64, len(s.elements))
	for set := 0; ; set++ {
		jointsName, weightsName := "JOINTS_"+strconv.Itoa(set), "WEIGHTS_"+strconv.Itoa(set)
		if _, ok := s.primitive.Attributes[jointsName]; !ok {
			break
		}
		joints, err := f.attribute(s, jointsName)
		if err != nil {
			return nil, err
		}
		weights, err := f.attribute(s, weightsName)
		if err != nil {
			return nil, err
		}
		if set == 0 {
			firstJoints = joints
		}
		for i := range 4 * len(s.elements) {
			vertex, at := i/4, 4*int(s.elements[i/4])+i%4
			if weights[at] <= 0 {
				continue
			}
			if joints[at] < 0 || joints[at] >= float64(bones) {
				return nil, fmt.Errorf("%s: vertex %d follows joint %.10g, but the skin has %d", jointsName, at/4, joints[at], bones)
			}
			influences = append(influences, Influence{uint32(vertex), uint32(joints[at]), weights[at]})
			totals[vertex] += weights[at]
		}
	}
	for i := range influences {
		influences[i].Weight /= totals[influences[i].Vertex]
	}
	for vertex, total := range totals {
		if total == 0 && firstJoints != nil && bones > 0 {
			bone := min(max(firstJoints[4*int(s.elements[vertex])], 0), float64(bones-1))
			influences = append(influences, Influence{uint32(vertex), uint32(bone), 1})
		}
	}
	return influences, nil
}

// Targets reads how each morph target moves a shape's vertices. One that moves none is nil.
func (f *File) Targets(s *Shape) ([][]geom.Vec3, error) {
	const sliceSize = 24
	if err := f.Spend(int64(len(s.primitive.Targets)) * sliceSize); err != nil {
		return nil, err
	}
	targets := make([][]geom.Vec3, len(s.primitive.Targets))
	for i, attributes := range s.primitive.Targets {
		accessor, ok := attributes["POSITION"]
		if !ok {
			continue
		}
		offsets, err := f.numbers(accessor, "VEC3")
		if err == nil {
			err = f.admit(s, "POSITION", offsets, 3)
		}
		if err != nil {
			return nil, fmt.Errorf("targets[%d]: %w", i, err)
		}
		targets[i] = s.gather(offsets)
	}
	return targets, nil
}

// Morphed returns a shape's vertices under the morph weights that a node has at rest.
func (f *File) Morphed(s *Shape, node *Node) ([]geom.Vec3, error) {
	weights := node.Weights
	if len(weights) == 0 {
		weights = f.Meshes[*node.Mesh].Weights
	}
	if !slices.ContainsFunc(weights, func(weight float64) bool { return weight != 0 }) {
		return s.Vertices, nil
	}
	targets, err := f.Targets(s)
	if err != nil {
		return nil, err
	}
	vertices := slices.Clone(s.Vertices)
	for i, target := range targets[:min(len(targets), len(weights))] {
		for j, offset := range target {
			vertices[j] = vertices[j].AddScaled(offset, weights[i])
		}
	}
	return vertices, nil
}

// attribute reads one of a shape's attributes of four components.
func (f *File) attribute(s *Shape, name string) ([]float64, error) {
	values, err := f.values(s, name, "VEC4")
	if err != nil {
		return nil, err
	}
	return values, f.admit(s, name, values, 4)
}

// admit checks that values has an element for each of a primitive's positions,
// and pays for the caller's copy of the shape's share.
func (f *File) admit(s *Shape, name string, values []float64, width int) error {
	if got := len(values) / width; got != s.count {
		return fmt.Errorf("%s has %d elements for %d positions", name, got, s.count)
	}
	return f.Spend(int64(len(s.elements)) * int64(width) * float64Size)
}
