package motor_test

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// The room's contents are pieces, which are switched off, moved and stopped as the capsule walks into corners.
func TestTheCacheChangesNothingAmongPieces(t *testing.T) {
	onPieces, wedged := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		r := rand.New(rand.NewPCG(seed, 2))
		movers, shapes := &motor.Movers{Space: new(space.Space)}, make([]*level.Level, 4)
		put := func(i int, enabled bool, step geom.Vec3) {
			pose := geom.Pose{Position: within(r, 0.3), Rotation: geom.Euler(0, pick(r, 0.0, 30), 0)}
			if r.IntN(2) == 0 {
				pose = geom.Pose{Rotation: geom.Identity()}
			}
			movers.Place(movers.Set(level.ID(i+1), shapes[i], enabled), geom.Pose{Position: pose.Position.Add(step), Rotation: pose.Rotation}, pose)
		}
		for i := range shapes {
			shapes[i] = build(t, soup(r).mesh())
			put(i, true, geom.Vec3{})
		}
		warm := motor.Motor{
			Body:   motor.Body{Position: within(r, 3).Mul(vec(1, 0.2, 1)), Up: up, Height: 1.8},
			Config: standard(), Level: build(t, soup(r).mesh()), Movers: movers, Seconds: 1.0 / 60,
			Cache: new(motor.Cache), Watch: new(space.Watch),
		}
		warm.Settle()
		turn, wish := pick(r, 0, 0, 0.002), geom.Vec3{}
		for tick := range 200 {
			if tick%50 == 0 {
				wish = within(r, 6).Mul(vec(1, 0, 1))
			}
			if r.IntN(20) == 0 {
				put(r.IntN(len(shapes)), r.IntN(3) > 0, within(r, pick(r, 0, 0, 0.01)))
			}
			warm.Up = warm.Up.Add(vec(turn, 0, 0)).Unit()
			before, cold := warm.Position, motor.Motor{Body: warm.Body, Config: warm.Config, Level: warm.Level, Movers: movers, Seconds: warm.Seconds}
			drive(&warm, wish, 1e6, warm.Seconds)
			drive(&cold, wish, 1e6, warm.Seconds)
			if warm.Body != cold.Body {
				t.Fatalf("tick %d: got %+v with a cache, and %+v with none", tick, warm.Body, cold.Body)
			}
			if warm.Ground.Mover != 0 {
				onPieces++
			}
			if warm.Position == before {
				wedged++
			}
		}
	})
	if onPieces == 0 || wedged == 0 {
		t.Errorf("%d ticks on pieces and %d wedged; want some of each", onPieces, wedged)
	}
}
