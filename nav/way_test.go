package nav_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/nav"
)

const none = "no way"

// movesOf names the moves of a path, each once in a row.
func movesOf(path []nav.Waypoint, found bool) string {
	if !found {
		return none
	}
	var moves []string
	for _, point := range path[1:] {
		moves = append(moves, point.By.String())
	}
	return strings.Join(slices.Compact(moves), " ")
}

func TestAWayIsFoundIfAndOnlyIfItCanBeWalked(t *testing.T) {
	noJump := amble.Values{"jump": amble.Values{"enabled": false}}
	for _, c := range []struct {
		name     string
		level    level.Mesh
		settings amble.Values
		from, to geom.Vec3
		moves    string
	}{
		{"round a wall", join(floor(14), box(-0.2, 0, -4, 0.2, 3, 12)), nil, at(-5, 0, 0), at(5, 0, 0), "walk"},
		{"a door", doorway(0.86), nil, at(-4, 0, 3), at(4, 0, 3), "walk"},
		{"a slit", doorway(0.59), nil, at(-4, 0, 3), at(4, 0, 3), none},
		{"a door, if wide", doorway(0.9), amble.Values{"radius": 0.5}, at(-4, 0, 3), at(4, 0, 3), none},
		{"under a lintel", join(doorway(2), box(0, 1.85, -1, 0.3, 3, 1)), nil, at(-4, 0, 0), at(4, 0, 0), "walk"},
		{"under a low lintel", join(doorway(2), box(0, 1.75, -1, 0.3, 3, 1)), nil, at(-4, 0, 0), at(4, 0, 0), none},
		{"stairs", join(floor(9), stairs(12, 0.2, 0.28)), noJump, at(-2, 0, 3), at(5, 2.4, 0), "walk"},
		{"steps of just the limit", join(floor(9), stairs(4, 0.3, 0.5)), noJump, at(-2, 0, 0), at(4, 1.2, 0), "walk"},
		{"steps past the limit", join(floor(9), stairs(4, 0.34, 0.5)), noJump, at(-2, 0, 0), at(4, 1.36, 0), none},
		{"a ramp of just the limit", join(floor(9), ramp(4)), noJump, at(-2, 0, 0), at(6, 4, 0), "walk"},
		{"a ramp past the limit", join(floor(9), ramp(4.4)), nil, at(-2, 0, 0), at(6, 4.4, 0), none},
		{"from under a storey", join(floor(9), stairs(15, 0.2, 0.3), box(-3, 2.8, 1, 7.5, 3, 5)), noJump, at(0, 0, 3), at(0, 3, 3), "walk"},
		{"a gap", banks(3, 0), nil, at(-6, 0, 0), at(9, 0, 0), "walk jump walk"},
		{"a gap, without a jump", banks(3, 0), noJump, at(-6, 0, 0), at(9, 0, 0), none},
		{"a wide gap", banks(7.5, 0), nil, at(-6, 0, 0), at(12, 0, 0), none},
		{"a gap under a ceiling", join(banks(3, 0), box(-9, 1.9, -4, 12, 2, 4)), nil, at(-6, 0, 0), at(9, 0, 0), none},
		{"up a ledge", banks(0, 0.8), nil, at(-6, 0, 0), at(6, 0.8, 0), "walk jump walk"},
		{"up a high ledge", banks(0, 1.6), nil, at(-6, 0, 0), at(6, 1.6, 0), none},
		{"up by an air jump", banks(0, 1.6), amble.Values{"air_jumps": 1}, at(-6, 0, 0), at(6, 1.6, 0), "walk jump walk"},
		{"over a hurdle", join(floor(6), box(0, 0, -8, 0.1, 0.6, 8)), nil, at(-4, 0, 0), at(4, 0, 0), "walk jump walk"},
		{"down a cliff", banks(0, -6), nil, at(-6, 0, 0), at(6, -6, 0), "walk drop walk"},
		{"as a giant", banks(0, -12), amble.Values{"radius": 0.5}, at(-6, 0, 0), at(6, -12, 0), "walk drop walk"},
		{"down too far", banks(0, -12), nil, at(-6, 0, 0), at(6, -12, 0), none},
		{"as a tank", join(banks(2, 0), box(-4, 0, -3, -3.8, 3, 1)), amble.Values{"movement": "tank"}, at(-6, 0, 0), at(9, 0, 0), "walk jump walk"},
		{"with a fixed look", doorway(1), amble.Values{"look": amble.Values{"ignore_input": true}}, at(-4, 0, 3), at(4, 0, 3), "walk"},
		{"untrusted", banks(2, 0), amble.Values{"untrusted": true}, at(-6, 0, 0), at(9, 0, 0), "walk jump walk"},
	} {
		for where, pose := range placements {
			t.Run(c.name+"/"+where, func(t *testing.T) {
				g := newGame(worldAt(pose, c.level), tuned(c.settings))
				from, to := pose.ToWorld(c.from), pose.ToWorld(c.to)
				expect.Equal(t, "the path", movesOf(g.mesh.NewFinder().Path(nil, from, to)), c.moves)
				id, agent := g.send(from, to)
				if g.finish(t, 10); c.moves != none {
					g.wantArrived(t, 0, to)
					return
				}
				expect.Equal(t, "the status", agent.Status(), nav.NoPath)
				expect.NearVec(t, "where it stays", g.State(id).Position, from, 0.02)
			})
		}
	}
}

