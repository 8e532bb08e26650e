package anim

// apply lays the layer over a pose. total and term are scratch space.
func (l *layer) apply(pose, total, term *Pose) {
	if root := &l.current.tree[0]; l.current.weight == 1 && root.clip == nil && root.space == nil {
		return
	}
	l.blend(pose, total, term)
	if !l.additive && l.weight == 1 && l.mask == nil {
		pose.Set(total)
		return
	}
	for joint := range pose.joints {
		share := l.weight
		if l.mask != nil {
			share = float64(share * l.mask[joint])
		}
		switch {
		case share == 0:
		case l.additive:
			pose.add(total, joint, share)
		default:
			pose.override(total, joint, share)
		}
	}
}

// blend sums every clip that has weight into total.
func (l *layer) blend(beneath, total, term *Pose) {
	terms := 0
	for i := range l.states {
		s := &l.states[i]
		if s.weight == 0 {
			continue
		}
		s.weigh()
		for j := range s.tree {
			n := &s.tree[j]
			weight := float64(s.weight * n.weight)
			if weight == 0 || n.space != nil {
				continue
			}
			if terms++; terms > 1 {
				s.sample(n, beneath, term)
				total.accumulate(term, weight)
			} else if s.sample(n, beneath, total); weight != 1 {
				total.scale(weight)
			}
		}
	}
	if terms > 1 {
		total.normalize()
	}
}

// sample fills out with a leaf's pose or, in an additive layer, its difference.
func (s *state) sample(n *node, beneath, out *Pose) {
	if n.reference != nil {
		beneath = n.reference
	}
	out.Set(beneath)
	if n.clip != nil {
		n.clip.apply(s.clipTime(n), out)
	}
	if n.reference != nil {
		out.subtract(n.reference)
	}
}
