package view_test

import (
	"math"
	"strconv"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/view"
)

func TestAWalkIsEvenOnEveryFrame(t *testing.T) {
	anyRate(t, nimble(), func(t *testing.T, g *game) {
		g.play(0.1, forward)
		for range g.frames(1) {
			feet, eyes := g.figure().Body.Position, g.Eyes().Position
			g.frame(forward)
			expect.Near(t, "the body's speed", g.figure().Body.Position.Distance(feet)*g.fps, 5, 1e-6)
			expect.Near(t, "the camera's speed", g.Eyes().Position.Distance(eyes)*g.fps, 5, 1e-6)
			expect.Near(t, "the figure's speed", g.figure().Speed, 5, 1e-6)
		}
	})
}

func TestARiderTurnsEvenlyAndStaysOnItsPlatform(t *testing.T) {
	for name, fps := range frameRates {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, fps, nimble())
			def := amble.DefaultPlatform(expect.Must(level.New(box(-3, 0, -3, 3, 1, 3))))
			def.Spin, def.Velocity = 90, vec(1, 2, 0)
			lift := expect.Must(g.world.AddPlatform(def))
			expect.OK(t, g.world.Teleport(g.hero, vec(2, 1, 0)))
			g.play(0.1, view.Sample{})
			for range g.frames(1) {
				before := g.heading(g.Eyes())
				g.frame(view.Sample{})
				expect.NearAngle(t, "the camera's heading", g.heading(g.Eyes()), before+90/fps, 1e-4)
				expect.Near(t, "the turn rate", g.figure().TurnRate, 90, 1e-3)
				pose, _ := g.Platform(lift)
				expect.NearVec(t, "the eyes on the platform", pose.ToLocal(g.Eyes().Position), vec(2, 2.654, 0), 0.001)
				if same, _ := g.Scene.Platform(lift, g.Clock.Alpha()); same != pose {
					t.Fatalf("the scene has the platform at %v, and the loop at %v", same, pose)
				}
			}
		})
	}
}

func TestAJumpInPositionIsNotSmeared(t *testing.T) {
	for name, jump := range map[string]func(*game, geom.Vec3) error{
		"a command":  func(g *game, to geom.Vec3) error { return g.world.Teleport(g.hero, to) },
		"a teleport": func(g *game, to geom.Vec3) error { return g.Controls.Handle(locomotion.MoveFeetTo(to)) },
		"a step":     func(g *game, to geom.Vec3) error { return g.Controls.Handle(locomotion.MoveBy(to)) },
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, 144, nimble())
			g.play(0.1, view.Sample{})
			expect.OK(t, jump(g, vec(0.5, 0, 0)))
			for range 10 {
				g.frame(view.Sample{})
				x := g.figure().Body.Position.X
				expect.Near(t, "x", x, math.Round(2*x)/2, 1e-9)
				expect.Near(t, "the speed", g.figure().Speed, 0, 1e-6)
			}
			expect.Near(t, "the last x", g.Eyes().Position.X, 0.5, 1e-9)
		})
	}
}

func TestARespawnShowsWholeBeforeAnyTick(t *testing.T) {
	g := newGame(t, 144, nimble())
	g.play(0.1, forward)
	expect.OK(t, g.world.Teleport(g.hero, vec(9, 0, 9)))
	expect.OK(t, g.world.ForceLook(g.hero, 180, 0))
	expect.NearVec(t, "the eyes", g.Eyes().Position, vec(9, 1.65, 9), 0.01)
	expect.NearAngle(t, "the heading", g.heading(g.Eyes()), 180, 0.01)
}

func TestAJumpInRotationIsNotSmeared(t *testing.T) {
	eightWay := amble.DefaultCharacter()
	eightWay.Abilities = []amble.Ability{ability.DefaultRestrictRotation()}
	for name, c := range map[string]struct {
		def  amble.CharacterDef
		turn func(*game) error
	}{
		"a snap turn":      {nimble(), func(g *game) error { return g.Controls.Handle(locomotion.TurnBy(geom.AxisAngle(g.up, -45))) }},
		"an absolute turn": {nimble(), func(g *game) error { return g.Controls.Handle(locomotion.TurnTo(geom.Upright(g.up, 45))) }},
		"a forced look":    {nimble(), func(g *game) error { return g.world.ForceLook(g.hero, 45, 0) }},
		"a heading grid":   {eightWay, func(g *game) error { g.Controls.SetLook(45, 0); return nil }},
	} {
		t.Run(name, func(t *testing.T) {
			anyRate(t, c.def, func(t *testing.T, g *game) {
				g.play(0.1, view.Sample{})
				expect.OK(t, c.turn(g))
				for range 10 {
					g.frame(view.Sample{})
					for what, pose := range map[string]geom.Pose{"the camera": g.Eyes(), "the body": g.figure().Body} {
						if yaw := g.heading(pose); math.Abs(math.Remainder(yaw, 45)) > 0.01 {
							t.Fatalf("%s is drawn at %v", what, yaw)
						}
					}
					expect.Near(t, "the turn rate", g.figure().TurnRate, 0, 0.01)
				}
				expect.NearAngle(t, "the body's heading", g.heading(g.figure().Body), 45, 0.01)
				expect.NearAngle(t, "the camera's heading", g.heading(g.Eyes()), 45, 0.01)
			})
		})
	}
}

