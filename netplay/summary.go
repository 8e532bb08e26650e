package netplay

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay/internal/bitpack"
	"github.com/amble/amble/rotator"
)

// summary is a character as others are sent it: whole numbers, fine enough to draw and to aim at.
type summary struct {
	id amble.ID
	n  [partCount]int32
}

// The parts of a summary, in groups that tend to change together.
const (
	partPosition = iota * 3
	partVelocity
	partMove
	partBody // yaw, then the look's pitch and its yaw from the body's

	partEyes
	partLookRoll

	partHands     = partLookRoll + 1 // for each: position from the head, then pitch, yaw and roll
	handSize      = 6
	partFlags     = partHands + 2*handSize
	partAbilities = partFlags + 1
	partHeight    = partAbilities + 1
	partFrameYaw  = partHeight + 1
	partUp        = partFrameYaw + 1

	partTilt       = partUp + 3 // the body's pitch and roll
	partPlatform   = partTilt + 2
	partGrip       = partPlatform + 1
	partSurface    = partGrip + 1
	partTeleports  = partSurface + 1
	partPresets    = partTeleports + 1
	partRadius     = partPresets + 1
	partLayer      = partRadius + 1
	partDefinition = partLayer + 1
	partCount      = partDefinition + 1
)

const (
	flagGrounded = 1 << iota
	flagSliding
	flagTracked
	flagSeated
	flagSocial // it blocks or pushes some others
)

// Steps to the unit, and bits to the turn.
const (
	placeSteps    = 200
	velocitySteps = 8
	moveSteps     = 16
	upSteps       = 1024
	angleBits     = 12
	handAngleBits = 9
)

// coding says how the change in a run of parts is packed.
type coding struct {
	parts   int
	typical uint // bits in a change
	wrap    uint // bits in the part; an angle has fewer than 32
}

// summaryGroups covers the parts in order. A group that has not changed takes one bit.
var summaryGroups = [...][]coding{
	{{3, 7, 32}, {3, 4, 32}, {3, 3, 32}, {1, 7, angleBits}, {2, 6, angleBits}},
	{{3, 2, 32}, {1, 4, angleBits}},
	{{3, 4, 32}, {3, 4, handAngleBits}, {3, 4, 32}, {3, 4, handAngleBits}},
	{{2, 1, 32}, {1, 7, 32}, {1, 7, angleBits}, {3, 5, 32}},
	{{2, 5, angleBits}, {partCount - partPlatform, 1, 32}},
}

func partsIn(group []coding) (count int) {
	for _, c := range group {
		count += c.parts
	}
	return count
}

func wrapped(x int32, bits uint) int32 { return x << (32 - bits) >> (32 - bits) }

func (s *summary) appendDelta(dst []byte, base *summary) []byte {
	w, i := bitpack.Writer{Data: dst}, 0
	for _, group := range summaryGroups {
		end, changed := i+partsIn(group), false
		for j := i; j < end && !changed; j++ {
			changed = s.n[j] != base.n[j]
		}
		if !w.Flag(changed) {
			i = end
			continue
		}
		for _, c := range group {
			for range c.parts {
				if change := wrapped(s.n[i]-base.n[i], c.wrap); w.Flag(change != 0) {
					w.Golomb(bitpack.Zigzag(int64(change))-1, c.typical)
				}
				i++
			}
		}
	}
	return w.Finish()
}

// readDelta changes s from the base that it holds.
func (s *summary) readDelta(data []byte) (rest []byte, ok bool) {
	r, i := bitpack.Reader{Data: data}, 0
	for _, group := range summaryGroups {
		if !r.Flag() {
			i += partsIn(group)
			continue
		}
		for _, c := range group {
			for range c.parts {
				if r.Flag() {
					s.n[i] = wrapped(s.n[i]+int32(bitpack.Unzigzag(r.Golomb(c.typical)+1)), c.wrap)
				}
				i++
			}
		}
	}
	return r.Finish()
}

// trace fills all but the parts that follow from earlier updates: the platform, its grip and the definition.
func (s *summary) trace(world *amble.World, state *amble.State, in *amble.Input) {
	def, hidden := world.Def(state.ID), hiddenOf(world, state.ID)
	*s = summary{id: state.ID}
	s.putVec(partPosition, state.Position, placeSteps)
	shown := state.Body() // with its slides
	s.putVec(partVelocity, shown.Velocity, velocitySteps)
	s.putVec(partMove, shown.Move, moveSteps)
	s.putVec(partEyes, hidden.Eyes, placeSteps)
	s.putVec(partUp, state.Up, upSteps)
	n := &s.n
	n[partBody], n[partFrameYaw] = angleSteps(state.Yaw), angleSteps(state.FrameYaw)
	n[partTilt], n[partTilt+1] = angleSteps(state.Pitch), angleSteps(state.Roll)
	n[partBody+1], n[partLookRoll] = unitSteps(state.Look.Pitch, angleBits), unitSteps(state.Look.Roll, angleBits)
	n[partBody+2] = wrapped(angleSteps(state.LookYaw())-n[partBody], angleBits)
	n[partHeight], n[partRadius] = steps(state.Height, placeSteps), steps(def.Radius, placeSteps)
	n[partAbilities], n[partPresets] = int32(hidden.Abilities), int32(hidden.Presets)
	n[partSurface], n[partTeleports], n[partLayer] = int32(state.Ground.Surface), int32(state.Teleports), int32(def.Layer)
	for bit, set := range [...]bool{state.Grounded, state.Sliding, state.Tracked, state.Seated, isSocial(def)} {
		if set {
			n[partFlags] |= 1 << bit
		}
	}
	if in != nil && state.Tracked {
		s.traceHands(in)
	}
}

