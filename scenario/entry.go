package scenario

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/locomotion"
)

// entry is one entry of a character's script. A nil field is a key that it lacks.
type entry struct {
	// Held.
	Move, Aim   *geom.Vec2
	Look        *geom.Vec2 // yaw and pitch
	LookVersion *int       `range:"-1 65535"`
	Head        *geom.Vec3 `range:"-1000 1000"`
	GoTo        *geom.Vec3 `range:"-1e7 1e7"`
	Hold        *amble.Buttons
	Game        *[8]byte

	// Once, as input.
	Press     amble.Buttons
	Recenter  bool
	Action    locomotion.Action
	Translate *translation
	Turn      *turn

	// Once, as the game's commands.
	ForceLook                 *geom.Vec2
	Impulse                   *geom.Vec3
	SetState                  *presetSwitch
	StartAbility, StopAbility *string
	Target                    *target
	LookSource                *lookSource
}

type translation struct {
	Type  locomotion.Translation
	Value geom.Vec3 `range:"-1e7 1e7"`
}

type turn struct {
	Type locomotion.Rotation
	Yaw  float64 `range:"-1e6 1e6"`
}

type presetSwitch struct {
	Name   string
	Active bool
}

// target is a point or a character; with neither, it is none.
type target struct {
	Point     *geom.Vec3
	Character *string
}

// lookSource is a heading, another character's look, none, or with no key the character's own.
type lookSource struct {
	Heading   *float64
	Character *string
	Detached  bool
}

// innerKeys lists, for the tables in an entry, the keys that each needs, or of which it takes one at most.
var innerKeys = []struct {
	table     string
	required  []string
	exclusive bool
}{
	{table: "translate", required: []string{"type", "value"}},
	{table: "turn", required: []string{"type", "yaw"}},
	{table: "set_state", required: []string{"name", "active"}},
	{table: "target", exclusive: true},
	{table: "look_source", exclusive: true},
}

func readEntry(table amble.Values) (e entry, err error) {
	if err := fields.Assign(&e, table); err != nil {
		return e, err
	}
	for _, rule := range innerKeys {
		inner, ok := table[rule.table].(amble.Values)
		if !ok {
			continue
		}
		if err := need(inner, rule.required...); err != nil {
			return e, fields.Under(rule.table, err)
		}
		if rule.exclusive && len(inner) > 1 {
			return e, fields.Fault(rule.table, "takes one key at most")
		}
	}
	return e, nil
}

// event returns the turn for a character that stands along up.
func (t *turn) event(up geom.Vec3) locomotion.Event {
	switch t.Type {
	case locomotion.RotationAbsolute:
		return locomotion.TurnTo(geom.Upright(up, t.Yaw))
	case locomotion.RotationRelative:
		return locomotion.TurnBy(geom.AxisAngle(up, -t.Yaw))
	case locomotion.RotationVelocity:
		return locomotion.TurnAt(up.Scale(-t.Yaw))
	}
	return locomotion.Event{}
}
