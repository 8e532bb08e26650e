package amble

import (
	"math"
	"slices"

	"github.com/amble/amble/geom"
)

// plough passes the platforms' pushes on through the crowd, from the nearest to the farthest. Each
// character moves once, after all who push it. It slips aside if it has the room, and otherwise goes along
// with them, which always clears them. So a crowd of any depth is free in one pass, unless it meets a wall.
func (j *pushes) plough() {
	for len(j.front) > 0 {
		a := j.front.pop(j.rides)
		r, shape := &j.rides[a], j.crowd.peers[a].shape
		r.ploughed, r.reach = true, r.moved.Len()+r.along.Len()
		near := j.around(a, shape.Bounds().Grow(r.reach+r.reach), &j.near)
		if way := r.along; way != (geom.Vec3{}) {
			if j.hasRoom(a, r.aside, near) {
				way = r.aside
			}
			j.nudge(a, way.Unit(), way.Len())
			r.flying = false
		}
		for _, b := range near {
			if !j.rides[b].ploughed && !r.flying {
				j.pushOn(a, b)
			}
		}
	}
}

func (j *pushes) hasRoom(a int32, way geom.Vec3, near []int32) bool {
	r := &j.rides[a]
	before := r.moved
	r.moved = before.Add(way)
	blocked := slices.ContainsFunc(near, func(b int32) bool { return j.clash(a, b, pushRounding).depth > 0 })
	r.moved = before
	return !blocked
}

// pushOn notes what a asks of b, if that is more than any other has.
func (j *pushes) pushOn(a, b int32) {
	hit := j.clash(a, b, pushRounding)
	if hit.depth == 0 {
		return
	}
	r := j.meet(b)
	if up := j.states[b].Up; math.Abs(hit.normal.Dot(up)) < perchDot { // a shoulder that goes up a step lifts nobody
		hit.rest = hit.rest.Across(up)
	}
	if hit.rest.Len() > r.along.Len() {
		r.along, r.aside = hit.rest, hit.normal.Scale(hit.depth)
	}
	if !r.reached {
		ahead := j.crowd.peers[b].center().Sub(j.crowd.peers[a].center()).Dot(hit.rest.Unit())
		j.front.push(j.rides, b, j.rides[a].depth+ahead)
	}
}

// front is a heap of characters, by the depth of their rides.
type front []int32

func (f *front) push(rides []ride, i int32, depth float64) {
	rides[i].reached, rides[i].depth = true, depth
	*f = append(*f, i)
	heap, at := *f, len(*f)-1
	for parent := (at - 1) / 2; at > 0 && depth < rides[heap[parent]].depth; at, parent = parent, (parent-1)/2 {
		heap[at] = heap[parent]
	}
	heap[at] = i
}

func (f *front) pop(rides []ride) (first int32) {
	heap, end := *f, len(*f)-1
	first, *f = heap[0], heap[:end]
	last, at := heap[end], 0
	for child := 1; child < end; at, child = child, 2*child+1 {
		if child+1 < end && rides[heap[child+1]].depth < rides[heap[child]].depth {
			child++
		}
		if rides[last].depth <= rides[heap[child]].depth {
			break
		}
		heap[at] = heap[child]
	}
	heap[at] = last
	return first
}
