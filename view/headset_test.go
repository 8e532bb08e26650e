package view_test

import (
	"math"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/view"
)

// standing is a player who is well away from the middle of the room.
var standing = view.Sample{Tracked: true, Head: geom.Pose{Position: vec(1, 1.6, -2), Rotation: geom.Identity()}}

// headRounding is the most, in metres, that rounding a head for the simulation can move the view.
const headRounding = 0.0005

func TestTheHeadIsDrawnAtFrameRate(t *testing.T) {
	anyRate(t, nimble(), func(t *testing.T, g *game) {
		tilt := geom.Upright(g.up, 0)
		g.play(0.1, standing)
		for i := range g.frames(2) {
			time := float64(i) / g.fps
			sway := vec(0.5*math.Sin(3*time), -0.2*time, 0.3*time)
			sample := standing
			sample.Head = geom.Pose{Position: standing.Head.Position.Add(sway), Rotation: geom.Euler(40*time, 90*time, 5)}
			g.frame(sample)
			expect.NearVec(t, "the eyes", g.Eyes().Position, tilt.Rotate(sway.Add(vec(0, 1.604, 0))), headRounding)
			expect.Near(t, "the error in rotation", g.Eyes().Rotation.Inverse().Mul(tilt.Mul(sample.Head.Rotation)).Angle(), 0, 1e-4)
			expect.NearVec(t, "the play space", g.PlaySpace().Position, tilt.Rotate(vec(-1, 0.004, 2)), headRounding)
			expect.Near(t, "the speed", g.figure().Speed, 0, 1e-6)
		}
	})
}

func TestTheHandsMoveWithTheDrawnHead(t *testing.T) {
	sample := standing
	sample.Move, sample.Hands[1].Position = forward.Move, standing.Head.Position.Add(vec(0.3, -0.5, -0.4))
	anyRate(t, nimble(), func(t *testing.T, g *game) {
		for range g.frames(0.5) {
			g.frame(sample)
			player := g.Player()
			expect.NearVec(t, "the hand from the eyes", g.Eyes().ToLocal(player.RightHand.Position), vec(0.3, -0.5, -0.4), 1e-9)
			expect.NearVec(t, "the feet from the eyes", player.Head.ToLocal(player.Feet), vec(0, -1.6, 0), headRounding)
			expect.NearVec(t, "up", player.Up, g.up, 1e-9)
		}
	})
}

func TestTurnsPivotOnTheHead(t *testing.T) {
	anyRate(t, nimble(), func(t *testing.T, g *game) {
		g.play(0.1, standing)
		eyes := g.Eyes().Position
		for i := range g.frames(1) {
			switch i % 7 {
			case 0:
				expect.OK(t, g.Controls.Handle(locomotion.TurnBy(geom.AxisAngle(g.up, 45))))
			case 3:
				expect.OK(t, g.Controls.Handle(locomotion.TurnAt(g.up.Scale(700))))
			case 5:
				expect.OK(t, g.world.ForceLook(g.hero, float64(10*i), 0))
				expect.NearAngle(t, "the forced heading", g.heading(g.Eyes()), float64(10*i), 0.01)
			}
			g.frame(standing)
			expect.NearVec(t, "the eyes", g.Eyes().Position, eyes, headRounding)
		}
	})
}

func TestRecentringIsNotAMove(t *testing.T) {
	for _, eyeLevel := range []bool{false, true} {
		def := nimble()
		def.Look.EyeLevel = eyeLevel
		before, after := standing, standing
		before.Head.Rotation = geom.Euler(20, 70, 0)
		after.Head = geom.Pose{Position: vec(0, 1.6, 0), Rotation: geom.Euler(20, 0, 0)}
		if eyeLevel {
			before.Head.Position.Y, after.Head.Position.Y = -0.4, 0
		}
		anyRate(t, def, func(t *testing.T, g *game) {
			g.frame(before)
			eyes := g.Eyes()
			g.play(0.1, before)
			for i := range 10 {
				after.Recentered = i == 0
				g.frame(after)
				expect.NearVec(t, "the eyes", g.Eyes().Position, eyes.Position, headRounding)
				expect.NearVec(t, "the head in the play space", g.PlaySpace().Mul(after.Head).Position, eyes.Position, headRounding)
				expect.NearAngle(t, "the heading", g.heading(g.Eyes()), 70, 0.01)
				expect.NearAngle(t, "the simulation's look", g.world.State(g.hero).LookYaw(), 70, 0.01)
			}
		})
	}
}

func TestTakingOffTheHeadsetKeepsTheLook(t *testing.T) {
	g := newGame(t, 144, amble.DefaultCharacter())
	sample := standing
	sample.Head.Rotation = geom.Euler(10, 70, 0)
	g.play(0.1, sample)
	g.play(0.1, view.Sample{})
	expect.NearAngle(t, "the heading", g.heading(g.Eyes()), 70, 0.01)
	expect.NearVec(t, "the play space", g.PlaySpace().Position, g.figure().Body.Position, 0)
}

func TestTheVignetteFollowsSpeedAndTurning(t *testing.T) {
	for _, c := range []struct{ speed, turnRate, want float64 }{{0.4, 9, 0}, {2.25, 0, 0.5}, {0, 30, 0.25}, {2.25, 70, 0.75}, {9, 0, 1}} {
		vignette := view.DefaultVignette()
		expect.Near(t, "the amount", vignette.Update(view.Figure{Speed: c.speed, TurnRate: c.turnRate}, 1), c.want, 1e-9)
	}
}

func TestTheVignetteClosesHoldsAndOpensAtAnyFrameRate(t *testing.T) {
	for _, fps := range []float64{20, 200} {
		vignette := view.DefaultVignette()
		for _, c := range []struct{ seconds, speed, want float64 }{{0.05, 9, 0.5}, {0.1, 9, 1}, {0.2, 0, 1}, {0.1, 0, 0.5}, {0.15, 0, 0}} {
			var amount float64
			for range int(math.Round(c.seconds * fps)) {
				amount = vignette.Update(view.Figure{Speed: c.speed}, 1/fps)
			}
			expect.Near(t, "the amount", amount, c.want, 1e-9)
		}
	}
}
