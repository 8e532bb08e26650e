// Package mannequin generates a person made of blocks for [anim.Hero]: 1.8 m tall, in a T at
// rest, with Mixamo's joint names, and facing +Z as glTF characters do.
package mannequin

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/gltf"
	"github.com/amble/amble/level"
)

// The joints of the trunk, and then of each side from left or right on.
const (
	armature = iota
	hips
	spine
	chest
	neck
	head
	left
	right      = left + perSide
	jointCount = right + perSide
)

const (
	thigh = iota
	shin
	foot
	toes
	arm
	forearm
	hand
	perSide
)

// Metres. The figure is built facing -Z, and the armature turns it round.
const (
	hipHeight   = 0.93
	thighLength = 0.43
	shinLength  = 0.42
	ankleHeight = hipHeight - thighLength - shinLength
	heelBack    = 0.06
	ballAhead   = 0.14
	toeLength   = 0.06
)

type joint struct {
	name     string
	parent   int
	position geom.Vec3 // in the parent
	block    geom.Box
	material gltf.Whole
}

var materials = []gltf.Material{
	{Name: "shirt", PBR: gltf.PBR{BaseColor: []float64{0.9, 0.25, 0.05, 1}, Roughness: 1}},
	{Name: "skin", PBR: gltf.PBR{BaseColor: []float64{0.85, 0.62, 0.42, 1}, Roughness: 1}},
	{Name: "left", PBR: gltf.PBR{BaseColor: []float64{0.04, 0.12, 0.4, 1}, Roughness: 1}},
	{Name: "right", PBR: gltf.PBR{BaseColor: []float64{0.08, 0.3, 0.75, 1}, Roughness: 1}},
	{Name: "shoe", PBR: gltf.PBR{BaseColor: []float64{0.03, 0.03, 0.04, 1}, Roughness: 1}},
}

func box(x0, y0, z0, x1, y1, z1 float64) geom.Box {
	a, b := geom.Vec3{X: x0, Y: y0, Z: z0}, geom.Vec3{X: x1, Y: y1, Z: z1}
	return geom.Box{Min: a.Min(b), Max: a.Max(b)}
}

func joints() []joint {
	const shirt, skin, trousers, shoe = 0, 1, 2, 4
	all := []joint{
		armature: {name: "Armature", parent: -1},
		hips:     {"Hips", armature, geom.Vec3{Y: hipHeight}, box(-0.16, -0.06, -0.1, 0.16, 0.1, 0.1), trousers},
		spine:    {"Spine", hips, geom.Vec3{Y: 0.1}, box(-0.14, 0, -0.09, 0.14, 0.2, 0.09), shirt},
		chest:    {"Spine1", spine, geom.Vec3{Y: 0.2}, box(-0.18, -0.02, -0.11, 0.18, 0.26, 0.1), shirt},
		neck:     {"Neck", chest, geom.Vec3{Y: 0.26}, box(-0.04, 0, -0.04, 0.04, 0.08, 0.04), skin},
		head:     {"Head", neck, geom.Vec3{Y: 0.07}, box(-0.09, 0, -0.13, 0.09, 0.24, 0.08), skin},
	}
	for i, side := range []string{"Left", "Right"} {
		first, x, leg := len(all), float64(2*i-1), gltf.Whole(trousers+i)
		all = append(all,
			joint{side + "UpLeg", hips, geom.Vec3{X: 0.1 * x}, box(-0.065, -thighLength, -0.07, 0.065, 0, 0.07), leg},
			joint{side + "Leg", first + thigh, geom.Vec3{Y: -thighLength}, box(-0.045, 0.03-shinLength, -0.05, 0.045, 0.02, 0.05), leg},
			joint{side + "Foot", first + shin, geom.Vec3{Y: -shinLength}, box(-0.05, -ankleHeight, -ballAhead, 0.05, 0, heelBack), shoe},
			joint{side + "ToeBase", first + foot, geom.Vec3{Y: -ankleHeight, Z: -ballAhead}, box(-0.05, 0, -toeLength, 0.05, 0.04, 0), shoe},
			joint{side + "Arm", chest, geom.Vec3{X: 0.22 * x, Y: 0.21}, box(-0.04*x, -0.045, -0.045, 0.28*x, 0.045, 0.045), shirt},
			joint{side + "ForeArm", first + arm, geom.Vec3{X: 0.28 * x}, box(0, -0.035, -0.035, 0.25*x, 0.035, 0.035), skin},
			joint{side + "Hand", first + forearm, geom.Vec3{X: 0.25 * x}, box(0, -0.02, -0.045, 0.15*x, 0.02, 0.045), skin},
		)
	}
	return all
}

// GLB returns the mannequin as a binary glTF file, with the clips idle, walk, run, jump and wave.
func GLB() ([]byte, error) { return build(clips) }

func build(clips []clip) ([]byte, error) {
	var b gltf.Builder
	b.Asset.Generator, b.Materials = "amble", materials
	b.Nodes = make([]gltf.Node, jointCount)
	b.Nodes[armature] = gltf.Node{Name: "Armature", Rotation: []float64{0, 1, 0, 0}}
	for i, j := range joints() {
		if i == armature {
			continue
		}
		b.Nodes[i] = gltf.Node{Name: "mixamorig:" + j.name, Translation: []float64{j.position.X, j.position.Y, j.position.Z}}
		b.Nodes[j.parent].Children = append(b.Nodes[j.parent].Children, gltf.Whole(i))
		b.Nodes[i].Children = []gltf.Whole{gltf.Whole(len(b.Nodes))}
		b.Nodes = append(b.Nodes, gltf.Node{Name: j.name + " block", Mesh: new(addBlock(&b, j))})
	}
	for _, c := range clips {
		c.addTo(&b)
	}
	b.Scenes = []gltf.Scene{{Nodes: []gltf.Whole{armature}}}
	return b.GLB()
}

// addBlock gives each triangle its own corners, so that the faces are lit flat.
func addBlock(b *gltf.Builder, j joint) gltf.Whole {
	mesh := level.BoxMesh(j.block)
	var positions []float32
	for _, triangle := range mesh.Triangles {
		for _, corner := range triangle {
			v := mesh.Vertices[corner]
			positions = append(positions, float32(v.X), float32(v.Y), float32(v.Z))
		}
	}
	attributes := map[string]gltf.Whole{"POSITION": gltf.AddAccessor(b, "VEC3", gltf.VertexTarget, positions)}
	b.Meshes = append(b.Meshes, gltf.Mesh{Primitives: []gltf.Primitive{{Attributes: attributes, Material: &j.material}}})
	return gltf.Whole(len(b.Meshes) - 1)
}
