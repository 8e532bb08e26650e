package amble

import (
	"math"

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

	rides []ride  // one for each character; zero unless listed in met
	met   []int32 // the characters whose rides are worked out
	queue []int32 // those that have moved, and have yet to look for others in their way
	near  []int32
}

// ride is what platforms do to one character, directly or through others.
type ride struct {
	body      motor.Body
	moved     geom.Vec3
	flown     geom.Vec3 // the part of moved that is its own flight with a platform's velocity
	crushedBy ID

	reach float64 // the longest move of it or of any that has pushed it
	turns int     // in the queue

	met, queued bool
	held        bool // nothing moves it any more
}

const (
	// maxTurns bounds the work for one character. Those that have not parted by then are in a jam.
	maxTurns = 32
	// pushRounding, in metres, is the overlap that is not worth a push.
	pushRounding = 1e-3
	// jamDepth, in metres, is the overlap that is left to PushSpeed. A deeper one that will not part is a crush.
	jamDepth = 0.05
	// flightMargin, in metres, covers what two characters can walk toward each other in a tick.
	flightMargin = 1
)

// solve must follow [crowd.begin].
func (j *pushes) solve(w *World) {
	for _, i := range j.met {
		j.rides[i] = ride{}
	}
	j.met = j.met[:0]
	if !w.crowd.solid || !w.space.Has(space.Triangles) {
		return
	}
	j.World, j.worker, j.rides = w, w.threads.workers[0], resized(j.rides, len(w.states))
	j.worker.prepare()
	j.worker.motor.KeepCorners = false
	for i := range int32(len(w.states)) {
		if w.crowd.peers[i].rules.Solid && j.isDisturbed(i) && j.meet(i).moved.Len() > pushRounding {
			j.enqueue(i)
		}
	}
	for len(j.queue) > 0 {
		turn := len(j.queue)
		for _, i := range j.queue[:turn] {
			j.clearWay(i)
		}
		j.queue = append(j.queue[:0], j.queue[turn:]...)
	}
	for _, i := range j.met { // they walk from where their rides end
		p := &w.crowd.peers[i]
		w.space.Move(p.handle, p.shape.Bounds().Union(moved(p.shape, j.rides[i].moved).Bounds()), j.rides[i].moved)
	}
}

// isDisturbed reports whether a platform may move a character in this tick.
func (j *pushes) isDisturbed(i int32) bool {
	s, bounds := &j.states[i], j.crowd.peers[i].shape.Bounds().Grow(motor.Skin(j.crowd.peers[i].shape.Radius))
	if m := j.scenery.mover(s.Ground.Platform); m != nil && m.Enabled && !m.IsStill() {
		return true
	}
	for _, item := range j.worker.motor.Search.Near(&j.space, &j.caches[i].near, space.Filter{Kinds: space.Platforms}, bounds) {
		if j.scenery.movers.List[item.Slot].Bounds.Overlaps(bounds) {
			return true
		}
	}
	return s.Carried != (geom.Vec3{})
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
		r.crushedBy = m.Ride(c.dt)
		if !c.Grounded && !m.Ground.Firm && j.fliesInCompany(i) {
			r.flown = fly(m, c.Carried.Scale(c.dt), m.Position.Sub(c.Position))
		}
	}
	j.note(i, m)
	return r
}

// fliesInCompany reports whether a character has jumped among others who are carried
// too. It must then keep up with them here, or it and they would run into each other.
func (j *pushes) fliesInCompany(i int32) bool {
	flight := float64(j.states[i].Carried.Len() * j.worker.dt)
	if flight == 0 {
		return false
	}
	box := j.crowd.peers[i].shape.Bounds().Grow(flight + flight + flightMargin)
	for _, item := range j.worker.motor.Search.Within(&j.space, space.Filter{Kinds: space.Solids}, box) {
		if other := item.Slot; j.blocks(i, other) && j.states[other].Carried != (geom.Vec3{}) && j.crowd.peers[other].shape.Bounds().Overlaps(box) {
			return true
		}
	}
	return false
}

