package collide

// againstEdges is Against for the outlines of a list of triangles, which runs from later to earlier.
// Of those that are hit at the very same share the latest counts, so the order of trying does not matter.
func (s *Sweep) againstEdges(triangles []Triangle, list int32, f *Finder) *Triangle {
	// The one that its bound puts nearest goes first, for its hit rules out most others.
	likely := int32(-1)
	for link := &list; *link >= 0; {
		i, t := *link, &triangles[*link]
		if s.measure(t, f); s.passes(t) {
			*link = t.next
			continue
		}
		if link = &t.next; likely < 0 || orZero(t.room)*triangles[likely].nearing < orZero(triangles[likely].room)*t.nearing {
			likely = i
		}
	}
	if likely < 0 {
		return nil
	}
	first := int32(-1)
	if s.hitEdge(&triangles[likely], false, f) {
		first = likely
	}
	for i := list; i >= 0 && (s.Share > 0 || i > first); i = triangles[i].next {
		if t := &triangles[i]; i != likely && !s.passes(t) && s.hitEdge(t, first >= 0 && i > first, f) {
			first = i
		}
	}
	if first < 0 {
		return nil
	}
	return &triangles[first]
}

// hitEdge follows Newton's method from the share that is known to be free. Distance
// is convex along a straight move, so no step overshoots, and a tangent that stays
// clear proves a miss.
func (s *Sweep) hitEdge(t *Triangle, winsTie bool, f *Finder) bool {
	const maxSteps = 40
	var c Contact
	for share, step := onward(0, t.free), 0; share < s.Share || share == s.Share && winsTie; step++ {
		closing, may := s.approach(&c, t, share)
		if !wide && step == 0 && f != nil && t.entry != 0 {
			f.learn(t, c.Normal)
		}
		if !may {
			break
		}
		if c.Distance > s.Radius+s.precision() && step < maxSteps {
			share = onward(share, share+(c.Distance-s.Radius)/closing)
			continue
		}
		if !s.cutsDeep(t, share, c.Distance, closing) {
			break
		}
		s.Share = share
		s.Contact.set(c.Point, c.Normal, c.Distance, c.Face)
		return true
	}
	return false
}

// onward returns a share between two, and nearly the second, with few bits. Neighbours that have
// a plane or a corner in common then take the very same steps, and rounding does not choose between them.
func onward(from, to float64) float64 {
	if share := float64(float32(to * (1 - coarse))); share > from {
		return share
	}
	return to
}

// precision is how far short of an edge a sweep may stop.
func (s *Sweep) precision() float64 { return float64(s.Graze*(1.0/256)) + tie }

// Margin returns how far beyond Radius a triangle may be and still stop a sweep.
func (s *Sweep) Margin() float64 { return s.precision() + 2*tie }

// cutsDeep reports whether a triangle that is touched at a share goes on to do more than graze.
func (s *Sweep) cutsDeep(t *Triangle, share, distance, closing float64) bool {
	const maxSteps = 20
	c, deep, squared := Contact{Distance: distance}, s.Radius-s.Graze, s.Travel.Dot(s.Travel)
	for range maxSteps {
		// The point that is touched bounds the distance to come, which is mostly proof enough.
		ahead := upTo(c.Distance*closing/squared, 1-share)
		nearest := float64(c.Distance*c.Distance) + float64(ahead*(float64(ahead*squared)-float64(2*c.Distance*closing)))
		if c.Distance <= deep+s.precision() || nearest <= deep*deep {
			break
		}
		share += (c.Distance - deep) / closing
		var may bool
		if closing, may = s.approach(&c, t, share); !may {
			return false
		}
	}
	return true
}

// approach sets c to the contact at a share of the travel. It returns the rate at
// which the gap then closes, and whether at that rate it would be more than a graze.
func (s *Sweep) approach(c *Contact, t *Triangle, share float64) (closing float64, may bool) {
	t.Closest(c, s.Base.AddScaled(s.Travel, share), s.Length)
	closing = -c.Normal.Dot(s.Travel)
	return closing, closing > s.least && c.Distance-float64(closing*(1-share)) < s.Radius-s.Graze
}
