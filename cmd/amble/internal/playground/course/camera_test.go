package course_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/cmd/amble/internal/playground/course"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/view"
)

// The page's three arms, of which the long ones serve on the planet, are swept over every way to look, from wherever a visitor gets by heading off from each station.
func TestTheCameraAlwaysSeesThePlayer(t *testing.T) {
	const nearest = 2.2
	v := visit(t, "Start")
	for _, station := range v.course.Stations {
		for heading := 0.0; heading < 360; heading += 45 {
			v.travel(station.Name)
			var stick geom.Vec2
			stick.X, stick.Y = geom.SinCosDegrees(heading)
			for range 4 {
				for range 30 {
					v.step(amble.Input{Move: stick})
				}
				for _, offset := range []geom.Vec3{{Y: 0.9, Z: 7.8}, {Z: 24}, {X: 1.5, Y: 0.8, Z: 19}} {
					arm := view.Arm{Offset: offset, Radius: 0.25, MinLength: nearest, HalfLife: 0.2}
					for look := range 24 {
						eyes := geom.Pose{Position: v.state().Head(), Rotation: v.state().Frame().Mul(geom.Euler(float64(look/8*45-58), float64(look*45), 0))}
						sight := arm.Place(v.world, eyes, 1./60).Position.Sub(eyes.Position)
						if _, hidden := v.world.Cast(level.Ray(eyes.Position), sight, level.Filter{}); hidden || sight.Len() < nearest-1e-6 {
							t.Fatalf("at %.2v, by %s, the camera is at %.2v from the eyes; hidden: %v", eyes.Position, station.Name, sight, hidden)
						}
					}
				}
			}
		}
	}
}

func TestAtEachStationThePlayerIsSeenFromHeadToFoot(t *testing.T) {
	v := visit(t, "Start")
	for _, station := range v.course.Stations {
		v.travel(station.Name)
		arm := view.Arm{Offset: geom.Vec3{Y: 0.9, Z: 7.8}, Radius: 0.25}
		camera := arm.Place(v.world, geom.Pose{Position: v.state().Head(), Rotation: geom.Euler(course.Pitch, station.Yaw, 0)}, 0).Position
		ankles := v.state().Position.Add(geom.Vec3{Y: 0.1})
		if hit, hidden := v.world.Cast(level.Ray(camera), ankles.Sub(camera), level.Filter{}); hidden {
			t.Errorf("at %s the player's feet are behind %.2v", station.Name, hit.Point)
		}
	}
}