func isSocial(def *amble.CharacterDef) bool { return def != nil && (def.Solid || def.SoftLayers != 0) }

func (s *summary) traceHands(in *amble.Input) {
	const reach = 2 // metres from the head; farther is a lie, which would cost everyone's bandwidth
	for i, hand := range in.Hands {
		part, turn := partHands+i*handSize, rotator.FromQuat(hand.Rotation)
		s.putVec(part, hand.Position.Sub(in.Head).Limit(reach), placeSteps)
		for j, angle := range [...]int32{turn.Pitch, turn.Yaw, turn.Roll} {
			s.n[part+3+j] = unitSteps(angle, handAngleBits)
		}
	}
}

// state returns as much of the character as was sent. Its play space has its origin at the head.
func (s *summary) state(world *amble.World) amble.State {
	n := &s.n
	state := amble.State{
		ID: s.id, Position: s.position(), Velocity: s.vec(partVelocity, velocitySteps),
		Move: s.vec(partMove, moveSteps).Limit(1), Up: s.vec(partUp, upSteps).Unit(),
		Height: float64(n[partHeight]) / placeSteps, Teleports: uint16(n[partTeleports]),
		Yaw: geom.WrapHeading(degrees(n[partBody])), FrameYaw: geom.WrapHeading(degrees(n[partFrameYaw])),
		Pitch: degrees(n[partTilt]), Roll: degrees(n[partTilt+1]),
		Look:     rotatorOf(n[partBody+1], n[partBody]+n[partBody+2]-n[partFrameYaw], n[partLookRoll], angleBits),
		Grounded: s.is(flagGrounded), Sliding: s.is(flagSliding), Tracked: s.is(flagTracked), Seated: s.is(flagSeated),
	}
	state.Ground.Surface = level.Surface(n[partSurface])
	return world.Mirror().Compose(state, s.hidden())
}

func (s *summary) hidden() mirror.Hidden {
	return mirror.Hidden{Eyes: s.vec(partEyes, placeSteps), Presets: uint32(s.n[partPresets])}
}

// hand returns a hand's pose from the head, in the axes of the frame.
func (s *summary) hand(i int) geom.Pose {
	part := partHands + i*handSize
	return geom.Pose{Position: s.vec(part, placeSteps), Rotation: rotatorOf(s.n[part+3], s.n[part+4], s.n[part+5], handAngleBits).Quat()}
}

func (s *summary) is(flag int32) bool  { return s.n[partFlags]&flag != 0 }
func (s *summary) position() geom.Vec3 { return s.vec(partPosition, placeSteps) }
func (s *summary) platform() amble.ID  { return amble.ID(s.n[partPlatform]) }
func (s *summary) definition() uint64  { return uint64(uint32(s.n[partDefinition])) }

// reach returns the metres from its feet that the character can touch within some seconds.
func (s *summary) reach(seconds float64) float64 {
	const spurt = 2 // metres a second that it may gain
	return float64(s.n[partRadius]+s.n[partHeight]/4)/placeSteps + (s.vec(partVelocity, velocitySteps).Len()+spurt)*seconds
}

func (s *summary) putVec(part int, v geom.Vec3, perUnit float64) {
	s.n[part], s.n[part+1], s.n[part+2] = steps(v.X, perUnit), steps(v.Y, perUnit), steps(v.Z, perUnit)
}

func (s *summary) vec(part int, perUnit float64) geom.Vec3 {
	return geom.Vec3{X: float64(s.n[part]), Y: float64(s.n[part+1]), Z: float64(s.n[part+2])}.Scale(1 / perUnit)
}

func steps(x, perUnit float64) int32 {
	return int32(math.RoundToEven(geom.Clamp(x*perUnit, math.MinInt32, math.MaxInt32)))
}

const stepsPerDegree = (1 << angleBits) / 360.0

func angleSteps(degrees float64) int32 { return wrapped(steps(degrees, stepsPerDegree), angleBits) }
func degrees(steps int32) float64      { return float64(steps) / stepsPerDegree }

// rotatorBits is how many a rotator has to the turn.
const rotatorBits = 16

func unitSteps(units int32, bits uint) int32 {
	dropped := rotatorBits - bits
	return wrapped((units+1<<(dropped-1))>>dropped, bits)
}

func rotatorOf(pitch, yaw, roll int32, bits uint) rotator.Rotator {
	dropped := rotatorBits - bits
	return rotator.Rotator{Pitch: pitch << dropped, Yaw: yaw << dropped, Roll: roll << dropped}.Normalize()
}

// A client draws platforms in its present and other characters in the past, so a
// rider is drawn where its platform has since taken it. The grip eases that in and out.
const (
	fullGrip = 6 // updates
	gripTime = 1 // seconds in the air for which a jump still belongs to its platform
)

// grip carries on from the summary in the update before, which is zero for a newcomer.
func (s *summary) grip(state *amble.State, before *summary, rate float64) {
	platform, grip, under := before.platform(), before.n[partGrip], state.Ground.Platform
	switch {
	case before.id == 0 || before.n[partTeleports] != s.n[partTeleports]:
		platform, grip = under, fullGrip
	case under != 0 && (under == platform || grip == 0):
		platform, grip = under, min(grip+1, fullGrip)
	case state.AirTicks == 0 || float64(state.AirTicks) > gripTime*rate:
		grip = max(grip-1, 0)
	}
	if platform != 0 && grip > 0 {
		s.n[partPlatform], s.n[partGrip] = int32(platform), grip
	}
}
