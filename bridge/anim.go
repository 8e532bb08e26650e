package bridge

import (
	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
)

func newBlendSpace(e *engine) {
	var settings struct {
		Type   anim.BlendKind
		Points []geom.Vec2
	}
	e.settings(&settings)
	space, err := anim.NewBlendSpace(settings.Type, settings.Points)
	check(err)
	e.keep(space)
}

func blendWeights(e *engine) { e.results = object[*anim.BlendSpace](e).Weights(e.vec2(), e.results) }

type tracker struct{ anim.Tracker }

func newTracker(e *engine)             { e.keepTuned(&tracker{anim.DefaultTracker()}) }
func (t *tracker) configure(e *engine) { t.Tracker = changed(e, t.Tracker) }

// troupe is a world, a loop or a network client: whatever knows how characters are moving.
type troupe interface{ body(amble.ID) anim.Body }

func (p *player) body(id amble.ID) anim.Body {
	a, ok := p.avatar(id)
	if !ok {
		refuseMissing("character", id)
	}
	return a.Motion
}

func (w *world) body(id amble.ID) anim.Body {
	w.checkJoined()
	return w.state(id).Body()
}

func updateTracker(e *engine) {
	p := object[*tracker](e).Update(object[troupe](e).body(e.id()), e.finite("seconds"))
	e.put(p.Dots.X, p.Dots.Y, p.Velocity.X, p.Velocity.Y, p.RiseSpeed, p.TurnRate)
	e.putText(p.Gait.String())
}
