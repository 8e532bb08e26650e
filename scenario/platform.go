package scenario

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

type platform struct {
	def      amble.PlatformDef
	script   script[platformEntry]
	fixtures fixtures
}

// platformEntry is one entry of a platform's script.
type platformEntry struct {
	Pose    *geom.Pose
	Enabled *bool
}

func (f folder) readPlatform(table amble.Values, gravity geom.Vec3) (p platform, err error) {
	keys := struct {
		shape
		amble.PlatformDef
		Script, Ladder, Water []amble.Values
	}{PlatformDef: amble.DefaultPlatform(nil)}
	if gravity != (geom.Vec3{}) {
		keys.Axis = gravity.Neg().Unit()
	}
	if err := fields.Assign(&keys, table); err != nil {
		return p, err
	}
	if keys.Markup {
		return p, fields.Fault("markup", "does not apply to a platform; read the file in a [[level]]")
	}
	scene, err := f.scene(keys.shape, table)
	if err != nil {
		return p, err
	}
	if len(scene.Marks) > 0 {
		return p, fields.Fault("file", "has marks, which a platform cannot hold; read it in a [[level]], or bake it with --no-markup")
	}
	p.def = keys.PlatformDef
	if p.def.Shape, err = level.New(scene.Mesh); err != nil {
		return p, err
	}
	if p.fixtures, err = readFixtures(keys.Ladder, keys.Water); err != nil {
		return p, err
	}
	p.script, err = readScript(keys.Script, readPlatformEntry)
	return p, err
}

func readPlatformEntry(table amble.Values) (e platformEntry, err error) {
	if _, ok := table["pose"]; ok {
		e.Pose = &geom.Pose{Rotation: geom.Identity()}
	}
	err = fields.Assign(&e, table)
	return e, err
}

func (e *platformEntry) apply(w *amble.World, id amble.ID) error {
	if e.Enabled != nil {
		if err := w.EnablePlatform(id, *e.Enabled); err != nil {
			return err
		}
	}
	if e.Pose != nil {
		return w.MovePlatform(id, *e.Pose)
	}
	return nil
}
