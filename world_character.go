package amble

import "github.com/amble/amble/geom"

// Teleport puts a character's feet at a position, at rest. If that is inside geometry, it is moved out.
func (w *World) Teleport(id ID, position geom.Vec3) error { return do(w, teleport{id, position}) }

type teleport struct {
	Character ID        `key:"character"`
	Position  geom.Vec3 `key:"position"`
}

var _ = defineCommand("teleport", teleport{})

func (cmd teleport) apply(w *World) error {
	if err := checkVec("position", cmd.Position, maxCoordinate); err != nil {
		return err
	}
	return w.change(cmd.Character, func(c *Character) { c.Teleport(cmd.Position) })
}

// Impulse adds to a character's velocity. With any part along up it leaves the ground.
func (w *World) Impulse(id ID, velocity geom.Vec3) error { return do(w, impulse{id, velocity}) }

type impulse struct {
	Character ID        `key:"character"`
	Velocity  geom.Vec3 `key:"velocity"`
}

var _ = defineCommand("impulse", impulse{})

func (cmd impulse) apply(w *World) error {
	if err := checkVec("impulse", cmd.Velocity, maxSpeed); err != nil {
		return err
	}
	return w.change(cmd.Character, func(c *Character) {
		footing := c.coyote || c.Grounded
		c.Launch(c.Velocity.Add(cmd.Velocity))
		c.coyote = footing // a knock must not swallow a jump
	})
}

// ForceLook overrides a character's look with a heading in the world and a pitch.
// It raises the look's version, so input that was made before cannot undo it.
// A tracked look is the headset's, so there the frame turns about the head and pitch is ignored.
func (w *World) ForceLook(id ID, yaw, pitch float64) error { return do(w, forceLook{id, yaw, pitch}) }

type forceLook struct {
	Character ID      `key:"character"`
	Yaw       float64 `key:"yaw" range:"-inf inf"`
	Pitch     float64 `key:"pitch" range:"-inf inf"`
}

var _ = defineCommand("force_look", forceLook{})

func (cmd forceLook) apply(w *World) error {
	if !geom.IsFinite(cmd.Yaw) || !geom.IsFinite(cmd.Pitch) {
		return notFinite("look")
	}
	return w.change(cmd.Character, func(c *Character) { c.ForceLook(cmd.Yaw, cmd.Pitch) })
}

// SetLookSource attaches the heading that a character's look-relative abilities go by.
func (w *World) SetLookSource(id ID, source LookSource) error {
	return do(w, setLookSource{id, source.kind, source.from})
}

type setLookSource struct {
	Character ID     `key:"character"`
	Kind      uint8  `key:"kind"`
	From      uint32 `key:"from"`
}

var _ = defineCommand("set_look_source", setLookSource{})

func (cmd setLookSource) apply(w *World) error {
	if cmd.Kind >= brokenLook {
		return notFinite("heading")
	}
	return w.change(cmd.Character, func(c *Character) { c.lookKind, c.lookFrom = cmd.Kind, cmd.From })
}

// SetTarget gives a character's abilities something to turn to or act on.
func (w *World) SetTarget(id ID, target Target) error {
	return do(w, setTarget{id, target.id, target.point})
}

type setTarget struct {
	Character ID        `key:"character"`
	Target    ID        `key:"target"`
	Point     geom.Vec3 `key:"point"`
}

var _ = defineCommand("set_target", setTarget{})

func (cmd setTarget) apply(w *World) error {
	if err := checkVec("target", cmd.Point, maxCoordinate); err != nil {
		return err
	}
	return w.change(cmd.Character, func(c *Character) { c.target, c.targetPoint = cmd.Target, cmd.Point })
}

// Emit reports an [EventCustom] about a character, as [Character.Emit] does from an ability.
func (w *World) Emit(id ID, name string, value float64) error { return do(w, emit{id, name, value}) }

type emit struct {
	Character ID      `key:"character"`
	Name      string  `key:"name"`
	Value     float64 `key:"value" range:"-inf inf"`
}

var _ = defineCommand("emit", emit{})

func (cmd emit) apply(w *World) error {
	if !geom.IsFinite(cmd.Value) {
		return notFinite("value")
	}
	return w.change(cmd.Character, func(c *Character) { c.Emit(cmd.Name, cmd.Value) })
}