func TestABodyAtFullTurningSpeedIsEven(t *testing.T) {
	g := newGame(t, 144, amble.DefaultCharacter())
	g.Controls.SetLook(170, 0)
	g.play(0.05, view.Sample{})
	for range 20 {
		before := g.heading(g.figure().Body)
		g.frame(view.Sample{})
		expect.NearAngle(t, "the body's heading", g.heading(g.figure().Body), before+5, 1e-6)
	}
}

// steepestRise plays a while and returns how fast, at most, the camera went up or down.
func (g *game) steepestRise(seconds float64, sample view.Sample) (speed float64) {
	for range g.frames(seconds) {
		before := g.Eyes().Position
		g.frame(sample)
		speed = max(speed, math.Abs(g.Eyes().Position.Sub(before).Dot(g.up))*g.fps)
	}
	return speed
}

func TestTheEyesEaseOverACrouchAndAStair(t *testing.T) {
	for name, c := range map[string]struct {
		sample view.Sample
		height float64
	}{
		"crouch":      {view.Sample{Held: amble.ButtonCrouch}, 1.65 / 1.8},
		"VR crouch":   {view.Sample{Held: amble.ButtonCrouch, Tracked: true, Head: standing.Head}, 1.6 - 0.8},
		"up a stair":  {forward, 1.65 + 0.28},
		"VR, a stair": {view.Sample{Move: forward.Move, Tracked: true, Head: standing.Head}, 1.6 + 0.28},
	} {
		t.Run(name, func(t *testing.T) {
			var steepest [2]float64
			for i, halfLife := range []float64{0, view.DefaultScene().EyeHalfLife} {
				g := newGame(t, 144, nimble(), box(-5, 0, -50, 5, 0.28, -1))
				g.Scene.EyeHalfLife = halfLife
				g.play(0.1, view.Sample{Tracked: c.sample.Tracked, Head: c.sample.Head})
				steepest[i] = g.steepestRise(1, c.sample)
				expect.Near(t, "the eyes' height", g.Eyes().Position.Y, c.height, 0.01)
			}
			if steepest[1] > steepest[0]/3 {
				t.Errorf("the eyes moved at %v m/s, against %v without easing", steepest[1], steepest[0])
			}
		})
	}
}

func TestTheEyesDoNotLagOnARampOrInAJump(t *testing.T) {
	ramp := level.Mesh{Vertices: []geom.Vec3{vec(-50, 0, -1), vec(50, 0, -1), vec(0, 30, -60)}, Triangles: [][3]uint32{{0, 1, 2}}}
	g := newGame(t, 144, nimble(), ramp)
	for _, held := range []amble.Buttons{0, amble.ButtonJump} {
		for range g.frames(1) {
			g.frame(view.Sample{Move: forward.Move, Held: held})
			expect.Near(t, "the eyes above the feet", g.Eyes().Position.Y-g.figure().Body.Position.Y, 1.65, 0.001)
		}
	}
	if g.events["jump"] != 1 || g.figure().Body.Position.Y < 3 {
		t.Errorf("the hero got to %v with events %v", g.figure().Body.Position, g.events)
	}
}

func TestFiguresComeAndGoWithTheirCharacters(t *testing.T) {
	g := newGame(t, 144, nimble())
	other := expect.Must(g.world.Spawn(nimble(), vec(5, 0, 0)))
	g.BeforeStep = func() { expect.OK(t, g.world.SetInput(other, amble.Input{Move: geom.Vec2{X: 1}})) }
	if figure, found := g.Figure(other); !found || figure.Body.Position.X != 5 {
		t.Errorf("the newcomer is %+v, %v", figure, found)
	}
	g.play(1, forward)
	eyes := g.Eyes()
	expect.OK(t, g.world.Remove(g.hero))
	if _, found := g.Figure(g.hero); found {
		t.Error("the hero is still drawn")
	}
	g.play(1, forward)
	expect.NearVec(t, "the camera without a hero", g.Eyes().Position, eyes.Position, 0)
	figure, _ := g.Figure(other)
	expect.Near(t, "the other's x, a tick behind", figure.Body.Position.X, 15-5.0/60, 1e-6)
	if _, found := g.Platform(other); found {
		t.Error("a character is taken for a platform")
	}
}

func TestARewindIsNotSmeared(t *testing.T) {
	g := newGame(t, 144, nimble())
	var start amble.Snapshot
	g.world.Save(&start)
	g.play(1.01, forward)
	expect.OK(t, g.world.Restore(&start))
	expect.NearVec(t, "the feet", g.figure().Body.Position, geom.Vec3{}, 0.01)
}

