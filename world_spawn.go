package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/rotator"
)

// SpawnOption changes how a character enters the world.
type SpawnOption func(*spawn)

// WithHeading spawns a character with its body and look at a heading. As [World.ForceLook]
// does, it raises the look's version, so input that was made before cannot turn it back.
func WithHeading(yaw float64) SpawnOption { return func(o *spawn) { o.Yaw, o.Faced = yaw, true } }

// WithTrackedHead spawns a VR rig whose head is at a place in the play space, and so
// at the player's height. Without it a character becomes one by its input.
func WithTrackedHead(head geom.Vec3) SpawnOption {
	return func(o *spawn) { o.Tracked, o.Head = true, head }
}

// Spawn adds a character with its feet at a position, standing against the
// gravity there. If that is inside geometry, it is moved out.
func (w *World) Spawn(def CharacterDef, position geom.Vec3, options ...SpawnOption) (ID, error) {
	encoded, err := def.MarshalBinary()
	if err != nil {
		return 0, err
	}
	cmd := spawn{Definition: encoded, Position: position}
	for _, option := range options {
		option(&cmd)
	}
	return w.newest(do(w, cmd))
}

// newest returns the ID that a command has just handed out, unless it failed.
func (w *World) newest(err error) (ID, error) {
	if err != nil {
		return 0, err
	}
	return w.lastID, nil
}

type spawn struct {
	Definition packedBytes `key:"definition"`
	Position   geom.Vec3   `key:"position"`
	Yaw        float64     `key:"yaw" range:"-inf inf"`
	Faced      bool        `key:"faced"`
	Tracked    bool        `key:"tracked"`
	Head       geom.Vec3   `key:"head" range:"-inf inf"`
}

var _ = defineCommand("spawn", spawn{})

func (cmd spawn) expect(w *World) { _, _ = w.library.intern(cmd.Definition) } // apply reports any error

func (cmd spawn) apply(w *World) error {
	d, err := w.library.intern(cmd.Definition)
	if err != nil {
		return err
	}
	if err := checkVec("position", cmd.Position, maxCoordinate); err != nil {
		return err
	}
	if !geom.IsFinite(cmd.Yaw) || !cmd.Head.IsFinite() {
		return notFinite("yaw or head")
	}
	w.lastID++
	yaw := geom.WrapHeading(cmd.Yaw)
	i := w.insert(d, &State{
		ID: w.lastID, Position: cmd.Position, Up: upAgainst(w.GravityAt(cmd.Position), w.up),
		Height: d.base.Height, eyes: d.base.Look.Offset,
		Look: rotator.FromDegrees(0, yaw, 0).Normalize(),
	})

	c := w.borrow(i)
	if c.faceAnew(yaw); cmd.Faced {
		c.LookVersion++
	}
	if cmd.Tracked {
		c.input = &w.inputs[i].Input // which is free until one is given
		*c.input = Input{Tracked: true, Head: cmd.Head}
		c.track()
		c.Height, c.eyes.Y = c.standingHeight(), c.stature()
	}
	c.seen = absent
	c.dropOn()
	w.giveBack(c)
	w.claimPads(c, absent)
	return nil
}

// Remove takes a character, or a thing of the scenery such as a platform or a trigger, out of the world.
func (w *World) Remove(id ID) error { return do(w, remove{id}) }

type remove struct {
	ID ID `key:"id"`
}

var _ = defineCommand("remove", remove{})

func (cmd remove) apply(w *World) error {
	if i, ok := w.index(cmd.ID); ok {
		c := w.borrow(i)
		c.compareTriggers(absent, false)
		w.giveBack(c)
		w.redefine(i, nil)
		w.scenery.dropData(cmd.ID)
		return nil
	}
	p := w.scenery.find(cmd.ID)
	if p == nil {
		return w.noSuch("character or scenery", cmd.ID)
	}
	if a, ok := p.thing.(announcer); ok {
		a.announce(w, cmd.ID, false)
	}
	w.scenery.put(prop{id: cmd.ID})
	return nil
}
