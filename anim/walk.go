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
	paths, ankles := h.trace(inPlace)
	slip := h.groundSlip(paths, h.pushDirection(ankles))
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

// trace returns each foot's spot and ankle at even times through one loop.
func (h *Humanoid) trace(clip *Clip) (paths, ankles [2][]geom.Vec3) {
	var pose Pose
	for i := range clip.spans() {
		clip.Sample(clip.duration*float64(i)/float64(clip.spans()), &pose)
		for side := range paths {
			f := h.legs[side].footing(&pose)
			paths[side], ankles[side] = append(paths[side], f.spot), append(ankles[side], f.ankle)
		}
	}
	return paths, ankles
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

// pushDirection returns the way that the ground passes. It goes by the ankles, since a long shoe may drag its toe
// forward for longer than it pushes. Only a clear majority says that a clip walks any way but ahead.
func (h *Humanoid) pushDirection(ankles [2][]geom.Vec3) geom.Vec3 {
	var total geom.Vec3
	votes := 0.0
	for _, move := range append(h.moves(ankles[0]), h.moves(ankles[1])...) {
		total, votes = total.Add(move.Unit()), votes+move.Unit().Len()
	}
	if total.Len() <= 0.6*votes {
		return h.facing.Forward().Neg()
	}
	return total.Unit()
}

// groundSlip returns how far the ground passes in one sample: the mean of the low feet's moves that go along with it.
func (h *Humanoid) groundSlip(paths [2][]geom.Vec3, direction geom.Vec3) geom.Vec3 {
	moves, slip := append(h.moves(paths[0]), h.moves(paths[1])...), direction.Scale(minDistance)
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

// contacts returns a foot's mean contact, and the sample at which each starts. One lasts
// from the first push to the last of a backward stroke, however the foot bobs between them.
func (h *Humanoid) contacts(path []geom.Vec3, slip geom.Vec3) (mean contact, downs []int) {
	const falter = bakeRate / 20 // samples for which a stroke may pause
	n, moves := len(path), h.moves(path)
	lengths, longest := make([]int, n), 0
	start, paused := -1, 0
	for i := range 3 * n { // The first loop finds where strokes begin, and the last where they end.
		switch backward := pushes(across(path[(i+1)%n].Sub(path[i%n])), slip); {
		case pushes(moves[i%n], slip):
			if start < 0 || paused > falter {
				start = i
			}
			if paused = 0; start/n == 1 {
				lengths[start-n] = i + 1 - start
				longest = max(longest, i+1-start)
			}
		case !backward:
			paused++
		}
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
