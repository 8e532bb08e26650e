package amble_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

func TestSpeedIsTheSameInEveryDirection(t *testing.T) {
	for _, move := range []geom.Vec2{{Y: 1}, {X: 1, Y: 1}, {X: -0.6, Y: -0.8}, {X: 1e300}} {
		anyUp(t, nimble(), nil, func(t *testing.T, s *stage) {
			s.run(60, amble.Input{Move: move})
			length := math.Hypot(move.X, move.Y)
			expect.NearVec(t, "position", s.feet(), vec(5*move.X/length, 0, -5*move.Y/length), 0.01)
		})
	}
}

func TestAccelerationAndBraking(t *testing.T) {
	s := newStage(t, amble.DefaultCharacter())
	expect.Near(t, "speed after two ticks", s.run(2, moving(0, 1))[1].Velocity.Len(), 2*50.0/60, 1e-9)
	expect.Near(t, "top speed", s.run(10, moving(0, 1))[9].Velocity.Len(), 4, 1e-9)
	if rest := s.idle(10); rest[5].Position != rest[9].Position || rest[9].Velocity != (geom.Vec3{}) {
		t.Errorf("still moving at %v", rest[9].Velocity)
	}
}

func TestVelocityIsZeroAgainstAWall(t *testing.T) {
	s := newStage(t, amble.DefaultCharacter(), box(1, 0, -9, 2, 3, 9))
	expect.NearVec(t, "velocity", s.run(60, moving(1, 0))[59].Velocity, geom.Vec3{}, 1e-9)
}

func TestInputLastsOneTick(t *testing.T) {
	s := newStage(t, nimble())
	in := looking(40, 10)
	in.Move.Y = 1
	before := s.run(1, in)[0]
	s.Step()
	if after := s.state(); after.Position != before.Position || after.Look != before.Look {
		t.Errorf("without input it went to %v and looks %v", after.Position, after.Look)
	}
}

func TestJumpHeightDoesNotDependOnTheRate(t *testing.T) {
	for _, rate := range []float64{20, 60, 240} {
		s := &stage{t: t, tilt: geom.Identity(), World: expect.Must(amble.NewWorld(levelOf(floor), amble.Settings{Rate: rate, Gravity: vec(0, -10, 0)}))}
		s.spawn(nimble(), geom.Vec3{}).run(1, acting(locomotion.ActionJump))
		expect.Near(t, "peak", peak(s.idle(int(2*rate))), 1.25, 0.01)
		if jumps, lands := s.ticksWith("jump"), s.ticksWith("land"); len(jumps) != 1 || len(lands) != 1 {
			t.Errorf("at %v Hz: jumped on %v and landed on %v", rate, jumps, lands)
		}
	}
}

func TestAShortPressGivesALowJump(t *testing.T) {
	height := func(held int) float64 {
		s := newStage(t, nimble())
		return peak(append(s.run(held, holding(amble.ButtonJump)), s.idle(60)...))
	}
	expect.Near(t, "a held jump", height(40), 1.25, 0.01)
	// After a tenth of a second it is 0.45 m up at 4 m/s, of which half is kept.
	expect.Near(t, "a jump held for six ticks", height(6), 0.45+2*2/20.0, 0.01)

	s := newStage(t, nimble())
	s.run(1, amble.Input{Pressed: amble.ButtonJump})
	s.run(200, amble.Input{})
	s.wantEvent("jump", 1)
	s.run(200, holding(amble.ButtonJump))
	s.wantEvent("jump", 1, 202)
}

func TestCoyoteTime(t *testing.T) {
	for late, jumps := range map[int]int{0: 1, 5: 1, 6: 0, 12: 0} {
		def := nimble()
		def.CoyoteTime = 0.1
		s := emptyStage(t, box(-1, -1, -1, 1, 0, 1)).spawn(def, geom.Vec3{})
		for s.state().Grounded {
			s.run(1, moving(1, 0))
		}
		s.run(late, moving(1, 0))
		s.run(2, acting(locomotion.ActionJump))
		if got := len(s.ticksWith("jump")); got != jumps {
			t.Errorf("%d ticks late: %d jumps, want %d", late, got, jumps)
		}
	}
}

func TestJumpBuffer(t *testing.T) {
	for early, want := range map[int][]amble.Tick{4: {1, 62}, 12: {1}} {
		def := nimble()
		def.JumpSpeed = 5.04 // lands during tick 61
		s := newStage(t, def)
		s.run(1, acting(locomotion.ActionJump))
		s.idle(60 - early)
		s.run(30, holding(amble.ButtonJump))
		s.wantEvent("jump", want...)
	}
}

