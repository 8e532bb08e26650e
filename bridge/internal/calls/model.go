package calls

import (
	"errors"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
)

// Model is a skeleton and its clips, as another language hands them over piece by piece.
type Model struct {
	joints   []anim.Joint
	skeleton *anim.Skeleton // once a clip has ended the joints
	channels []anim.Channel // of the clip to come
	skin     anim.Skin
	clips    []*anim.Clip
}

// ModelNew makes an empty model. Give it all its joints, and then each clip's channels followed by the clip.
//
//bridge:extra
func ModelNew() *Model { return new(Model) }

// ModelAddJoint adds a joint, whose index is the number of those before it. parent is an index or -1,
// and morphs are the weights of its mesh's morph targets at rest.
//
//bridge:extra
func ModelAddJoint(model *Model, name string, parent int32, rest geom.Pose, scale geom.Vec3, isMesh bool, morphs []float64) error {
	if model.skeleton != nil {
		return errors.New("a model's joints must come before its clips")
	}
	joint := anim.Joint{Name: name, Parent: int(parent), Rest: anim.Transform{Position: rest.Position, Rotation: rest.Rotation, Scale: scale}, Mesh: isMesh}
	for _, weight := range morphs {
		joint.Morphs = append(joint.Morphs, anim.Morph{Weight: weight})
	}
	model.joints = append(model.joints, joint)
	return nil
}

// ModelAddChannel adds the keys of one property of one joint, as glTF has them, to the next clip.
//
//bridge:extra
func ModelAddChannel(model *Model, joint int32, property anim.Property, interpolation anim.Interpolation, times, values []float64) {
	model.channels = append(model.channels, anim.Channel{
		Joint: int(joint), Property: property, Interpolation: interpolation,
		Times: append([]float64(nil), times...), Values: append([]float64(nil), values...),
	})
}

// ModelAddClip makes a clip of the channels that were added since the last.
//
//bridge:extra
func ModelAddClip(model *Model, name string) error {
	channels := model.channels
	model.channels = nil
	if err := model.endJoints(); err != nil {
		return err
	}
	clip, err := anim.NewClip(model.skeleton, name, channels)
	if err == nil {
		model.clips = append(model.clips, clip)
	}
	return err
}

// ModelAddBone adds a joint to the model's skin, with its inverse bind matrix as 16 numbers, column by column.
//
//bridge:extra
func ModelAddBone(model *Model, joint int32, inverseBind []float64) error {
	if len(inverseBind) != 16 {
		return errors.New("an inverse bind matrix has 16 numbers")
	}
	column := func(i int) geom.Vec3 {
		return geom.Vec3{X: inverseBind[4*i], Y: inverseBind[4*i+1], Z: inverseBind[4*i+2]}
	}
	matrix := anim.Matrix{X: column(0), Y: column(1), Z: column(2), Origin: column(3)}
	model.skin.Bones = append(model.skin.Bones, anim.Bone{Joint: int(joint), InverseBind: matrix})
	return nil
}

// ModelPose lists the joints as [HeroJoints] does: in the pose that the skin was bound in, or else at rest.
//
//bridge:extra
func ModelPose(model *Model, bound bool, into []float64) ([]float64, error) {
	if err := model.endJoints(); err != nil {
		return nil, err
	}
	if bound {
		return appendJoints(into, model.skin.BindPose(model.skeleton)), nil
	}
	return appendJoints(into, model.skeleton.RestPose()), nil
}

func appendJoints(into []float64, pose *anim.Pose) []float64 {
	for i, t := range pose.Joints() {
		p, q, s := t.Position, t.Rotation, t.Scale
		into = append(append(into, p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W, s.X, s.Y, s.Z), pose.Morphs(i)...)
	}
	return into
}

func (m *Model) endJoints() (err error) {
	if m.skeleton == nil {
		m.skeleton, err = anim.NewSkeleton(m.joints)
	}
	return err
}
