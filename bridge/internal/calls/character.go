package calls

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/rotator"
)

// CharacterDefaults returns the settings that a character has unless told otherwise.
func CharacterDefaults() (amble.Values, error) {
	def := amble.DefaultCharacter()
	return def.Values()
}

// CharacterSpawn adds a character with its feet at a position, and returns its ID.
// If that is inside geometry, it is moved out.
func CharacterSpawn(world *OwnWorld, position geom.Vec3, yaw float64, settings amble.Values) (amble.ID, error) {
	def := amble.DefaultCharacter()
	if err := def.Set(settings); err != nil {
		return 0, err
	}
	if yaw == 0 {
		return world.Spawn(def, position)
	}
	return world.Spawn(def, position, amble.WithHeading(yaw))
}

// CharacterSettings returns a character's settings, without presets applied.
func CharacterSettings(world *World, id amble.ID) (amble.Values, error) {
	def, err := world.CopyDef(id)
	if err != nil {
		return nil, err
	}
	return def.Values()
}

// CharacterConfigure changes the settings that are named. Abilities and presets that keep their names carry on.
func CharacterConfigure(world *OwnWorld, id amble.ID, settings amble.Values) error {
	def, err := world.CopyDef(id)
	if err != nil {
		return err
	}
	if err := def.Set(settings); err != nil {
		return err
	}
	return world.Reconfigure(id, def)
}

// CharacterTeleport puts the feet at a position, at rest. If that is inside geometry, the character is moved out.
func CharacterTeleport(world *OwnWorld, id amble.ID, position geom.Vec3) error {
	return world.Teleport(id, position)
}

// CharacterImpulse adds to the velocity. With any part along up, the character leaves the ground.
func CharacterImpulse(world *OwnWorld, id amble.ID, velocity geom.Vec3) error {
	return world.Impulse(id, velocity)
}

// CharacterForceLook overrides the look with a heading in the world, which input that was made before cannot undo.
func CharacterForceLook(world *OwnWorld, id amble.ID, yaw, pitch float64) error {
	return world.ForceLook(id, yaw, pitch)
}

// CharacterSetRotation turns the body at once, to a heading in the world with a pitch and a roll, and it stays so.
func CharacterSetRotation(world *OwnWorld, id amble.ID, yaw, pitch, roll float64) error {
	return world.SetRotation(id, rotator.FromDegrees(pitch, yaw, roll))
}

// CharacterRespawn teleports a character, faces its body and look one way, and stops a jump or a dash.
func CharacterRespawn(world *OwnWorld, id amble.ID, position geom.Vec3, yaw float64) error {
	return world.Respawn(id, position, yaw)
}

// CharacterSetPreset switches one of the presets in the "state" list on or off.
func CharacterSetPreset(world *OwnWorld, id amble.ID, name string, active bool) error {
	return world.SetPreset(id, name, active)
}

// CharacterStartAbility tries to start an ability, whatever its cue, and reports whether it did.
func CharacterStartAbility(world *OwnWorld, id amble.ID, name string) (bool, error) {
	return world.StartAbility(id, name)
}

// CharacterStopAbility tries to stop an ability, and reports whether it is now inactive.
func CharacterStopAbility(world *OwnWorld, id amble.ID, name string) (bool, error) {
	return world.StopAbility(id, name)
}

// CharacterTargetPoint gives the abilities a point to turn to or act on.
func CharacterTargetPoint(world *OwnWorld, id amble.ID, target geom.Vec3) error {
	return world.SetTarget(id, amble.TargetPoint(target))
}

// CharacterTargetOther gives the abilities another character to turn to or act on, or with 0 nothing.
func CharacterTargetOther(world *OwnWorld, id, other amble.ID) error {
	if other == 0 {
		return world.SetTarget(id, amble.Target{})
	}
	return world.SetTarget(id, amble.TargetCharacter(other))
}

// CharacterLookAlong makes look-relative abilities go by a fixed heading.
func CharacterLookAlong(world *OwnWorld, id amble.ID, heading float64) error {
	return world.SetLookSource(id, amble.FixedLook(heading))
}

// CharacterLookWith makes look-relative abilities go by the look of a character, at first their own, or with 0 by none.
func CharacterLookWith(world *OwnWorld, id, source amble.ID) error {
	switch source {
	case 0:
		return world.SetLookSource(id, amble.NoLook())
	case id:
		return world.SetLookSource(id, amble.OwnLook())
	}
	return world.SetLookSource(id, amble.LookOf(source))
}
