package bridge

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/view"
)

// stage is what a player sees on one frame. A loop and a network client each are one.
type stage interface {
	Figure(amble.ID) (view.Figure, bool)
	Platform(amble.ID) (geom.Pose, bool)
	Eyes() geom.Pose
	PlaySpace() geom.Pose
}

// player is what a loop and a network client have in common.
type player struct {
	stage
	world    *world
	controls *view.Controls
	sample   view.Sample // the last
}

func (p *player) asPlayer() *player { return p }

func (e *engine) player() *player { return object[interface{ asPlayer() *player }](e).asPlayer() }

func (e *engine) sample() view.Sample {
	sample := view.Sample{Move: e.vec2(), Aim: e.vec2(), Turn: e.vec2(), Held: e.buttons(), Pressed: e.buttons(), Game: e.gameBytes()}
	if sample.Tracked = e.flag(); sample.Tracked {
		sample.Recentered = e.flag()
		tracked := e.tracking()
		sample.Head, sample.Hands = tracked.Head, [2]geom.Pose{tracked.LeftHand, tracked.RightHand}
	}
	return sample
}

// drawn returns the player as drawn on this frame, so that an arc starts from the hand that is seen.
func (p *player) drawn() (_ locomotion.Player, there bool) {
	if p.world.World == nil {
		return locomotion.Player{}, false
	}
	state, head := p.world.State(p.controls.Character), p.Eyes()
	drawn := locomotion.Player{Feet: state.Position, Up: state.Up, Head: head, LeftHand: head, RightHand: head}
	if p.sample.Tracked {
		drawn.LeftHand, drawn.RightHand = p.PlaySpace().Mul(p.sample.Hands[0]), p.PlaySpace().Mul(p.sample.Hands[1])
	}
	return drawn, state.ID != 0
}

func playerID(e *engine)  { e.put(float64(e.player().controls.Character)) }
func eyes(e *engine)      { e.putPose(e.player().Eyes()) }
func playSpace(e *engine) { e.putPose(e.player().PlaySpace()) }
func setLook(e *engine)   { e.player().controls.SetLook(e.finite("yaw"), e.finite("pitch")) }

func look(e *engine) {
	yaw, pitch := e.player().controls.Look()
	e.put(yaw, pitch)
}

func headDepth(e *engine) {
	p, depth := e.player(), 0.0
	if p.world.World != nil {
		depth = p.world.HeadDepth(p.controls.Character)
	}
	e.put(depth)
}

func sendEvent(e *engine) {
	var event locomotion.Event
	e.settings(&event)
	check(e.player().controls.Handle(event))
}

func figure(e *engine) {
	f, ok := e.player().Figure(e.id())
	if e.putFlag(ok); ok {
		e.putPose(f.Body)
		e.putPose(f.Eyes)
		e.putPose(f.Frame)
		e.put(f.Height, asNumber(f.Tracked))
	}
}

func drawnPlatform(e *engine) {
	pose, ok := e.player().Platform(e.id())
	if e.putFlag(ok); ok {
		e.putPose(pose)
	}
}

// loop takes view.Loop.Frame apart, so that the host can run its own code between ticks.
type loop struct {
	player
	view *view.Loop
}

func newLoop(e *engine) {
	w := e.ownWorld()
	l := view.NewLoop(w.World, w.state(e.id()).ID)
	e.keep(&loop{player{stage: l, world: w, controls: &l.Controls}, l})
}

func loopControl(e *engine) {
	l := object[*loop](e)
	l.controls.Character = l.world.state(e.id()).ID
}

// loopFrame puts how many ticks are due.
func loopFrame(e *engine) {
	l, seconds, sample := object[*loop](e), e.finite("seconds"), e.sample()
	check(l.controls.Update(sample))
	l.sample = sample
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
