package asset

import (
	"slices"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/gltf"
)

// Part is triangles of one material that follow a joint or a skin. It has enough
// for a preview or a plain renderer; textures are left to an engine's own loader.
type Part struct {
	Joint     int         // whose mesh this is, and whose morph weights shape it
	Skin      *anim.Skin  // nil for a rigid part
	Triangles [][3]uint32 // indices into the result of [Part.Vertices]; parts may share them
	Color     [4]float64  // the material's base colour: linear red, green, blue, alpha

	positions  []geom.Vec3
	targets    [][]geom.Vec3
	influences []gltf.Influence
	instance   anim.Matrix
}

// Vertices returns the part's vertices in model space, morphed and skinned, in
// out if that has room. model is the result of [anim.Pose.ToModel] for the pose.
func (p *Part) Vertices(pose *anim.Pose, model []anim.Matrix, out []geom.Vec3) []geom.Vec3 {
	out = slices.Grow(out[:0], len(p.positions))[:len(p.positions)]
	weights := pose.Morphs(p.Joint)
	if p.Skin == nil {
		place := model[p.Joint].Mul(p.instance)
		for i := range out {
			out[i] = place.Point(p.morphed(uint32(i), weights))
		}
		return out
	}
	clear(out)
	for _, in := range p.influences {
		bone := &p.Skin.Bones[in.Bone]
		placed := model[bone.Joint].Point(bone.InverseBind.Point(p.morphed(in.Vertex, weights)))
		out[in.Vertex] = out[in.Vertex].AddScaled(placed, in.Weight)
	}
	return out
}

func (p *Part) morphed(vertex uint32, weights []float64) geom.Vec3 {
	position := p.positions[vertex]
	for i, target := range p.targets {
		if weights[i] != 0 && target != nil {
			position = position.AddScaled(target[vertex], weights[i])
		}
	}
	return position
}

func appendParts(parts []Part, file *gltf.File, node meshNode) ([]Part, error) {
	const partSize = 256 // bytes, roughly
	for i := range node.shapes {
		part, err := readPart(file, node.index, &node.shapes[i])
		if err == nil {
			err = file.Spend(int64(node.instances.Count) * partSize)
		}
		if err != nil {
			return nil, err
		}
		for j := range node.instances.Count {
			part.instance = node.instances.At(j)
			parts = append(parts, part)
		}
	}
	return parts, nil
}

func readPart(file *gltf.File, node int, shape *gltf.Shape) (part Part, err error) {
	part = Part{Joint: node, Triangles: shape.Triangles, positions: shape.Vertices, Color: [4]float64{1, 1, 1, 1}}
	copy(part.Color[:], shape.Material.PBR.BaseColor)
	if part.targets, err = file.Targets(shape); err != nil || file.Nodes[node].Skin == nil {
		return part, err
	}
	skin, err := file.Skin(*file.Nodes[node].Skin)
	if err != nil {
		return part, err
	}
	if part.influences, err = file.Influences(shape, len(skin.Bones)); len(part.influences) > 0 {
		part.Skin = skin
	}
	return part, err
}
