package amble

import (
	"errors"
	"strconv"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
)

// A journal of version 1 has no envelope. Each entry is one of these numbers, and then a step's inputs or an [entryV1].
const (
	opStep = iota
	opSpawn
	opRemove
	opReconfigure
	opTeleport
	opImpulse
	opForceLook
	opSetLookSource
	opSetTarget
	opSetPreset
	opStartAbility
	opStopAbility
	opAddPlatform
	opMovePlatform
	opEnablePlatform
	opAddTrigger
	opAddGravityField
	opRestore
	opRestoreCharacter
)

// entryV1 has room for any command's arguments. Each uses a few.
type entryV1 struct {
	kind      uint8
	flag      bool
	id, other ID
	number    float64
	vec       geom.Vec3
	quat      geom.Quat
	name      string
	data      []byte
}

func (w *World) playVersion1(r *wire.Reader) error {
	for len(r.Data) > 0 {
		op := r.Byte()
		if op == opStep {
			w.playStep(r)
			continue
		}
		e := entryV1{
			r.Byte(), r.Bool(), ID(r.Uvarint()), ID(r.Uvarint()), r.Float(),
			geom.Vec3{X: r.Float(), Y: r.Float(), Z: r.Float()},
			geom.Quat{X: r.Float(), Y: r.Float(), Z: r.Float(), W: r.Float()},
			r.Text(), r.Bytes(),
		}
		if r.Err != nil {
			break
		}
		cmd, err := e.command(op)
		if r.Fail(err); err == nil {
			r.Fail(do(w, cmd))
		}
	}
	return r.Err
}

func (e *entryV1) command(op byte) (command, error) {
	switch op {
	case opSpawn:
		return spawn{Definition: e.data, Position: e.vec, Yaw: e.number, Tracked: e.flag, Head: geom.Vec3{X: e.quat.X, Y: e.quat.Y, Z: e.quat.Z}}, nil
	case opRemove:
		return remove{ID: e.id}, nil
	case opReconfigure:
		return reconfigure{Character: e.id, Definition: e.data}, nil
	case opTeleport:
		return teleport{Character: e.id, Position: e.vec}, nil
	case opImpulse:
		return impulse{Character: e.id, Velocity: e.vec}, nil
	case opForceLook:
		return forceLook{Character: e.id, Yaw: e.vec.Y, Pitch: e.vec.X}, nil
	case opSetLookSource:
		return setLookSource{Character: e.id, Kind: e.kind, From: uint32(e.other)}, nil
	case opSetTarget:
		return setTarget{Character: e.id, Target: e.other, Point: e.vec}, nil
	case opSetPreset:
		return setPreset{Character: e.id, Name: e.name, Active: e.flag}, nil
	case opStartAbility, opStopAbility:
		return switchAbility{Character: e.id, Name: e.name, On: op == opStartAbility}, nil
	case opMovePlatform:
		return movePlatform{Platform: e.id, Pose: geom.Pose{Position: e.vec, Rotation: e.quat}}, nil
	case opEnablePlatform:
		return enablePlatform{Platform: e.id, Enabled: e.flag}, nil
	case opAddPlatform:
		return e.addition(platformKind)
	case opAddTrigger:
		return e.addition(triggerKind)
	case opAddGravityField:
		return e.addition(gravityFieldKind)
	case opRestore:
		var cmd restore
		err := cmd.Snapshot.UnpackField(e.data)
		return cmd, err
	case opRestoreCharacter:
		var cmd restoreCharacter
		err := cmd.Character.UnpackField(e.data)
		return cmd, err
	}
	return nil, errors.New("command " + strconv.Itoa(int(op)) + " is unknown")
}

// addition reads a thing, which version 1 stored without the name of its kind.
func (e *entryV1) addition(kind sceneryKind) (command, error) {
	var cmd addScenery
	err := cmd.Thing.UnpackField(append(wire.AppendBytes(nil, sceneryKinds[kind].name), e.data...))
	return cmd, err
}
