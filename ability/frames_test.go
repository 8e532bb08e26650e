package ability_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

// dice makes the same choices for every world that is played from one seed.
type dice struct{ *rand.Rand }

func (d dice) between(low, high float64) float64 { return geom.Lerp(low, high, d.Float64()) }
func (d dice) chance(oneIn int) bool             { return d.IntN(oneIn) == 0 }

func (d dice) point(half, low, high float64) geom.Vec3 {
	return vec(d.between(-half, half), d.between(low, high), d.between(-half, half))
}

func named(surface string, mesh level.Mesh) level.Mesh {
	mesh.Surfaces, mesh.SurfaceNames = slices.Repeat([]level.Surface{1}, len(mesh.Triangles)), []string{"", surface}
	return mesh
}

// yard is a floor with boxes of all sizes, slopes and surfaces on and over it.
func (d dice) yard() level.Mesh {
	mesh := box(-60, -1, -60, 60, 0, 60)
	for range 25 {
		size := d.point(2, 0.1, 1.5)
		block := named([]string{"stone", "stone", "ice", "belt", "grating"}[d.IntN(5)], level.BoxMesh(geom.Box{Min: size.Min(size.Neg()), Max: size.Max(size.Neg())}))
		pose := geom.Pose{Position: d.point(7, -0.5, 2.5), Rotation: geom.Euler(float64(d.IntN(2))*d.between(0, 60), d.between(0, 360), 0)}
		for i, v := range block.Vertices {
			block.Vertices[i] = pose.ToWorld(v)
		}
		mesh.Append(block)
	}
	return mesh
}

// moment is what a player can tell of a tick.
type moment struct {
	feet, velocity geom.Vec3
	support        amble.Support
	events         []amble.Event
}

// playYard plays a random game, in units of a scale, in a yard that moves at a velocity. With none, the yard is the level.
func playYard(t *testing.T, seed uint64, drift geom.Vec3, scale float64) (moments []moment) {
	d := dice{rand.New(rand.NewPCG(seed, 1))}
	tilt := geom.Upright([]geom.Vec3{{Y: 1}, d.point(1, -1, 1).Unit()}[d.IntN(2)], 0)
	at := func(v geom.Vec3) geom.Vec3 { return tilt.Rotate(v).Scale(scale) }
	mesh := d.yard()
	for i, v := range mesh.Vertices {
		mesh.Vertices[i] = at(v)
	}
	still, moving := expect.Must(level.New(mesh)), new(level.Level)
	if drift != (geom.Vec3{}) {
		still, moving = moving, still
	}
	w := expect.Must(amble.NewWorld(still, amble.Settings{Rate: rate, Gravity: at(vec(0, -10, 0))}))
	var deck amble.ID
	if moving.Len() > 0 {
		def := amble.DefaultPlatform(moving)
		def.Velocity = drift
		deck = expect.Must(w.AddPlatform(def))
	}
	ice, belt, grating := amble.DefaultSurface("ice"), amble.DefaultSurface("belt"), amble.DefaultSurface("grating")
	ice.Traction, ice.MaxSlope, belt.Velocity, grating.OneWay = 0.1, 15, at(d.point(2, 0, 0)), true
	for _, surface := range []amble.SurfaceDef{ice, belt, grating} {
		expect.Must(w.AddSurface(surface))
	}
	foot := d.point(3, 0, 0)
	expect.Must(w.AddLadder(amble.Ladder{Bottom: at(foot), Top: at(foot.Add(vec(0, 3, 0))), Yaw: d.between(0, 360), Width: 3 * scale, Platform: deck}))
	expect.Must(w.AddWater(amble.Water{Volume: amble.Volume{Center: at(d.point(6, 0, 0)), Radius: 3 * scale}, Flow: at(d.point(1, 0, 0)), Platform: deck}))

	hero := expect.Must(w.Spawn(athlete(scale), at(vec(12, 0.001, 0))))
	in := amble.Input{}
	for tick := range 500 {
		if tick%20 == 0 {
			feet := tilt.Inverse().Rotate(w.State(hero).Position.AddScaled(drift, -float64(tick)/rate)).Scale(1 / scale)
			way := d.point(5, 0, 0).Sub(feet) // back among the boxes
			in.Look, in.Move = rotator.FromDegrees(d.between(-60, 60), float64(int(geom.Heading(vec(0, 1, 0), way))), 0), geom.Vec2{X: d.between(-0.5, 0.5), Y: d.between(-0.2, 2)}
		}
		for _, button := range []amble.Buttons{amble.ButtonJump, amble.ButtonCrouch, amble.ButtonRun, amble.ButtonGame} {
			if d.chance(40) || in.Held&button&^amble.ButtonRun != 0 && d.chance(15) {
				in.Held ^= button
			}
		}
		if in.Events = nil; d.chance(100) {
			in.Events = []locomotion.Event{locomotion.Act(locomotion.ActionJump)}
		}
		if d.chance(200) {
			expect.OK(t, w.Impulse(hero, at(d.point(5, -2, 6))))
		}
		expect.OK(t, w.SetInput(hero, in))
		w.Step()
		s := w.State(hero)
		feet := s.Position.AddScaled(drift, -float64(tick+1)/rate)
		moments = append(moments, moment{feet.Scale(1 / scale), s.Velocity.Scale(1 / scale), s.Support, slices.Clone(w.Events())})
	}
	return moments
}

