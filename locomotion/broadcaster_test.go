package locomotion_test

import (
	"fmt"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
)

func TestThumbstick(t *testing.T) {
	type frame struct {
		x, y float64
		want locomotion.State
	}
	for name, frames := range map[string][]frame{
		"hysteresis":        {{0.59, 0, normal}, {0.6, 0, selected}, {0.31, 0, selected}, {0.3, 0, normal}, {0.59, 0, normal}},
		"rolling out":       {{1, 0, selected}, {0.7, 0.7, selected}, {0, 1, selected}, {0, 0, normal}},
		"rolling in":        {{0, -1, disabled}, {0.8, -0.6, disabled}, {1, 0, disabled}, {0, 0, normal}, {1, 0, selected}},
		"flicking across":   {{1, 0, selected}, {-1, 0, normal}, {-1, 0, selected}},
		"springing back":    {{1, 0, selected}, {-0.7, 0, normal}, {0, 0, normal}},
		"losing the signal": {{-1, 0, selected}, {nan, 0, disabled}, {0, 0, normal}},
	} {
		thumbstick := locomotion.DefaultThumbstick(locomotion.StickLeft | locomotion.StickRight)
		for i, f := range frames {
			expect.Equal(t, fmt.Sprint(name, ", frame ", i), thumbstick.Update(stick(f.x, f.y)), f.want)
		}
	}
}

func TestSnapTurns(t *testing.T) {
	type frame struct {
		state          locomotion.State
		axis           float64
		atStart, atEnd float64 // degrees wanted in each mode
	}
	onEveryStage(t, func(t *testing.T, s stage) {
		for name, frames := range map[string][]frame{
			"once":           {{hover, 1, 0, 0}, {selected, 0.7, 45, 0}, {selected, 1, 0, 0}, {normal, 0, 0, 45}, {normal, 0, 0, 0}},
			"ends in hover":  {{selected, -1, -45, 0}, {hover, 0.1, 0, -45}, {selected, -1, -45, 0}},
			"cancelled":      {{selected, 1, 45, 0}, {disabled, 1, 0, 0}, {normal, 1, 0, 0}},
			"changing sides": {{selected, 0, 0, 0}, {selected, 0.2, 45, 0}, {selected, -0.2, 0, 0}, {normal, 0, 0, -45}},
			"no side":        {{selected, 0, 0, 0}, {selected, nan, 0, 0}, {normal, 0, 0, 0}},
		} {
			atStart, atEnd := locomotion.DefaultTurner(), locomotion.DefaultTurner()
			atEnd.Mode = locomotion.SnapAtEnd
			for i, f := range frames {
				for turner, want := range map[*locomotion.Turner]float64{atStart: f.atStart, atEnd: f.atEnd} {
					what := fmt.Sprint(name, ", mode ", turner.Mode, ", frame ", i)
					if turner.Update(f.state, f.axis); want == 0 {
						silent(t, what, turner)
						continue
					}
					event := only(t, turner, s.player())
					expect.Equal(t, what, event.Rotation, locomotion.RotationRelative)
					nearQuat(t, what, event.Pose.Rotation, s.turn(want))
				}
			}
		}
	})
}

func TestSmoothTurnsFollowTheCurve(t *testing.T) {
	onEveryStage(t, func(t *testing.T, s stage) {
		turner := locomotion.DefaultTurner()
		turner.Mode, turner.Speed = locomotion.Smooth, 640
		for axis, rate := range map[float64]float64{1: 640, -0.25: -100, 3: 640} {
			turner.Update(selected, axis)
			for range 2 { // ticks in one frame
				event := only(t, turner, s.player())
				expect.Equal(t, "kind", event.Rotation, locomotion.RotationVelocity)
				near(t, "spin", event.Spin, s.direction(0, -rate, 0))
			}
		}
		turner.Update(hover, 1)
		silent(t, "released", turner)
	})
}

func TestStepsAreRelativeToTheAim(t *testing.T) {
	onEveryStage(t, func(t *testing.T, s stage) {
		player := s.player()
		player.Head.Rotation, player.LeftHand.Rotation, player.RightHand.Rotation = s.facing(-60, 90), s.facing(-95, 180), s.facing(90, 0)
		for aim, want := range map[locomotion.Aim]geom.Vec3{
			locomotion.AimHead:      s.direction(0.4, 0, 0.3),
			locomotion.AimLeftHand:  s.direction(-0.3, 0, 0.4),
			locomotion.AimRightHand: s.direction(0.3, 0, -0.4),
		} {
			stepper := locomotion.DefaultStepper()
			stepper.Aim = aim
			for _, direction := range []geom.Vec2{{}, stick(nan, 1), stick(3, 4), stick(1, 0)} {
				stepper.Update(selected, direction)
			}
			event := only(t, stepper, player)
			expect.Equal(t, "kind", event.Translation, locomotion.TranslationRelative)
			near(t, "step", event.Pose.Position, want)
			stepper.Update(selected, stick(0, 1))
			silent(t, "still held", stepper)
			for _, state := range []locomotion.State{normal, selected, normal, selected} {
				stepper.Update(state, stick(0, 1))
			}
			expect.Equal(t, "two presses in one tick", len(stepper.Broadcast(nil, player)), 2)
		}
	})
}

func TestSlides(t *testing.T) {
	onEveryStage(t, func(t *testing.T, s stage) {
		player := s.player()
		player.LeftHand.Rotation = s.facing(45, 90)
		for name, c := range map[string]struct {
			slider locomotion.Slider
			stick  geom.Vec2
			want   geom.Vec3
		}{
			"by default": {*locomotion.DefaultSlider(), stick(0, 1), s.direction(0, 0, -3)},
			"too long":   {locomotion.Slider{Speed: 5}, stick(3, -4), s.direction(3, 0, 4)},
			"dead zone":  {locomotion.Slider{Speed: 4, DeadZone: 0.2}, stick(-0.4, 0), s.direction(-1, 0, 0)},
			"curve":      {locomotion.Slider{Speed: 6.4, Curve: locomotion.Ease}, stick(0.25, 0), s.direction(1, 0, 0)},
			"by hand":    {locomotion.Slider{Speed: 2, Aim: locomotion.AimLeftHand}, stick(0, 1), s.direction(2, 0, 0)},
			"flying":     {locomotion.Slider{Speed: 1, Aim: locomotion.AimLeftHand, Fly: true}, stick(0, 1), s.direction(1, 1, 0).Unit()},
		} {
			c.slider.Update(c.stick)
			for range 2 {
				event := only(t, &c.slider, player)
				expect.Equal(t, name, event.Translation, locomotion.TranslationVelocity)
				near(t, name, event.Pose.Position, c.want)
			}
		}
	})
	slider := locomotion.DefaultSlider()
	for _, rest := range []geom.Vec2{{}, stick(0.1, 0.1), stick(nan, 1)} {
		slider.Update(rest)
		silent(t, fmt.Sprint(rest), slider)
	}
}
