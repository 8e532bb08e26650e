package view_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/view"
)

func TestTheCameraTurnsEvenlyAndAForcedLookAppliesOnce(t *testing.T) {
	// Tick 62 is the middle one of a 20 Hz frame's three.
	for when, install := range map[string]func(g *game, force func()){
		"before a step": func(g *game, force func()) { g.BeforeStep = force },
		"after a step":  func(g *game, force func()) { g.AfterStep = force },
	} {
		t.Run(when, func(t *testing.T) {
			anyRate(t, nimble(), func(t *testing.T, g *game) {
				forced := false
				install(g, func() {
					if g.world.Tick() == 61 {
						forced = true
						expect.OK(t, g.world.ForceLook(g.hero, 250, -10))
					}
				})
				yaw, pitch := 0.0, 0.0
				for range g.frames(3) {
					g.frame(view.Sample{Turn: geom.Vec2{X: 90 / g.fps}})
					if yaw += 90 / g.fps; forced {
						yaw, pitch, forced = 250, -10, false
					}
					expect.NearAngle(t, "the camera's heading", g.heading(g.Eyes()), yaw, 0.003) // half a rotator's unit
					expect.Near(t, "the camera's pitch", g.pitch(g.Eyes()), pitch, 0.003)
				}
				state := g.world.State(g.hero)
				expect.NearAngle(t, "the simulation's look", state.LookYaw(), yaw, 0.01)
				expect.Near(t, "the look's version", float64(state.LookVersion), 1, 0)
			})
		})
	}
}

func TestAForcedLookIsAdoptedWhenTheVersionWraps(t *testing.T) {
	g := newGame(t, 60, nimble())
	for range math.MaxUint16 {
		expect.OK(t, g.world.ForceLook(g.hero, 10, 0))
	}
	g.frame(view.Sample{})
	expect.OK(t, g.world.ForceLook(g.hero, 200, 0))
	g.frame(view.Sample{Turn: geom.Vec2{X: 5}})
	expect.NearAngle(t, "the look", g.world.State(g.hero).LookYaw(), 205, 0.01)
}

func TestTheLookStartsFromEachCharactersOwn(t *testing.T) {
	g := newGame(t, 60, nimble())
	g.frame(view.Sample{Turn: geom.Vec2{X: 30}})
	g.Controls.Character = expect.Must(g.world.Spawn(nimble(), vec(3, 0, 0), amble.WithHeading(135)))
	g.frame(view.Sample{})
	expect.NearAngle(t, "the look", g.world.State(g.Controls.Character).LookYaw(), 135, 0.01)
}

func TestTheLookKeepsToItsSettings(t *testing.T) {
	def := nimble()
	def.Look.MinPitch, def.Look.MaxPitch = -60, 70
	def.Presets = []amble.Preset{
		{Name: "narrow", Set: amble.Values{"look": amble.Values{"max_pitch": 20}}},
		{Name: "cutscene", Set: amble.Values{"look": amble.Values{"ignore_input": true}}},
	}
	g := newGame(t, 60, def)
	want := func(yaw, pitch float64) {
		t.Helper()
		expect.NearAngle(t, "the heading", g.heading(g.Eyes()), yaw, 0.01)
		expect.Near(t, "the pitch", g.pitch(g.Eyes()), pitch, 0.01)
	}
	g.frame(view.Sample{Turn: geom.Vec2{X: 40, Y: 500}})
	want(40, 70)
	g.frame(view.Sample{Turn: geom.Vec2{Y: -1}}) // nothing has wound up beyond the limit
	want(40, 69)
	expect.OK(t, g.world.SetPreset(g.hero, "narrow", true))
	want(40, 20)
	g.Controls.SetLook(-30, -90)
	g.Controls.SetLook(math.NaN(), 0)
	g.frame(view.Sample{})
	want(330, -60)

	expect.OK(t, g.world.SetPreset(g.hero, "cutscene", true))
	g.play(0.1, view.Sample{Turn: geom.Vec2{X: 10, Y: 10}})
	want(330, -60)
	expect.OK(t, g.world.SetPreset(g.hero, "cutscene", false))
	g.frame(view.Sample{Turn: geom.Vec2{X: 1}})
	want(331, -60)
}

