package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
)

const (
	// maxTurns bounds the work for one character. Those that have not parted by then are in a jam.
	maxTurns = 32
	// spareTurns bounds it for a crowd: it has these to share, and one for each character.
	spareTurns = 512
	// jamDepth, in radii, is the overlap that is left to PushSpeed. A deeper one that will not part is a crush.
	jamDepth = 1.0 / 8
)

// settle parts those whom the plough has left in each other's way, as it does where they meet a wall or another push.
func (j *pushes) settle() {
	for _, i := range j.met {
		if j.rides[i].ploughed {
			j.enqueue(i)
		}
	}
	j.turnsLeft = spareTurns + len(j.queue)
	for len(j.queue) > 0 {
		turn := len(j.queue)
		for _, i := range j.queue[:turn] {
			j.clearWay(i)
		}
		j.queue = append(j.queue[:0], j.queue[turn:]...)
	}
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
	j.turnsLeft--
	for _, b := range j.around(a, j.crowd.peers[a].shape.Bounds().Grow(r.reach+r.reach), &j.near) {
		if j.turnsLeft >= 0 && (r.turns < maxTurns || j.rides[b].turns < maxTurns) {
			j.part(a, b)
		} else if j.clash(a, b, jamDepth).depth > 0 {
			j.hold(a)
			j.hold(b)
		}
	}
}

// part has b give way to a as far as it can, and a give up the rest.
func (j *pushes) part(a, b int32) {
	hit := j.clash(a, b, pushRounding)
	if hit.depth == 0 {
		return
	}
	other := j.meet(b)
	if j.rides[a].flying && !other.flying {
		a, b, other, hit.normal = b, a, &j.rides[a], hit.normal.Neg()
	}
	other.reach = geom.Max(other.reach, j.rides[a].reach)
	j.enqueue(b)
	if left := hit.depth - j.nudge(b, hit.normal, hit.depth); left > j.rounding(a)/2 {
		j.nudge(a, hit.normal.Neg(), left)
		j.enqueue(a)
	}
}

// hold takes a jammed character's ride again between four walls, so that it stays
// clear of the others, and a platform that pushes it crushes it as against any wall.
func (j *pushes) hold(i int32) {
	r := &j.rides[i]
	if r.held {
		return
	}
	j.meet(i)
	m := j.motorOf(i)
	forward, right := geom.HeadingAxes(m.Up, 0)
	for _, normal := range [...]geom.Vec3{forward, right, forward.Neg(), right.Neg()} {
		m.Fences = append(m.Fences, motor.Fence{Normal: normal, Offset: normal.Dot(m.Position)})
	}
	r.Ridden, r.held = m.Ride(j.states[i].intruded), true
	j.note(i, m)
	j.enqueue(i)
}
