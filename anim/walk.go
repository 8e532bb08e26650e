package anim

import (
	"errors"
	"math"

	"github.com/amble/amble/geom"
)

// footfalls are the marks of [Humanoid.MeasureWalk].
var footfalls = [2]string{"left_foot", "right_foot"}

// A walk is what has been measured of a walk or a run, as the mean of its strides.
type walk struct {
	speed  float64 // m/s
	stride float64 // metres from a footfall to the same foot's next
	feet   [2]contact
}

// A contact is a foot's time on the ground.
type contact struct {
	share    float64   // of a stride
	down, up geom.Vec3 // its spot at the start and at the end
}

// Speed returns the m/s at which a clip from [Humanoid.MeasureWalk] covers ground, and otherwise 0.
func (c *Clip) Speed() float64 {
	if c.walk == nil {
		return 0
	}
	return c.walk.speed
}

// MeasureWalk watches the feet in a looping walk or run. It returns the clip in place, if it travelled,
// with its [Clip.Speed], and with the marks "left_foot" and "right_foot" where they come down.
func (h *Humanoid) MeasureWalk(clip *Clip) (*Clip, error) {
	if err := h.owns(clip); err != nil || clip.walk != nil {
		return clip, err
	}
	inPlace, err := h.inPlace(clip)
	if err != nil {
		return nil, err
	}
	paths := h.trace(inPlace)
	slip := h.groundSlip(paths)
	w := &walk{speed: slip.Len() * float64(len(paths[0])) / clip.duration}
	var marks []Mark
	var strides [2]int
	for i, path := range paths {
		var downs []int
		w.feet[i], downs = h.contacts(path, slip)
		for _, down := range downs {
			marks = append(marks, Mark{footfalls[i], clip.duration * float64(down) / float64(len(path))})
		}
		strides[i] = len(downs)
	}
	if strides[0] == 0 || strides[0] != strides[1] || !(w.speed > 0.05*h.size) {
		return nil, within("clip", clip.name, errors.New("it is no walk: the feet do not take turns to push along the ground"))
	}
	w.stride = w.speed * clip.duration / float64(strides[0])
	measured, err := inPlace.WithMarks(marks...)
	if err == nil {
		measured.walk = w
	}
	return measured, err
}

func (h *Humanoid) owns(clip *Clip) error {
	switch {
	case clip == nil:
		return errors.New("a clip is nil")
	case clip.skeleton != h.skeleton:
		return within("clip", clip.name, errors.New("it is for another skeleton; see Retarget"))
	}
	return nil
}

// inPlace takes any steady travel out of a clip, and leaves its sway.
func (h *Humanoid) inPlace(clip *Clip) (*Clip, error) {
	var first, last Pose
	clip.Sample(0, &first)
	clip.Sample(clip.duration, &last)
	travel := across(last.position(h.pelvis).Sub(first.position(h.pelvis)))
	if !(travel.Len() > 0.1*h.size) {
		return clip, nil
	}
	return clip.shifted(h.root, func(phase float64, _ *Pose) geom.Vec3 { return travel.Scale(-phase) })
}

// trace returns each foot's spot at even times through one loop.
func (h *Humanoid) trace(clip *Clip) (paths [2][]geom.Vec3) {
	var pose Pose
	for i := range clip.spans() {
		clip.Sample(clip.duration*float64(i)/float64(clip.spans()), &pose)
		for side := range paths {
			paths[side] = append(paths[side], h.legs[side].footing(&pose).spot)
		}
	}
	return paths
}

// moves returns how a foot moves on from each sample at which it is low, and elsewhere zero.
func (h *Humanoid) moves(path []geom.Vec3) []geom.Vec3 {
	floor := math.Inf(1)
	for _, spot := range path {
		floor = geom.Min(floor, geom.Max(0, spot.Y)) // Toes often dip through the floor.
	}
	moves := make([]geom.Vec3, len(path))
	for i, spot := range path {
		if next := path[(i+1)%len(path)]; geom.Max(spot.Y, next.Y) < floor+float64(0.03*h.size) {
			moves[i] = across(next.Sub(spot))
		}
	}
	return moves
}

// groundSlip returns how far the ground passes in one sample. A foot may also drag or
// hover while it is low, so that is the mean of the moves in the commonest direction.
func (h *Humanoid) groundSlip(paths [2][]geom.Vec3) geom.Vec3 {
	moves := append(h.moves(paths[0]), h.moves(paths[1])...)
	var slip geom.Vec3
	for _, move := range moves {
		slip = slip.Add(move.Unit())
	}
	// A drag forward may last as long as a run's push. Only a clear majority says that a clip walks another way.
	if back := h.facing.Forward().Neg(); slip.Len() < 0.25*float64(len(paths[0])) {
		slip = back
	}
	slip = slip.Unit().Scale(minDistance)
	for range 3 {
		var total geom.Vec3
		count := 0.0
		for _, move := range moves {
			if pushes(move, slip.Scale(3)) { // not those that only begin to
				total, count = total.Add(move), count+1
			}
		}
		slip = total.Scale(ratio(1, count))
	}
	return slip
}

// pushes reports whether a low foot's move goes along with the ground.
func pushes(move, slip geom.Vec3) bool { return move.Dot(slip) > 0.2*slip.Dot(slip) }

// contacts returns a foot's mean contact, and the sample at which each starts.
func (h *Humanoid) contacts(path []geom.Vec3, slip geom.Vec3) (mean contact, downs []int) {
	n, moves := len(path), h.moves(path)
	// A falter of up to 50 ms does not end a contact.
	const falter = bakeRate / 20
	lengths, longest := make([]int, n), 0
	for start := range n {
		starts := pushes(moves[start], slip)
		for back := 1; back <= falter; back++ {
			starts = starts && !pushes(moves[(start+falter*n-back)%n], slip)
		}
		for i := 0; starts && i < n && i <= lengths[start]+falter; i++ {
			if pushes(moves[(start+i)%n], slip) {
				lengths[start] = i + 1
			}
		}
		longest = max(longest, lengths[start])
	}
	for start, length := range lengths {
		if 2*length > longest { // Shorter ones are scuffs.
			downs = append(downs, start)
			mean = contact{mean.share + float64(length)/float64(n), mean.down.Add(path[start]), mean.up.Add(path[(start+length)%n])}
		}
	}
	each := ratio(1, float64(len(downs)))
	mean.down, mean.up = across(mean.down).Scale(each), across(mean.up).Scale(each)
	return mean, downs
}
