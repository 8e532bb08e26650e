// Package blob generates a small character for [anim.SquashStretch]: 1.8 m tall
// with its sprout, standing on the origin and facing -Z.
package blob

import (
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/gltf"
)

type joint int

const (
	root joint = iota
	belly
	chest
	head
	sprout
	eyes
	mouth
	leftArm
	rightArm
)

// joints gives each rest position in model space. No joint is turned at rest.
var joints = [...]struct {
	name     string
	parent   joint
	position geom.Vec3
}{
	root:     {"root", -1, geom.Vec3{}},
	belly:    {"belly", root, geom.Vec3{Y: 0.25}},
	chest:    {"chest", belly, geom.Vec3{Y: 0.55}},
	head:     {"head", chest, geom.Vec3{Y: 0.85}},
	sprout:   {"sprout", head, geom.Vec3{Y: bodyHeight}},
	eyes:     {"eyes", head, onBody(eyeHeight, 0)},
	mouth:    {"mouth", head, onBody(mouthHeight, 0)},
	leftArm:  {"arm_left", chest, onBody(shoulderHeight, -90)},
	rightArm: {"arm_right", chest, onBody(shoulderHeight, 90)},
}

// rest returns a joint's place in its parent.
func (j joint) rest() anim.Transform {
	t := anim.Identity()
	if j != root {
		t.Position = joints[j].position.Sub(joints[joints[j].parent].position)
	}
	return t
}

// GLB returns the character as a binary glTF file.
func GLB() ([]byte, error) {
	var b gltf.Builder
	b.Asset.Generator = "amble"
	addSkeleton(&b)
	addMesh(&b)
	for _, c := range clips {
		c.addTo(&b)
	}
	b.Nodes = append(b.Nodes, gltf.Node{Name: "blob", Mesh: new(gltf.Whole), Skin: new(gltf.Whole)})
	b.Scenes = []gltf.Scene{{Nodes: []gltf.Whole{gltf.Whole(root), gltf.Whole(len(joints))}}}
	return b.GLB()
}

func addSkeleton(b *gltf.Builder) {
	var skin gltf.Skin
	var inverseBinds []float32
	for i, j := range joints {
		p := joint(i).rest().Position
		b.Nodes = append(b.Nodes, gltf.Node{Name: j.name, Translation: []float64{p.X, p.Y, p.Z}})
		if j.parent >= 0 {
			b.Nodes[j.parent].Children = append(b.Nodes[j.parent].Children, gltf.Whole(i))
		}
		inverse := anim.Identity()
		inverse.Position = j.position.Neg()
		matrix := inverse.Matrix().Float32()
		skin.Joints, inverseBinds = append(skin.Joints, gltf.Whole(i)), append(inverseBinds, matrix[:]...)
	}
	skin.InverseBindMatrices = new(gltf.AddAccessor(b, "MAT4", 0, inverseBinds))
	b.Skins = []gltf.Skin{skin}
}

func addMesh(b *gltf.Builder) {
	mesh := gltf.Mesh{Name: "blob"}
	for i, s := range surfaces() {
		b.Materials = append(b.Materials, s.material)
		mesh.Primitives = append(mesh.Primitives, gltf.Primitive{
			Attributes: map[string]gltf.Whole{
				"POSITION":  gltf.AddAccessor(b, "VEC3", gltf.VertexTarget, floats(s.positions...)),
				"NORMAL":    gltf.AddAccessor(b, "VEC3", gltf.VertexTarget, floats(s.normals()...)),
				"JOINTS_0":  gltf.AddAccessor(b, "VEC4", gltf.VertexTarget, s.joints),
				"WEIGHTS_0": gltf.AddAccessor(b, "VEC4", gltf.VertexTarget, s.weights),
			},
			Indices:  new(gltf.AddAccessor(b, "SCALAR", gltf.IndexTarget, s.indices)),
			Material: new(gltf.Whole(i)),
		})
	}
	b.Meshes = []gltf.Mesh{mesh}
}

func floats(vectors ...geom.Vec3) (out []float32) {
	for _, v := range vectors {
		out = append(out, float32(v.X), float32(v.Y), float32(v.Z))
	}
	return out
}
