package calls

import (
	"errors"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/mirror"
)

// WorldSetData gives a character, or with ID 0 the world, a table of the game's own under a name.
// The audience is "everyone", "owner" or "server".
func WorldSetData(world *OwnWorld, id amble.ID, name, audience string, values amble.Values) error {
	var who amble.Audience
	if err := who.UnmarshalText([]byte(audience)); err != nil {
		return fields.Under("audience", err)
	}
	return world.Mirror().Apply(mirror.Datum{Owner: id, Name: name, Audience: uint8(who), Values: values})
}

// WorldHasData reports whether an owner has data of a name.
func WorldHasData(world *World, id amble.ID, name string) bool {
	return len(world.Mirror().Data(nil, mirror.DataSelection{Owner: &id, Name: &name})) > 0
}

// WorldData returns an owner's data of a name, or an empty table.
func WorldData(world *World, id amble.ID, name string) amble.Values {
	if found := world.Mirror().Data(nil, mirror.DataSelection{Owner: &id, Name: &name, Values: true}); len(found) > 0 {
		return found[0].Values
	}
	return nil
}

// WorldDataOwners lists those that have data of a name, in order. The world is 0.
func WorldDataOwners(world *World, name string, into []amble.ID) []amble.ID {
	for _, d := range world.Mirror().Data(nil, mirror.DataSelection{Name: &name}) {
		into = append(into, d.Owner)
	}
	return into
}

// WorldClearData takes away an owner's data of a name, if it has any.
func WorldClearData(world *OwnWorld, id amble.ID, name string) error {
	return world.Mirror().Apply(mirror.ClearData{Owner: id, Name: name})
}

// WorldBeginAt has the commands up to [WorldEndAt] put off until just before the step that makes a later tick.
// They are tried now and then undone, so each returns what it would today.
func WorldBeginAt(world *OwnWorld, tick amble.Tick) error {
	end, err := world.Mirror().BeginAt(tick)
	if err == nil {
		world.endAt = end
	}
	return err
}

// WorldEndAt keeps those commands, or drops them all.
func WorldEndAt(world *OwnWorld, keep bool) (err error) {
	end := world.endAt
	if world.endAt = nil; end == nil {
		return errors.New("no commands are being put off")
	}
	world.putOff, err = end(keep)
	return err
}

// WorldPutOff lists an ID for each command that the last [WorldEndAt] kept, which [WorldRemove] takes to cancel it.
func WorldPutOff(world *OwnWorld, into []amble.ID) []amble.ID { return append(into, world.putOff...) }

// WorldAddPickup adds a volume that characters claim by touching it, and returns its ID.
func WorldAddPickup(world *OwnWorld, settings amble.Values) (amble.ID, error) {
	return addScenery(world.AddPickup, amble.Pickup{}, settings)
}

// WorldPickups lists the pickups' IDs, in order.
func WorldPickups(world *World, into []amble.ID) []amble.ID {
	for id := range amble.Scenery[amble.Pickup](world.World) {
		into = append(into, id)
	}
	return into
}

// PickupState is a pickup at the end of a tick.
type PickupState struct {
	Ready     bool     // to be claimed on the next tick
	ClaimedBy amble.ID // last; 0 if none has, or it is shared
	ClaimedAt amble.Tick
}

// PickupRead returns a pickup's state.
func PickupRead(world *World, id amble.ID) (PickupState, error) {
	p, ok := world.Pickup(id)
	if !ok {
		return PickupState{}, noSuch("pickup", id)
	}
	return PickupState{p.Ready, p.ClaimedBy, p.ClaimedAt}, nil
}

// PickupSettings returns those that a pickup was added with.
func PickupSettings(world *World, id amble.ID) (amble.Values, error) {
	p, ok := world.Pickup(id)
	if !ok {
		return nil, noSuch("pickup", id)
	}
	return fields.Table(p.Pickup)
}

// PlatformSetPath puts a platform at the first of a list of waypoints. It goes to each in turn, then to the first again.
func PlatformSetPath(world *OwnWorld, id amble.ID, waypoints any) error {
	var path []amble.Waypoint
	if err := fields.Assign(&path, waypoints); err != nil {
		return fields.Under("waypoints", err)
	}
	return world.SetPath(id, path...)
}

// PlatformStartPath sends a platform on from the waypoint at which it waits. It reports false if it is on its way.
func PlatformStartPath(world *OwnWorld, id amble.ID) (bool, error) { return world.StartPath(id) }

// PathState is where a platform is on its path.
type PathState struct {
	Waypoint uint32 // the index of the one that it is at or is going to
	Waiting  bool   // there, to be sent on
}

// PlatformReadPath returns where a platform is on its path, if it has one.
func PlatformReadPath(world *World, id amble.ID) (PathState, bool) {
	index, waiting, ok := world.Waypoint(id)
	return PathState{uint32(index), waiting}, ok
}

// CharacterRenewAbility gives an active ability its whole duration again, and otherwise tries to start it.
// It reports whether the ability is now active.
func CharacterRenewAbility(world *OwnWorld, id amble.ID, name string) (bool, error) {
	return world.RenewAbility(id, name)
}
