package anim

// Pose holds a transform for each joint of a skeleton, and its morph weights.
// The zero value is empty, and takes its size from whatever first fills it.
type Pose struct {
	skeleton *Skeleton
	joints   []Transform
	morphs   []float64
}

// Joints returns each joint's transform in its parent. The caller may change
// them, say to turn a head, until the pose is next filled.
func (p *Pose) Joints() []Transform { return p.joints }

// Morphs returns the weights of a joint's morph targets, which the caller may also change.
func (p *Pose) Morphs(joint int) []float64 {
	start, end := p.skeleton.morphStarts[joint], p.skeleton.morphStarts[joint+1]
	return p.morphs[start:end:end]
}

// Set makes p a copy of another pose.
func (p *Pose) Set(other *Pose) {
	p.skeleton = other.skeleton
	p.joints = append(p.joints[:0], other.joints...)
	p.morphs = append(p.morphs[:0], other.morphs...)
}

// ToModel returns each joint's place in model space, in out if that has room.
func (p *Pose) ToModel(out []Matrix) []Matrix {
	model := sized(out, len(p.joints))
	if p.skeleton == nil {
		return model
	}
	for _, l := range p.skeleton.links {
		local := &p.joints[l.joint]
		x, y, z := local.axes()
		if l.parent < 0 {
			model[l.joint] = Matrix{x, y, z, local.Position}
		} else {
			model[l.joint].setProduct(&model[l.parent], x, y, z, local.Position)
		}
	}
	return model
}

// Skin binds a mesh to some joints of a skeleton.
type Skin struct{ Bones []Bone }

// Bone is a joint as a skin uses it.
type Bone struct {
	Joint       int
	InverseBind Matrix // from the mesh's space to the joint's
}

// Matrices returns, for each bone, the matrix that takes the mesh's vertices to
// model space, in out if that has room. model comes from [Pose.ToModel] for the
// skin's skeleton, and must not be out.
func (s *Skin) Matrices(model, out []Matrix) []Matrix {
	matrices := sized(out, len(s.Bones))
	for i := range s.Bones {
		bind := &s.Bones[i].InverseBind
		matrices[i].setProduct(&model[s.Bones[i].Joint], bind.X, bind.Y, bind.Z, bind.Origin)
	}
	return matrices
}
