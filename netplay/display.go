package netplay

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/view"
)

// display is what a client draws.
type display struct {
	scene view.Scene

	// What is left to show of corrections.
	body, eyes, space nudge
	platformNudges    []platformNudge
	drawnPlatforms    []amble.Platform // while a correction is being made

	downlink envelope
	viewTick float64
	drawnAt  float64 // viewTick when the others were last asked for
	drawnAge int     // calls of Advance since then, or 0 for never
	others   []Avatar
	seen     seenWorld
}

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

func (c *Client) advanceDisplay(seconds float64) {
	c.advanceView(seconds)
	if c.drawnAge > 0 {
		c.drawnAge = min(c.drawnAge+1, staleDrawing)
	}
	left := geom.Damp(1, 0, smoothingHalfLife, seconds)
	c.body.fade(left)
	c.eyes.fade(left)
	c.space.fade(left)
	for i := range c.platformNudges {
		c.platformNudges[i].fade(left)
	}
}

// staleDrawing is the drawnAge at which the game is taken not to be drawing the others.
const staleDrawing = 3

// seenAt returns the time of the picture that the player is acting on, in viewSteps.
func (c *Client) seenAt() int64 {
	if c.drawnAge == 0 || c.drawnAge == staleDrawing {
		return int64(c.viewTick * viewSteps)
	}
	return int64(c.drawnAt * viewSteps)
}

// alpha returns how far to draw from the tick before last to the last.
func (c *Client) alpha() float64 { return geom.Clamp(c.clock-float64(c.tick), 0, 1) }

// Self returns the predicted character, if there is one. For the camera, give its Figure to [view.Controls.Eyes].
//
// A correction is eased out of it over about a fifth of a second. A teleport
// is not, and nor is anything in VR, where a view that drifts makes people ill.
func (c *Client) Self() (Avatar, bool) {
	figure, ok := c.figure()
	if !ok {
		return Avatar{}, false
	}
	c.lent = c.world.State(c.character)
	def := c.world.Def(c.character)
	a := Avatar{Figure: figure, Radius: def.Radius, Def: def, layer: def.Layer, abilities: hooks.Reveal(c.world, &c.lent).Abilities}
	if a.kind = c.kindOf(c.character); a.kind != nil {
		a.Def = &a.kind.def
	}
	if a.takeState(&c.lent); a.Tracked {
		for i, hand := range c.stopgap.input.Hands {
			a.Hands[i] = a.Frame.Mul(geom.Pose{Position: hand.Position, Rotation: hand.Rotation.Unit()})
		}
	}
	return a, true
}

func (c *Client) figure() (view.Figure, bool) {
	f, ok := c.scene.Figure(c.character, c.alpha())
	f.Body, f.Eyes, f.Frame = c.body.apply(f.Body), c.eyes.apply(f.Eyes), c.space.apply(f.Frame)
	return f, ok
}

// Platform returns where to draw a platform, if there is one with that ID. It is in the same time as [Client.Self].
func (c *Client) Platform(id amble.ID) (geom.Pose, bool) {
	pose, ok := c.scene.Platform(id, c.alpha())
	for i := range c.platformNudges {
		if n := &c.platformNudges[i]; n.id == id && ok {
			return n.apply(pose), true
		}
	}
	return pose, ok
}

// Others returns the other characters within [ServerConfig.InterestRadius], in order of ID.
// They are a little in the past, between two updates from the server; a rider is
// on its platform as [Client.Platform] has it. The next call reuses the slice.
func (c *Client) Others() []Avatar {
	c.others = c.others[:0]
	if c.tick == 0 {
		return c.others
	}
	c.drawnAt, c.drawnAge = math.Floor(c.viewTick*viewSteps)/viewSteps, 1
	from, to := c.updatesAround(c.drawnAt)
	m, later := newMoment(c.world, &c.timing, from, to, c.drawnAt), follower{sketches: to.sketches}
	for i := range from.sketches {
		first := &from.sketches[i]
		k := c.kinds[first.definition()]
		var second *sketch
		if j := later.find(first.id); j >= 0 {
			second = &to.sketches[j]
		}
		if k != nil && first.id != c.character {
			a := m.avatar(first, second, c.Platform)
			a.kind, a.Def = k, &k.def
			c.others = append(c.others, a)
		}
	}
	return c.others
}