func TestATurnFinerThanARotatorAddsUp(t *testing.T) {
	g := newGame(t, 1000, nimble())
	g.play(1, view.Sample{Turn: geom.Vec2{X: 0.001}})
	expect.NearAngle(t, "the look", g.world.State(g.hero).LookYaw(), 1, 0.003)
}

func TestATapOnAnyFrameJumpsOnce(t *testing.T) {
	def := nimble()
	def.AirJumps = 5 // so that a repeated press would show
	for name, tap := range map[string]view.Sample{"held": {Held: amble.ButtonJump}, "pressed": {Pressed: amble.ButtonJump}} {
		t.Run(name, func(t *testing.T) {
			anyRate(t, def, func(t *testing.T, g *game) {
				for taps := 1; taps <= 12; taps++ {
					g.frame(tap)
					g.play(1.5, view.Sample{})
					expect.Near(t, "the count of jumps", float64(g.events["jump"]), float64(taps), 0)
				}
				g.play(3, view.Sample{Held: amble.ButtonJump})
				expect.Near(t, "the count after a long hold", float64(g.events["jump"]), 13, 0)
			})
		})
	}
}

func TestAFlickOfTheStickLastsOneTick(t *testing.T) {
	var controls view.Controls
	right := geom.Vec2{X: 1}
	for i, c := range []struct {
		frames []geom.Vec2
		want   geom.Vec2
	}{
		{[]geom.Vec2{right, {}}, right},
		{nil, geom.Vec2{}},
		{[]geom.Vec2{right}, right},
		{nil, right},
		{[]geom.Vec2{right, {}}, geom.Vec2{}}, // letting go is not late
	} {
		for _, stick := range c.frames {
			expect.OK(t, controls.Update(view.Sample{Move: stick, Aim: stick}))
		}
		if in := expect.Must(controls.Next()); in.Move != c.want || in.Aim != c.want {
			t.Errorf("tick %d has move %v and aim %v, want %v", i, in.Move, in.Aim, c.want)
		}
	}
}

func TestEventsReachOneTickInOrder(t *testing.T) {
	g := newGame(t, 20, nimble())
	var actions locomotion.Actions
	g.Controls.Broadcasters = []locomotion.Broadcaster{&actions}
	expect.OK(t, actions.Send(locomotion.ActionSelect))
	for i := range amble.MaxInputEvents {
		expect.OK(t, g.Controls.Handle(locomotion.MoveFeetTo(vec(float64(i), 0, 0))))
	}
	if err := g.Controls.Handle(locomotion.MoveFeetTo(geom.Vec3{})); !errors.Is(err, locomotion.ErrFull) {
		t.Errorf("got %v, want ErrFull", err)
	}
	g.play(0.2, view.Sample{})
	expect.Near(t, "x", g.world.State(g.hero).Position.X, amble.MaxInputEvents-1, 1e-6)
	if g.events["teleport"] != amble.MaxInputEvents || g.events["select"] != 1 {
		t.Errorf("the events are %v", g.events)
	}
}

func TestBroadcastersAimByThisFramesLook(t *testing.T) {
	g := newGame(t, 60, nimble())
	slider := locomotion.DefaultSlider()
	slider.Update(geom.Vec2{Y: 1})
	g.Controls.Broadcasters = []locomotion.Broadcaster{slider}
	g.frame(view.Sample{Turn: geom.Vec2{X: 90}})
	expect.NearVec(t, "the position", g.world.State(g.hero).Position, vec(slider.Speed/60, 0, 0), 0.005)
}

func TestABadSampleIsRefusedAndTheGameGoesOn(t *testing.T) {
	bad := geom.Vec2{X: math.NaN()}
	lost := geom.Pose{Position: vec(math.Inf(1), 0, 0)}
	for word, sample := range map[string]view.Sample{
		"move": {Move: bad}, "aim": {Aim: bad}, "turn": {Turn: bad},
		"head": {Tracked: true, Head: lost}, "hands": {Tracked: true, Hands: [2]geom.Pose{{}, lost}},
	} {
		g := newGame(t, 60, nimble())
		if _, err := g.Frame(1.0/60, sample); err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got error %v, want one that names %s", err, word)
		}
		if !g.Eyes().IsFinite() || g.world.Tick() != 1 {
			t.Errorf("after a bad %s the eyes are %v on tick %d", word, g.Eyes(), g.world.Tick())
		}
	}
}