func TestBetweenTwoStates(t *testing.T) {
	from := amble.State{Up: vec(0, 1, 0), Height: 2, Yaw: 350}
	to := amble.State{Up: vec(0, 1, 0), Height: 1, Yaw: 30, Position: vec(4, 0, 0)}
	for _, c := range []struct{ t, x, yaw float64 }{{0.25, 1, 0}, {-1, 0, 350}, {2, 4, 30}, {math.NaN(), 0, 350}} {
		figure := view.Between(&from, &to, c.t)
		expect.Near(t, "x", figure.Body.Position.X, c.x, 1e-9)
		expect.Near(t, "the height", figure.Height, 2-c.x/4, 1e-9)
		expect.NearAngle(t, "the heading", geom.Heading(to.Up, figure.Body.Rotation.Forward()), c.yaw, 1e-6)
	}
	to.Teleports++
	expect.Near(t, "x across a teleport", view.Between(&from, &to, 0.25).Body.Position.X, 4, 0)
}

// busyFrame returns a frame that uses every part of the package, among a crowd.
func busyFrame(t testing.TB, crowd int) func() {
	g := newGame(t, 144, nimble())
	for i := range crowd {
		expect.Must(g.world.Spawn(nimble(), vec(float64(i%30), 0, float64(i/30))))
	}
	lift := expect.Must(g.world.AddPlatform(amble.DefaultPlatform(expect.Must(level.New(box(0, 9, 0, 1, 10, 1))))))
	slider, arm, vignette := locomotion.DefaultSlider(), view.DefaultArm(), view.DefaultVignette()
	slider.Update(geom.Vec2{X: 1})
	g.Controls.Broadcasters = []locomotion.Broadcaster{slider}
	return func() {
		_, _ = g.Frame(1/g.fps, view.Sample{Move: forward.Move, Turn: geom.Vec2{X: 1}, Pressed: amble.ButtonJump})
		for _, state := range g.world.States() {
			figure, _ := g.Figure(state.ID)
			vignette.Update(figure, 1/g.fps)
		}
		g.Platform(lift)
		arm.Place(g.world, g.Eyes(), 1/g.fps)
	}
}

func TestAFrameDoesNotAllocate(t *testing.T) {
	frame := busyFrame(t, 3)
	frames := func() {
		for range 50 {
			frame()
		}
	}
	if n := testing.AllocsPerRun(20, frames); n != 0 {
		t.Errorf("50 frames allocate %v times", n)
	}
}

func BenchmarkFrameOf100(b *testing.B) {
	frame := busyFrame(b, 99)
	for b.Loop() {
		frame()
	}
}

func TestASceneKeepsThePlatformsAsTheyWereCaptured(t *testing.T) {
	world := expect.Must(amble.NewWorld(&level.Level{}, amble.DefaultSettings()))
	def := amble.DefaultPlatform(expect.Must(level.New(box(0, 9, 0, 1, 10, 1))))
	add := func() amble.ID { return expect.Must(world.AddPlatform(def)) }
	_, door, second, first, passing := add(), add(), add(), add(), add()
	def.Spin = 30
	last := add()
	expect.OK(t, world.SetPath(door, amble.Waypoint{Time: 1, Wait: true}, amble.Waypoint{Offset: vec(0, 2, 0), Time: 0.1, Wait: true}))
	expect.Must(world.At(3, func() error {
		_, err := world.StartPath(door)
		return err
	}))
	expect.Must(world.At(15, func() error { return world.Remove(passing) }))
	var scene view.Scene
	for tick := range 20 {
		want := map[amble.ID]geom.Pose{}
		for _, p := range world.Platforms() {
			want[p.ID] = p.Previous.Lerp(p.Pose, 0.25)
		}
		scene.Capture(world)
		for _, id := range []amble.ID{first, second} {
			expect.OK(t, world.MovePlatform(id, geom.Pose{Position: vec(float64(tick), float64(id), 0), Rotation: geom.Identity()}))
		}
		world.Step()
		for id := range last + 2 {
			if got, ok := scene.Platform(id, 0.25); got != want[id] || ok != (got != geom.Pose{}) {
				t.Fatalf("tick %d: platform %d is at %v, want %v", tick, id, got, want[id])
			}
		}
	}
}

func BenchmarkCaptureAmongStillPlatforms(b *testing.B) {
	for _, count := range []int{0, 100_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			g := newGame(b, 60, nimble())
			def := amble.DefaultPlatform(expect.Must(level.New(box(0, 9, 0, 1, 10, 1))))
			for i := range count {
				def.Pose.Position = vec(float64(i%300), 0, float64(i/300))
				expect.Must(g.world.AddPlatform(def))
			}
			for b.Loop() {
				g.Scene.Capture(g.world)
			}
		})
	}
}