func TestAirJumpsAreCountedAndComeBack(t *testing.T) {
	def := nimble()
	def.AirJumps, def.JumpBuffer = 2, 0
	s := newStage(t, def)
	for range 2 {
		for range 5 {
			s.run(1, acting(locomotion.ActionJump))
			s.idle(9)
		}
		s.idle(150)
	}
	s.wantEvent("jump", 1, 11, 21, 201, 211, 221)
}

func TestGaits(t *testing.T) {
	s := newStage(t, nimble())
	for _, step := range []struct {
		action locomotion.Action
		speed  float64
	}{
		{locomotion.ActionRun, 8}, {locomotion.ActionWalk, 5}, {locomotion.ActionToggleRun, 8},
		{locomotion.ActionCrouch, 2}, {locomotion.ActionWalk, 2}, {locomotion.ActionToggleCrouch, 5},
		{locomotion.ActionToggleCrouch, 2}, {locomotion.ActionStandUp, 5},
		{locomotion.ActionSelect, 5}, {locomotion.ActionInvalidTarget, 5}, {locomotion.ActionGame + 2, 5},
	} {
		s.run(1, acting(step.action))
		expect.Near(t, "speed after "+step.action.String(), s.speed(moving(1, 0)), step.speed, 1e-6)
	}
	s.wantEvent("select", 17)
	s.wantEvent("invalid_target", 19)
	s.wantEvent("action:130", 21)

	for buttons, speed := range map[amble.Buttons]float64{amble.ButtonRun: 8, amble.ButtonRun | amble.ButtonCrouch: 2} {
		expect.Near(t, "speed with buttons", s.speed(amble.Input{Move: geom.Vec2{X: 1}, Held: buttons}), speed, 1e-6)
		expect.Near(t, "speed once they are up", s.speed(moving(1, 0)), 5, 1e-6)
	}
}

func TestStandsUpByItselfOnceThereIsRoom(t *testing.T) {
	anyUp(t, nimble(), []geom.Box{box(1, 1.2, -5, 3, 3, 5)}, func(t *testing.T, s *stage) {
		s.run(60, amble.Input{Move: geom.Vec2{X: 1}, Held: amble.ButtonCrouch})
		expect.Near(t, "height under the ceiling", s.idle(5)[4].Height, 1, 0)
		expect.Near(t, "eyes under the ceiling", s.from(s.state().Head()).Y, 1.65/1.8, skin)
		expect.Near(t, "height past it", s.run(60, moving(1, 0))[59].Height, 1.8, 0)
	})
}

func TestFallingOutIsReportedOnce(t *testing.T) {
	s := emptyStage(t, box(-1, -1, -1, 1, 0, 1)).spawn(nimble(), vec(5, 0, 0))
	s.idle(300)
	s.wantEvent("out_of_bounds", 123) // 21 m at 10 m/s² take 2.05 s
	expect.OK(t, s.Teleport(s.hero, geom.Vec3{}))
	if state := s.idle(1)[0]; !state.Grounded || state.Teleports != 1 {
		t.Errorf("after a teleport: %+v", state)
	}
	s.wantEvent("teleport", 301)
	s.wantEvent("land")
}

func TestImpulse(t *testing.T) {
	def := nimble()
	def.AirAcceleration = 0
	s := newStage(t, def)
	expect.OK(t, s.Impulse(s.hero, vec(3, 10, 0)))
	expect.Near(t, "peak", peak(s.idle(130)), 5, 0.01)
	expect.Near(t, "distance", s.feet().X, 6, 0.06)
}

func TestGroundHasNormalAndSurface(t *testing.T) {
	mesh := level.Mesh{
		Vertices:  []geom.Vec3{vec(-9, -3, 9), vec(9, 3, 9), vec(0, 0, -9)},
		Triangles: [][3]uint32{{0, 1, 2}}, Surfaces: []level.Surface{1}, SurfaceNames: []string{"", "ice"},
	}
	s := tiltedStage(t, vec(0, 1, 0), mesh).spawn(nimble(), vec(0, 0.1, 0))
	ground := s.idle(20)[19].Ground
	expect.NearVec(t, "normal", ground.Normal, vec(-1, 3, 0).Unit(), 1e-9)
	if name := s.SurfaceName(ground.Platform, ground.Surface); name != "ice" {
		t.Errorf("stands on %q", name)
	}
}

func TestIgnoredLayersArePassedThrough(t *testing.T) {
	mesh, gate := meshOf(floor), meshOf(box(1, 0, -5, 2, 3, 5))
	gate.Layers = slices.Repeat([]level.Layer{3}, len(gate.Triangles))
	mesh.Append(gate)
	for ignored, x := range map[level.Layers]float64{0: 0.7, 1 << 3: 5} {
		def := nimble()
		def.IgnoreLayers = ignored
		s := tiltedStage(t, vec(0, 1, 0), mesh).spawn(def, geom.Vec3{})
		expect.Near(t, "x", s.run(60, moving(1, 0))[59].Position.X, x, skin)
	}
}

