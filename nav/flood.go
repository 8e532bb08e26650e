package nav

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav/internal/bake"
)

// flood lists in the leads every polygon that can be reached from some places without leaving a circle.
func (f *Finder) flood(center geom.Vec2, radius float64, starts ...place) {
	f.begin()
	reach := func(p *polygon) {
		if p != nil && f.visits[p.id].search != f.searches && (radius == infinity || distance(p.nearest(center), center) <= radius) {
			f.visits[p.id].search, f.leads = f.searches, append(f.leads, lead{polygon: p})
		}
	}
	for _, start := range starts {
		reach(start.polygon)
	}
	for i := 0; i < len(f.leads); i++ {
		for _, e := range f.leads[i].polygon.exits {
			reach(e.to)
		}
	}
}

// Random returns a place that can be reached from a point, and is within a radius of it across up.
// Each is as likely as any other. The source gives numbers from 0 to below 1, as a *rand.Rand does.
func (f *Finder) Random(source interface{ Float64() float64 }, from geom.Vec3, radius float64) (geom.Vec3, bool) {
	const tries = 256
	m := f.mesh
	start := m.snap(m.in(from))
	if start.polygon == nil || !(radius >= 0) {
		return geom.Vec3{}, false
	}
	f.flood(start.at, radius, start)
	// A try is a point of one polygon's box, cut down to the circle's.
	box := func(p *polygon) (low, size geom.Vec2) {
		low, high := p.corners[0], p.corners[0]
		for _, c := range p.corners {
			low, high = geom.Vec2{X: geom.Min(low.X, c.X), Y: geom.Min(low.Y, c.Y)}, geom.Vec2{X: geom.Max(high.X, c.X), Y: geom.Max(high.Y, c.Y)}
		}
		low = geom.Vec2{X: geom.Max(low.X, start.at.X-radius), Y: geom.Max(low.Y, start.at.Y-radius)}
		return low, geom.Vec2{X: geom.Min(high.X, start.at.X+radius), Y: geom.Min(high.Y, start.at.Y+radius)}.Sub(low)
	}
	total := 0.0
	for i := range f.leads {
		_, size := box(f.leads[i].polygon)
		total += float64(size.X * size.Y)
		f.leads[i].estimate = total
	}
	for try := 0; try < tries && total > 0; try++ {
		pick, i := float64(source.Float64()*total), 0
		for i < len(f.leads)-1 && f.leads[i].estimate <= pick {
			i++
		}
		p := f.leads[i].polygon
		low, size := box(p)
		at := low.Add(geom.Vec2{X: float64(source.Float64() * size.X), Y: float64(source.Float64() * size.Y)})
		if found := m.placeOn(p, at); found.polygon != nil && p.contains(at) && distance(at, start.at) <= radius {
			return m.out(found.spot), true
		}
	}
	return m.out(start.spot), true
}

// Survey is a whole mesh, to draw or to count.
type Survey struct {
	Polygons []Polygon
	Links    []Link
}

// Polygon is a convex piece of ground.
type Polygon struct {
	Corners   []geom.Vec3
	Area      float64 // square metres, across up
	Island    int     // from 0; the polygons of one are joined on foot
	Reachable bool
	Water     bool // at the height of a swimmer's feet
}

// Link is a way from one place to another that is not a walk.
type Link struct {
	From, To  geom.Vec3
	By        Move
	Reachable bool
}

// Survey lists the mesh, and marks what can be reached from any of some points, such as the spawns.
func (m *Mesh) Survey(from ...geom.Vec3) (s Survey) {
	f, starts := m.NewFinder(), make([]place, len(from))
	for i, point := range from {
		starts[i] = m.snap(m.in(point))
	}
	f.flood(geom.Vec2{}, infinity, starts...)
	islands, count := make([]int, m.polygons), 0
	for _, t := range m.allTiles() {
		for i := range t.polygons {
			p := &t.polygons[i]
			if islands[p.id] == 0 {
				count++
				markIsland(islands, p, count)
			}
			shown := Polygon{Area: p.size(), Island: islands[p.id] - 1, Reachable: f.visits[p.id].search == f.searches, Water: p.area == bake.Water}
			for j, c := range t.baked.Polygons[i].Corners {
				shown.Corners = append(shown.Corners, m.out(spot{p.corners[j], float64(c.Height) * m.options.Cell}))
			}
			s.Polygons = append(s.Polygons, shown)
			for _, e := range p.exits {
				if l := e.link; l != nil {
					s.Links = append(s.Links, Link{m.out(l.from), m.out(l.to), l.move, shown.Reachable})
				}
			}
		}
	}
	return s
}

func markIsland(islands []int, start *polygon, island int) {
	islands[start.id] = island
	for queue := []*polygon{start}; len(queue) > 0; queue = queue[1:] {
		for _, e := range queue[0].exits {
			if e.link == nil && islands[e.to.id] == 0 {
				islands[e.to.id], queue = island, append(queue, e.to)
			}
		}
	}
}
