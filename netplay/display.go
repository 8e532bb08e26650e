package netplay

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/view"
)

// Self returns the predicted character, if there is one. For the camera, give its Figure to [view.Controls.Eyes].
//
// A correction is eased out of it over about a fifth of a second. A teleport
// is not, and nor is anything in VR, where a view that drifts makes people ill.
func (c *Client) Self() (Avatar, bool) { return c.session.replica.display.self() }

// Platform returns where to draw a platform, if there is one with that ID. It is in the same time as [Client.Self].
func (c *Client) Platform(id amble.ID) (geom.Pose, bool) {
	return c.session.replica.display.platform(id)
}

// Others returns the other characters within [ServerConfig.InterestRadius], in order of ID.
// They are a little in the past, between two updates from the server; a rider is
// on its platform as [Client.Platform] has it. The next call reuses the slice.
func (c *Client) Others() []Avatar { return c.session.replica.display.drawOthers() }

// display is what a client draws.
type display struct {
	world     *amble.World
	clock     *clock
	receiver  *receiver
	predictor *predictor

	// What is left to show of corrections.
	body, eyes, space nudge
	platformNudges    []platformNudge
	drawnPlatforms    []amble.Platform // while a correction is being made

	drawnAt  float64 // the time of the others when they were last asked for
	drawnAge int     // calls of Advance since then, or 0 for never
	others   []Avatar
	seen     seenWorld
}

func (d *display) advance(seconds float64) {
	if d.drawnAge > 0 {
		d.drawnAge = min(d.drawnAge+1, staleDrawing)
	}
	left := geom.Damp(1, 0, smoothingHalfLife, seconds)
	d.body.fade(left)
	d.eyes.fade(left)
	d.space.fade(left)
	for i := range d.platformNudges {
		d.platformNudges[i].fade(left)
	}
}

// staleDrawing is the drawnAge at which the game is taken not to be drawing the others.
const staleDrawing = 3

// seenAt returns the time of the picture that the player is acting on, in viewSteps.
func (d *display) seenAt(view float64) int64 {
	if d.drawnAge == 0 || d.drawnAge == staleDrawing {
		return int64(view * viewSteps)
	}
	return int64(d.drawnAt * viewSteps)
}

// alpha returns how far to draw from the tick before last to the last.
func (d *display) alpha() float64 {
	return geom.Clamp(d.clock.predicted-float64(d.predictor.tick), 0, 1)
}

func (d *display) self() (Avatar, bool) {
	if d.world == nil {
		return Avatar{}, false
	}
	figure, ok := d.figure()
	if !ok {
		return Avatar{}, false
	}
	state := d.world.State(d.predictor.character)
	def := d.world.Def(d.predictor.character)
	a := Avatar{Figure: figure, Radius: def.Radius, Def: def, layer: def.Layer, abilities: hiddenOf(d.world, state.ID).Abilities}
	if a.kind = d.predictor.library.kindOf(d.predictor.character); a.kind != nil {
		a.Def = &a.kind.def
	}
	if a.takeState(&state); a.Tracked {
		for i, hand := range d.predictor.fallback.input.Hands {
			a.Hands[i] = a.Frame.Mul(geom.Pose{Position: hand.Position, Rotation: hand.Rotation.Unit()})
		}
	}
	return a, true
}

func (d *display) figure() (view.Figure, bool) {
	f, ok := d.predictor.scene.Figure(d.predictor.character, d.alpha())
	f.Body, f.Eyes, f.Frame = d.body.apply(f.Body), d.eyes.apply(f.Eyes), d.space.apply(f.Frame)
	return f, ok
}

func (d *display) platform(id amble.ID) (geom.Pose, bool) {
	if d.world == nil {
		return geom.Pose{}, false
	}
	pose, ok := d.predictor.scene.Platform(id, d.alpha())
	for i := range d.platformNudges {
		if n := &d.platformNudges[i]; n.id == id && ok {
			return n.apply(pose), true
		}
	}
	return pose, ok
}

func (d *display) drawOthers() []Avatar {
	d.others = d.others[:0]
	if d.world == nil || d.predictor.tick == 0 {
		return d.others
	}
	d.drawnAt, d.drawnAge = math.Floor(d.clock.view*viewSteps)/viewSteps, 1
	from, to := d.receiver.around(d.drawnAt)
	library, scenery := d.predictor.library, d.predictor.scenery
	from.worldTick, to.worldTick = scenery.worldTick(from.tick), scenery.worldTick(to.tick)
	m, later := newMoment(d.world, from, to, d.drawnAt), follower{summaries: to.summaries}
	for i := range from.summaries {
		first := &from.summaries[i]
		k := library.kinds[first.definition()]
		var second *summary
		if j := later.find(first.id); j >= 0 {
			second = &to.summaries[j]
		}
		if k != nil && first.id != d.predictor.character {
			a := m.avatar(first, second, d.platform)
			a.kind, a.Def = k, &k.def
			d.others = append(d.others, a)
		}
	}
	return d.others
}