func TestRemovalKeepsTheOthers(t *testing.T) {
	s := newStage(t, nimble())
	first := s.hero
	s.spawn(nimble(), vec(5, 0, 0)).run(1, acting(locomotion.ActionJump))
	hash := s.HashCharacter(s.hero)
	expect.OK(t, s.Remove(first))
	if s.State(first).ID != 0 || s.HashCharacter(s.hero) != hash || len(s.States()) != 1 {
		t.Error("the wrong character is gone or changed")
	}
	expect.Error(t, s.Remove(first), "ID 1")
	expect.Error(t, s.SetInput(first, amble.Input{}), "ID 1")
	if id := expect.Must(s.Spawn(nimble(), geom.Vec3{})); id != 3 {
		t.Errorf("the next ID is %d", id)
	}
}

func TestBadDefinitionsNameTheField(t *testing.T) {
	s := newStage(t, nimble())
	for word, spoil := range map[string]func(*amble.CharacterDef){
		"radius: is -1":   func(d *amble.CharacterDef) { d.Radius = -1 },
		"height: is 0.2":  func(d *amble.CharacterDef) { d.Height = 0.2 },
		"walk_speed":      func(d *amble.CharacterDef) { d.WalkSpeed = math.NaN() },
		"max_slope":       func(d *amble.CharacterDef) { d.MaxSlope = 120 },
		"movement":        func(d *amble.CharacterDef) { d.Movement = 99 },
		"layer":           func(d *amble.CharacterDef) { d.Layer = 32 },
		"look.offset[1]":  func(d *amble.CharacterDef) { d.Look.Offset.Y = math.Inf(1) },
		"look.min_pitch":  func(d *amble.CharacterDef) { d.Look.MinPitch, d.Look.MaxPitch = 10, 0 },
		"ability[0]":      func(d *amble.CharacterDef) { d.Abilities = []amble.Ability{nil} },
		"jump.button":     func(d *amble.CharacterDef) { d.Jump.Button = 0 },
		"run.blocks":      func(d *amble.CharacterDef) { d.Run.Blocks = []string{"fly"} },
		"the limit is 32": func(d *amble.CharacterDef) { d.Presets = make([]amble.Preset, 33) },
	} {
		def := nimble()
		spoil(&def)
		_, err := s.Spawn(def, geom.Vec3{})
		expect.Error(t, err, word)
	}
	def := nimble()
	expect.Error(t, def.Set(amble.Values{"radius": 0.5, "walk_sped": 3}), "walk_sped: unknown key; did you mean walk_speed?")
	expect.Error(t, def.Set(amble.Values{"air_jumps": 1.5}), "a whole number")
	expect.Error(t, def.Set(amble.Values{"ability": []any{amble.Values{"type": "soar"}}}), `"soar"`)
	if !reflect.DeepEqual(def, nimble()) {
		t.Error("a failed Set changed the definition")
	}
	_, err := amble.NewWorld(s.Level(), amble.Settings{})
	expect.Error(t, err, "rate")
}

func TestBadCommandsChangeNothing(t *testing.T) {
	s := newStage(t, nimble())
	hash, nan := s.Hash(), vec(0, math.NaN(), 0)
	second := func(_ amble.ID, err error) error { return err }
	for word, err := range map[string]error{
		"position":     second(s.Spawn(nimble(), nan)),
		"want at most": s.Teleport(s.hero, vec(1e30, 0, 0)),
		"impulse":      s.Impulse(s.hero, nan),
		"look":         s.ForceLook(s.hero, math.Inf(1), 0),
		"input.move":   s.SetInput(s.hero, moving(math.NaN(), 0)),
		"input.head":   s.SetInput(s.hero, amble.Input{Tracked: true, Head: nan}),
		"events[0]":    s.SetInput(s.hero, amble.Input{Events: []locomotion.Event{locomotion.MoveBy(nan)}}),
		"limit is 16":  s.SetInput(s.hero, amble.Input{Events: make([]locomotion.Event, 17)}),
		`"swim"`:       s.SetPreset(s.hero, "swim", true),
		"shape":        second(s.AddPlatform(amble.DefaultPlatform(nil))),
		"platform":     s.MovePlatform(s.hero, geom.Pose{}),
		"neither":      second(s.AddTrigger(amble.Trigger{})),
		"strength":     second(s.AddGravityField(amble.GravityField{Strength: math.NaN()})),
	} {
		expect.Error(t, err, word)
	}
	if s.Hash() != hash {
		t.Error("the hash changed")
	}
}

