package motor_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/level"
)

// crowd is capsules that walk at 4 m/s, turn every 1.5 s and jump every 4 s.
type crowd struct {
	motor.Motor
	members []member
	caches  []*motor.Cache
	spawns  []geom.Vec3
	floor   float64
	tick    int
	random  *rand.Rand
}

type member struct {
	motor.Body
	wish  geom.Vec3
	jumps bool // in this tick
}

func newCrowd(l *level.Level, spawns []geom.Vec3) *crowd {
	c := &crowd{members: make([]member, len(spawns)), spawns: spawns, floor: l.Bounds().Min.Y - 20, random: rand.New(rand.NewPCG(1, 2))}
	c.Level, c.Config = l, &motor.Config{Radius: 0.3, StepHeight: 0.3, SnapDistance: 0.3, MinGroundDot: cos(45)}
	for i := range spawns {
		c.caches = append(c.caches, new(motor.Cache))
		c.spawn(i)
	}
	return c
}

func (c *crowd) spawn(i int) {
	c.Body = motor.Body{Position: c.spawns[i], Up: up, Height: 1.8}
	c.Settle()
	c.members[i].Body = c.Body
}

// step calls watch, unless it is nil, after each member's move.
func (c *crowd) step(watch func(before *member)) {
	for i := range c.members {
		m := &c.members[i]
		if c.tick%90 == 0 {
			sin, cos := geom.SinCosDegrees(360 * c.random.Float64())
			m.wish = vec(4*cos, 0, 4*sin)
		}
		c.Prefetch(c.caches[i], c.caches[(i+1)%len(c.caches)], c.caches[(i+2)%len(c.caches)], c.caches[(i+3)%len(c.caches)])
		c.Body, c.Cache = m.Body, c.caches[i]
		if m.jumps = (c.tick+7*i)%240 == 0; m.jumps {
			jump(&c.Motor, 4.5)
		}
		drive(&c.Motor, m.wish, 1e6, 1.0/60)
		if watch != nil {
			watch(m)
		}
		if m.Body = c.Body; m.Position.Y < c.floor {
			c.spawn(i)
		}
	}
	c.tick++
}

func hills(x, z float64) float64 {
	return 2*math.Sin(x*0.11)*math.Cos(z*0.07) + 0.3*math.Sin(x*0.9+z*0.6)
}

func scatter(count int, size float64, height func(x, z float64) float64) (spawns []geom.Vec3) {
	r := rand.New(rand.NewPCG(3, 4))
	for range count {
		x, z := size*r.Float64(), size*r.Float64()
		spawns = append(spawns, vec(x, height(x, z)+0.1, z))
	}
	return spawns
}

// outside returns a level of the folder AMBLE_DATA, with its spawns.
func outside(t testing.TB, name string) (*level.Level, []geom.Vec3) {
	folder := os.Getenv("AMBLE_DATA")
	if folder == "" {
		t.Skip("AMBLE_DATA is not set")
	}
	mesh, err := asset.LoadMesh(filepath.Join(folder, "levels", name+".obj"))
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(folder, "levels", name+".spawns.json"))
	if err != nil {
		t.Fatal(err)
	}
	var points [][3]float64
	if err := json.Unmarshal(text, &points); err != nil {
		t.Fatal(err)
	}
	var spawns []geom.Vec3
	for _, p := range points {
		spawns = append(spawns, vec(p[0], p[1], p[2]))
	}
	return build(t, mesh), spawns
}