// stones are four of a size beyond a bank at x = 0, each a gap and a rise from the last, and then another bank.
func stones(size, gap, rise float64) level.Mesh {
	all := box(-8, -1, -3, 0, 0, 3)
	for i := 1.0; i <= 4; i++ {
		all.Append(box(i*(gap+size)-size, i*rise-1, -size/2, i*(gap+size), i*rise, size/2))
	}
	return join(all, box(5*gap+4*size, 4*rise-1, -3, 30, 4*rise, 3))
}

func TestJumpsAreMadeWithFewTicksOrNoAirControl(t *testing.T) {
	for name, c := range map[string]struct {
		level level.Mesh
		to    geom.Vec3
	}{
		"stones": {stones(1, 2, 0), at(25, 0, 0)}, "far stones": {stones(2, 3, 0), at(25, 0, 0)},
		"stones up": {stones(1.2, 1.5, 0.5), at(25, 2, 0)}, "stones down": {stones(1.2, 1.5, -0.8), at(25, -3.2, 0)},
		"a long gap": {banks(5.5, 0), at(11, 0, 0)}, "a ledge": {banks(0, 0.9), at(6, 0.9, 0)}, "a drop": {banks(0, -1.5), at(6, -1.5, 0)},
		"a hurdle": {join(floor(7), box(0, 0, -8, 0.1, 0.6, 8)), at(4, 0, 0)},
	} {
		for _, body := range []struct{ rate, air float64 }{{60, 0}, {60, 3}, {10, 15}, {10, 3}, {10, 0}} {
			t.Run(fmt.Sprint(name, body), func(t *testing.T) {
				settings := amble.DefaultSettings()
				settings.Rate = body.rate
				g := newGame(expect.Must(amble.NewWorld(expect.Must(level.New(c.level)), settings)), tuned(amble.Values{"air_acceleration": body.air}))
				g.crowd = nav.NewCrowd(expect.Must(nav.Decode(expect.Must(g.mesh.AppendBinary(nil)), g.World, g.def)))
				g.send(at(-6, 0, 0), c.to)
				g.finish(t, 20)
				g.wantArrived(t, 0, c.to)
			})
		}
	}
}

