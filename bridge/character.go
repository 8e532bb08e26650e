package bridge

import (
	"math"
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

func defaultCharacter(e *engine) { e.putDefinition(amble.DefaultCharacter()) }

func (e *engine) putDefinition(def amble.CharacterDef) {
	values, err := def.Values()
	check(err)
	e.output = fields.AppendTree(e.output, values)
}

func spawn(e *engine) {
	def := amble.DefaultCharacter()
	check(def.Set(e.table()))
	e.putID(e.ownWorld().Spawn(def, e.vec3(), amble.WithHeading(e.number())))
}

func definition(e *engine) {
	def, err := e.world().CopyDef(e.id())
	check(err)
	e.putDefinition(def)
}

func reconfigure(e *engine) {
	w, id := e.ownWorld(), e.id()
	def, err := w.CopyDef(id)
	check(err)
	check(def.Set(e.table()))
	check(w.Reconfigure(id, def))
}

func listCharacters(e *engine) {
	states := e.world().States()
	e.put(float64(len(states)))
	for i := range states {
		e.put(float64(states[i].ID))
	}
}

// packCharacters puts the little that a crowd is drawn from.
func packCharacters(e *engine) {
	states := e.world().States()
	e.put(float64(len(states)))
	for i := range states {
		s := &states[i]
		e.results = append(e.results, float64(s.ID), s.Position.X, s.Position.Y, s.Position.Z, s.Yaw, 0)
		if s.Grounded {
			e.results[len(e.results)-1] = 1
		}
	}
}

// character reads a world and an ID. The state is good until the world changes.
func (e *engine) character() (*world, *amble.State) {
	w := e.world()
	return w, w.state(e.id())
}

func refuseMissing(kind string, id amble.ID) {
	refuse("there is no " + kind + " " + strconv.FormatUint(uint64(id), 10))
}

func characterState(e *engine) {
	w, s := e.character()
	pitch, yaw, _ := s.Look.Normalize().Degrees()
	e.put(
		s.Position.X, s.Position.Y, s.Position.Z,
		s.Velocity.X, s.Velocity.Y, s.Velocity.Z,
		s.Carried.X, s.Carried.Y, s.Carried.Z,
		s.Up.X, s.Up.Y, s.Up.Z,
		s.Move.X, s.Move.Y, s.Move.Z,
		s.Ground.Normal.X, s.Ground.Normal.Y, s.Ground.Normal.Z,
		float64(s.Ground.Platform), float64(s.Ground.Triangle),
		s.Height, s.Yaw, s.FrameYaw, yaw, pitch, float64(s.LookVersion), float64(s.AirTicks),
		asNumber(s.Grounded), asNumber(s.Sliding), asNumber(s.Tracked), asNumber(s.Seated),
	)
	if s.Grounded || s.Sliding {
		e.putText(w.SurfaceName(s.Ground.Platform, s.Ground.Surface))
	} else {
		e.putText("")
	}
}

func characterCapsule(e *engine) {
	w, s := e.character()
	capsule := level.Capsule(s.Position, s.Up, w.Def(s.ID).Radius, s.Height)
	e.putVec3(capsule.A)
	e.putVec3(capsule.B)
	e.put(capsule.Radius)
}

func teleport(e *engine)  { check(e.ownWorld().Teleport(e.id(), e.vec3())) }
func impulse(e *engine)   { check(e.ownWorld().Impulse(e.id(), e.vec3())) }
func forceLook(e *engine) { check(e.ownWorld().ForceLook(e.id(), e.number(), e.number())) }
func setPreset(e *engine) { check(e.ownWorld().SetPreset(e.id(), e.text(), e.flag())) }

func presetActive(e *engine) {
	w, s := e.character()
	e.putFlag(w.PresetActive(s.ID, e.text()))
}

func abilityActive(e *engine) {
	w, s := e.character()
	e.putFlag(w.AbilityActive(s.ID, e.text()))
}

func startAbility(e *engine) { e.putOutcome(e.ownWorld().StartAbility(e.id(), e.text())) }
func stopAbility(e *engine)  { e.putOutcome(e.ownWorld().StopAbility(e.id(), e.text())) }

func (e *engine) putOutcome(done bool, err error) {
	check(err)
	e.putFlag(done)
}

// How a host names a target or a look source. A value follows the last two.
const (
	referToNothing = iota
	referToSelf
	referToCharacter
	referToValue
)

func setTarget(e *engine) {
	w, id := e.ownWorld(), e.id()
	var target amble.Target
	switch e.whole("target", math.MaxUint8) {
	case referToCharacter:
		target = amble.TargetCharacter(e.id())
	case referToValue:
		target = amble.TargetPoint(e.vec3())
	}
	check(w.SetTarget(id, target))
}

func setLookSource(e *engine) {
	w, id := e.ownWorld(), e.id()
	source := amble.NoLook()
	switch e.whole("source", math.MaxUint8) {
	case referToSelf:
		source = amble.OwnLook()
	case referToCharacter:
		source = amble.LookOf(e.id())
	case referToValue:
		source = amble.FixedLook(e.number())
	}
	check(w.SetLookSource(id, source))
}