func TestDefinitionsSurviveTheirBinaryForm(t *testing.T) {
	def := nimble()
	expect.OK(t, def.Set(amble.Values{
		"movement": amble.Tank, "ignore_layers": []int{1, 31}, "look": amble.Values{"offset": vec(0, 1, 0.1)},
		"ability": []amble.Values{{"type": "probe", "button": "game3+run"}},
		"state":   []amble.Values{{"name": "slow", "walk_speed": 1}},
	}))
	var read amble.CharacterDef
	expect.OK(t, read.UnmarshalBinary(expect.Must(def.MarshalBinary())))
	probe, found := amble.Find[*Probe](&read)
	if !reflect.DeepEqual(expect.Must(read.Values()), expect.Must(def.Values())) || read.IgnoreLayers != 1<<1|1<<31 ||
		!found || probe.Button != amble.ButtonGame<<3|amble.ButtonRun {
		t.Errorf("read back %+v", read)
	}
}

func anyInput() *rapid.Generator[amble.Input] {
	number := rapid.OneOf(rapid.Float64Range(-2, 2), rapid.Float64Range(-1e300, 1e300), rapid.Just(0.0))
	return rapid.Custom(func(t *rapid.T) amble.Input {
		x := func() float64 { return number.Draw(t, "number") }
		pose := func() geom.Pose {
			return geom.Pose{Position: vec(x(), x(), x()), Rotation: geom.Quat{X: x(), Y: x(), Z: x(), W: 1}}
		}
		in := amble.Input{
			Move: geom.Vec2{X: x(), Y: x()}, Aim: geom.Vec2{X: x()}, Head: vec(x(), x(), x()), Hands: [2]geom.Pose{pose(), pose()},
			Look: rapid.Make[rotator.Rotator]().Draw(t, "look"), Game: rapid.Make[[8]byte]().Draw(t, "game"),
			Held: rapid.Make[amble.Buttons]().Draw(t, "held"), Pressed: rapid.Make[amble.Buttons]().Draw(t, "pressed"),
			Tracked: rapid.Bool().Draw(t, "tracked"), Recentered: rapid.Bool().Draw(t, "recentered"),
		}
		for range rapid.IntRange(0, 3).Draw(t, "events") {
			_ = in.Handle(locomotion.Event{
				Translation: locomotion.Translation(rapid.IntRange(0, 4).Draw(t, "translation")),
				Rotation:    locomotion.Rotation(rapid.IntRange(0, 3).Draw(t, "rotation")),
				Action:      locomotion.Action(rapid.IntRange(0, 9).Draw(t, "action")),
				Pose:        pose(), Spin: vec(x(), x(), x()),
			})
		}
		return in
	})
}

func TestWhatIsJournaledIsWhatIsSimulated(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		def := nimble()
		def.Limits.Tracking, def.Limits.Locomotion = true, true
		def.Untrusted, def.Limits.TeleportRange = rapid.Bool().Draw(rt, "untrusted"), 10
		client, server := newStage(t, def, box(1, 0, -1, 2, 1, 1)), newStage(t, def, box(1, 0, -1, 2, 1, 1))
		journal := client.NewJournal()
		for _, in := range rapid.SliceOfN(anyInput(), 1, 5).Draw(rt, "inputs") {
			state := client.run(1, in)[0]
			expect.OK(rt, server.Play(journal.Take(nil)))
			if client.Hash() != server.Hash() || !state.Head().IsFinite() {
				rt.Fatalf("input %+v\nstate %+v", in, state)
			}
		}
	})
}

func TestARunningJumpLeavesASlope(t *testing.T) {
	slope := level.Mesh{Vertices: []geom.Vec3{vec(-50, -42, 50), vec(-50, -42, -50), vec(50, 42, 0)}, Triangles: [][3]uint32{{0, 1, 2}}}
	s := tiltedStage(t, vec(0, 1, 0), slope).spawn(with(amble.Values{"walk_speed": 8}), vec(0, 0.1, 0))
	s.run(10, moving(1, 0))
	if state := s.run(20, amble.Input{Move: geom.Vec2{X: 1}, Held: amble.ButtonJump})[19]; state.AirTicks != 20 {
		t.Errorf("in the air for %d ticks of 20", state.AirTicks)
	}
}

func TestAKnockDoesNotSwallowAJump(t *testing.T) {
	s := newStage(t, nimble())
	expect.OK(t, s.Impulse(s.hero, vec(0, 0.5, 0)))
	s.run(1, acting(locomotion.ActionJump))
	expect.Near(t, "peak", peak(s.idle(60)), 1.25, 0.01)
}
