package anim

import "github.com/amble/amble/geom"

// The arithmetic of whole poses. All poses in a call are of one skeleton.

// scale starts a weighted sum with p as its first term.
func (p *Pose) scale(weight float64) {
	for i := range p.joints {
		t := &p.joints[i]
		t.Position, t.Rotation, t.Scale = t.Position.Scale(weight), scaled(t.Rotation, weight), t.Scale.Scale(weight)
	}
	for i, morph := range p.morphs {
		p.morphs[i] = float64(morph * weight)
	}
}

// accumulate adds a term to a weighted sum, taking each rotation the short way.
func (p *Pose) accumulate(term *Pose, weight float64) {
	terms := term.joints[:len(p.joints)]
	for i := range p.joints {
		t, u := &p.joints[i], &terms[i]
		t.Position, t.Scale = t.Position.AddScaled(u.Position, weight), t.Scale.AddScaled(u.Scale, weight)
		t.Rotation = addScaled(t.Rotation, u.Rotation, toward(t.Rotation, u.Rotation, weight))
	}
	for i, morph := range term.morphs {
		p.morphs[i] += float64(morph * weight)
	}
}

// toward returns the weight, with the sign that puts r on q's side of the sphere.
func toward(q, r geom.Quat, weight float64) float64 {
	if dot(q, r) < 0 {
		return -weight
	}
	return weight
}

// normalize ends a weighted sum.
func (p *Pose) normalize() {
	for i := range p.joints {
		p.joints[i].Rotation = normalized(p.joints[i].Rotation)
	}
}

// subtract turns p into its difference from a reference pose.
func (p *Pose) subtract(reference *Pose) {
	references := reference.joints[:len(p.joints)]
	for i := range p.joints {
		t, r := &p.joints[i], &references[i]
		t.Position, t.Scale = t.Position.Sub(r.Position), t.Scale.Sub(r.Scale)
		t.Rotation = r.Rotation.Inverse().Mul(t.Rotation)
	}
	for i, morph := range reference.morphs {
		p.morphs[i] -= morph
	}
}

// add applies a share of a difference to one joint.
func (p *Pose) add(difference *Pose, joint int, share float64) {
	t, d := &p.joints[joint], &difference.joints[joint]
	t.Position, t.Scale = t.Position.AddScaled(d.Position, share), t.Scale.AddScaled(d.Scale, share)
	t.Rotation = t.Rotation.Mul(partway(geom.Identity(), d.Rotation, share))
	for i := p.skeleton.morphStarts[joint]; i < p.skeleton.morphStarts[joint+1]; i++ {
		p.morphs[i] += float64(difference.morphs[i] * share)
	}
}

// override moves one joint a share of the way to another pose.
func (p *Pose) override(other *Pose, joint int, share float64) {
	t, u := &p.joints[joint], &other.joints[joint]
	t.Position, t.Scale = t.Position.Lerp(u.Position, share), t.Scale.Lerp(u.Scale, share)
	t.Rotation = partway(t.Rotation, u.Rotation, share)
	for i := p.skeleton.morphStarts[joint]; i < p.skeleton.morphStarts[joint+1]; i++ {
		p.morphs[i] = geom.Lerp(p.morphs[i], other.morphs[i], share)
	}
}

// partway blends two rotations along the chord between them.
func partway(q, r geom.Quat, share float64) geom.Quat {
	if share == 1 {
		return r
	}
	return normalized(addScaled(scaled(q, 1-share), r, toward(q, r, share)))
}
