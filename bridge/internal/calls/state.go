package calls

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// CharacterState is a character at the end of a tick. Angles are degrees; a yaw of 0 faces -Z and 90 faces +X.
type CharacterState struct {
	Position    geom.Vec3 // the capsule's lowest point
	Velocity    geom.Vec3 // relative to the ground; add the carried velocity for that in the world
	Carried     geom.Vec3 // the velocity of the platform underfoot, which stays with the character in the air
	Up          geom.Vec3
	Move        geom.Vec3 // the move input in world axes
	Ground      Ground
	Height      float64
	Yaw         float64 // the body's heading in the world
	Pitch, Roll float64 // of the body
	FrameYaw    float64 // the heading that the look is relative to; platforms and turn events turn it
	Look        Look
	AirTicks    uint32 // ticks that have ended off the ground, in a row
	Grounded    bool
	Sliding     bool // on ground that is too steep to stand on
	Tracked     bool // a VR rig
	Seated      bool // held in place by a head teleport
}

// Ground is what a character stands or slides on. All is zero in the air.
type Ground struct {
	Normal   geom.Vec3
	Platform amble.ID // 0 on the level
	Triangle int32
	Surface  string
}

// Look is where a character looks, in degrees relative to its frame.
type Look struct {
	Yaw, Pitch, Roll float64
	Version          uint16 // rises when the game overrides it
}

// CharacterRead returns a character's state.
func CharacterRead(world *World, id amble.ID) (CharacterState, error) {
	s, err := stateOf(world.World, id)
	if err != nil {
		return CharacterState{}, err
	}
	ground := Ground{Normal: s.Ground.Normal, Platform: s.Ground.Platform, Triangle: s.Ground.Triangle}
	if s.Grounded || s.Sliding {
		ground.Surface = world.SurfaceName(s.Ground.Platform, s.Ground.Surface)
	}
	pitch, yaw, roll := s.Look.Normalize().Degrees()
	return CharacterState{
		Position: s.Position, Velocity: s.Velocity, Carried: s.Carried, Up: s.Up, Move: s.Move, Ground: ground,
		Height: s.Height, Yaw: s.Yaw, Pitch: s.Pitch, Roll: s.Roll, FrameYaw: s.FrameYaw, Look: Look{yaw, pitch, roll, s.LookVersion},
		AirTicks: uint32(s.AirTicks), Grounded: s.Grounded, Sliding: s.Sliding, Tracked: s.Tracked, Seated: s.Seated,
	}, nil
}

// Capsule is every point within a radius of the segment from a to b.
type Capsule struct {
	A, B   geom.Vec3
	Radius float64
}

// CharacterCapsule returns a character's shape now.
func CharacterCapsule(world *World, id amble.ID) (Capsule, error) {
	s, err := stateOf(world.World, id)
	if err != nil {
		return Capsule{}, err
	}
	return Capsule(level.Capsule(s.Position, s.Up, world.Def(id).Radius, s.Height)), nil
}

// CharacterExists reports whether a world has a character.
func CharacterExists(world *World, id amble.ID) bool { return world.Def(id) != nil }

// CharacterPresetActive reports whether a preset is active and not blocked.
func CharacterPresetActive(world *World, id amble.ID, name string) (bool, error) {
	_, err := stateOf(world.World, id)
	return world.PresetActive(id, name), err
}

// CharacterAbilityActive reports whether an ability is active.
func CharacterAbilityActive(world *World, id amble.ID, name string) (bool, error) {
	_, err := stateOf(world.World, id)
	return world.AbilityActive(id, name), err
}

// WorldCharacters lists the characters' IDs, in order.
func WorldCharacters(world *World, into []amble.ID) []amble.ID {
	states := world.States()
	for i := range states {
		into = append(into, states[i].ID)
	}
	return into
}

// Placement is the little that one of a crowd is drawn from.
type Placement struct {
	ID       amble.ID
	Position geom.Vec3 // of the feet
	Yaw      float64
	Grounded bool
}

// WorldPlacements lists where every character is, in order of ID. For a crowd that is quicker than reading each.
func WorldPlacements(world *World, into []Placement) []Placement {
	states := world.States()
	for i := range states {
		s := &states[i]
		into = append(into, Placement{s.ID, s.Position, s.Yaw, s.Grounded})
	}
	return into
}
