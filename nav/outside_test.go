package nav_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/nav"
)

// outsideLevels have what Recast and Detour find between their first 100 spawns and their last, with cells of 0.1 by 0.05 m.
var outsideLevels = []struct {
	name  string
	pairs int
}{{"dungeon", 76}, {"nav_test", 25}, {"zdm2", 6}, {"undulating", 98}}

// outside returns a level of the folder AMBLE_DATA with its spawns, or skips the test.
func outside(t testing.TB, name string) (*amble.World, []geom.Vec3) {
	folder := os.Getenv("AMBLE_DATA")
	if folder == "" {
		t.Skip("AMBLE_DATA is not set")
	}
	path := filepath.Join(folder, "levels", name)
	var points [][3]float64
	expect.OK(t, json.Unmarshal(expect.Must(os.ReadFile(path+".spawns.json")), &points))
	var spawns []geom.Vec3
	for _, p := range points {
		spawns = append(spawns, at(p[0], p[1], p[2]))
	}
	return worldOf(expect.Must(asset.LoadMesh(path + ".obj"))), spawns
}

// joined returns the pairs of spawns that have a path.
func joined(finder *nav.Finder, spawns []geom.Vec3) (pairs [][2]geom.Vec3) {
	for i, from := range spawns[:100] {
		if _, ok := finder.Path(nil, from, spawns[len(spawns)-1-i]); ok {
			pairs = append(pairs, [2]geom.Vec3{from, spawns[len(spawns)-1-i]})
		}
	}
	return pairs
}

func TestEveryPathInOutsideLevelsCanBeWalked(t *testing.T) {
	for _, l := range outsideLevels {
		t.Run(l.name, func(t *testing.T) {
			w, spawns := outside(t, l.name)
			g := newGame(w, amble.DefaultCharacter())
			if pairs := len(joined(g.mesh.NewFinder(), spawns)); pairs < l.pairs {
				t.Errorf("%d pairs are joined; want at least %d", pairs, l.pairs)
			}
			wanderAbout(t, g, rand.New(rand.NewPCG(1, 2)), 200)
		})
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, l := range outsideLevels {
		b.Run(l.name, func(b *testing.B) {
			for w, _ := outside(b, l.name); b.Loop(); {
				meshOf(w)
			}
		})
	}
}

func BenchmarkPath(b *testing.B) {
	for _, l := range outsideLevels {
		b.Run(l.name, func(b *testing.B) {
			w, spawns := outside(b, l.name)
			finder := meshOf(w).NewFinder()
			pairs := joined(finder, spawns)
			var path []nav.Waypoint
			for i := 0; b.Loop(); i++ {
				path, _ = finder.Path(path[:0], pairs[i%len(pairs)][0], pairs[i%len(pairs)][1])
			}
			b.ReportMetric(float64(len(pairs)), "pairs")
		})
	}
}

// BenchmarkThousand is a tick of characters who cross the dungeon without end, and of as many who only walk.
func BenchmarkThousand(b *testing.B) {
	for _, c := range []struct {
		name           string
		solid, steered bool
	}{{"walkers", false, false}, {"agents", false, true}, {"solid_walkers", true, false}, {"solid_agents", true, true}} {
		b.Run(c.name, func(b *testing.B) {
			w, spawns := outside(b, "dungeon")
			g, random := newGame(w, tuned(amble.Values{"solid": c.solid})), rand.New(rand.NewPCG(1, 2))
			for _, spawn := range spawns {
				g.send(spawn, spawn)
			}
			sticks := make([]geom.Vec2, len(spawns))
			tick := func() {
				for i, agent := range g.agents {
					switch {
					case c.steered && agent.Status() != nav.Moving:
						agent.GoTo(spawns[random.IntN(len(spawns))])
					case !c.steered && (int(g.Tick())+i)%90 == 0:
						sticks[i].X, sticks[i].Y = geom.SinCosDegrees(360 * random.Float64())
					}
					if c.steered {
						_ = g.SetInput(g.ids[i], agent.Input(g.World))
					} else {
						_ = g.SetInput(g.ids[i], amble.Input{Move: sticks[i]})
					}
				}
				g.Step()
			}
			for range 200 {
				tick()
			}
			b.ReportAllocs()
			for b.Loop() {
				tick()
			}
		})
	}
}

// The short ways here go along the rising side of a slope that is just too steep, above a pit.
func TestNoPathFollowsABevel(t *testing.T) {
	w, _ := outside(t, "undulating")
	g, goals := newGame(w, tuned(builds[3])), []geom.Vec3{at(5016.27, 3.045, 5038.491), at(5018.191, 3.397, 5039.643)}
	g.send(at(5029.112, 3.044, 5051.627), goals[0])
	g.send(at(5031.366, 3.84, 5049.823), goals[1])
	g.finish(t, 60)
	for i, goal := range goals {
		if g.agents[i].Status() == nav.Arrived {
			g.wantArrived(t, i, goal)
		} else if y := g.State(g.ids[i]).Position.Y; y < 3 {
			t.Errorf("agent %d set off, and gave up at a height of %.2f", i, y)
		}
	}
}

func TestOneWhoRunsWideOnToAnIslandKeepsItsWay(t *testing.T) {
	w, _ := outside(t, "nav_test")
	g, goal := newGame(w, tuned(builds[3])), at(35.613, -1.802, 17.733)
	g.send(at(34.892, -2.43, 16.344), goal)
	g.finish(t, 10)
	g.wantArrived(t, 0, goal)
}
