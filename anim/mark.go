package anim

import (
	"errors"
	"math"
	"slices"

	"github.com/amble/amble/geom"
)

// Mark names a moment of a clip: an [Event] to report, or a point for [State.Sync].
type Mark struct {
	Name string
	Time float64 // seconds
}

// WithMarks returns a copy of the clip with more marks. Several may have one name.
func (c *Clip) WithMarks(marks ...Mark) (*Clip, error) {
	copied := *c
	copied.marks = slices.Clone(c.marks)
	for _, mark := range marks {
		if !c.covers(mark.Time) {
			return nil, within("clip", c.name, within("mark", mark.Name, errors.New("its time is outside the clip")))
		}
		mark.Time = geom.Min(mark.Time, c.duration)
		copied.marks = append(copied.marks, mark)
		for i := len(copied.marks) - 1; i > 0 && copied.marks[i-1].Time > mark.Time; i-- {
			copied.marks[i-1], copied.marks[i] = mark, copied.marks[i-1]
		}
	}
	return &copied, nil
}

// Marks returns a copy of the clip's marks, in order of time.
func (c *Clip) Marks() []Mark { return slices.Clone(c.marks) }

// Range returns the part of the clip between two times, with the marks in it, under a new name.
// With the two times alike, that is a still pose.
func (c *Clip) Range(name string, from, to float64) (*Clip, error) {
	if !c.covers(from) || !c.covers(to) || from > to {
		return nil, within("clip", c.name, within("range", name, errors.New("it is outside the clip, or ends before it starts")))
	}
	part := &Clip{name: name, skeleton: c.skeleton, timelines: c.timelines, start: c.start + from, duration: to - from}
	for _, mark := range c.marks {
		if from <= mark.Time && mark.Time <= to {
			part.marks = append(part.marks, Mark{mark.Name, mark.Time - from})
		}
	}
	return part, nil
}

// Named returns a copy of the clip under another name.
func (c *Clip) Named(name string) *Clip {
	copied := *c
	copied.name = name
	return &copied
}

// covers forgives the rounding of a file's float32 times, so that 0.7 is within a clip of 0.7 seconds.
func (c *Clip) covers(time float64) bool { return time >= 0 && time <= c.duration*(1+1e-6) }

// beats returns the times of the named marks in one loop, from the first with the first
// name and on past the loop's end to that mark again. It returns nil if the clip has none.
func (c *Clip) beats(names []string) ([]float64, error) {
	var marks []Mark
	for _, mark := range c.marks {
		if slices.Contains(names, mark.Name) {
			marks = append(marks, mark)
		}
	}
	if len(marks) == 0 {
		return nil, nil
	}
	first := max(0, slices.IndexFunc(marks, func(m Mark) bool { return m.Name == names[0] }))
	var beats []float64
	for i := range len(marks) + 1 {
		mark := marks[(first+i)%len(marks)]
		if first+i >= len(marks) {
			mark.Time += c.duration
		}
		if mark.Name != names[i%len(names)] || len(marks)%len(names) != 0 {
			return nil, within("clip", c.name, errors.New("its sync marks do not all recur in the order given"))
		}
		beats = append(beats, mark.Time)
	}
	return beats, nil
}

// hear appends an event for each mark from one time up to another, either way, and for at most one loop.
// The times run on from loop to loop.
func (c *Clip) hear(events []Event, event Event, from, to float64) []Event {
	if len(c.marks) == 0 || c.duration == 0 {
		return events
	}
	low, high, start := geom.Max(from, to-c.duration), to, len(events)
	if to < from {
		low, high = to, geom.Min(from, to+c.duration)
	}
	first := math.Floor(low / c.duration)
	for _, loop := range [...]float64{first - 1, first, first + 1} {
		for _, mark := range c.marks {
			if time := float64(loop*c.duration) + mark.Time; low <= time && time < high {
				event.Mark = mark.Name
				events = append(events, event)
			}
		}
	}
	if to < from {
		slices.Reverse(events[start:])
	}
	return events
}