// checkCrowd runs a crowd for ten seconds. The referee sees the triangles round each capsule.
func checkCrowd(t *testing.T, l *level.Level, spawns []geom.Vec3, leastDistance float64) {
	c, mesh, distance := newCrowd(l, spawns), l.Mesh(), 0.0
	near := level.Mesh{Vertices: mesh.Vertices}
	var hits []level.Hit
	for range 600 {
		c.step(func(before *member) {
			moved := c.Position.Sub(before.Position)
			distance += math.Hypot(moved.X, moved.Z) / float64(len(spawns))
			hits, near.Triangles = l.Overlap(hits[:0], level.Capsule(c.Position.Sub(up.Scale(0.05)), up, 0.35, 1.9), level.Filter{}), near.Triangles[:0]
			for _, hit := range hits {
				near.Triangles = append(near.Triangles, mesh.Triangles[hit.Triangle])
			}
			if before.Ground.Firm && c.Ground.Firm && moved.Dot(before.wish) < -1e-9 {
				t.Fatalf("shaken back by %v on tick %d, from %+v", moved, c.tick, before.Body)
			}
			if fault := judge(near, &c.Motor, before.Body); fault != "" {
				t.Fatalf("%s on tick %d, from %+v", fault, c.tick, before.Body)
			}
		})
	}
	if t.Logf("walked %.2f m", distance); distance < leastDistance {
		t.Errorf("walked %v m on average, want %v", distance, leastDistance)
	}
	if n := testing.AllocsPerRun(100, func() { c.step(nil) }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

func TestACrowdOnHillsAndCrags(t *testing.T) {
	checkCrowd(t, build(t, terrain(100, 0.5, hills)), scatter(20, 50, hills), 39.9)
	checkCrowd(t, build(t, terrain(100, 0.5, crags)), scatter(20, 50, crags), 29)
}

func TestACrowdOnOutsideLevels(t *testing.T) {
	for name, metres := range map[string]float64{"dungeon": 29, "nav_test": 35, "zdm2": 30, "undulating": 34} {
		t.Run(name, func(t *testing.T) {
			l, spawns := outside(t, name)
			checkCrowd(t, l, spawns[:100], metres)
		})
	}
}

func benchmarkCrowd(b *testing.B, l *level.Level, spawns []geom.Vec3) {
	c := newCrowd(l, spawns)
	for b.Loop() {
		c.step(nil)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(spawns)), "ns/tick")
}

func BenchmarkCrowd(b *testing.B) {
	for _, name := range []string{"dungeon", "zdm2"} {
		b.Run(name, func(b *testing.B) {
			l, spawns := outside(b, name)
			benchmarkCrowd(b, l, spawns)
		})
	}
	for _, c := range []struct {
		name     string
		cells    uint32
		capsules int
	}{{"terrain", 500, 1000}, {"5M_triangles", 1582, 1000}, {"100k_capsules", 500, 100_000}} {
		b.Run(c.name, func(b *testing.B) {
			benchmarkCrowd(b, build(b, terrain(c.cells, 0.5, hills)), scatter(c.capsules, float64(c.cells)/2, hills))
		})
	}
}

// BenchmarkFurniture presses a capsule against things of 2,000 small triangles, and circles them.
func BenchmarkFurniture(b *testing.B) {
	var ball, column []float64
	for i := 0.0; i <= 25; i++ {
		ball = append(ball, 0.35*cos(90-7.2*i), 0.5-0.35*cos(7.2*i))
		column = append(column, 0.25+0.03*math.Sin(i), 0.05*i)
	}
	var clutter triangles
	for r := rand.New(rand.NewPCG(5, 6)); len(clutter) < 2000; {
		a := within(r, 0.4).Add(vec(0, 0.4, 0))
		clutter = append(clutter, [3]geom.Vec3{a, a.Add(within(r, 0.04)), a.Add(within(r, 0.04))})
	}
	for name, shape := range map[string]triangles{"ball": lathe(40, ball...), "column": lathe(40, column...), "clutter": clutter} {
		b.Run(name, func(b *testing.B) {
			m := motor.Motor{Body: motor.Body{Position: vec(1, 0, 0), Up: up, Height: 1.8}, Config: standard(), Cache: new(motor.Cache)}
			m.Level = build(b, join(floor(), shape).mesh())
			m.Settle()
			for b.Loop() {
				out := m.Position.Mul(vec(1, 0, 1)).Unit()
				drive(&m, vec(-3*out.X-2*out.Z, 0, -3*out.Z+2*out.X), 1e6, 1.0/60)
			}
		})
	}
}
