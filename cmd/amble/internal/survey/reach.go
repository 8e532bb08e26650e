package survey

import (
	"cmp"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/nav"
)

// Reach is where a character can go from its spawns.
type Reach struct {
	Area   float64        `json:"reachable_m2"`
	Links  map[string]int `json:"links"`   // within reach, by move
	CutOff []Island       `json:"cut_off"` // the largest first
}

// Island is ground that is joined on foot.
type Island struct {
	Area  float64    `json:"area_m2"`
	Place [3]float64 `json:"place"` // in its largest polygon

	index     int
	largest   float64
	reachable bool
}

// Islands returns those of a survey, the largest first.
func Islands(s nav.Survey) (islands []Island) {
	for _, p := range s.Polygons {
		for len(islands) <= p.Island {
			islands = append(islands, Island{index: len(islands)})
		}
		island := &islands[p.Island]
		if island.Area, island.reachable = island.Area+p.Area, p.Reachable; p.Area > island.largest {
			var middle geom.Vec3
			for _, corner := range p.Corners {
				middle = middle.AddScaled(corner, 1/float64(len(p.Corners)))
			}
			island.largest, island.Place = p.Area, [3]float64{middle.X, middle.Y, middle.Z}
		}
	}
	islands = slices.DeleteFunc(islands, func(i Island) bool { return i.Area == 0 })
	slices.SortStableFunc(islands, func(a, b Island) int { return cmp.Compare(b.Area, a.Area) })
	return islands
}

// Position returns Place as a vector.
func (i Island) Position() geom.Vec3 { return geom.Vec3{X: i.Place[0], Y: i.Place[1], Z: i.Place[2]} }

// WithoutBuried drops the islands that are cut off because they are inside something solid, as the floor within a crate is.
// A level has no inside, so that goes by seeing the backs of triangles overhead and all round.
func WithoutBuried(s nav.Survey, w *amble.World) nav.Survey {
	const lift = 0.3 // metres
	mesh, far, up := w.Level().Mesh(), w.Level().Bounds().Size().Len(), w.Settings().Gravity.Neg().Unit()
	forward, right := geom.HeadingAxes(up, 0)
	buried := map[int]bool{}
	for _, island := range Islands(s) {
		seesOut := func(way geom.Vec3) bool {
			hit, ok := w.Level().Cast(level.Ray(island.Position().AddScaled(up, lift)), way.Scale(far), level.Filter{})
			if !ok {
				return true
			}
			t := mesh.Triangles[hit.Triangle]
			return mesh.Vertices[t[1]].Sub(mesh.Vertices[t[0]]).Cross(mesh.Vertices[t[2]].Sub(mesh.Vertices[t[0]])).Dot(way) < 0
		}
		open := 0 // a ray may meet the front of another solid that touches this one
		for _, way := range []geom.Vec3{up, forward, right, forward.Neg(), right.Neg()} {
			if seesOut(way) {
				open++
			}
		}
		buried[island.index] = !island.reachable && open <= 2
	}
	s.Polygons = slices.DeleteFunc(s.Polygons, func(p nav.Polygon) bool { return buried[p.Island] })
	return s
}

// ReachOf sums up a survey.
func ReachOf(s nav.Survey) *Reach {
	r := &Reach{Links: map[string]int{}, CutOff: []Island{}}
	for _, island := range Islands(s) {
		if island.reachable {
			r.Area += island.Area
		} else {
			r.CutOff = append(r.CutOff, island)
		}
	}
	for _, l := range s.Links {
		if l.Reachable {
			r.Links[l.By.String()]++
		}
	}
	return r
}
