package ability_test

import (
	"fmt"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
)

// pool has a rim at x = 1, a bottom 5 m down, and from x = 15 a beach that rises to x = 25.
func pool() level.Mesh {
	beach := box(15, -6, -20, 25, 0, 20)
	for i, v := range beach.Vertices {
		if v.X == 15 && v.Y == 0 {
			beach.Vertices[i].Y = -5
		}
	}
	for _, part := range []level.Mesh{box(-20, -6, -20, 1, 0, 20), box(1, -6, -20, 15, -5, 20), box(25, -6, -20, 60, 0, 20)} {
		beach.Append(part)
	}
	return beach
}

// flood fills the pool to 0.2 m below its rim.
func (s *stage) flood(flow geom.Vec3) {
	middle, half := s.place.ToWorld(vec(13, -3.2, 0)), vec(13, 3, 20)
	volume := amble.Volume{Box: geom.Box{Min: middle.Sub(half), Max: middle.Add(half)}, Rotation: s.place.Rotation}
	expect.Must(s.AddWater(amble.Water{Volume: volume, Flow: s.place.Rotation.Rotate(flow)}))
}

func (s *stage) eyesAboveWater() float64 { return s.place.ToLocal(s.state().Head()).Y + 0.2 }

func TestASwimmerPlungesFloatsDivesAndWadesOut(t *testing.T) {
	anyUp(t, nimble(ability.DefaultSwim()), pool(), func(t *testing.T, s *stage) {
		s.flood(geom.Vec3{})
		s.run(30, east)
		s.idle(300)
		expect.Near(t, "the eyes afloat", s.eyesAboveWater(), 0.165, 0.01)
		dive := looking(90, -60)
		dive.Move.Y = 1
		s.run(40, dive)
		expect.NearVec(t, "the velocity of a dive", s.local(s.state().Velocity), vec(1.5, -2.598, 0), 0.01)
		s.run(1, amble.Input{Pressed: amble.ButtonJump})
		s.wantEvent("jump")
		s.run(90, amble.Input{Held: amble.ButtonJump})
		expect.Near(t, "the eyes after swimming up", s.eyesAboveWater(), 0.165, 0.05)
		s.run(500, east)
		s.standsAt(0)
		expect.Equal(t, "swims", s.count("start:swim"), 1)
	})
}

func TestACurrentCarriesASwimmerButNoOneElse(t *testing.T) {
	s := newStage(t, nimble(ability.DefaultSwim()), pool())
	s.flood(vec(0, 0, 2))
	diver := expect.Must(s.Spawn(nimble(), vec(9, -3, 0)))
	expect.OK(t, s.Teleport(s.hero, vec(5, -2, 0)))
	s.idle(200)
	expect.NearVec(t, "the velocity", s.state().Velocity, vec(0, 0, 2), 1e-3)
	expect.NearVec(t, "one who cannot swim", s.State(diver).Position, vec(9, -5, 0), skin)
}

func TestAPoolIsLeftByItsRimOrByAJump(t *testing.T) {
	for _, abilities := range [][]amble.Ability{{ability.DefaultSwim(), ability.DefaultMantle()}, {ability.DefaultMantle(), ability.DefaultSwim()}} {
		s := newStage(t, nimble(abilities...), pool())
		s.flood(geom.Vec3{})
		expect.OK(t, s.Teleport(s.hero, vec(2, -2, 0)))
		s.idle(120)
		s.run(25, amble.Input{Held: amble.ButtonJump})
		expect.Near(t, "the eyes in a jump", s.eyesAboveWater(), 1.38, 0.05)
		s.idle(240)
		s.run(90, west)
		s.standsAt(0)
		expect.Equal(t, "mantles", s.count("start:mantle"), 1)
	}
}

