package motor_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/level"
)

func crags(x, z float64) float64 { return 1.5*math.Sin(x*0.8)*math.Cos(z*0.9) + 0.1*math.Sin(x*z) }

// eachLevel runs a test on a crag, and on the outside levels if they are there.
func eachLevel(t *testing.T, test func(t *testing.T, l *level.Level, spawns []geom.Vec3)) {
	t.Run("crags", func(t *testing.T) { test(t, build(t, terrain(100, 0.5, crags)), scatter(300, 50, crags)) })
	for _, name := range []string{"dungeon", "nav_test", "zdm2", "undulating"} {
		t.Run(name, func(t *testing.T) {
			l, spawns := outside(t, name)
			test(t, l, spawns)
		})
	}
}

// A snag is a tick on the ground that goes next to nowhere, between two that gain most of the same wish.
// A jump over what has stopped a walker is none.
func TestNobodyIsSnagged(t *testing.T) {
	eachLevel(t, func(t *testing.T, l *level.Level, spawns []geom.Vec3) {
		type stride struct {
			from      motor.Body
			gain, way float64 // shares of the wish: along it, and in any direction
		}
		c, past, snags := newCrowd(l, spawns), map[*member][2]stride{}, 0
		for range 600 {
			c.step(func(m *member) {
				moved := c.Position.Sub(m.Position).Across(up).Scale(60 / m.wish.Len())
				now, p := stride{m.Body, moved.Dot(m.wish.Unit()), moved.Len()}, past[m]
				if c.tick%90 >= 2 && !m.jumps && p[0].from.Ground.Firm && p[1].from.Ground.Firm && m.Ground.Firm && p[0].gain > 0.9 && p[1].way < 0.25 && now.gain > 0.9 {
					t.Logf("gains of %.2f, %.2f and %.2f toward %#v, the least from %#v", p[0].gain, p[1].gain, now.gain, m.wish, p[1].from)
					snags++
				}
				past[m] = [2]stride{p[1], now}
			})
		}
		if snags > 0 {
			t.Errorf("%d snags", snags)
		}
	})
}

func TestWhoeverGetsNowhereIsAtRest(t *testing.T) {
	eachLevel(t, func(t *testing.T, l *level.Level, spawns []geom.Vec3) {
		r, stops := rand.New(rand.NewPCG(7, 8)), 0
		m := motor.Motor{Level: l, Cache: new(motor.Cache), Config: &motor.Config{Radius: 0.3, StepHeight: 0.3, SnapDistance: 0.3, MinGroundDot: cos(45)}}
		for _, spawn := range spawns {
			sin, cos := geom.SinCosDegrees(360 * r.Float64())
			m.Body = motor.Body{Position: spawn, Up: up, Height: 1.8}
			m.Settle()
			var start motor.Body
			var path, farthest, landings float64
			for tick := range 600 {
				if tick == 480 {
					start, path, farthest, landings = m.Body, 0, 0, 0
				}
				before := m.Body
				acceleration := 15.0
				if m.Ground.Firm {
					acceleration = 50
				}
				drive(&m, vec(4*cos, 0, 4*sin), acceleration, 1.0/60)
				path, farthest = path+m.Position.Distance(before.Position), max(farthest, m.Position.Distance(start.Position))
				if m.Ground.Firm && !before.Ground.Firm {
					landings++
				}
			}
			if farthest > 1 {
				continue
			}
			if stops++; landings > 1 || path > 2*farthest+0.01 || !m.Ground.Firm && path < 0.01 {
				t.Errorf("%v landings and %.3f m within %.3f m, toward %#v from %#v", landings, path, farthest, vec(4*cos, 0, 4*sin), start)
			}
		}
		t.Log(stops, "stops")
	})
}
