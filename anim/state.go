package anim

import (
	"errors"
	"math"

	"github.com/amble/amble/geom"
)

// maxRate keeps a state's clock finite.
const maxRate = 1e6

// A state is a [State] as it plays.
type state struct {
	name     string
	tree     tree
	once     bool
	then     *state
	thenFade float64
	pace     *input

	// The phase of each sync mark under the present weights, and then 1. Nil without such marks.
	knots []float64

	weight, phase float64
	passes        float64 // whole ones played, less those played backward
	frequency     float64 // passes a second in the last advance; negative for backward
	listening     bool    // whether the nodes' heard times hold
}

func (s *state) synchronise(names []string) (err error) {
	if len(names) == 0 {
		return nil
	}
	for i := range s.tree {
		n := &s.tree[i]
		if n.duration == 0 {
			continue
		}
		if n.beats, err = n.clip.beats(names); err != nil {
			return err
		}
		if n.beats != nil {
			s.knots = make([]float64, len(names)+1)
			n.duration /= n.cycles(len(names))
		}
	}
	if s.knots == nil || s.once {
		return within("mark", names[0], errors.New("sync needs a looping state, and a clip that has the mark"))
	}
	return nil
}

// cycles returns how often a clip runs through so many sync marks: a walk may have several strides.
func (n *node) cycles(marks int) float64 { return float64((len(n.beats) - 1) / marks) }

// weigh hands out weight by the inputs as they are now, and puts the sync marks where the clips have them on average.
func (s *state) weigh() {
	s.tree.weigh()
	if s.knots == nil {
		return
	}
	marks := len(s.knots) - 1
	clear(s.knots)
	for i := range s.tree {
		n := &s.tree[i]
		for beat := 1; beat < len(n.beats); beat++ {
			// A little of every clip counts, so that there are knots even while none has weight.
			s.knots[(beat-1)%marks+1] += (n.weight + 1e-9) * (n.beats[beat] - n.beats[beat-1]) / n.clip.duration
		}
	}
	total := sum(s.knots)
	for i := 1; i < marks; i++ {
		s.knots[i] = s.knots[i-1] + s.knots[i]/total
	}
	s.knots[marks] = 1
}

// runningTime returns where a leaf is in its clip, counting on from loop to loop.
func (s *state) runningTime(n *node) float64 {
	if n.beats == nil {
		return float64((s.passes + s.phase) * n.clip.duration)
	}
	marks := len(s.knots) - 1
	at := locate(s.knots, s.phase)
	loops := math.Floor(s.passes / n.cycles(marks))
	first := marks * int(s.passes-float64(loops*n.cycles(marks)))
	return float64(loops*n.clip.duration) + geom.Lerp(n.beats[first+at.key], n.beats[first+at.next], at.share)
}

// clipTime returns where a leaf is in its clip.
func (s *state) clipTime(n *node) float64 {
	if n.beats == nil {
		return float64(s.phase * n.clip.duration)
	}
	return float64(fraction(s.runningTime(n)/n.clip.duration) * n.clip.duration)
}

func fraction(x float64) float64 { return x - math.Floor(x) }

// seek jumps to a phase, past any marks on the way.
func (s *state) seek(phase float64) { s.phase, s.passes, s.listening = phase, 0, false }

// speed returns the m/s at which the state's walks cover ground, unhurried.
func (s *state) speed() float64 {
	var metres float64
	for i := range s.tree {
		if n := &s.tree[i]; n.beats != nil && n.clip.walk != nil {
			metres += float64(n.weight * n.clip.walk.stride)
		}
	}
	return ratio(metres, s.tree.duration())
}

// advance returns the seconds by which a state that plays once overran its end.
func (s *state) advance(dt, rate float64) (spare float64) {
	s.weigh()
	for i := range s.tree {
		if n := &s.tree[i]; n.clip != nil && !s.listening {
			n.heard = s.runningTime(n)
		}
	}
	s.listening = true
	if s.pace != nil && s.speed() > 0 {
		rate *= bounded(s.pace.value.X/s.speed(), -maxRate, maxRate)
	}
	duration := s.tree.duration()
	s.frequency = ratio(rate, duration)
	if left := ratio((1-s.phase)*duration, rate); s.once && rate > 0 && dt >= left {
		s.phase = 1
		return dt - left
	}
	if s.phase += bounded(float64(dt*s.frequency), -maxRate, maxRate); s.once {
		s.phase = geom.Clamp(s.phase, 0, 1)
	} else {
		s.passes, s.phase = s.passes+math.Floor(s.phase), fraction(s.phase)
	}
	return 0
}

// hear appends the marks that the heaviest clip has passed, if they are wanted.
func (s *state) hear(events []Event, layer string, wanted bool) []Event {
	var heaviest *node
	var from float64
	for i := range s.tree {
		n := &s.tree[i]
		if n.clip == nil || len(n.clip.marks) == 0 {
			continue
		}
		if n.weight > 0 && (heaviest == nil || n.weight > heaviest.weight) {
			heaviest, from = n, n.heard
		}
		// A change of weights moves the knots, and so may set a clip back a little.
		if now := s.runningTime(n); (now-n.heard)*s.frequency > 0 {
			n.heard = now
		}
	}
	if heaviest == nil || !wanted {
		return events
	}
	event, clip := Event{Layer: layer, State: s.name}, heaviest.clip
	if !s.once {
		return clip.hear(events, event, from, heaviest.heard)
	}
	for _, mark := range clip.marks {
		atEnd := mark.Time == clip.duration && from < mark.Time && s.phase == 1
		if atEnd || (from <= mark.Time) != (heaviest.heard <= mark.Time) {
			event.Mark = mark.Name
			events = append(events, event)
		}
	}
	return events
}
