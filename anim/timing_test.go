package anim_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/internal/testing/expect"
)

// marked is a clip whose hips are at X = the time, with marks from pairs of a name and a time.
func marked(duration float64, pairs ...any) anim.Motion {
	var marks []anim.Mark
	for pair := range slices.Chunk(pairs, 2) {
		marks = append(marks, anim.Mark{Name: pair[0].(string), Time: pair[1].(float64)})
	}
	return anim.Motion{Clip: expect.Must(slide(duration, 0, duration).Clip.WithMarks(marks...))}
}

func heard(a *anim.Animator, frames int, dt float64) (marks string) {
	for range frames {
		a.Advance(dt)
		for _, event := range a.Events() {
			marks += event.Mark
		}
	}
	return marks
}

func TestRate(t *testing.T) {
	a := expect.Must(anim.NewAnimator(figure, only("", slide(4, 0, 4))))
	for _, c := range []struct{ rate, want float64 }{{2, 2}, {0, 2}, {math.NaN(), 2}, {-0.5, 1.5}, {-2, 3.5}} {
		expect.OK(t, a.SetRate("", c.rate))
		near(t, fmt.Sprint("after a second at ", c.rate), hipsAfter(a, 1), c.want)
	}
}

func TestRanges(t *testing.T) {
	whole := marked(4, "a", 0.5, "b", 2.).Clip
	part := expect.Must(expect.Must(whole.Range("", 1, 4)).Range("part", 0.5, 2))
	var pose anim.Pose
	for time, want := range map[float64]float64{-1: 1.5, 1: 2.5, 9: 3} {
		part.Sample(time, &pose)
		near(t, "hips", pose.Joints()[hips].Position.X, want)
	}
	expect.Equal(t, "marks", fmt.Sprint(part.Name(), part.Marks()), "part[{b 0.5}]")
	track, _, err := part.BakeRoot(anim.RootOptions{Joint: "hips"})
	expect.OK(t, err)
	move, _ := track.Delta(0, 9)
	near(t, "its root motion", move.X, 1.5)

	for _, bad := range [][2]float64{{-1, 1}, {2, 1}, {0, 5}, {math.NaN(), 1}} {
		_, err := whole.Range("cut", bad[0], bad[1])
		expect.Error(t, err, `range "cut"`)
	}
	_, err = whole.WithMarks(anim.Mark{Name: "late", Time: 5})
	expect.Error(t, err, `mark "late"`, "outside")
}

func TestEachMarkIsHeardOnceAtAnyFrameRate(t *testing.T) {
	for _, frames := range []int{3, 10, 1000} {
		motion := marked(1, "c", 0.75, "a", 0., "b", 0.5)
		a := expect.Must(anim.NewAnimator(figure, only("", motion)))
		expect.Equal(t, "looping", heard(a, frames, 2.6/float64(frames)), "abcabcab")
		expect.OK(t, a.SetRate("", -1))
		expect.Equal(t, "backward", heard(a, frames, 1.2/float64(frames)), "bacb")

		once := anim.Layer{States: []anim.State{{Motion: marked(1, "a", 0., "z", 1.), Once: true}}}
		expect.Equal(t, "once", heard(expect.Must(anim.NewAnimator(figure, once)), frames, 3/float64(frames)), "az")
	}
}

func TestSyncMarksKeepClipsInStep(t *testing.T) {
	// The second starts on the other foot, limps, and has two strides.
	walk, run := marked(1, "l", 0.1, "r", 0.6), marked(2, "r", 0.2, "l", 0.9, "r", 1.2, "l", 1.9)
	layer := anim.Layer{States: []anim.State{{Motion: between("pace", walk, run), Sync: []string{"l", "r"}}}}
	a := expect.Must(anim.NewAnimator(figure, layer))
	expect.OK(t, a.SetInput("pace", xy(0.5, 0)))
	near(t, "at the left marks", hipsAfter(a, 0), (0.1+0.9)/2)
	near(t, "at the right marks", hipsAfter(a, (0.5+0.3)/2), (0.6+1.2)/2)
	near(t, "at the next left marks", hipsAfter(a, (0.5+0.7)/2), (0.1+1.9)/2)

	a, marks := expect.Must(anim.NewAnimator(figure, layer)), ""
	for frame := range 390 {
		expect.OK(t, a.SetInput("pace", xy(0.5+0.5*math.Sin(float64(frame)/20), 0)))
		marks += heard(a, 1, 0.01)
	}
	expect.Equal(t, "marks as the blend changes", marks, "lrlrlrlr")

	for want, sync := range map[string][]string{"order given": {"l", "r", "x"}, `mark "left"`: {"left"}} {
		layer.States[0].Sync = sync
		_, err := anim.NewAnimator(figure, layer)
		expect.Error(t, err, want)
	}
}

