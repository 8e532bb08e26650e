package nav_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/nav"
)

func TestAPathIsTaut(t *testing.T) {
	open, _ := meshOf(worldOf(floor(50))).NewFinder().Path(nil, at(-45, 0, -31), at(44, 0, 38))
	expect.Equal(t, "waypoints across open ground", len(open), 2)

	round, _ := meshOf(worldOf(floor(20), box(-0.2, 0, -4, 0.2, 3, 12))).NewFinder().Path(nil, at(-5, 0, 0), at(5, 0, 0))
	const shortest = 13.32 // two tangents to circles of 0.3 m round the corners, two arcs, and the wall's end
	expect.Near(t, "the length round a wall", length(round), shortest, 0.02*shortest)
}

func TestCostsBendAPath(t *testing.T) {
	w := worldOf(box(-10, -1, -10, -2, 0, 10), named("mud", box(-2, -1, -10, 2, 0, 4)), box(-2, -1, 4, 2, 0, 10), box(2, -1, -10, 10, 0, 10))
	from, to := at(-6, 0, 0), at(6, 0, 0)
	for _, c := range []struct{ cost, length float64 }{{1, 12}, {1.5, 12}, {3, 15.4}, {math.Inf(1), 15.6}} {
		mesh := expect.Must(nav.Build(w, tuned(amble.Values{"jump_speed": 0}), nav.Options{Costs: map[string]float64{"mud": c.cost}}))
		path, _ := mesh.NewFinder().Path(nil, from, to)
		expect.Near(t, "the length", length(path), c.length, 0.4)
		expect.Equal(t, "clear", mesh.Clear(from, to), !math.IsInf(c.cost, 1))
	}
}

func TestNearestAndClear(t *testing.T) {
	mesh := meshOf(worldOf(floor(10), ramp(2), box(-8, 3, -8, -4, 3.2, -4), box(-3, 0, 4, -2.8, 3, 8)))
	for _, c := range []struct {
		point  geom.Vec3
		reach  float64
		want   geom.Vec3
		within float64
	}{
		{at(-6, 0.4, -6), 1, at(-6, 0, -6), 1e-3},
		{at(-6, 2.5, -6), 5, at(-6, 3.2, -6), 1e-3},
		{at(2, 1.1, 0), 1, at(2, 1.036, 0), 0.01}, // round feet stand above a slope
		{at(30, 0, 5), math.Inf(1), at(9.9, 0, 5), 0.15},
	} {
		got, _ := mesh.Nearest(c.point, c.reach)
		expect.NearVec(t, "the nearest place", got, c.want, c.within)
	}
	for _, point := range []geom.Vec3{at(30, 0, 5), at(0, 9, 5), at(math.NaN(), 0, 0), at(0, math.NaN(), 0), at(1e300, 0, math.Inf(-1))} {
		_, near := mesh.Nearest(point, 5)
		_, found := mesh.NewFinder().Path(nil, at(0, 0, 5), point)
		expect.Equal(t, "a far point is of use", near || found || mesh.Clear(at(0, 0, 5), point), false)
	}
	for _, c := range []struct {
		from, to geom.Vec3
		want     bool
	}{
		{at(-2, 0, 0), at(6, 2, 0), true},
		{at(-9, 0, -9), at(-1, 0, -1), true},
		{at(-1, 0, -1), at(-6, 3.2, -6), false},
		{at(-5, 0, 6), at(0, 0, 6), false},
		{at(6, 2, 0), at(9, 0, 0), false},
	} {
		expect.Equal(t, "clear", mesh.Clear(c.from, c.to), c.want)
	}
}

func TestRandomPlacesAreEvenAndReachable(t *testing.T) {
	finder, random := meshOf(worldOf(floor(10), box(2, 0, -12, 2.2, 3, 12))).NewFinder(), rand.New(rand.NewPCG(1, 1))
	const count = 2000
	inner := 0.0
	for range count {
		place, _ := finder.Random(random, at(-4, 0, 0), 4)
		if place.Distance(at(-4, 0, 0)) < 2 {
			inner++
		}
		far, _ := finder.Random(random, at(-4, 0, 0), math.Inf(1))
		if place.Distance(at(-4, 0, 0)) > 4.001 || far.X > 1.8 {
			t.Fatalf("got %v and %v", place, far)
		}
	}
	expect.Near(t, "the share within half the radius", inner/count, 0.25, 0.03)
}

func TestASurveyMarksWhatIsCutOff(t *testing.T) {
	s := meshOf(worldOf(banks(2, 0), box(30, -1, 0, 35, 0, 4))).Survey(at(-4, 0, 0))
	areas, islands := map[bool]float64{}, map[int]bool{}
	for _, p := range s.Polygons {
		areas[p.Reachable], islands[p.Island] = areas[p.Reachable]+p.Area, true
	}
	expect.Near(t, "the area in reach", areas[true], 96, 5)
	expect.Near(t, "the area cut off", areas[false], 20, 2)
	expect.Equal(t, "islands", len(islands), 3)
	expect.Equal(t, "there are links", len(s.Links) >= 2, true)
}

func TestAHeightfieldIsMappedAsItsTriangles(t *testing.T) {
	field := level.Heightfield{Columns: 31, Size: at(30, 0, 30), Holes: make([]bool, 30*30)}
	var heights []float32
	for i := range 31 * 31 {
		heights = append(heights, float32(2*geom.Sin(float64(i%31)/1.5)*geom.Cos(float64(i/31)/4)))
	}
	field.SetHeights(heights)
	field.Holes[100] = true
	terrain := expect.Must(level.New(level.Mesh{Heightfields: []level.Heightfield{field}}))
	var areas [2]float64
	for i, w := range []*amble.World{expect.Must(amble.NewWorld(terrain, amble.DefaultSettings())), worldOf(terrain.Mesh())} {
		for _, p := range meshOf(w).Survey().Polygons {
			areas[i] += p.Area
		}
	}
	expect.Near(t, "the area", areas[0], areas[1], 1)
	expect.Near(t, "the area", areas[0], 650, 200)
}

func TestAPathDoesNotAllocate(t *testing.T) {
	finder := meshOf(worldOf(banks(2, 0), box(-4, 0, -3, -3.8, 3, 1))).NewFinder()
	var path []nav.Waypoint
	expect.Equal(t, "allocations", testing.AllocsPerRun(5, func() { path, _ = finder.Path(path[:0], at(-6, 0, 0), at(9, 0, 0)) }), 0)
}
