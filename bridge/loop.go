package bridge

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/view"
)

// loop takes view.Loop.Frame apart, so that the host can run its own code between ticks.
type loop struct {
	player
	view *view.Loop
}

func newLoop(e *engine) {
	w := e.ownWorld()
	l := &loop{view: view.NewLoop(w.World, w.state(e.id()).ID)}
	l.player = player{stage: l, world: w, controls: &l.view.Controls}
	e.keep(l)
}

func loopControl(e *engine) {
	l := object[*loop](e)
	l.controls.Character = l.world.state(e.id()).ID
}

// loopFrame puts how many ticks are due.
func loopFrame(e *engine) {
	l, seconds := object[*loop](e), e.finite("seconds")
	check(l.controls.Update(e.sample()))
	e.put(float64(l.view.Clock.Advance(seconds)))
}

func loopStep(e *engine) {
	l := object[*loop](e)
	input, _ := l.controls.Next() // the input is good even if a broadcaster overflowed
	if id := l.controls.Character; l.world.Def(id) != nil {
		check(l.world.SetInput(id, input))
	}
	l.world.Step()
	l.view.Scene.Capture(l.world.World)
	e.putEvents(l.world.Events())
}

func (l *loop) Eyes() geom.Pose                        { return l.view.Eyes() }
func (l *loop) PlaySpace() geom.Pose                   { return l.view.PlaySpace() }
func (l *loop) Platform(id amble.ID) (geom.Pose, bool) { return l.view.Platform(id) }

func (l *loop) abilityActive(id amble.ID, name string) bool { return l.world.AbilityActive(id, name) }

// avatar has what a network client's would, so that a host draws both alike.
func (l *loop) avatar(id amble.ID) (a netplay.Avatar, ok bool) {
	if a.Figure, ok = l.view.Figure(id); ok {
		a.Hands, a.Radius, a.Motion = [2]geom.Pose{a.Eyes, a.Eyes}, l.world.Def(id).Radius, l.world.body(id)
	}
	return a, ok
}