// rubble is a floor with boxes strewn over it at all angles.
func rubble(random *rand.Rand, half float64) level.Mesh {
	between := func(low, high float64) float64 { return geom.Lerp(low, high, random.Float64()) }
	all := floor(half)
	for range int(half * half / 3) {
		size := at(between(0.1, 2), between(0.05, 1), between(0.1, 2))
		pose := geom.Pose{Position: at(between(-half, half), between(-0.3, 1), between(-half, half)), Rotation: geom.Euler(0, between(0, 360), 0)}
		if random.IntN(2) == 0 {
			pose.Rotation = geom.Euler(between(-50, 50), between(0, 360), between(-30, 30))
		}
		one := level.BoxMesh(geom.Box{Min: size.Neg(), Max: size})
		for i, v := range one.Vertices {
			one.Vertices[i] = pose.ToWorld(v)
		}
		all.Append(one)
	}
	return all
}

// wanderAbout sends agents between random places that the mesh joins, and wants all to arrive.
func wanderAbout(t *testing.T, g *game, random *rand.Rand, agents int) {
	t.Helper()
	finder, polygons := g.mesh.NewFinder(), g.mesh.Survey().Polygons
	var goals []geom.Vec3
	for len(goals) < agents {
		if from, ok := finder.Random(random, polygons[random.IntN(len(polygons))].Corners[0], 2); ok {
			to, _ := finder.Random(random, from, 40)
			g.send(from, to)
			goals = append(goals, to)
		}
	}
	g.finish(t, 120)
	for i, goal := range goals {
		g.wantArrived(t, i, goal)
	}
}

var builds = []amble.Values{
	{},
	{"walk_speed": 7},
	{"radius": 0.5, "height": 2, "step_height": 0.6, "jump_speed": 7, "max_slope": 55, "air_jumps": 1},
	{"radius": 0.2, "height": 1, "step_height": 0.1, "acceleration": 15, "air_acceleration": 4, "max_slope": 30},
}

func TestSurfacesAreHeeded(t *testing.T) {
	lane := join(box(-8, -1, -1, -4, 0, 1), named("odd", join(box(-4, -1, -1, 4, 0, 1), box(2, -1, 1, 4, 0, 8))))
	for _, c := range []struct {
		name   string
		level  level.Mesh
		change func(*amble.SurfaceDef)
		to     geom.Vec3
		moves  string
	}{
		{"ice round a bend", lane, func(s *amble.SurfaceDef) { s.Traction = 0.03 }, at(3, 0, 7), "walk"},
		{"mud", lane, func(s *amble.SurfaceDef) { s.Speed = 0.4 }, at(3, 0, 7), "walk"},
		{"a belt", lane, func(s *amble.SurfaceDef) { s.Velocity = at(0, 0, 2) }, at(3, 0, 7), "walk"},
		{"a fast belt", lane, func(s *amble.SurfaceDef) { s.Velocity = at(-5, 0, 0) }, at(3, 0, 7), none},
		{"a slippery ramp", join(floor(9), named("odd", ramp(2))), func(s *amble.SurfaceDef) { s.MaxSlope = 10 }, at(6, 2, 0), none},
		{"a steep ramp with grip", join(floor(9), named("odd", ramp(6))), func(s *amble.SurfaceDef) { s.MaxSlope = 60 }, at(6, 6, 0), "walk"},
		{"through a one-way wall", named("odd", doorway(0)), func(s *amble.SurfaceDef) { s.OneWay = true }, at(4, 0, 0), "walk"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, surface, from := worldOf(c.level), amble.DefaultSurface("odd"), at(-5, 0, 0)
			g := newGame(w, amble.DefaultCharacter())
			c.change(&surface)
			expect.Must(w.AddSurface(surface))
			expect.Must(g.mesh.Update(w))
			if expect.Equal(t, "the path", movesOf(g.mesh.NewFinder().Path(nil, from, c.to)), c.moves); c.moves != none {
				g.send(from, c.to)
				g.finish(t, 15)
				g.wantArrived(t, 0, c.to)
			}
		})
	}
}

func TestEveryPathOverRubbleCanBeWalked(t *testing.T) {
	for seed, settings := range builds {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		wanderAbout(t, newGame(worldOf(rubble(random, 12)), tuned(settings)), random, 100)
	}
}
