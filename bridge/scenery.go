package bridge

import (
	"github.com/amble/amble"
	"github.com/amble/amble/level"
)

func (e *engine) putID(id amble.ID, err error) {
	check(err)
	e.put(float64(id))
}

func addPlatform(e *engine) {
	w, def := e.ownWorld(), amble.DefaultPlatform(object[*level.Level](e))
	e.settings(&def)
	e.putID(w.AddPlatform(def))
}

func addTrigger(e *engine) {
	var trigger amble.Trigger
	e.settings(&trigger)
	e.putID(e.ownWorld().AddTrigger(trigger))
}

func addGravityField(e *engine) {
	var field amble.GravityField
	e.settings(&field)
	e.putID(e.ownWorld().AddGravityField(field))
}

func remove(e *engine)         { check(e.ownWorld().Remove(e.id())) }
func movePlatform(e *engine)   { check(e.ownWorld().MovePlatform(e.id(), e.pose())) }
func enablePlatform(e *engine) { check(e.ownWorld().EnablePlatform(e.id(), e.flag())) }
func gravityAt(e *engine)      { e.putVec3(e.world().GravityAt(e.vec3())) }

func listPlatforms(e *engine) {
	platforms := e.world().Platforms()
	e.put(float64(len(platforms)))
	for i := range platforms {
		e.put(float64(platforms[i].ID))
	}
}

func (e *engine) platform() (*world, *amble.Platform) {
	w, id := e.world(), e.id()
	platforms := w.Platforms()
	for i := range platforms {
		if platforms[i].ID == id {
			return w, &platforms[i]
		}
	}
	refuseMissing("platform", id)
	return nil, nil
}

func platformState(e *engine) {
	_, p := e.platform()
	e.putFlag(p.Enabled)
	e.putPose(p.Pose)
}

func platformShape(e *engine) {
	w, p := e.platform()
	def, _ := w.PlatformDef(p.ID)
	e.keep(def.Shape)
}
