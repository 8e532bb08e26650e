package calls

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/view"
)

// Arm is a third-person camera.
type Arm struct{ arm view.Arm }

func (a *Arm) configure(settings amble.Values) error { return change(&a.arm, settings) }

// ArmNew makes an arm, which holds a third-person camera away from the eyes and out of walls.
func ArmNew(settings amble.Values) (Tunable, error) { return tuned(&Arm{view.DefaultArm()}, settings) }

// ArmPlace returns the camera for a frame of some seconds, given the eyes.
func ArmPlace(arm *Arm, player *Player, from geom.Pose, seconds float64) geom.Pose {
	if player.world.World == nil {
		return arm.arm.Place(&noLevel, from, seconds)
	}
	return arm.arm.Place(player.world, from, seconds)
}

// noLevel is what a client's queries hit until it has joined.
var noLevel level.Level

// Vignette is comfort in VR.
type Vignette struct{ vignette view.Vignette }

func (v *Vignette) configure(settings amble.Values) error { return change(&v.vignette, settings) }

// VignetteNew makes a vignette, which says how far to narrow the view in VR while it is carried along.
func VignetteNew(settings amble.Values) (Tunable, error) {
	return tuned(&Vignette{view.DefaultVignette()}, settings)
}

// VignetteUpdate returns the amount for a frame of some seconds, from 0 for a clear view to 1.
func VignetteUpdate(vignette *Vignette, player *Player, seconds float64) float64 {
	self, _ := player.avatar(player.controls.Character)
	return vignette.vignette.Update(self.Figure, seconds)
}
