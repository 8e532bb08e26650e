package asset

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/gltf"
)

// Model is a glTF file made ready to animate.
type Model struct {
	// Skeleton has a joint for each node, with the node's index. If the [Loader]
	// scales, turns or moves the file, one more joint, the last, does that to all.
	Skeleton *anim.Skeleton
	// Clips are in the file's order. One without a name is called "animation_" and its index.
	Clips []*anim.Clip
	// Parts are the meshes of the default scene, one for each primitive and instance.
	Parts []Part
}

// Clip returns the clip with a name. A name that two clips share is an error.
func (m *Model) Clip(name string) (*anim.Clip, error) {
	found := -1
	for i, clip := range m.Clips {
		if clip.Name() != name {
			continue
		}
		if found >= 0 {
			return nil, fmt.Errorf("the model's Clips[%d] and Clips[%d] are both named %q", found, i, name)
		}
		found = i
	}
	if found >= 0 {
		return m.Clips[found], nil
	}
	names := make([]string, len(m.Clips))
	for i, clip := range m.Clips {
		names[i] = clip.Name()
	}
	return nil, fmt.Errorf("there is no clip named %q; the model has %.60q", name, names)
}

// LoadModel reads the skeleton, clips and meshes of a .glb or .gltf file.
func LoadModel(path string) (*Model, error) { return Loader{}.LoadModel(path) }

// LoadModel reads the skeleton, clips and meshes of a .glb or .gltf file.
// [Loader.Only] and [Loader.Skip] choose parts, and leave the skeleton whole.
func (l Loader) LoadModel(path string) (*Model, error) { return load(l, path, Loader.model) }

func (l Loader) model(content content) (*Model, error) {
	file := content.gltf
	if file == nil {
		return nil, errors.New(string(content.format) + " has no joints or clips; export the model as glTF")
	}
	skeleton, err := l.skeleton(file)
	if err != nil {
		return nil, err
	}
	model := &Model{Skeleton: skeleton}
	for i := range file.Animations {
		clip, err := readClip(file, i, skeleton)
		if err != nil {
			return nil, fmt.Errorf("animations[%d]: %w", i, err)
		}
		model.Clips = append(model.Clips, clip)
	}
	kept, err := l.keptNodes(file)
	if err != nil {
		return nil, err
	}
	nodes, err := l.meshNodes(file, kept)
	if err != nil {
		return nil, err
	}
	for _, node := range nodes {
		if model.Parts, err = appendParts(model.Parts, file, node); err != nil {
			return nil, atNode(file, node.index, err)
		}
	}
	return model, nil
}

func (l Loader) skeleton(file *gltf.File) (*anim.Skeleton, error) {
	joints, err := file.Joints()
	if err != nil {
		return nil, err
	}
	placement := l.placement()
	if placement.Origin = l.Position; placement != anim.Identity().Matrix() {
		for i := range joints {
			if joints[i].Parent < 0 {
				joints[i].Parent = len(joints)
			}
		}
		joints = append(joints, anim.Joint{Parent: -1, Rest: placement.Transform()})
	}
	return anim.NewSkeleton(joints)
}

func readClip(file *gltf.File, index int, skeleton *anim.Skeleton) (*anim.Clip, error) {
	animation := &file.Animations[index]
	channels, err := file.Channels(animation)
	if err != nil {
		return nil, err
	}
	name := animation.Name
	if name == "" {
		name = "animation_" + strconv.Itoa(index)
	}
	return anim.NewClip(skeleton, name, channels)
}

// Humanoid finds the model's legs, spine, head and arms, and measures its soles, in the pose
// that its largest skinned part was bound in. See [anim.NewHumanoid].
func (m *Model) Humanoid(parts ...anim.Part) (*anim.Humanoid, error) {
	pose, most := m.Skeleton.RestPose(), 0
	for i := range m.Parts {
		if part := &m.Parts[i]; part.Skin != nil && len(part.positions) > most {
			pose, most = part.Skin.BindPose(m.Skeleton), len(part.positions)
		}
	}
	matrices := pose.ToModel(nil)
	var outline []geom.Vec3
	for i := range m.Parts {
		outline = append(outline, m.Parts[i].Vertices(pose, matrices, nil)...)
	}
	return anim.NewHumanoid(pose, outline, parts...)
}
