package anim

import (
	"math"

	"github.com/amble/amble/geom"
)

// A cue is what a playing walk asks of one foot. The zero value is to stand.
type cue struct {
	walking, swinging bool
	pushing           bool      // past the first third of its contact
	progress          float64   // through the swing, from 0 to 1
	until             float64   // seconds to the next footfall
	stay              float64   // seconds that the foot will then be down
	landing, middle   geom.Vec3 // its spot in the animation at that footfall, and halfway through the contact
}

// cue returns what the uppermost playing state with a pace asks of a foot.
func (a *Animator) cue(side int) cue {
	for i := len(a.layers) - 1; i >= 0; i-- {
		if l := &a.layers[i]; l.weight > 0 && l.current.pace != nil && l.current.frequency != 0 {
			return l.current.cue(side)
		}
	}
	return cue{}
}

// contact returns the weighted mean of a foot's contacts in the state's walks.
func (s *state) contact(side int) (mean contact) {
	total := 0.0
	for i := range s.tree {
		if n := &s.tree[i]; n.weight > 0 && n.beats != nil && n.clip.walk != nil {
			c := &n.clip.walk.feet[side]
			total += n.weight
			share := n.weight / total
			mean = contact{geom.Lerp(mean.share, c.share, share), mean.down.Lerp(c.down, share), mean.up.Lerp(c.up, share)}
		}
	}
	return mean
}

func (s *state) cue(side int) cue {
	c, period := s.contact(side), 1/math.Abs(s.frequency)
	since, landing := s.phase-s.knots[side], c.down
	if s.frequency < 0 {
		since, landing = c.share-since, c.up
	}
	since = fraction(since)
	return cue{
		walking: c.share > 0, swinging: c.share > 0 && since > c.share, pushing: since > c.share/3, progress: ratio(since-c.share, 1-c.share),
		until: float64((1 - since) * period), stay: c.share * period, landing: landing, middle: c.down.Lerp(c.up, 0.5),
	}
}
