package gltf

import (
	"encoding/json"
	"fmt"

	"github.com/amble/amble/anim"
)

// Joints returns a joint for each node, in the same order.
func (f *File) Joints() ([]anim.Joint, error) {
	meshMorphs := map[Whole][]anim.Morph{}
	joints := make([]anim.Joint, len(f.Nodes))
	for i := range f.Nodes {
		node := &f.Nodes[i]
		joints[i] = anim.Joint{Name: node.Name, Parent: f.Parents[i], Rest: node.Transform(), Mesh: node.Mesh != nil}
		if node.Mesh == nil {
			continue
		}
		morphs, err := cached(meshMorphs, f.Meshes, "meshes", *node.Mesh, readMorphs)
		if err == nil {
			const morphSize = 56 // here, in the skeleton and in its rest pose
			err = f.Spend(int64(len(morphs)) * morphSize)
		}
		if err != nil {
			return nil, fmt.Errorf("nodes[%d]: %w", i, err)
		}
		joints[i].Morphs = append(joints[i].Morphs, morphs...)
		setWeights(joints[i].Morphs, node.Weights)
	}
	return joints, nil
}

func readMorphs(mesh *Mesh) ([]anim.Morph, error) {
	count := 0
	for i := range mesh.Primitives {
		count = max(count, len(mesh.Primitives[i].Targets))
	}
	morphs := make([]anim.Morph, count)
	setWeights(morphs, mesh.Weights)
	// Names are a custom among exporters. Extras of any other shape are no error.
	var extras struct{ TargetNames []string }
	if json.Unmarshal(mesh.Extras, &extras) == nil {
		for i := range min(count, len(extras.TargetNames)) {
			morphs[i].Name = extras.TargetNames[i]
		}
	}
	return morphs, nil
}

func setWeights(morphs []anim.Morph, weights []float64) {
	for i := range min(len(morphs), len(weights)) {
		morphs[i].Weight = weights[i]
	}
}

// Skin reads a skin, with node indices as joints. The result is shared between calls.
func (f *File) Skin(index Whole) (*anim.Skin, error) {
	return cached(f.skins, f.Skins, "skins", index, f.readSkin)
}

func (f *File) readSkin(skin *Skin) (*anim.Skin, error) {
	bones := make([]anim.Bone, len(skin.Joints))
	for i, joint := range skin.Joints {
		if _, err := item(f.Nodes, "nodes", joint); err != nil {
			return nil, err
		}
		bones[i] = anim.Bone{Joint: int(joint), InverseBind: anim.Identity().Matrix()}
	}
	if skin.InverseBindMatrices != nil {
		values, err := f.numbers(*skin.InverseBindMatrices, "MAT4")
		if err != nil {
			return nil, fmt.Errorf("inverseBindMatrices: %w", err)
		}
		if len(values) < 16*len(bones) {
			return nil, fmt.Errorf("%d joints have only %d inverseBindMatrices", len(bones), len(values)/16)
		}
		for i := range bones {
			bones[i].InverseBind = matrix(values[16*i:])
		}
	}
	return &anim.Skin{Bones: bones}, nil
}

var (
	properties = map[string]struct {
		anim.Property
		kind string
	}{
		"translation": {anim.PropertyPosition, "VEC3"},
		"rotation":    {anim.PropertyRotation, "VEC4"},
		"scale":       {anim.PropertyScale, "VEC3"},
		"weights":     {anim.PropertyMorphs, "SCALAR"},
	}
	interpolations = map[string]anim.Interpolation{
		"":            anim.InterpolationLinear,
		"LINEAR":      anim.InterpolationLinear,
		"STEP":        anim.InterpolationStep,
		"CUBICSPLINE": anim.InterpolationCubicSpline,
	}
)

// Channels reads the channels of an animation that move nodes or morph them.
func (f *File) Channels(animation *Animation) ([]anim.Channel, error) {
	var channels []anim.Channel
	for i, c := range animation.Channels {
		// Extensions animate other things, such as the colour of a material.
		if _, known := properties[c.Target.Path]; !known || c.Target.Node == nil {
			continue
		}
		channel, err := f.channel(animation, c)
		if err != nil {
			return nil, fmt.Errorf("channels[%d]: %w", i, err)
		}
		channels = append(channels, channel)
	}
	return channels, nil
}

func (f *File) channel(animation *Animation, c Channel) (anim.Channel, error) {
	property := properties[c.Target.Path]
	channel := anim.Channel{Joint: int(*c.Target.Node), Property: property.Property}
	if _, err := item(f.Nodes, "nodes", *c.Target.Node); err != nil {
		return channel, err
	}
	sampler, err := item(animation.Samplers, "samplers", c.Sampler)
	if err != nil {
		return channel, err
	}
	var known bool
	if channel.Interpolation, known = interpolations[sampler.Interpolation]; !known {
		return channel, fmt.Errorf("unknown interpolation %.20q", sampler.Interpolation)
	}
	if channel.Times, err = f.numbers(sampler.Input, "SCALAR"); err != nil {
		return channel, fmt.Errorf("input: %w", err)
	}
	if channel.Values, err = f.numbers(sampler.Output, property.kind); err != nil {
		return channel, fmt.Errorf("output: %w", err)
	}
	// A clip keeps its own copy, with two more numbers to a rotation key.
	return channel, f.Spend((3*int64(len(channel.Times)) + int64(len(channel.Values))) * float64Size)
}