// updatesAround returns the same update twice if there is none on one side.
func (c *Client) updatesAround(tick float64) (from, to *update) {
	from, to = c.newest, c.newest
	for i := int64(1); i < int64(len(c.received)) && float64(c.tickOf(from)) > tick; i++ {
		if u := c.update(c.newest.number - i); u != nil {
			from, to = u, from
		}
	}
	from.worldTick, to.worldTick = amble.Tick(c.tickOf(from))+c.tickOffset, amble.Tick(c.tickOf(to))+c.tickOffset
	return from, to
}

// glimpse is the prediction, and how it is drawn, before it is made again.
type glimpse struct {
	tick     int64
	state    amble.State
	figure   view.Figure
	platform geom.Pose // underfoot
}

func (c *Client) glimpse() glimpse {
	g := glimpse{tick: c.tick, state: c.world.State(c.character)}
	g.figure, _ = c.figure()
	g.platform, _ = poseNow(c.world, g.state.Ground.Platform)
	c.drawnPlatforms = c.drawnPlatforms[:0]
	for _, p := range c.newest.platforms {
		if drawn, ok := c.Platform(p.ID); ok && p.Driven {
			c.drawnPlatforms = append(c.drawnPlatforms, amble.Platform{ID: p.ID, Pose: drawn})
		}
	}
	return g
}

// smooth sets the nudges that make the new prediction look like the old. It returns how far the character has moved.
func (c *Client) smooth(before *glimpse) (distance float64) {
	now := c.world.State(c.character)
	expected, under := before.state.Position, now.Ground.Platform
	if pose, ok := poseNow(c.world, under); ok && under == before.state.Ground.Platform {
		expected = pose.ToWorld(before.platform.ToLocal(expected))
	}
	c.body, c.eyes, c.space = nudge{}, nudge{}, nudge{}
	corrected, ok := c.figure()
	continuous := ok && before.tick == c.tick && now.ID == before.state.ID && now.Teleports == before.state.Teleports
	if drawn := &before.figure; continuous && !now.Tracked && drawn.Body.Position.Distance(corrected.Body.Position) < farthestSmoothed {
		c.body, c.eyes, c.space = nudgeBetween(drawn.Body, corrected.Body), nudgeBetween(drawn.Eyes, corrected.Eyes), nudgeBetween(drawn.Frame, corrected.Frame)
		if now.LookVersion != before.state.LookVersion {
			c.body.turn, c.eyes.turn, c.space.turn = geom.Quat{}, geom.Quat{}, geom.Quat{}
		}
	}
	if !now.Tracked {
		under = 0
	}
	c.smoothPlatforms(under, before.tick == c.tick)
	return expected.Distance(now.Position)
}

// smoothPlatforms leaves out the one that a VR player stands on, which must keep still under the view.
func (c *Client) smoothPlatforms(exempt amble.ID, continuous bool) {
	c.platformNudges = c.platformNudges[:0]
	for _, drawn := range c.drawnPlatforms {
		corrected, _ := c.scene.Platform(drawn.ID, c.alpha())
		def, ok := c.world.PlatformDef(drawn.ID)
		if !ok || !continuous || drawn.ID == exempt {
			continue
		}
		if middle := def.Shape.Bounds().Center(); drawn.Pose.ToWorld(middle).Distance(corrected.ToWorld(middle)) < farthestSmoothed {
			c.platformNudges = append(c.platformNudges, platformNudge{drawn.ID, nudgeBetween(drawn.Pose, corrected)})
		}
	}
}
