package anim

import (
	"errors"
	"slices"

	"github.com/amble/amble/geom"
)

// Joint is a node of a [Skeleton]: a bone, a rigid part, or a marker such as the eyes.
type Joint struct {
	Name   string
	Parent int // index of another joint, or -1
	Rest   Transform
	Morphs []Morph // the morph targets of its mesh, if it has one
	Mesh   bool    // it holds a mesh, and so yields its name to a bone; see [Skeleton.Find]
}

// Morph is a morph target, with the weight that it has at rest.
type Morph struct {
	Name   string
	Weight float64
}

// Skeleton is a hierarchy of joints.
type Skeleton struct {
	joints      []Joint
	links       []link // parents before their children
	morphStarts []int  // where each joint's weights start in a pose, and where the last ends
	rest        Pose
}

type link struct{ joint, parent int }

// NewSkeleton checks and copies joints. They may come in any order, and keep their indices.
func NewSkeleton(joints []Joint) (*Skeleton, error) {
	s := &Skeleton{joints: slices.Clone(joints), morphStarts: []int{0}}
	s.rest.skeleton = s
	for i := range s.joints {
		joint := &s.joints[i]
		if err := joint.check(len(joints)); err != nil {
			return nil, within(indexed("joints", i), joint.Name, err)
		}
		joint.Rest.Rotation = joint.Rest.Rotation.Unit()
		joint.Morphs = slices.Clone(joint.Morphs)
		s.rest.joints = append(s.rest.joints, joint.Rest)
		for _, morph := range joint.Morphs {
			s.rest.morphs = append(s.rest.morphs, morph.Weight)
		}
		s.morphStarts = append(s.morphStarts, len(s.rest.morphs))
	}
	if err := s.link(); err != nil {
		return nil, err
	}
	return s, nil
}

func (j *Joint) check(count int) error {
	switch {
	case j.Parent < -1 || j.Parent >= count:
		return errors.New("its parent, " + indexed("joints", j.Parent) + ", does not exist")
	case !j.Rest.Position.IsFinite() || !j.Rest.Rotation.IsFinite() || !j.Rest.Scale.IsFinite():
		return errors.New("its rest transform is not finite")
	case j.Rest.Rotation == geom.Quat{}:
		return errors.New("its rest transform has no rotation; start from Identity")
	case slices.ContainsFunc(j.Morphs, func(m Morph) bool { return !geom.IsFinite(m.Weight) }):
		return errors.New("a morph weight is not finite")
	}
	return nil
}

// link lists each joint after its ancestors.
func (s *Skeleton) link() error {
	listed := make([]bool, len(s.joints))
	for i := range s.joints {
		start := len(s.links)
		for j := i; j >= 0 && !listed[j]; j = s.joints[j].Parent {
			if len(s.links) == len(s.joints) {
				return within(indexed("joints", j), s.joints[j].Name, errors.New("it is its own ancestor"))
			}
			s.links = append(s.links, link{j, s.joints[j].Parent})
		}
		slices.Reverse(s.links[start:])
		for _, l := range s.links[start:] {
			listed[l.joint] = true
		}
	}
	return nil
}

// Len returns the number of joints.
func (s *Skeleton) Len() int { return len(s.joints) }

// Joint returns a copy of the joint with an index below [Skeleton.Len].
func (s *Skeleton) Joint(index int) Joint {
	joint := s.joints[index]
	joint.Morphs = slices.Clone(joint.Morphs)
	return joint
}

// RestPose returns a new pose with every joint at rest.
func (s *Skeleton) RestPose() *Pose {
	var pose Pose
	pose.Set(&s.rest)
	return &pose
}

// RestPosition returns where a named joint rests in model space. For a joint
// between the eyes of a model that stands on its origin, that is the look's offset.
func (s *Skeleton) RestPosition(name string) (geom.Vec3, error) {
	joint, err := s.Find(name)
	if err != nil {
		return geom.Vec3{}, err
	}
	return s.rest.Place(joint).Origin, nil
}

// Mask returns a [Layer.Mask] that is 1 for the named joints and their descendants, and otherwise 0.
func (s *Skeleton) Mask(names ...string) ([]float64, error) {
	mask := make([]float64, len(s.joints))
	for _, name := range names {
		joint, err := s.Find(name)
		if err != nil {
			return nil, err
		}
		mask[joint] = 1
	}
	for _, l := range s.links {
		if l.parent >= 0 && mask[l.parent] == 1 {
			mask[l.joint] = 1
		}
	}
	return mask, nil
}
