package calls

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/view"
)

// stage is what a player sees on one frame. A loop and a network client each are one.
type stage interface {
	avatar(amble.ID) (netplay.Avatar, bool)
	abilityActive(id amble.ID, name string) bool
	Platform(amble.ID) (geom.Pose, bool)
	Eyes() geom.Pose
	PlaySpace() geom.Pose
}

// Player is what a loop and a network client have in common.
type Player struct {
	stage
	world    *World
	controls *view.Controls
}

// From takes a loop or a client.
func (*Player) From(object any) (*Player, error) {
	switch object := object.(type) {
	case *Loop:
		return &object.Player, nil
	case *Client:
		return &object.Player, nil
	}
	return nil, nil
}

// PlayerCharacter returns the ID of the character of a player, which is a loop or a client. It is 0 while there is none.
func PlayerCharacter(player *Player) amble.ID { return player.controls.Character }

// PlayerEyes returns the first-person camera. Its look is this frame's, not the last tick's.
func PlayerEyes(player *Player) geom.Pose { return player.Eyes() }

// PlayerPlaySpace returns where a headset's play space is in the world.
func PlayerPlaySpace(player *Player) geom.Pose { return player.PlaySpace() }

// Angles is a look in degrees, relative to the character's frame.
type Angles struct{ Yaw, Pitch float64 }

// PlayerLook returns this frame's look.
func PlayerLook(player *Player) Angles {
	yaw, pitch := player.controls.Look()
	return Angles{yaw, pitch}
}

// PlayerSetLook points the look as the player would, for a camera that the game aims.
func PlayerSetLook(player *Player, yaw, pitch float64) { player.controls.SetLook(yaw, pitch) }

// PlayerHeadDepth returns how far the head is into a wall, in metres. Fade the view by it.
func PlayerHeadDepth(player *Player) float64 {
	if player.world.World == nil {
		return 0
	}
	return player.world.HeadDepth(player.controls.Character)
}

// PlayerQueueLocomotion queues a locomotion event for the next tick.
func PlayerQueueLocomotion(player *Player, settings amble.Values) error {
	var event locomotion.Event
	if err := fields.Assign(&event, settings); err != nil {
		return err
	}
	return player.controls.Handle(event)
}

// Figure is a character as it is to be drawn on one frame, in world axes.
type Figure struct {
	Body                geom.Pose // the feet, and the body's rotation
	Eyes                geom.Pose // with the look that the simulation has; the player's own camera has a newer one
	Frame               geom.Pose // what the look is relative to: at the feet, or in VR the play space
	LeftHand, RightHand geom.Pose // untracked, they are at the eyes
	Velocity            geom.Vec3 // relative to the ground
	Height, Radius      float64   // of the capsule
	Grounded            bool
	Tracked             bool // a VR rig
}

// PlayerFigure returns a character as it is to be drawn, if it is there.
func PlayerFigure(player *Player, id amble.ID) (Figure, bool) {
	a, ok := player.avatar(id)
	if ok && id == player.controls.Character {
		self := player.controls.Player(a.Figure)
		a.Hands = [2]geom.Pose{self.LeftHand, self.RightHand}
	}
	return Figure{a.Body, a.Eyes, a.Frame, a.Hands[0], a.Hands[1], a.Motion.Velocity, a.Height, a.Radius, a.Motion.Grounded, a.Tracked}, ok
}

// PlayerAbilityActive reports whether a character, as it is to be drawn, has an active ability of some name.
func PlayerAbilityActive(player *Player, id amble.ID, name string) bool {
	return player.abilityActive(id, name)
}

// PlayerPlatform returns a platform's pose as it is to be drawn, if it is there.
func PlayerPlatform(player *Player, id amble.ID) (geom.Pose, bool) { return player.Platform(id) }
