package anim

import (
	"errors"
	"slices"

	"github.com/amble/amble/geom"
)

// Clip is an animation of one skeleton, or with a single key to each channel, a still pose.
type Clip struct {
	name      string
	skeleton  *Skeleton
	start     float64 // where in the timelines its time 0 is
	duration  float64
	timelines []timeline
	marks     []Mark // in order of time
	walk      *walk  // if it has been measured
}

// A timeline is the channels that have the same times, and so share one search.
type timeline struct {
	times  []float64
	arcs   []arc
	others []Channel
}

// NewClip checks and copies channels.
func NewClip(skeleton *Skeleton, name string, channels []Channel) (*Clip, error) {
	if skeleton == nil {
		return nil, within("clip", name, errors.New("it has no skeleton"))
	}
	type outline struct {
		keys int
		end  float64
	}
	clip := &Clip{name: name, skeleton: skeleton}
	alike := map[outline]int{}
	for i, c := range channels {
		if err := c.check(skeleton); err != nil {
			return nil, within("clip", name, errors.New(indexed("channels", i)+": "+err.Error()))
		}
		o := outline{len(c.Times), c.Times[len(c.Times)-1]}
		if j, ok := alike[o]; !ok || !slices.Equal(clip.timelines[j].times, c.Times) {
			alike[o] = len(clip.timelines)
			clip.timelines = append(clip.timelines, timeline{times: slices.Clone(c.Times)})
		}
		clip.timelines[alike[o]].add(c)
		if o.keys > 1 {
			clip.duration = geom.Max(clip.duration, o.end)
		}
	}
	return clip, nil
}

func (t *timeline) add(c Channel) {
	if c.Property == PropertyRotation && c.Interpolation == InterpolationLinear {
		t.arcs = append(t.arcs, newArc(&c))
		return
	}
	c.Times, c.Values = t.times, slices.Clone(c.Values)
	t.others = append(t.others, c)
}

// Name returns the clip's name.
func (c *Clip) Name() string { return c.name }

// Duration returns the seconds up to the last key, or 0 for a still pose.
func (c *Clip) Duration() float64 { return c.duration }

// Sample fills a pose with the clip at a time in seconds. Beyond their keys,
// channels hold the first or last one. What has no channel is at rest.
func (c *Clip) Sample(time float64, pose *Pose) {
	pose.Set(&c.skeleton.rest)
	c.apply(time, pose)
}

// apply overwrites only what the clip has channels for.
func (c *Clip) apply(time float64, pose *Pose) {
	time = c.start + geom.Clamp(time, 0, c.duration)
	for i := range c.timelines {
		line := &c.timelines[i]
		at := locate(line.times, time)
		applyArcs(line.arcs, &at, pose.joints)
		for j := range line.others {
			line.others[j].apply(&at, pose)
		}
	}
}
