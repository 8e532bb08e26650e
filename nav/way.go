package nav

import (
	"math"

	"github.com/amble/amble/geom"
)

// way is the path that an agent follows. It is empty until planned.
type way struct {
	stops []waypoint
	next  int
	from  geom.Vec2 // where it began to make for the next
	fell  bool      // since it was planned
	here  place     // where it was last found on the mesh
}

// waypoint is a stop with what steering needs.
type waypoint struct {
	stop
	left    float64 // the cost from here to the goal
	leg     float64 // metres from here to where it must come to rest
	sharp   float64 // the sine of the turn here, or 1 past a right angle
	grip    float64 // the acceleration that the ground gives here
	endsLeg bool
}

func (w *way) forget() { w.stops = w.stops[:0] }

// left returns the metres to go.
func (w *way) left(c *controls) float64 {
	return distance(c.at, w.stops[w.next].at) + w.stops[w.next].left
}

// astrayAtMost is the radii from which one who has been pushed off the mesh makes straight back for it.
const astrayAtMost = 10

func (a *Agent) plan(c *controls) bool {
	m, f, last := c.mesh, a.crowd.finder, place{}
	if len(a.stops) > 0 && a.stops[a.next].distance(c.spot) < 2*c.def.Radius {
		last = m.snap(a.stops[a.next].spot)
	}
	a.forget()
	if a.here, a.fell = m.snap(c.spot), false; a.here.polygon == nil && a.watch.started {
		a.here = m.nearest(c.spot, float64(astrayAtMost*c.def.Radius))
	}
	goal := m.snap(m.in(a.goal))
	f.route = f.find(f.route[:0], a.here, goal, a.shunned[:])
	if len(f.route) == 0 && last.polygon != nil { // one who runs wide at a corner may be nearest to an island
		a.here, f.route = last, f.find(f.route, last, goal, a.shunned[:])
	}
	if len(f.route) == 0 {
		return false
	}
	for _, s := range f.route {
		ground := &m.ground[0]
		if len(m.ground) > firstNamed {
			if p := m.snap(s.spot).polygon; p != nil {
				ground = &m.ground[p.area]
			}
		}
		a.stops = append(a.stops, waypoint{stop: s, grip: c.accelerationOn(ground), endsLeg: true})
	}
	for i := len(a.stops) - 2; i > 0; i-- {
		s, after := &a.stops[i], &a.stops[i+1]
		length := distance(s.at, after.at)
		if after.link != nil {
			s.left = after.left + after.link.cost
			continue
		}
		s.left, s.leg, s.endsLeg = after.left+length, after.leg+length, false
		// Corners that follow closely add up to one turn.
		ahead := i + 1
		for !a.stops[ahead].endsLeg && distance(s.at, a.stops[ahead].at) < 3*c.def.Radius {
			ahead++
		}
		in, out := s.at.Sub(a.stops[i-1].at).Unit(), a.stops[ahead].at.Sub(a.stops[ahead-1].at).Unit()
		if s.sharp = math.Abs(in.Cross(out)); in.Dot(out) < 0 {
			s.sharp = 1
		}
	}
	a.next, a.from = 1, c.at
	a.watch.replan(a.left(c), c.def.Radius)
	return true
}

// keepToWay passes the waypoints that are reached, and reports whether the next can still be walked to.
func (a *Agent) keepToWay(c *controls) bool {
	const astray = 0.4 // radii from the line
	if len(a.stops) == 0 {
		return false
	}
	next := &a.stops[a.next]
	line, ahead := next.at.Sub(a.from), next.at.Sub(c.at)
	off, limit := line.Cross(ahead), astray*c.def.Radius
	if off*off > limit*limit*line.Dot(line) || line.Dot(c.at.Sub(a.from)) < -limit*line.Len() {
		return a.rejoin(c)
	}
	if stride := float64(c.velocity.Len() * c.dt); !next.endsLeg && ahead.Dot(line) <= (float64(stride/2)+a.tolerance(c, 0.1))*line.Len() {
		a.from, a.next = next.at, a.next+1
	}
	return math.Abs(next.height-c.height) < float64(c.def.Height/2)+2*ahead.Len() || a.rejoin(c)
}

// rejoin makes for the farthest of the next waypoints that is in a clear line.
func (a *Agent) rejoin(c *controls) bool {
	if !a.locate(c) {
		return false
	}
	a.from = c.at
	if !a.stops[a.next].endsLeg && a.sees(c, a.next+1) {
		a.next++
		return true
	}
	return a.sees(c, a.next)
}

func (a *Agent) sees(c *controls, stop int) bool {
	return c.mesh.isClear(a.here, a.stops[stop].spot, a.here.polygon.cost)
}

// velocity returns the one toward the next waypoint from which the character can still turn or stop in time.
func (a *Agent) velocity(c *controls) geom.Vec2 {
	const swing, braking = 0.4, 0.8 // radii that it may run wide; share of the acceleration that is counted on
	next := &a.stops[a.next]
	ahead := next.at.Sub(c.at)
	length, twice := ahead.Len(), float64(2*braking*geom.Min(c.acceleration(), next.grip))
	squared := float64(twice * (length + next.leg))
	if next.sharp > 0 {
		squared = geom.Min(squared, twice*(length+swing*c.def.Radius/(next.sharp*next.sharp)))
	}
	speed := geom.Min(geom.Min(c.topSpeed(a.Run), math.Sqrt(squared)), (length+next.leg)/c.dt)
	return ahead.Scale(speed / geom.Max(length, hair))
}

// Seconds without progress after which an agent gives up.
const (
	lonePatience  = 3
	crowdPatience = 10 // among others, or in the air
	queuePatience = 60 // among others who move
)

// watch notices when an agent gets no nearer.
type watch struct {
	started  bool
	left     float64 // the least since the last setback
	best     float64 // the least of all
	stalled  float64 // seconds
	alone    float64 // of those, with nobody near
	spent    float64 // share of its patience
	setbacks int     // since best
}

func (w *watch) note(left, radius float64) {
	if left < w.left-float64(radius/2) {
		w.left, w.stalled, w.alone, w.spent = left, 0, 0, 0
	}
	if left < w.best-radius {
		w.best, w.setbacks = left, 0
	}
}

// replan starts afresh from a way that is much longer, but not without end.
func (w *watch) replan(left, radius float64) {
	const setback, most = 6, 12 // radii; times
	switch {
	case !w.started:
		*w = watch{started: true, left: left, best: left}
	case left > w.left+float64(setback*radius) && w.setbacks < most:
		w.left, w.stalled, w.alone, w.spent, w.setbacks = left, 0, 0, 0, w.setbacks+1
	}
}

func (a *Agent) wait(c *controls, patient bool) {
	w := &a.watch
	patience := float64(lonePatience)
	if a.dodge.flowing {
		patience = queuePatience
	} else if patient {
		patience = crowdPatience
	} else {
		w.alone += c.dt
	}
	if w.stalled, w.spent = w.stalled+c.dt, w.spent+c.dt/patience; w.spent > 1 {
		a.status = NoPath
	}
}