func TestAnUntrustedSwimmerCannotSpendTheCurrent(t *testing.T) {
	for name, upstream := range map[string]func(tick int) amble.Input{
		"by the head": func(tick int) amble.Input {
			return amble.Input{Tracked: true, Head: vec(-0.15*float64(tick), 1.65, 0)}
		},
		"by steps": func(int) amble.Input {
			return amble.Input{Events: []locomotion.Event{{Translation: locomotion.TranslationRelative, Pose: geom.Pose{Position: vec(-0.5, 0, 0)}}}}
		},
	} {
		def := nimble(ability.DefaultSwim())
		def.Untrusted, def.Limits.Tracking, def.Limits.Locomotion = true, true, true
		s := newStage(t, def, box(-99, -9, -99, 99, -8, 99))
		expect.Must(s.AddWater(amble.Water{Volume: amble.Volume{Box: geom.Box{Min: vec(-99, -8, -99), Max: vec(99, 1.6, 99)}}, Flow: vec(8, 0, 0)}))
		from := 0.0
		for tick := range 4 * rate {
			if s.run(1, upstream(tick)); tick == 3*rate-1 {
				from = s.feet().X
			}
		}
		if speed := s.feet().X - from; speed < 8-3-0.1 {
			t.Errorf("%s, a swimmer of 3 m/s goes down a current of 8 at %.2f", name, speed)
		}
	}
}

func TestHoppingThroughWaterIsNoFasterThanSwimming(t *testing.T) {
	for _, flow := range []float64{0, -5} {
		s := newStage(t, nimble(ability.DefaultSwim()), box(-99, -9, -99, 99, -8, 99))
		expect.Must(s.AddWater(amble.Water{Volume: amble.Volume{Box: geom.Box{Min: vec(-99, -8, -99), Max: vec(99, 1.5, 99)}}, Flow: vec(flow, 0, 0)}))
		s.idle(rate)
		from := s.feet().X
		s.run(4*rate, amble.Input{Move: east.Move, Held: amble.ButtonRun | amble.ButtonJump, Pressed: amble.ButtonJump})
		if speed := (s.feet().X - from) / 4; speed > 3+flow+0.01 || s.count("jump") < 3 {
			t.Errorf("in a current of %v, %d hops made %.2f m/s", flow, s.count("jump"), speed)
		}
	}
}

// bank rises toward +X at an angle, and meets y = 0 at x = 6.
func bank(degrees, yaw float64) level.Mesh {
	mesh, pose := box(-30, -1, -60, 30, 0, 60), geom.Pose{Position: vec(6, 0, 0), Rotation: geom.Euler(0, yaw, 0).Mul(geom.AxisAngle(vec(0, 0, 1), degrees))}
	for i, v := range mesh.Vertices {
		mesh.Vertices[i] = pose.ToWorld(v)
	}
	return mesh
}

func TestASwimmerRestsAtABankThatIsTooSteepAndWadesUpAnyOther(t *testing.T) {
	corner := bank(55, 30)
	corner.Append(bank(60, -40))
	for name, c := range map[string]struct {
		shore level.Mesh
		wades bool
	}{
		"44": {bank(44, 20), true}, "50": {bank(50, 0), false}, "80": {bank(80, 0), false}, "aslant": {bank(55, 25), false}, "a corner": {corner, false},
	} {
		for _, speed := range []float64{3, 15} {
			t.Run(fmt.Sprint(name, " at ", speed), func(t *testing.T) {
				swim := ability.DefaultSwim()
				swim.Speed = speed
				anyUp(t, nimble(swim), c.shore, func(t *testing.T, s *stage) {
					middle, half := s.place.ToWorld(vec(0, -9, 0)), vec(60, 9, 60)
					expect.Must(s.AddWater(amble.Water{Volume: amble.Volume{Box: geom.Box{Min: middle.Sub(half), Max: middle.Add(half)}, Rotation: s.place.Rotation}}))
					expect.OK(t, s.Teleport(s.hero, s.place.ToWorld(vec(0, -1.5, 0))))
					highest := -9.0
					for range 180 {
						s.run(1, east)
						highest = max(highest, s.feet().Y)
					}
					expect.Equal(t, "swims", s.count("start:swim"), 1)
					if expect.Equal(t, "it stands", s.state().Grounded, c.wades); !c.wades {
						expect.Near(t, "the highest that the feet came", highest, -1.485, 0.02)
						expect.Equal(t, "it has come to the bank", s.feet().X > 2.5, true)
					}
				})
			})
		}
	}
}

func TestOneWhoSwimsLevelKeepsItsDepthUnlessItIsAwash(t *testing.T) {
	for from, want := range map[float64]float64{-1.95: -1.685, -3: -3} {
		s := newStage(t, nimble(ability.DefaultSwim()), pool())
		s.flood(geom.Vec3{})
		expect.OK(t, s.Teleport(s.hero, vec(2, from, 0)))
		s.run(120, east)
		expect.Near(t, "the height", s.feet().Y, want, 0.02)
	}
}
