package bridge

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

// Package level lets a query that is not finite hit nothing. From JavaScript
// that is mostly a missing field, so here it is an error.
func (e *engine) shape() level.Shape {
	shape := level.Shape{A: e.vec3(), B: e.vec3(), Radius: e.finite("radius")}
	if !shape.A.IsFinite() || !shape.B.IsFinite() {
		check(fields.Fault("shape", "is not finite"))
	}
	if shape.Radius < 0 {
		check(fields.Fault("radius", "is negative"))
	}
	return shape
}

func (e *engine) filter() level.Filter {
	return level.Filter{IgnoreLayers: level.Layers(e.whole("ignore_layers", math.MaxUint32)), Characters: e.flag(), Ignore: e.id()}
}

func (e *engine) querier() level.Querier {
	querier := object[level.Querier](e)
	switch querier := querier.(type) {
	case *world:
		querier.checkJoined()
	case seen:
		querier.world.checkJoined()
	}
	return querier
}

func cast(e *engine) {
	querier, shape, travel := e.querier(), e.shape(), e.vec3()
	if !travel.IsFinite() {
		check(fields.Fault("travel", "is not finite"))
	}
	hit, found := querier.Cast(shape, travel, e.filter())
	if e.putFlag(found); found {
		e.putHit(querier, &hit)
	}
}

func overlap(e *engine) {
	querier := e.querier()
	e.hits = querier.Overlap(e.hits[:0], e.shape(), e.filter())
	e.put(float64(len(e.hits)))
	for i := range e.hits {
		e.putHit(querier, &e.hits[i])
	}
}

func (e *engine) putHit(querier level.Querier, hit *level.Hit) {
	e.putVec3(hit.Point)
	e.putVec3(hit.Normal)
	e.putVec3(hit.FaceNormal)
	e.put(hit.Distance, float64(hit.ID), float64(hit.Triangle), float64(hit.Layer))
	e.putText(surfaceName(querier, hit.ID, hit.Surface))
}

func surfaceName(querier level.Querier, platform amble.ID, surface level.Surface) string {
	switch querier := querier.(type) {
	case *world:
		return querier.SurfaceName(platform, surface)
	case seen:
		return querier.world.SurfaceName(platform, surface)
	}
	return querier.(*level.Level).SurfaceName(surface)
}
