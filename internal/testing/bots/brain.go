// Package bots plays network clients for load tests.
package bots

import (
	"math"
	"math/rand/v2"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/rotator"
)

// Brain plays with a stick and a look that change on every tick, which is the
// costliest to send. Now and then it runs, jumps, presses game0 or teleports halfway home.
type Brain struct {
	random  *rand.Rand
	tracked bool

	time      float64 // seconds, from a start of its own
	yaw, turn float64 // degrees, and degrees a second
	home      *geom.Vec3
	events    [1]locomotion.Event
	errand    *errand
}

// NewBrain returns one that plays with a mouse and a stick or, if tracked, with a head and hands too.
func NewBrain(seed uint64, tracked bool) *Brain {
	random := rand.New(rand.NewPCG(seed, 7))
	return &Brain{random: random, tracked: tracked, time: 100 * random.Float64()}
}

// Next returns the input for a client's next tick.
func (b *Brain) Next(client *netplay.Client) amble.Input {
	const (
		turnMemory, turnSpread = 0.33, 100 // seconds; degrees a second
		actEvery               = 4         // seconds between acts of each kind
	)
	state, dt := client.World().State(client.Character()), 1/client.World().Settings().Rate
	if b.home == nil && state.Grounded {
		b.home = new(state.Position)
	}
	b.time += dt
	kept := math.Exp(-dt / turnMemory)
	b.turn = kept*b.turn + b.random.NormFloat64()*turnSpread*math.Sqrt(1-kept*kept)
	b.yaw += b.turn * dt

	t := b.time
	in := amble.Input{
		Move: geom.Vec2{X: math.Sin(1.3 * t), Y: 0.4 + 0.6*math.Cos(0.7*t)},
		Look: rotator.FromDegrees(20*math.Sin(2*t), b.yaw, 0), LookVersion: state.LookVersion,
	}
	if int(t)%5 == 0 {
		in.Held = amble.ButtonRun
	}
	switch act := int(b.random.Float64() * actEvery / dt); {
	case act <= 1:
		in.Pressed = amble.ButtonJump
	case act == 2:
		in.Pressed = amble.ButtonGame
	case act == 3 && b.home != nil:
		target := state.Position.Lerp(*b.home, 0.5)
		target.Y = b.home.Y
		b.events[0] = locomotion.MoveFeetTo(target)
		in.Events = b.events[:]
	}
	if b.tracked {
		b.wave(&in)
	}
	if b.errand != nil {
		b.errand.steer(&in, client, b.random)
	}
	return in
}

// wave adds a head that sways, and hands that move at about 1 m/s and 150 degrees a second.
func (b *Brain) wave(in *amble.Input) {
	t := b.time
	in.Tracked, in.Head = true, geom.Vec3{X: 0.2 * math.Sin(t), Y: 1.65 + 0.05*math.Sin(3*t), Z: 0.2 * math.Cos(1.4*t)}
	in.Look = rotator.FromDegrees(20*math.Sin(2*t), b.yaw, 8*math.Sin(1.7*t))
	for i := range in.Hands {
		u := 3*t + float64(i)
		in.Hands[i] = geom.Pose{
			Position: in.Head.Add(geom.Vec3{X: 0.25 * math.Sin(u), Y: 0.2*math.Cos(1.3*u) - 0.4, Z: 0.2*math.Sin(0.8*u) - 0.3}),
			Rotation: geom.Euler(30*math.Sin(u), b.yaw+40*math.Cos(0.9*u), 30*math.Sin(1.1*u)),
		}
	}
}
