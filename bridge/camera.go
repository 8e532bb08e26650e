package bridge

import (
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
	"github.com/amble/amble/view"
)

// tunable is an object whose settings may change at any time. After an error they are as they were.
type tunable interface{ configure(*engine) }

func configure(e *engine) { object[tunable](e).configure(e) }

func (e *engine) keepTuned(t tunable) {
	t.configure(e)
	e.keep(t)
}

// changed returns a copy of old with the call's settings applied.
func changed[T any](e *engine, old T) T {
	e.settings(&old)
	return old
}

type arm struct{ view.Arm }

func newArm(e *engine)             { e.keepTuned(&arm{view.DefaultArm()}) }
func (a *arm) configure(e *engine) { a.Arm = changed(e, a.Arm) }

func placeArm(e *engine) {
	a, p, eyes, seconds := object[*arm](e), e.player(), e.pose(), e.finite("seconds")
	if !eyes.IsFinite() {
		check(fields.Fault("from", "is not finite"))
	}
	e.putPose(a.Place(p.space(), eyes, seconds))
}

// space returns what the player's queries hit: nothing, until a client has joined.
func (p *player) space() level.Querier {
	if p.world.World == nil {
		return &noLevel
	}
	return p.world
}

var noLevel level.Level

type vignette struct{ view.Vignette }

func newVignette(e *engine)             { e.keepTuned(&vignette{view.DefaultVignette()}) }
func (v *vignette) configure(e *engine) { v.Vignette = changed(e, v.Vignette) }

func updateVignette(e *engine) {
	v, p := object[*vignette](e), e.player()
	self, _ := p.avatar(p.controls.Character)
	e.put(v.Update(self.Figure, e.finite("seconds")))
}
