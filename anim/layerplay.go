package anim

import "github.com/amble/amble/geom"

func (l *layer) play(s *state, fade float64) {
	if s == l.current {
		return
	}
	// A loop that is still fading out carries on, so that nothing jumps.
	if s.weight == 0 || s.once {
		s.seek(0)
	}
	l.current, l.fadeLeft = s, elapsed(fade)
	l.fade(0)
}

// fade moves weight to the current state at an even rate. The others keep their
// proportions, so a fade may interrupt another.
func (l *layer) fade(dt float64) {
	keep := 0.0
	if dt < l.fadeLeft {
		keep = 1 - dt/l.fadeLeft
	}
	l.fadeLeft = geom.Max(0, l.fadeLeft-dt)
	for i := range l.states {
		l.states[i].weight = float64(l.states[i].weight * keep)
	}
	l.current.weight += 1 - keep
}

func (l *layer) advance(dt float64, events []Event) []Event {
	l.followTransitions()
	spare, events := l.step(dt, events)
	if ended := l.current; ended.phase == 1 && ended.then != nil {
		l.play(ended.then, ended.thenFade)
		_, events = l.step(spare, events)
	}
	return events
}

func (l *layer) followTransitions() {
	s := l.current
	for i := range l.transitions {
		t := &l.transitions[i]
		reached := s.phase >= t.After || s.passes > 0
		if (t.from == nil || t.from == s) && reached && (t.When == nil || t.When()) {
			l.play(t.to, t.Fade)
			return
		}
	}
}

// step returns the seconds by which the current state overran its end.
func (l *layer) step(dt float64, events []Event) (spare float64, _ []Event) {
	l.fade(dt)
	for i := range l.states {
		s := &l.states[i]
		if s != l.current && s.weight == 0 {
			continue
		}
		if over := s.advance(dt, l.rate); s == l.current {
			spare = over
		}
		events = s.hear(events, l.name, s == l.current && l.weight > 0)
	}
	return spare, events
}
