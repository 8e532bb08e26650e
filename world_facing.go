package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/rotator"
)

// SetRotation turns a character's body at once. The yaw is a heading in the world. So that the body stays so,
// a frozen axis is held at its new angle until [World.Respawn], and the look is forced on each axis that the body takes from it.
func (w *World) SetRotation(id ID, rotation rotator.Rotator) error {
	return do(w, setRotation{id, rotation.Normalize()})
}

type setRotation struct {
	Character ID              `key:"character"`
	Rotation  rotator.Rotator `key:"rotation"`
}

var _ = defineCommand("set_rotation", setRotation{})

func (cmd setRotation) apply(w *World) error {
	return w.change(cmd.Character, func(c *Character) { c.setRotation(cmd.Rotation) })
}

func (c *Character) setRotation(to rotator.Rotator) {
	r, held := c.rules, c.rules.Look.FreezeEuler
	offset := to.Sub(rotator.FromDegrees(held.X, held.Y, held.Z))
	c.reposed = [3]int16{int16(offset.Pitch), int16(offset.Yaw), int16(offset.Roll)}
	pitch, yaw, roll := to.Degrees()

	lookPitch, _, _ := c.Look.Degrees()
	lookYaw, followsYaw := c.lookYaw(), r.Movement == Strafe && !r.freezeY
	if followsYaw {
		lookYaw = yaw
	}
	if !r.freezeX {
		lookPitch = pitch
	}
	if followsYaw || !r.freezeX || !r.freezeZ {
		c.ForceLook(lookYaw, lookPitch)
	}
	if !r.freezeZ && !c.Tracked {
		c.Look.Roll = to.Roll
	}
	c.Pitch, c.Yaw, c.Roll, c.wantedYaw = pitch, geom.WrapHeading(yaw), roll, geom.WrapHeading(yaw)
	c.keepFacingConstraints()
}

// Respawn is [World.Teleport] with a fresh start: the body and the look face a heading, level, and a jump, a dash
// or any other ability that was set off has stopped. Automatic abilities, crouching, running and presets go on.
func (w *World) Respawn(id ID, position geom.Vec3, yaw float64) error {
	return do(w, respawn{id, position, yaw})
}

type respawn struct {
	Character ID        `key:"character"`
	Position  geom.Vec3 `key:"position"`
	Yaw       float64   `key:"yaw" range:"-inf inf"`
}

var _ = defineCommand("respawn", respawn{})

func (cmd respawn) apply(w *World) error {
	if err := checkVec("position", cmd.Position, maxCoordinate); err != nil {
		return err
	}
	if !geom.IsFinite(cmd.Yaw) {
		return notFinite("yaw")
	}
	return w.change(cmd.Character, func(c *Character) {
		for a := range c.running(c.active &^ (1<<crouchIndex | 1<<runIndex)) {
			if a.Start != CueAutomatic {
				c.stop(a.index)
			}
		}
		c.buffered, c.reposed = 0, [3]int16{}
		c.Teleport(cmd.Position)
		c.ForceLook(cmd.Yaw, 0)
		c.faceAnew(cmd.Yaw)
		c.keepFacingConstraints()
	})
}

// faceAnew gives a body that has just appeared a heading, unless that is frozen.
func (c *Character) faceAnew(yaw float64) {
	f := &c.facing
	if c.wantFacing(f); c.rules.freezeY {
		yaw = f.Yaw
	}
	yaw = geom.WrapHeading(yaw)
	c.Pitch, c.Yaw, c.Roll, c.wantedYaw = f.Pitch, yaw, f.Roll, yaw
}
