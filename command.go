package amble

import (
	"github.com/amble/amble/geom"
)

// edit lends out the first thread's scratch, to change a character between steps.
func (w *World) edit(i int) *Character {
	c := w.crew.workers[0]
	c.prepare()
	c.bind(i)
	c.gravity = w.settings.Gravity
	return c
}

func (w *World) endEdit(c *Character) {
	w.pending, c.events = append(w.pending, c.events...), c.events[:0]
	w.crowd.fresh = false
}

// command logs and runs one that changes a single character.
func (w *World) command(cmd command, change func(*Character)) error {
	i, ok := w.index(cmd.id)
	if !ok {
		return noSuch("character", cmd.id)
	}
	w.log(cmd)
	c := w.edit(i)
	change(c)
	c.touchTriggers()
	w.endEdit(c)
	return nil
}

// Teleport puts a character's feet at a position, at rest. If that is inside geometry, it is moved out.
func (w *World) Teleport(id ID, position geom.Vec3) error {
	if err := checkVec("position", position, maxCoordinate); err != nil {
		return err
	}
	return w.command(command{op: opTeleport, id: id, vec: position}, func(c *Character) { c.Teleport(position) })
}

// Impulse adds to a character's velocity. With any part along up it leaves the ground.
func (w *World) Impulse(id ID, velocity geom.Vec3) error {
	if err := checkVec("impulse", velocity, maxSpeed); err != nil {
		return err
	}
	return w.command(command{op: opImpulse, id: id, vec: velocity}, func(c *Character) {
		footing := c.walkedOff || c.Grounded
		c.Launch(c.Velocity.Add(velocity))
		c.walkedOff = footing // a knock must not swallow a jump
	})
}

// ForceLook overrides a character's look with a heading in the world and a pitch.
// It raises the look's version, so input that was made before cannot undo it.
// A tracked look is the headset's, so there the frame turns about the head and pitch is ignored.
func (w *World) ForceLook(id ID, yaw, pitch float64) error {
	angles := geom.Vec3{X: pitch, Y: yaw}
	if !angles.IsFinite() {
		return notFinite("look")
	}
	return w.command(command{op: opForceLook, id: id, vec: angles}, func(c *Character) { c.ForceLook(yaw, pitch) })
}

// SetLookSource attaches the heading that a character's look-relative abilities go by.
func (w *World) SetLookSource(id ID, source LookSource) error {
	if source.kind >= brokenLook {
		return notFinite("heading")
	}
	cmd := command{op: opSetLookSource, id: id, other: ID(source.from), kind: source.kind}
	return w.command(cmd, func(c *Character) { c.lookKind, c.lookFrom = source.kind, source.from })
}

// SetTarget gives a character's abilities something to turn to or act on.
func (w *World) SetTarget(id ID, target Target) error {
	if err := checkVec("target", target.point, maxCoordinate); err != nil {
		return err
	}
	cmd := command{op: opSetTarget, id: id, other: target.id, vec: target.point}
	return w.command(cmd, func(c *Character) { c.target, c.targetPoint = target.id, target.point })
}

// SetPreset switches one of a character's presets on or off.
func (w *World) SetPreset(id ID, name string, active bool) error {
	i, ok := w.index(id)
	if !ok {
		return noSuch("character", id)
	}
	bit, err := w.members[i].def.presetNamed(name)
	if err != nil {
		return err
	}
	return w.command(command{op: opSetPreset, id: id, name: name, flag: active}, func(c *Character) {
		c.presets &^= bit
		if active {
			c.presets |= bit
		}
		c.refreshRules()
	})
}

// StartAbility tries to start a character's ability, whatever its cue, and reports whether it did.
func (w *World) StartAbility(id ID, name string) (started bool, err error) {
	return w.commandAbility(command{op: opStartAbility, id: id, name: name}, (*Character).start)
}

// StopAbility tries to stop a character's ability, and reports whether it is now
// inactive. One that its [StopGate] holds back stops on the first tick that it
// can. One that starts automatically does so again on the next tick.
func (w *World) StopAbility(id ID, name string) (stopped bool, err error) {
	return w.commandAbility(command{op: opStopAbility, id: id, name: name}, (*Character).askToStop)
}

func (w *World) commandAbility(cmd command, try func(*Character, int) bool) (done bool, err error) {
	i, ok := w.index(cmd.id)
	if !ok {
		return false, noSuch("character", cmd.id)
	}
	set, err := w.members[i].def.abilitiesNamed(cmd.name)
	if err != nil {
		return false, err
	}
	err = w.command(cmd, func(c *Character) { done = try(c, set.first()) })
	return done, err
}
