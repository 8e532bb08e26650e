package amble

import (
	"math"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/space"
)

// pushes is where platforms leave the solid characters in one tick. A push can
// pass down a whole row, so this is worked out for all of them together, on one
// thread and from the crowd alone, before any is stepped. It changes no state.
type pushes struct {
	*World
	worker *worker // lends its motor

	rides     []ride  // one for each character; zero unless listed in met
	met       []int32 // the characters whose rides are worked out
	near      []int32 // for around
	turnsLeft int     // for settling
	front     front   // those that the plough has reached
	queue     []int32 // those that have moved, and have yet to look for others in their way
}

// ride is what platforms do to one character, directly or through others.
type ride struct {
	body  motor.Body
	moved geom.Vec3
	motor.Ridden

	// What the plough asks of it: to go along with those behind, or else to slip aside.
	along, aside geom.Vec3
	depth        float64 // in the crowd, from the platform

	reach float64 // the longest move of it or of any that has pushed it
	turns int     // in the queue

	met, reached, ploughed, queued bool
	flying                         bool // only its own flight has moved it, which shoves nobody
	held                           bool // nothing moves it any more
}

// pushRounding, in radii, is the overlap that is not worth a push.
const pushRounding = 1.0 / 300

func (j *pushes) rounding(i int32) float64 {
	return float64(pushRounding * j.crowd.peers[i].shape.Radius)
}

// solve must follow [crowd.begin].
func (j *pushes) solve(w *World) {
	for _, i := range j.met {
		j.rides[i] = ride{}
	}
	j.met = j.met[:0]
	if !w.crowd.solid || !w.space.Has(space.Platforms) && len(w.scenery.surfaces) == 0 {
		return
	}
	j.World, j.worker, j.rides = w, w.threads.workers[0], resized(j.rides, len(w.states))
	j.worker.prepare()
	j.worker.motor.KeepCorners = false
	for i := range int32(len(w.states)) {
		if r := w.crowd.peers[i].rules; r.Solid && j.worker.isMoved(int(i), r.Radius, w.scenery.mover(w.states[i].Ground.Platform)) &&
			j.meet(i).moved.Len() > j.rounding(i) {
			j.front.push(j.rides, i, 0)
		}
	}
	j.plough()
	j.settle()
	for _, i := range j.met { // they walk from where their rides end
		p := &w.crowd.peers[i]
		bounds := p.shape.Bounds().Union(moved(p.shape, j.rides[i].moved).Bounds())
		w.space.Move(p.handle, bounds.Min, bounds.Max, j.rides[i].moved)
	}
}

// motorOf returns the motor with a character in it, as it is at the start of the tick.
func (j *pushes) motorOf(i int32) *motor.Motor {
	j.worker.motor.Fences = j.worker.motor.Fences[:0]
	return j.worker.bind(int(i)).loadMotor()
}

func (j *pushes) note(i int32, m *motor.Motor) {
	j.rides[i].body, j.rides[i].moved = m.Body, m.Position.Sub(j.states[i].Position)
}

// meet returns a character's ride. That starts as what the platforms would do to it alone.
func (j *pushes) meet(i int32) *ride {
	r := &j.rides[i]
	if r.met {
		return r
	}
	r.met, j.met = true, append(j.met, i)
	m, c := j.motorOf(i), &j.worker.character
	if c.Seated {
		m.Position, r.held = c.seatPosition(), true
	} else {
		r.Ridden = m.Ride(j.states[i].intruded)
		r.flying = !c.Grounded && c.Carried != geom.Vec3{} && r.Pushed == geom.Vec3{}
	}
	j.note(i, m)
	return r
}

// around returns those who block a character and start in a box, in order. It reuses a list.
func (j *pushes) around(i int32, box geom.Box, list *[]int32) []int32 {
	*list = (*list)[:0]
	items, _ := j.worker.motor.Search.Company(&j.space, j.crowd.peers[i].handle, space.Filter{Kinds: space.Solids}, box.Min, box.Max, math.MaxInt)
	for _, item := range items {
		other := &j.crowd.peers[item.Slot]
		if item.Slot != i && touchBetween(j.crowd.peers[i].rules, other.rules) == touchSolid && other.shape.Bounds().Overlaps(box) && !j.crowd.stacked(i, item.Slot) {
			*list = append(*list, item.Slot)
		}
	}
	slices.Sort(*list)
	return *list
}

// clash is where the rides of two characters first overlap.
type clash struct {
	normal geom.Vec3 // from the first to the second
	rest   geom.Vec3 // of the first's travel, as the second sees it
	depth  float64   // how far along the normal they must part; 0 for no clash
}

// clash finds an overlap of some radii, or more. No speed passes through.
func (j *pushes) clash(a, b int32, overlap float64) clash {
	from, to := j.crowd.peers[a].shape, j.crowd.peers[b].shape
	travel, least := j.rides[a].moved.Sub(j.rides[b].moved), geom.Min(from.Radius, to.Radius)
	rounding := float64(pushRounding * least)
	if travel.Len() <= rounding {
		return clash{}
	}
	here, there := collide.ClosestOnSegments(from.A, from.B, to.A, to.B)
	distance := here.Distance(there)
	// Two that overlap from the start clash only by going deeper.
	apart := geom.Min(from.Radius+to.Radius-float64(overlap*least), distance-rounding)
	if apart <= 0 || there.Sub(here).Dot(travel) <= (distance-apart)*distance { // at its first rate, the gap would not close
		return clash{}
	}
	share, hit := collide.CastCapsule(from.A, from.B, travel, to.A, to.B, apart)
	if !hit {
		return clash{}
	}
	from = moved(from, travel.Scale(share))
	here, there = collide.ClosestOnSegments(from.A, from.B, to.A, to.B)
	normal := there.Sub(here).Unit()
	closing := geom.Max(travel.Dot(normal), rounding)
	depth := float64((1-share)*closing) + rounding
	return clash{normal, travel.Scale(geom.Min(depth/closing, 1)), depth}
}

// nudge moves a character along a normal, by a distance if there is room, and returns how far it got.
func (j *pushes) nudge(i int32, normal geom.Vec3, distance float64) float64 {
	r := &j.rides[i]
	if r.held {
		return 0
	}
	m, start := j.motorOf(i), r.body.Position
	m.Body = r.body
	if across := normal.Across(m.Up); m.Ground.Firm && math.Abs(normal.Dot(m.Up)) < perchDot {
		m.Move(across.Scale(distance / across.Dot(across))) // on foot, over steps and slopes
	} else {
		m.Push(normal.Scale(distance))
	}
	j.note(i, m)
	return m.Position.Sub(start).Dot(normal)
}

// solvedRide returns the character's ride if it has been worked out ahead, and else nil.
func (c *Character) solvedRide() *ride {
	if j := &c.world.pushes; c.rules.Solid && len(j.met) > 0 && j.rides[c.slot].met {
		return &j.rides[c.slot]
	}
	return nil
}