// athlete has every way of moving but flight, with each length, speed and acceleration in units of a scale.
func athlete(scale float64) amble.CharacterDef {
	def := amble.DefaultCharacter()
	climb, swim, mantle, slide, dash := ability.DefaultClimb(), ability.DefaultSwim(), ability.DefaultMantle(), ability.DefaultSlide(), ability.DefaultDash()
	def.Abilities, def.AirJumps = []amble.Ability{climb, mantle, swim, slide, dash}, 1
	for _, setting := range []*float64{
		&def.Radius, &def.Height, &def.CrouchHeight, &def.StepHeight, &def.SnapDistance, &def.Look.Offset.Y,
		&def.WalkSpeed, &def.RunSpeed, &def.CrouchSpeed, &def.JumpSpeed, &def.MaxFallSpeed, &def.Acceleration, &def.AirAcceleration,
		&climb.Speed, &climb.PushSpeed, &swim.Speed, &swim.Acceleration, &swim.RiseSpeed, &mantle.Reach, &mantle.Speed,
		&slide.Friction, &slide.Steering, &slide.MaxSpeed, &dash.Speed, &dash.ExitSpeed,
	} {
		*setting *= scale
	}
	return def
}

// parting returns the first tick on which two games differ, or -1.
func parting(a, b []moment) int {
	const tolerance = 1e-3
	for i := range a {
		sameEvents := slices.EqualFunc(a[i].events, b[i].events, func(x, y amble.Event) bool { return x.String() == y.String() })
		if a[i].feet.Distance(b[i].feet) > tolerance || a[i].velocity.Distance(b[i].velocity) > rate*tolerance || a[i].support != b[i].support || !sameEvents {
			return i
		}
	}
	return -1
}

// playAlike compares games with the same ones in a still yard.
func playAlike(t *testing.T, vary func(d dice) (drift geom.Vec3, scale float64)) {
	// Where rounding could decide: a plumb landing, a level dash into a crease, steps, the way up
	// through a grating, the seam of a wall, the end of a swim and the top of a jump.
	seeds := []uint64{100, 149, 462, 361, 776, 968, 518, 494, 603, 1118, 3255, 191, 660}
	for seed := range uint64(40) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		drift, scale := vary(dice{rand.New(rand.NewPCG(seed, 2))})
		want, got := playYard(t, seed, geom.Vec3{}, 1), playYard(t, seed, drift, scale)
		if i := parting(want, got); i >= 0 {
			t.Errorf("game %d, at %v and a scale of %v, on tick %d:\ngot  %+v\nwant %+v", seed, drift, scale, i+1, got[i], want[i])
		}
	}
}

func TestALevelThatMovesSteadilyPlaysAsOneThatStandsStill(t *testing.T) {
	playAlike(t, func(d dice) (geom.Vec3, float64) { return d.point(1, -1, 1).Scale([]float64{1, 10, 300}[d.IntN(3)]), 1 })
}

func TestAScaledWorldPlaysTheSame(t *testing.T) {
	playAlike(t, func(d dice) (geom.Vec3, float64) { return geom.Vec3{}, []float64{0.1, 0.37, 5}[d.IntN(3)] })
}

// A giant's skin stops at 2 cm, so its games are alike only to within that. It must still get where a human does.
func TestAWorldTenTimesTheSizePlaysAlike(t *testing.T) {
	var ends [2]geom.Vec3
	for i, scale := range []float64{1, 10} {
		mesh := floorWith(box(1, 0, -3, 30, 0.3, 3), box(2, 0, -3, 30, 0.6, 3), box(4, 0, -3, 30, 4, 3), box(6, 0, -3, 30, 6.5, 3), box(12, 0, -3, 30, 20, 3))
		for j, v := range mesh.Vertices {
			mesh.Vertices[j] = v.Scale(scale)
		}
		w := expect.Must(amble.NewWorld(expect.Must(level.New(mesh)), amble.Settings{Rate: rate, Gravity: vec(0, -10*scale, 0)}))
		expect.Must(w.AddLadder(amble.Ladder{Bottom: vec(4, 0.6, 0).Scale(scale), Top: vec(4, 4, 0).Scale(scale), Yaw: 90, Width: 0.6 * scale}))
		hero := expect.Must(w.Spawn(athlete(scale), geom.Vec3{}))
		for tick := range 7 * rate {
			in := east
			if tick > 4*rate {
				in.Held = amble.ButtonJump
			}
			expect.OK(t, w.SetInput(hero, in))
			w.Step()
		}
		ends[i] = w.State(hero).Position.Scale(1 / scale)
	}
	expect.NearVec(t, "where a human ends", ends[0], vec(11.696, 6.504, 0), 1e-3)
	expect.NearVec(t, "where a giant ends", ends[1], vec(11.698, 6.502, 0), 1e-3)
}
