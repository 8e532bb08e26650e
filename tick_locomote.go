package amble

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/locomotion"
)

// act carries out the input's actions, before abilities start and stop.
func (c *Character) act() {
	if len(c.input.Events) > 0 {
		c.performAll()
	}
}

func (c *Character) performAll() {
	for i := range c.input.Events {
		if !c.perform(c.input.Events[i].Action) {
			c.refusals[i] = locomotion.RefusedBlocked
		}
	}
}

// perform reports whether the action took effect at once.
func (c *Character) perform(action locomotion.Action) bool {
	switch action {
	case locomotion.ActionNone:
	case locomotion.ActionJump:
		if c.Seated {
			c.leaveSeat()
		}
		c.byButton &^= 1 << jumpIndex
		return c.startOrBuffer(&c.rules.abilities[jumpIndex], true)
	case locomotion.ActionCrouch, locomotion.ActionStandUp:
		return c.setGait(crouchIndex, action == locomotion.ActionCrouch)
	case locomotion.ActionRun, locomotion.ActionWalk:
		return c.setGait(runIndex, action == locomotion.ActionRun)
	case locomotion.ActionToggleCrouch:
		return c.setGait(crouchIndex, !(c.active &^ c.stopping).has(crouchIndex))
	case locomotion.ActionToggleRun:
		return c.setGait(runIndex, !c.active.has(runIndex))
	case locomotion.ActionSelect:
		c.report(Event{Kind: EventSelect})
	case locomotion.ActionInvalidTarget:
		c.report(Event{Kind: EventInvalidTarget})
	default:
		c.report(Event{Kind: EventAction, Value: float64(action)})
	}
	return true
}

func (c *Character) setGait(index int, on bool) bool {
	if !on {
		return c.askToStop(index)
	}
	c.stopping &^= 1 << index
	return c.active.has(index) || c.start(index)
}

// locomote applies the input's translations and turns, in the order sent.
func (c *Character) locomote() {
	if c.slid = [3]int16{}; len(c.input.Events) > 0 {
		c.applyEvents()
	}
}

func (c *Character) applyEvents() {
	c.stepLeft, c.slideLeft = c.rules.Limits.Step, float64(c.rules.Limits.SlideSpeed*c.dt)
	turned := false
	for i, e := range c.input.Events {
		outcome := locomotion.Outcome{Event: e, Turned: geom.Identity(), Refusal: c.refusals[i]}
		if !c.grants(&e) {
			outcome.Refusal, e.Translation, e.Rotation = locomotion.RefusedDisabled, locomotion.TranslationNone, locomotion.RotationNone
		}
		if e.Translation != locomotion.TranslationNone {
			head := c.Head()
			outcome.Refusal = c.translate(&e)
			outcome.Moved = c.Head().Sub(head)
		}
		// A refused teleport must not turn the view as its landing would have.
		if e.Rotation != locomotion.RotationNone && (outcome.Refusal == locomotion.Accepted || !isTeleport(&e)) {
			degrees := c.turnOf(&e)
			if c.turnAboutHead(degrees); e.Rotation == locomotion.RotationAbsolute {
				c.faceHeading(c.lookYaw())
			}
			outcome.Turned, turned = geom.AxisAngle(c.Up, -degrees), true
		}
		c.outcomes = append(c.outcomes, Outcome{c.ID, outcome})
	}
	if turned {
		c.keepFacingConstraints()
	}
}

func isTeleport(e *locomotion.Event) bool {
	return e.Translation == locomotion.TranslationAbsolute || e.Translation == locomotion.TranslationAbsoluteHead
}

// turnOf returns how far an event turns the character to the right. It turns about its up alone.
func (c *Character) turnOf(e *locomotion.Event) float64 {
	switch rotation := e.Pose.Rotation.Unit(); e.Rotation {
	case locomotion.RotationAbsolute:
		return geom.AngleDelta(c.lookYaw(), geom.Heading(c.Up, rotation.Forward()))
	case locomotion.RotationRelative:
		return rotation.Yaw(c.Up)
	}
	return float64(-e.Spin.Dot(c.Up) * c.dt)
}

func (c *Character) translate(e *locomotion.Event) locomotion.Refusal {
	value := e.Pose.Position
	switch e.Translation {
	case locomotion.TranslationRelative:
		return c.shift(value, &c.stepLeft)
	case locomotion.TranslationVelocity:
		return c.slideAt(value)
	}
	seat := e.Translation == locomotion.TranslationAbsoluteHead
	if seat {
		value = c.followGround(value, c.rules.Height)
	} else {
		value = c.followGround(value, c.rules.SnapDistance)
	}
	if c.rules.Untrusted {
		if refusal := c.vetTeleport(value, seat); refusal != locomotion.Accepted {
			c.report(Event{Kind: EventInvalidTarget, Value: float64(refusal)})
			return refusal
		}
		c.rig.teleported = c.tick
	}
	if seat {
		c.sit(value.Add(c.wayInside(value.AddScaled(c.Up, -c.eyes.Y))))
	} else {
		c.Teleport(value.Add(c.wayInside(value)))
		c.pullInsideFences()
	}
	return locomotion.Accepted
}

// slideAt moves at a velocity for a tick. Running and crouching scale it, as they do the stick.
func (c *Character) slideAt(velocity geom.Vec3) locomotion.Refusal {
	const fastest = 300 // m/s, which is what State.slid can hold
	switch r := c.rules; {
	case r.WalkSpeed == 0:
	case c.active.has(crouchIndex) || c.heldLow:
		velocity = velocity.Scale(r.CrouchSpeed / r.WalkSpeed).Limit(maxSpeed)
	case c.active.has(runIndex):
		velocity = velocity.Scale(r.RunSpeed / r.WalkSpeed).Limit(maxSpeed)
	}
	if !velocity.IsFinite() { // from a walk speed that is all but 0
		return locomotion.RefusedRange
	}
	start := c.Position
	refusal := c.shift(velocity.Scale(c.dt), &c.slideLeft)
	went := c.Position.Sub(start).Across(c.Up).Scale(1 / c.dt).Limit(velocity.Len())
	total := c.slideVelocity().Add(went).Limit(fastest).Scale(1 / slidUnit)
	c.slid = [3]int16{int16(math.Round(total.X)), int16(math.Round(total.Y)), int16(math.Round(total.Z))}
	return refusal
}

// slidUnit is the m/s in which State.slid counts.
const slidUnit = 0.01

func (s *State) slideVelocity() geom.Vec3 {
	return geom.Vec3{X: float64(s.slid[0]), Y: float64(s.slid[1]), Z: float64(s.slid[2])}.Scale(slidUnit)
}

// shift is a step or a slide. left is what an untrusted character has left of that kind in this tick.
func (c *Character) shift(by geom.Vec3, left *float64) locomotion.Refusal {
	const flat = 2e-4 // metres; more than rounding a level move can leave along up
	if by == (geom.Vec3{}) {
		return locomotion.Accepted
	}
	if c.Seated {
		c.leaveSeat()
	}
	rise, across := by.Dot(c.Up), by.Across(c.Up)
	if !c.rules.Untrusted {
		if math.Abs(rise) > flat && (rise > 0 || !c.Grounded) {
			c.push(by)
		} else {
			c.stepBy(across)
		}
		return locomotion.Accepted
	}
	allowed := across.Limit(geom.Min(*left, c.reach()))
	*left = geom.Max(*left-allowed.Len(), 0)
	c.stepAfforded(allowed)
	if across.Len()-allowed.Len() > flat {
		return locomotion.RefusedRange
	}
	return locomotion.Accepted
}
