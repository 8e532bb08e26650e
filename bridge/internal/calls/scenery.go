package calls

import (
	"sort"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

// addScenery applies settings to a definition, and adds that to a world.
func addScenery[Def any](add func(Def) (amble.ID, error), def Def, settings amble.Values) (amble.ID, error) {
	if err := fields.Assign(&def, settings); err != nil {
		return 0, err
	}
	return add(def)
}

// WorldAddTrigger adds a volume that reports who enters and leaves it, at any speed, and returns its ID.
func WorldAddTrigger(world *OwnWorld, settings amble.Values) (amble.ID, error) {
	return addScenery(world.AddTrigger, amble.Trigger{}, settings)
}

// WorldAddGravityField adds a place with gravity of its own, and returns its ID.
func WorldAddGravityField(world *OwnWorld, settings amble.Values) (amble.ID, error) {
	return addScenery(world.AddGravityField, amble.GravityField{}, settings)
}

// WorldAddLadder adds something to climb, and returns its ID.
func WorldAddLadder(world *OwnWorld, settings amble.Values) (amble.ID, error) {
	return addScenery(world.AddLadder, amble.Ladder{}, settings)
}

// WorldAddWater adds a place to swim, and returns its ID.
func WorldAddWater(world *OwnWorld, settings amble.Values) (amble.ID, error) {
	return addScenery(world.AddWater, amble.Water{}, settings)
}

// WorldAddSurface says how the triangles with a surface name behave, and returns an ID.
func WorldAddSurface(world *OwnWorld, settings amble.Values) (amble.ID, error) {
	return addScenery(world.AddSurface, amble.DefaultSurface(""), settings)
}

// WorldGravityAt returns the acceleration at a point.
func WorldGravityAt(world *World, point geom.Vec3) geom.Vec3 { return world.GravityAt(point) }

// WorldSceneryChanges counts changes to the set of platforms, triggers and fields.
// While it stands still, so does the list of [WorldPlatforms].
func WorldSceneryChanges(world *World) float64 {
	return float64(world.changes + world.SceneryChanges())
}

// WorldAddPlatform adds geometry that moves and carries its riders, and returns its ID. Any number can share a shape.
func WorldAddPlatform(world *OwnWorld, shape *level.Level, settings amble.Values) (amble.ID, error) {
	return addScenery(world.AddPlatform, amble.DefaultPlatform(shape), settings)
}

// WorldPlatforms lists the platforms' IDs, in order.
func WorldPlatforms(world *World, into []amble.ID) []amble.ID {
	platforms := world.Platforms()
	for i := range platforms {
		into = append(into, platforms[i].ID)
	}
	return into
}

// PlatformMove sends a platform to a pose during the next tick. From then on it moves only when told to.
func PlatformMove(world *OwnWorld, id amble.ID, pose geom.Pose) error {
	return world.MovePlatform(id, pose)
}

// PlatformEnable switches a platform on or off. One that is off touches nothing, but still moves.
func PlatformEnable(world *OwnWorld, id amble.ID, enabled bool) error {
	return world.EnablePlatform(id, enabled)
}

// PlatformState is a platform at the end of a tick.
type PlatformState struct {
	Pose    geom.Pose
	Enabled bool
}

// PlatformRead returns a platform's state.
func PlatformRead(world *World, id amble.ID) (PlatformState, error) {
	platforms := world.Platforms()
	if i := sort.Search(len(platforms), func(i int) bool { return platforms[i].ID >= id }); i < len(platforms) && platforms[i].ID == id {
		return PlatformState{platforms[i].Pose, platforms[i].Enabled}, nil
	}
	return PlatformState{}, noSuch("platform", id)
}

// PlatformShape returns a new handle to a platform's triangles, which are a level in its own axes.
func PlatformShape(world *World, id amble.ID) (*level.Level, error) {
	def, ok := world.PlatformDef(id)
	if !ok {
		return nil, noSuch("platform", id)
	}
	return def.Shape, nil
}
