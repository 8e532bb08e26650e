package motor_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/testing/referee"
	"github.com/amble/amble/level"
)

func within(r *rand.Rand, half float64) geom.Vec3 {
	return vec(r.Float64()-0.5, r.Float64()-0.5, r.Float64()-0.5).Scale(2 * half)
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// soup is a closed room that holds boxes and triangles of all sizes, some of no area.
func soup(r *rand.Rand) triangles {
	shape := box(vec(-4, -1, -4), vec(4, 4, 4))
	for range r.IntN(60) {
		a, size := within(r, 4).Mul(vec(1, 0.3, 1)), pick(r, 0.1, 0.5, 1, 2, 5)
		b, c := a.Add(within(r, size)), a.Add(within(r, size))
		switch r.IntN(12) {
		case 0:
			c = a.Lerp(b, r.Float64())
		case 1:
			b.Y, c.Y = a.Y, a.Y
		case 2:
			b = a.Add(within(r, 1))
			shape = join(shape, box(a.Min(b), a.Max(b)))
			continue
		}
		shape = append(shape, [3]geom.Vec3{a, b, c})
	}
	return shape
}

// act makes one random call, which the same seed repeats.
func act(m *motor.Motor, r *rand.Rand, wish geom.Vec3, dt float64) {
	switch r.IntN(30) {
	case 0:
		jump(m, 6*r.Float64())
	case 1:
		m.Push(within(r, pick(r, 0.01, 0.3, 30)))
	case 2:
		m.Move(within(r, pick(r, 1e-9, 0.3, 30, 1e7)))
	case 3:
		m.Resize(2*m.Config.Radius + 1.5*r.Float64())
	default:
		drive(m, wish, pick(r, 50, 1e6), dt)
	}
}

func TestAFreeCapsuleStaysFreeInAnySoup(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		r := rand.New(rand.NewPCG(seed, 1))
		pose := geom.Pose{Position: within(r, pick(r, 0.0, 10000)), Rotation: geom.Euler(pick(r, 0, 360*r.Float64()), 360*r.Float64(), 0)}
		mesh := soup(r).mesh()
		for i, v := range mesh.Vertices {
			mesh.Vertices[i] = pose.ToWorld(v)
		}
		radius, dt := pick(r, 0.05, 0.2, 0.3, 0.6), 1/pick(r, 10.0, 60, 60, 240)
		m := motor.Motor{
			Body:   motor.Body{Position: pose.ToWorld(within(r, 3).Mul(vec(1, 0.2, 1))), Up: pose.Rotation.Up(), Height: 2*radius + pick(r, 0, 1.2)},
			Config: &motor.Config{Radius: radius, StepHeight: pick(r, 0, 0.3, 1), SnapDistance: pick(r, 0, 0.3, 1), MinGroundDot: cos(pick(r, 0.0, 30, 45, 45, 70, 90))},
			Level:  build(t, mesh), Cache: new(motor.Cache),
		}
		inRoom := func() bool {
			return geom.Box{Min: vec(-4, -1, -4), Max: vec(4, 4, 4)}.Contains(pose.ToLocal(m.Position))
		}
		if !m.Settle() || !inRoom() {
			return
		}
		if body := level.Capsule(m.Position, m.Up, radius, m.Height); referee.Distance(mesh, body.A, body.B, radius) < radius-1e-5 {
			t.Fatal("Settle left an overlap")
		}

		var wish geom.Vec3
		for tick := range 300 {
			if tick%30 == 0 {
				wish = within(r, pick(r, 0.5, 5, 5, 100)).Across(m.Up)
			}
			before, cold := m.Body, motor.Motor{Body: m.Body, Wanted: m.Wanted, Config: m.Config, Level: m.Level}
			act(&m, rand.New(rand.NewPCG(seed, uint64(tick))), wish, dt)
			act(&cold, rand.New(rand.NewPCG(seed, uint64(tick))), wish, dt)
			if cold.Body != m.Body {
				t.Fatalf("tick %d: the cache changed the result\nwith %+v\nfrom %+v\nto   %+v\nnot  %+v", tick, *m.Config, before, m.Body, cold.Body)
			}
			if m.Height != before.Height {
				before.Position = m.Position.AddScaled(m.Up, 1e-9) // have the new height judged
			}
			if fault := judge(mesh, &m, before); fault != "" || !inRoom() {
				hits := m.Level.Overlap(nil, level.Capsule(m.Position, m.Up, radius+motor.Skin(radius), m.Height), level.Filter{})
				t.Fatalf("tick %d: %q\nwith %+v\nfrom %+v\nto   %+v\nnear %+v", tick, fault, *m.Config, before, m.Body, hits)
			}
		}
	})
}

// A small capsule in a thicket often has a triangle through its axis. Up is tilted,
// so that on every processor the bounds come from the cache.
func TestTheCacheChangesNoWayOutOfADeepOverlap(t *testing.T) {
	const radius = 0.01
	for _, count := range []int{20, 60} {
		r := rand.New(rand.NewPCG(1, 2))
		var thicket triangles
		for range count {
			a := within(r, 4*radius)
			thicket = append(thicket, [3]geom.Vec3{a, a.Add(within(r, 3*radius)), a.Add(within(r, 3*radius))})
		}
		cold := motor.Motor{Config: &motor.Config{Radius: radius, MinGroundDot: cos(45)}, Level: build(t, thicket.mesh())}
		warm := motor.Motor{Config: cold.Config, Level: cold.Level, Cache: new(motor.Cache)}
		for range 2000 {
			start := motor.Body{Position: within(r, 4*radius), Up: vec(1, 9, 0).Unit(), Height: 6 * radius}
			warm.Body, cold.Body = start, start
			if warm.Settle() != cold.Settle() || warm.Body != cold.Body {
				t.Fatalf("from %v among %d: got to %v with a cache, and to %v with none", start.Position, count, warm.Position, cold.Position)
			}
		}
	}
}

func TestAbsurdDisplacementsAreIgnored(t *testing.T) {
	w := upright(t).spawn(floor(), geom.Vec3{})
	before := w.Body
	for _, x := range []float64{math.NaN(), math.Inf(1), 1e300} {
		w.Move(vec(x, 0, 0))
		w.Push(vec(0, x, 0))
	}
	if w.Body != before {
		t.Errorf("got %+v, want %+v", w.Body, before)
	}
}
