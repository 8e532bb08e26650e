package nav

import (
	"math"
	"slices"

	"github.com/amble/amble/geom"
)

// view is how a search sees into a polygon: from the last corner that the way has turned, between two
// points that it has passed. That makes its costs those of the taut path, however large the polygons.
type view struct {
	root, left, right geom.Vec2
	cost              float64 // as far as the root
}

func viewFrom(root geom.Vec2, cost float64) view { return view{root, root, root, cost} }

// lengthTo returns the metres from the root to a point.
func (v *view) lengthTo(p geom.Vec2) float64 {
	switch {
	case leftOf(v.root, v.left, p) > 0:
		return distance(v.root, v.left) + distance(v.left, p)
	case leftOf(v.root, v.right, p) < 0:
		return distance(v.root, v.right) + distance(v.right, p)
	}
	return distance(v.root, p)
}

func (v *view) turnAt(corner geom.Vec2, rate float64) {
	v.root, v.cost = corner, v.cost+float64(distance(v.root, corner)*rate)
}

// narrow makes it the view through an exit of the polygon that was entered by another.
func (v *view) narrow(entry, e *exit, rate float64) {
	switch {
	case leftOf(v.root, v.left, e.right) > 0:
		if v.turnAt(v.left, rate); leftOf(v.root, entry.left, e.right) > 0 {
			v.turnAt(entry.left, rate)
		}
		v.left, v.right = e.left, e.right
	case leftOf(v.root, v.right, e.left) < 0:
		if v.turnAt(v.right, rate); leftOf(v.root, entry.right, e.left) < 0 {
			v.turnAt(entry.right, rate)
		}
		v.left, v.right = e.left, e.right
	default:
		if leftOf(v.root, v.left, e.left) <= 0 {
			v.left = e.left
		}
		if leftOf(v.root, v.right, e.right) >= 0 {
			v.right = e.right
		}
	}
}

// crossing returns the point of an exit that makes the way between two others shortest.
func (e *exit) crossing(from, to geom.Vec2) geom.Vec2 {
	way := e.left.Sub(e.right)
	from, to = from.Sub(e.right), to.Sub(e.right)
	before, after := math.Abs(way.Cross(from))+hair, math.Abs(way.Cross(to))+hair
	along := (float64(way.Dot(from)*after) + float64(way.Dot(to)*before)) / ((before + after) * way.Dot(way))
	return e.right.Add(way.Scale(geom.Clamp(along, 0, 1)))
}

// visit is what a search knows of a polygon.
type visit struct {
	search   uint32 // in which it was reached
	closed   bool
	estimate float64 // of the whole way through it
	view
	from  *polygon
	entry *exit
}

// lead is a polygon that is yet to be looked into.
type lead struct {
	estimate float64
	polygon  *polygon
}

// rules say what a search may use.
type rules struct {
	limit   float64 // of the cost
	owner   *tile   // if not nil, of all links
	effort  float64 // of a link, with an owner
	shunned []*link
}

// costOf leaves out a link's time when the question is whether another is needed beside it.
func (r *rules) costOf(l *link) float64 {
	if r.owner != nil {
		return distance(l.from.at, l.to.at) + r.effort
	}
	return l.cost
}

// haste weighs the way that is left, which spares many polygons for a path that is seldom longer.
const haste = 1.02

func (f *Finder) begin() {
	if n := int(f.mesh.polygons); len(f.visits) < n {
		f.visits = append(f.visits, make([]visit, n-len(f.visits))...)
	}
	if f.searches++; f.searches == 0 {
		clear(f.visits)
		f.searches++
	}
	f.leads = f.leads[:0]
}

// search is A*. If there is a way it leaves it in the visits, from the goal back.
func (f *Finder) search(start, goal place, r *rules) bool {
	f.begin()
	f.visits[start.polygon.id] = visit{search: f.searches, view: viewFrom(start.at, 0)}
	for f.push(lead{0, start.polygon}); len(f.leads) > 0; {
		p := f.pop()
		if p == goal.polygon {
			return true
		}
		if v := &f.visits[p.id]; !v.closed {
			v.closed = true
			f.expand(p, v, goal, r)
		}
	}
	return false
}

func (f *Finder) expand(p *polygon, v *visit, goal place, r *rules) {
	for i := range p.exits {
		e := &p.exits[i]
		next := &f.visits[e.to.id]
		known := next.search == f.searches
		if known && next.closed || e.link == nil && e.to != goal.polygon && e.to.isDeadEnd(p) {
			continue
		}
		seen := v.view
		var at geom.Vec2
		var cost float64
		if l := e.link; l != nil {
			if r.owner != nil && l.owner != r.owner || slices.Contains(r.shunned, l) {
				continue
			}
			at, cost = l.to.at, seen.cost+float64(seen.lengthTo(l.from.at)*p.cost)+r.costOf(l)
		} else {
			seen.narrow(v.entry, e, p.cost)
			at = e.crossing(seen.root, goal.at)
			cost = seen.cost + float64(seen.lengthTo(at)*p.cost)
		}
		rate := haste
		if e.to == goal.polygon {
			rate = e.to.cost
		}
		estimate := cost + float64(distance(at, goal.at)*rate)
		if known && estimate >= next.estimate || estimate > r.limit {
			continue
		}
		if e.link != nil || e.to.cost != p.cost {
			seen = viewFrom(at, cost)
		}
		next.search, next.closed, next.estimate, next.view, next.from, next.entry = f.searches, false, estimate, seen, p, e
		f.push(lead{estimate, e.to})
	}
}

func (p *polygon) isDeadEnd(from *polygon) bool { return len(p.exits) == 1 && p.exits[0].to == from }

// The leads are a binary heap.
func (f *Finder) push(l lead) {
	f.leads = append(f.leads, l)
	i := len(f.leads) - 1
	for ; i > 0 && l.estimate < f.leads[(i-1)/2].estimate; i = (i - 1) / 2 {
		f.leads[i] = f.leads[(i-1)/2]
	}
	f.leads[i] = l
}

func (f *Finder) pop() *polygon {
	n := len(f.leads) - 1
	best, last, i := f.leads[0].polygon, f.leads[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && f.leads[child+1].estimate < f.leads[child].estimate {
			child++
		}
		if last.estimate <= f.leads[child].estimate {
			break
		}
		f.leads[i], i = f.leads[child], child
	}
	f.leads[i], f.leads = last, f.leads[:n]
	return best
}
