package netplay

import (
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/view"
)

// nudge takes a corrected pose back toward where it was drawn.
type nudge struct {
	shift geom.Vec3
	turn  geom.Quat // or zero for none
}

type platformNudge struct {
	id amble.ID
	nudge
}

const (
	smoothingHalfLife = 0.06 // seconds
	farthestSmoothed  = 4    // metres
)

func nudgeBetween(drawn, corrected geom.Pose) nudge {
	n := nudge{shift: drawn.Position.Sub(corrected.Position)}
	if drawn.Rotation != corrected.Rotation {
		n.turn = drawn.Rotation.Mul(corrected.Rotation.Inverse())
	}
	return n
}

func (n *nudge) apply(pose geom.Pose) geom.Pose {
	if n.turn != (geom.Quat{}) {
		pose.Rotation = n.turn.Mul(pose.Rotation).Unit()
	}
	pose.Position = pose.Position.Add(n.shift)
	return pose
}

func (n *nudge) fade(left float64) {
	const unseen = 1e-5 // metres, or degrees
	if n.shift = n.shift.Scale(left); n.shift.Len() < unseen {
		n.shift = geom.Vec3{}
	}
	if n.turn == (geom.Quat{}) {
		return
	}
	if n.turn = geom.Identity().Slerp(n.turn, left); n.turn.Angle() < unseen {
		n.turn = geom.Quat{}
	}
}

// glimpse is the prediction, and how it is drawn, before it is made again.
type glimpse struct {
	tick     int64
	state    amble.State
	figure   view.Figure
	platform amble.Platform // that it rides, or has jumped from
}

func (d *display) glimpse() glimpse {
	g := glimpse{tick: d.predictor.tick, state: d.world.State(d.predictor.character)}
	g.figure, _ = d.figure()
	if pose, ok := poseNow(d.world, d.predictor.ridden); ok {
		g.platform = amble.Platform{ID: d.predictor.ridden, Pose: pose}
	}
	d.drawnPlatforms = d.drawnPlatforms[:0]
	note := func(id amble.ID) {
		if drawn, ok := d.platform(id); ok && !slices.ContainsFunc(d.drawnPlatforms, func(p amble.Platform) bool { return p.ID == id }) {
			d.drawnPlatforms = append(d.drawnPlatforms, amble.Platform{ID: id, Pose: drawn})
		}
	}
	for i := range d.receiver.newest.drives {
		note(d.receiver.newest.drives[i].ID)
	}
	for i := range d.platformNudges {
		if d.platformNudges[i].nudge != (nudge{}) {
			note(d.platformNudges[i].id)
		}
	}
	for _, b := range d.predictor.scenery.batches { // a door may turn out to have set off already
		for i := 0; i < len(b.props) && len(d.drawnPlatforms) < batchSize; i++ {
			note(b.props[i].id)
		}
	}
	return g
}

// smooth sets the nudges that make the new prediction look like the old. It returns how far the character has moved.
func (d *display) smooth(before *glimpse) (distance float64) {
	now := d.world.State(d.predictor.character)
	expected, under := before.state.Position, now.Ground.Platform
	if pose, ok := poseNow(d.world, before.platform.ID); ok && d.predictor.ridden == before.platform.ID {
		expected = pose.ToWorld(before.platform.Pose.ToLocal(expected))
	}
	d.body, d.eyes, d.space = nudge{}, nudge{}, nudge{}
	corrected, ok := d.figure()
	continuous := ok && before.tick == d.predictor.tick && now.ID == before.state.ID && now.Teleports == before.state.Teleports
	if drawn := &before.figure; continuous && !now.Tracked && drawn.Body.Position.Distance(corrected.Body.Position) < farthestSmoothed {
		d.body, d.eyes, d.space = nudgeBetween(drawn.Body, corrected.Body), nudgeBetween(drawn.Eyes, corrected.Eyes), nudgeBetween(drawn.Frame, corrected.Frame)
		if now.LookVersion != before.state.LookVersion {
			d.body.turn, d.eyes.turn, d.space.turn = geom.Quat{}, geom.Quat{}, geom.Quat{}
		}
	}
	if !now.Tracked {
		under = 0
	}
	d.smoothPlatforms(under, before.tick == d.predictor.tick)
	return expected.Distance(now.Position)
}

// smoothPlatforms leaves out the one that a VR player stands on, which must keep still under the view.
func (d *display) smoothPlatforms(exempt amble.ID, continuous bool) {
	d.platformNudges = d.platformNudges[:0]
	for _, drawn := range d.drawnPlatforms {
		corrected, _ := d.predictor.scene.Platform(drawn.ID, d.alpha())
		def, ok := d.world.PlatformDef(drawn.ID)
		if !ok || !continuous || drawn.ID == exempt {
			continue
		}
		if middle := def.Shape.Bounds().Center(); drawn.Pose.ToWorld(middle).Distance(corrected.ToWorld(middle)) < farthestSmoothed {
			d.platformNudges = append(d.platformNudges, platformNudge{drawn.ID, nudgeBetween(drawn.Pose, corrected)})
		}
	}
}