// fly makes the part of a flight that a push has not, and returns how far it went.
func fly(m *motor.Motor, flight, pushed geom.Vec3) geom.Vec3 {
	start, left := m.Position, flight.Len()-pushed.Dot(flight.Unit())
	m.Push(flight.Limit(geom.Max(left, 0)))
	return m.Position.Sub(start)
}

func (j *pushes) blocks(a, b int32) bool {
	return a != b && contactBetween(j.crowd.peers[a].rules, j.crowd.peers[b].rules) == contactSolid
}

func (j *pushes) enqueue(i int32) {
	if r := &j.rides[i]; !r.queued {
		r.queued, j.queue = true, append(j.queue, i)
	}
}

// clearWay parts a character from all that it runs into. Of any two that meet, the faster finds the other.
func (j *pushes) clearWay(a int32) {
	r := &j.rides[a]
	r.queued, r.turns, r.reach = false, r.turns+1, geom.Max(r.reach, r.moved.Len())
	box := j.crowd.peers[a].shape.Bounds().Grow(r.reach + r.reach)
	j.near = j.near[:0]
	for _, item := range j.worker.motor.Search.Within(&j.space, space.Filter{Kinds: space.Solids}, box) {
		if j.crowd.peers[item.Slot].shape.Bounds().Overlaps(box) {
			j.near = append(j.near, item.Slot)
		}
	}
	for _, b := range j.near {
		if r.turns < maxTurns || j.rides[b].turns < maxTurns {
			j.part(a, b)
		} else if _, depth := j.clash(a, b, jamDepth); depth > 0 {
			j.hold(a)
			j.hold(b)
		}
	}
}

// clash returns the way from a to b where their rides first overlap by some
// metres, and how far along that they must part. No speed passes through.
func (j *pushes) clash(a, b int32, overlap float64) (normal geom.Vec3, depth float64) {
	travel := j.rides[a].moved.Sub(j.rides[b].moved)
	if travel.Len() <= pushRounding || !j.blocks(a, b) {
		return normal, 0
	}
	from, to := j.crowd.peers[a].shape, j.crowd.peers[b].shape
	here, there := collide.ClosestOnSegments(from.A, from.B, to.A, to.B)
	// Two that overlap from the start clash only by going deeper.
	apart := geom.Min(from.Radius+to.Radius-overlap, here.Distance(there)-pushRounding)
	share, hit := collide.CastCapsule(from.A, from.B, travel, to.A, to.B, apart)
	if !hit || apart <= 0 {
		return normal, 0
	}
	from = moved(from, travel.Scale(share))
	here, there = collide.ClosestOnSegments(from.A, from.B, to.A, to.B)
	normal = there.Sub(here).Unit()
	return normal, float64((1-share)*travel.Dot(normal)) + pushRounding
}

// part has b give way to a as far as it can, and a give up the rest.
func (j *pushes) part(a, b int32) {
	normal, depth := j.clash(a, b, pushRounding)
	if depth == 0 {
		return
	}
	other := j.meet(b)
	other.reach = geom.Max(other.reach, j.rides[a].reach)
	j.enqueue(b)
	if left := depth - j.nudge(b, normal, depth); left > pushRounding/2 {
		j.nudge(a, normal.Neg(), left)
		j.enqueue(a)
	}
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

// hold takes a jammed character's ride again between four walls, so that it stays
// clear of the others, and a platform that pushes it crushes it as against any wall.
func (j *pushes) hold(i int32) {
	r := &j.rides[i]
	if r.held {
		return
	}
	m := j.motorOf(i)
	forward, right := geom.HeadingAxes(m.Up, 0)
	for _, normal := range [...]geom.Vec3{forward, right, forward.Neg(), right.Neg()} {
		m.Fences = append(m.Fences, motor.Fence{Normal: normal, Offset: normal.Dot(m.Position)})
	}
	r.crushedBy, r.flown, r.held = m.Ride(j.worker.dt), geom.Vec3{}, true
	j.note(i, m)
	j.enqueue(i)
}

// solvedRide returns the character's ride if it has been worked out ahead, and else nil.
func (c *Character) solvedRide() *ride {
	if j := &c.world.pushes; c.rules.Solid && len(j.met) > 0 {
		if i, _ := c.world.index(c.ID); j.rides[i].met {
			return &j.rides[i]
		}
	}
	return nil
}
