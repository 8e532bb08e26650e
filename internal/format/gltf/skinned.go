package gltf

import (
	"errors"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
)

// IsSkinned reports whether a node's shape follows joints. glTF then ignores where the node is.
func (n *Node) IsSkinned(s *Shape) bool {
	_, hasJoints := s.primitive.Attributes["JOINTS_0"]
	return hasJoints && n.Skin != nil
}

// Posed returns a skinned shape's vertices where its joints put them, given the result of [File.Places].
func (f *File) Posed(s *Shape, index Whole, places []anim.Matrix) ([]geom.Vec3, error) {
	skin, err := f.Skin(index)
	if err != nil {
		return nil, err
	}
	influences, err := f.Influences(s, len(skin.Bones))
	if err != nil {
		return nil, err
	}
	vertices := make([]geom.Vec3, len(s.Vertices))
	for _, in := range influences {
		bone := &skin.Bones[in.Bone]
		placed := places[bone.Joint].Point(bone.InverseBind.Point(s.Vertices[in.Vertex]))
		vertices[in.Vertex] = vertices[in.Vertex].AddScaled(placed, in.Weight)
	}
	return vertices, nil
}

// SkinPlace returns where a skin's root joint puts the vertices that follow it alone.
func (f *File) SkinPlace(index Whole, places []anim.Matrix) (anim.Matrix, error) {
	root, err := cached(f.skinRoots, f.Skins, "skins", index, f.rootBone)
	return places[root.Joint].Mul(root.InverseBind), err
}

// rootBone returns the first of a skin's bones whose parent is not one.
func (f *File) rootBone(s *Skin) (anim.Bone, error) {
	skin, err := f.readSkin(s)
	if err != nil {
		return anim.Bone{}, err
	}
	isBone := map[int]bool{}
	for _, bone := range skin.Bones {
		isBone[bone.Joint] = true
	}
	for _, bone := range skin.Bones {
		if !isBone[f.Parents[bone.Joint]] {
			return bone, nil
		}
	}
	return anim.Bone{}, errors.New("it has no joints")
}
