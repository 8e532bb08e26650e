package bridge

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/view"
)

// stage is what a player sees on one frame. A loop and a network client each are one.
type stage interface {
	avatar(amble.ID) (netplay.Avatar, bool)
	abilityActive(id amble.ID, name string) bool
	Platform(amble.ID) (geom.Pose, bool)
	Eyes() geom.Pose
	PlaySpace() geom.Pose
}

// player is what a loop and a network client have in common.
type player struct {
	stage
	world    *world
	controls *view.Controls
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
	p, id := e.player(), e.id()
	a, ok := p.avatar(id)
	if e.putFlag(ok); !ok {
		return
	}
	if id == p.controls.Character {
		self := p.controls.Player(a.Figure)
		a.Hands = [2]geom.Pose{self.LeftHand, self.RightHand}
	}
	for _, pose := range [...]*geom.Pose{&a.Body, &a.Eyes, &a.Frame, &a.Hands[0], &a.Hands[1]} {
		e.putPose(*pose)
	}
	e.putVec3(a.Motion.Velocity)
	e.put(a.Height, a.Radius, asNumber(a.Motion.Grounded), asNumber(a.Tracked))
}

func figureAbilityActive(e *engine) { e.putFlag(e.player().abilityActive(e.id(), e.text())) }

func drawnPlatform(e *engine) {
	pose, ok := e.player().Platform(e.id())
	if e.putFlag(ok); ok {
		e.putPose(pose)
	}
}
