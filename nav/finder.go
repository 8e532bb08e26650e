package nav

import (
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav/internal/bake"
)

// Finder searches a mesh. It is for one goroutine at a time, and does not allocate once its lists have grown.
type Finder struct {
	mesh     *Mesh
	visits   []visit // by the ID of a polygon
	searches uint32
	leads    []lead
	corridor []*exit
	route    []stop
}

// NewFinder returns a finder that stays good when the mesh is updated.
func (m *Mesh) NewFinder() *Finder { return &Finder{mesh: m} }

// Waypoint is a corner of a path. From one to the next the way is straight as seen from above, and follows the ground.
type Waypoint struct {
	Position geom.Vec3
	By       Move // how it is reached from the one before
}

// stop is a waypoint in the mesh's frame.
type stop struct {
	spot
	link  *link // by which it is reached, if any
	loose bool  // it goes round no wall, so the search may have passed it on the wrong side
}

func (e end) stopAt(at geom.Vec2) stop {
	return stop{spot: spot{at, float64(e.height)}, loose: !e.walled}
}

// Path appends a short way between two points to path, both ends included, and reports whether there is one.
// A point stands for the nearest place within 3⅓ radii, which is a metre for the default character.
func (f *Finder) Path(path []Waypoint, from, to geom.Vec3) ([]Waypoint, bool) {
	m := f.mesh
	f.route = f.find(f.route[:0], m.snap(m.in(from)), m.snap(m.in(to)), nil)
	for i, s := range f.route {
		point := Waypoint{Position: m.out(s.spot)}
		if s.link != nil {
			point.By = s.link.move
		} else if i > 0 && m.ability.swim != nil && m.crossesWater(f.route[i-1].spot, s.at) {
			point.By = Swim
		}
		path = append(path, point)
	}
	return path, len(f.route) > 0
}

func (m *Mesh) crossesWater(from spot, to geom.Vec2) (wet bool) {
	if start := m.snap(from); start.polygon != nil {
		last, _ := start.walk(to, func(p *polygon) bool { return p.area != bake.Water })
		next := last.exitAlong(start.at, to.Sub(start.at))
		wet = last.area == bake.Water || !last.contains(to) && next != nil
	}
	return wet
}

// find appends the stops of a way, if there is one.
func (f *Finder) find(route []stop, start, goal place, shunned []*link) []stop {
	if start.polygon == nil || goal.polygon == nil || !f.search(start, goal, &rules{limit: infinity, shunned: shunned}) {
		return route
	}
	f.corridor = f.corridor[:0]
	for p := goal.polygon; p != start.polygon; p = f.visits[p.id].from {
		f.corridor = append(f.corridor, f.visits[p.id].entry)
	}
	slices.Reverse(f.corridor)
	route = append(route, stop{spot: start.spot})
	walked := 0
	for i, e := range f.corridor {
		if e.link != nil {
			route = append(f.mesh.pullTaut(route, f.corridor[walked:i], e.link.from), stop{spot: e.link.to, link: e.link})
			walked = i + 1
		}
	}
	return f.mesh.pullTaut(route, f.corridor[walked:], goal.spot)
}

// pullTaut appends the corners of the shortest way from the last stop through some exits to a goal.
// It is the funnel algorithm.
func (m *Mesh) pullTaut(route []stop, exits []*exit, goal spot) []stop {
	first := len(route) - 1
	root := route[first].at
	left, right, leftAt, rightAt := root, root, 0, 0
	last := exit{left: goal.at, right: goal.at}
	for i := 0; i <= len(exits); i++ {
		e := &last
		if i < len(exits) {
			e = exits[i]
		}
		switch {
		case leftOf(root, left, e.right) > hair:
			root, i = left, leftAt
			route = append(route, exits[i].ends[0].stopAt(root))
			right = root
		case leftOf(root, right, e.left) < -hair:
			root, i = right, rightAt
			route = append(route, exits[i].ends[1].stopAt(root))
			left = root
		default:
			if leftOf(root, left, e.left) <= 0 {
				left, leftAt = e.left, i
			}
			if leftOf(root, right, e.right) >= 0 {
				right, rightAt = e.right, i
			}
		}
	}
	return m.ease(append(route, stop{spot: goal}), first)
}

// ease moves each corner after a first stop half a cell clear of what it goes round, and drops those that need not be.
func (m *Mesh) ease(route []stop, first int) []stop {
	before := route[first].at
	for i := first + 1; i < len(route)-1; i++ {
		at := route[i].at
		outward := at.Sub(before).Unit().Add(at.Sub(route[i+1].at).Unit()).Unit()
		before, route[i].at = at, at.Add(outward.Scale(m.options.Cell/2))
	}
	for i := len(route) - 2; i > first; i-- {
		if !route[i].loose {
			continue
		}
		if from := m.snap(route[i-1].spot); from.polygon != nil && from.polygon.cost == 1 && m.isClear(from, route[i+1].spot, 1) {
			route = slices.Delete(route, i, i+1)
		}
	}
	return route
}
