package nav

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/rotator"
)

// controls are a character as it is now, in the mesh's frame, and its input for the next tick.
type controls struct {
	mesh   *Mesh
	state  *amble.State
	def    *amble.CharacterDef
	ground *ground
	dt     float64
	spot
	velocity geom.Vec2
	climb    float64   // metres a second along up
	drift    geom.Vec2 // of a conveyor or a current

	swimming  bool
	holding   bool // on to a ledge or a ladder
	supported bool // by the ground, or afloat

	input amble.Input
}

func (c *controls) take(m *Mesh, w *amble.World, s *amble.State) {
	c.mesh, c.state, c.def, c.ground, c.dt = m, s, w.Def(s.ID), m.groundAt(w, s), 1/m.settings.Rate
	c.spot, c.velocity, c.climb = m.in(s.Position), m.flat(s.Velocity), s.Velocity.Dot(m.up)
	c.drift, c.swimming, c.holding, c.supported = geom.Vec2{}, false, false, s.Grounded
	if !s.Grounded {
		c.feelAbilities(w)
	} else if c.ground.Velocity != (geom.Vec3{}) {
		c.drift = m.flat(s.Carried)
	}
	in := &c.input
	in.Move, in.Held, in.Pressed, in.Look, in.LookVersion = geom.Vec2{}, 0, 0, s.Look, s.LookVersion
}

func (c *controls) feelAbilities(w *amble.World) {
	m, a, id := c.mesh, &c.mesh.ability, c.state.ID
	c.holding = a.climb != nil && w.AbilityActive(id, a.climb.Name) || a.mantle != nil && w.AbilityActive(id, a.mantle.Name)
	if c.swimming = a.swim != nil && !c.holding && c.state.Support >= amble.SupportFloat && w.AbilityActive(id, a.swim.Name); !c.swimming {
		return
	}
	if p := m.waterAt(c.state.Position); p != nil {
		depth := float64(p.afloat.Quad[0].Y*m.options.Cell) - c.height
		c.drift, c.supported = m.flat(p.water.Flow), depth < c.def.Radius && c.climb > -a.swim.RiseSpeed
	}
}

func (c *controls) topSpeed(run bool) float64 {
	if c.swimming {
		return c.mesh.ability.swim.Speed
	}
	if run && c.def.Run.Enabled {
		return c.def.RunSpeed * c.ground.Speed
	}
	return c.def.WalkSpeed * c.ground.Speed
}

// drive asks for a velocity, in whatever way the movement type needs. The look turns to facing, unless that is zero.
func (c *controls) drive(velocity, facing geom.Vec2, run bool) {
	if run {
		c.input.Held |= c.def.Run.Button
	}
	top := c.topSpeed(run)
	if top == 0 {
		return
	}
	stick, against := velocity.Scale(1/top), c.drift.Scale(-1/top)
	if against != (geom.Vec2{}) { // what is left of the stick after that goes the way that is wanted
		along := against.Dot(stick.Unit())
		stick = against.Add(stick.Limit(math.Sqrt(geom.Max(float64(along*along)+1-against.Dot(against), 0)) - along))
	}
	c.push(stick.Limit(1), facing)
}

// push holds the stick toward a way in the mesh's frame.
func (c *controls) push(stick, facing geom.Vec2) {
	if c.def.Movement == amble.Tank {
		c.driveTank(stick)
		return
	}
	forward := facing.Unit()
	if forward == (geom.Vec2{}) || c.def.Look.IgnoreInput || c.def.Movement == amble.SideView {
		sin, cos := geom.SinCosDegrees(c.state.LookYaw())
		forward = geom.Vec2{X: sin, Y: -cos}
	} else {
		c.input.Look = rotator.FromDegrees(0, headingOf(forward)-c.state.FrameYaw, 0)
	}
	c.input.Move = geom.Vec2{X: forward.Cross(stick), Y: forward.Dot(stick)}
}

// aligned is the degrees within which a tank goes forward.
const aligned = 8

func (c *controls) driveTank(stick geom.Vec2) {
	if stick == (geom.Vec2{}) {
		return
	}
	const maxTurn = 90 // degrees in a tick
	turn := geom.AngleDelta(c.state.Yaw, headingOf(stick))
	reach := geom.Min(c.def.TurnSpeed*c.dt, maxTurn)
	if c.input.Move.X = geom.Clamp(turn/geom.Max(reach, hair), -1, 1); math.Abs(turn) < aligned {
		c.input.Move.Y = stick.Len()
	}
}

// faces reports whether the character could set off along a way at once.
func (c *controls) faces(way geom.Vec2) bool {
	return c.def.Movement != amble.Tank || math.Abs(geom.AngleDelta(c.state.Yaw, headingOf(way))) < aligned
}

// acceleration returns what the ground gives, in a range that is safe to multiply.
func (c *controls) acceleration() float64 {
	if c.swimming {
		return geom.Clamp(c.mesh.ability.swim.Acceleration, 0.01, 1e6)
	}
	return c.accelerationOn(c.ground)
}

func (c *controls) accelerationOn(g *ground) float64 {
	return geom.Clamp(geom.Min(c.def.Acceleration, 1e6)*g.Traction, 0.01, 1e6)
}

// collides reports whether the character can bump into others.
func (c *controls) collides() bool { return c.def.Solid || c.def.SoftLayers != 0 }