func TestTransitions(t *testing.T) {
	var hit, moving bool
	layer := anim.Layer{
		States: []anim.State{{Name: "idle", Motion: slide(0, 0)}, {Name: "move", Motion: slide(0, 8)}, {Name: "reel", Motion: slide(2, 100, 100), Once: true}},
		Transitions: []anim.Transition{
			{To: "reel", When: func() bool { return hit }},
			{From: "reel", To: "idle", After: 0.5, Fade: 4},
			{From: "idle", To: "move", When: func() bool { return moving }, Fade: 2},
		},
	}
	a := expect.Must(anim.NewAnimator(figure, layer))
	near(t, "with no condition met", hipsAfter(a, 1), 0)
	moving = true
	near(t, "in its own fade", hipsAfter(a, 0.5), 2)
	hit = true
	near(t, "from any state", hipsAfter(a, 0.5), 100)
	hit = false
	near(t, "too early to leave", hipsAfter(a, 0.5), 100)
	near(t, "leaving", hipsAfter(a, 1), 75)

	for want, bad := range map[string]anim.Transition{`no state named "fly"`: {To: "fly"}, "from 0 to 1": {To: "idle", After: 2}} {
		layer.Transitions = []anim.Transition{bad}
		_, err := anim.NewAnimator(figure, layer)
		expect.Error(t, err, "transitions[0]", want)
	}
}

func TestARestoredAnimatorPlaysOnAlike(t *testing.T) {
	layer := anim.Layer{Name: "legs", States: []anim.State{
		{Name: "a", Motion: between("pace", marked(1, "l", 0.3), marked(3, "l", 1., "l", 2.)), Sync: []string{"l"}},
		{Name: "b", Motion: marked(2, "m", 1.)},
	}}
	original, restored := expect.Must(anim.NewAnimator(figure, layer)), expect.Must(anim.NewAnimator(figure, layer))
	expect.OK(t, original.SetInput("pace", xy(0.7, 0)))
	expect.OK(t, original.SetRate("legs", 1.3))
	original.Advance(1.7)
	expect.OK(t, original.Play("legs", "b", 5))
	original.Advance(0.3)

	var saved anim.Playback
	expect.OK(t, json.Unmarshal(expect.Must(json.Marshal(original.Save())), &saved))
	expect.OK(t, restored.Restore(saved))
	for range 30 {
		expect.Equal(t, "marks", heard(restored, 1, 0.2), heard(original, 1, 0.2))
		expect.Equal(t, "hips", hipsAfter(restored, 0), hipsAfter(original, 0))
	}

	for want, spoil := range map[string]func(*anim.Playback){
		`no state named "c"`: func(p *anim.Playback) { p.Layers[0].States[0].Name = "c" },
		`no input named ""`:  func(p *anim.Playback) { p.Inputs[0].Name = "" },
		"out of range":       func(p *anim.Playback) { p.Layers[0].States[0].Phase = math.NaN() },
		"do not sum to 1":    func(p *anim.Playback) { p.Layers[0].States = nil },
	} {
		bad := original.Save()
		bad.Layers[0].Weight = 0
		spoil(&bad)
		expect.Error(t, restored.Restore(bad), want)
		expect.Equal(t, "hips after a refusal", hipsAfter(restored, 0), hipsAfter(original, 0))
	}
}
