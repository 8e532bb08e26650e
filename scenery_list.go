package amble

import "iter"

// Scenery yields a copy of each thing of one type that a world has, in order of ID. Do not give the world
// commands meanwhile. It takes as long as there is scenery of any type, so heed [World.SceneryChanges].
func Scenery[T SurfaceDef | Ladder | Water | GravityField | Pickup](w *World) iter.Seq2[ID, T] {
	return func(yield func(ID, T) bool) {
		wanted := true
		w.scenery.each(func(p *prop) {
			def := any(p.thing)
			if inner, ok := def.(*pickup); ok {
				def = &inner.Pickup
			}
			if thing, ok := def.(*T); ok && wanted {
				wanted = yield(p.id, *thing)
			}
		})
	}
}
