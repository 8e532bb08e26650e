package nav

import (
	"math/bits"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// Crowd is agents that share a mesh, a finder and one look at the characters of a world in each tick.
// It is for the goroutine that steps that world.
type Crowd struct {
	mesh     *Mesh
	finder   *Finder
	controls controls // of the agent in hand
	claims   []claim

	// Each character is listed in every square from which it can be seen.
	world   *amble.World
	tick    amble.Tick
	bodies  []body
	heads   []int32 // by the hash of a square; an index into entries, or 0
	entries []entry
	near    []*body
}

// body is a character as agents see it.
type body struct {
	spot
	velocity geom.Vec2
	move     geom.Vec2 // that it asks for
	radius   float64
	def      *amble.CharacterDef
	tall     float64
	id       amble.ID
}

type entry struct{ body, next int32 }

// NewCrowd returns a crowd without agents.
func NewCrowd(mesh *Mesh) *Crowd { return &Crowd{mesh: mesh, finder: mesh.NewFinder()} }

// Add returns an idle agent for a character, which should have the size and the abilities that the mesh was built for.
// The crowd keeps no list of agents, so one that is done with needs no removing.
func (c *Crowd) Add(character amble.ID) *Agent {
	const stops = 48 // more than most paths have
	return &Agent{crowd: c, id: character, way: way{stops: make([]waypoint, 0, stops)}}
}

// sight returns the metres beyond touching at which an agent sees another character.
func (c *Crowd) sight() float64 { return float64(8 * c.mesh.def.Radius) }

func (c *Crowd) squareOf(x float64) int32 { return floor(x / (3 * c.sight())) }

func (c *Crowd) head(x, z int32) *int32 {
	return &c.heads[(uint32(x)*0x9e3779b1+uint32(z)*0x85ebca6b)>>8&uint32(len(c.heads)-1)]
}

func (c *Crowd) look(w *amble.World) {
	states := w.States()
	c.world, c.tick, c.bodies, c.entries = w, w.Tick(), c.bodies[:0], append(c.entries[:0], entry{})
	size := 4 << bits.Len(uint(len(states)))
	c.heads = slices.Grow(c.heads[:0], size)[:size]
	clear(c.heads)
	c.entries = slices.Grow(c.entries, 4*len(states))
	for i := range states {
		s := &states[i]
		def := w.Def(s.ID)
		b := body{c.mesh.in(s.Position), c.mesh.flat(s.Velocity), c.mesh.flat(s.Move), def.Radius, def, s.Height, s.ID}
		reach := c.sight() + b.radius + c.mesh.def.Radius
		fromX, toX, toZ := c.squareOf(b.at.X-reach), c.squareOf(b.at.X+reach), c.squareOf(b.at.Y+reach)
		for z := c.squareOf(b.at.Y - reach); z <= toZ; z++ {
			for x := fromX; x <= toX; x++ {
				head := c.head(x, z)
				c.entries, *head = append(c.entries, entry{int32(i), *head}), int32(len(c.entries))
			}
		}
		c.bodies = append(c.bodies, b)
	}
}

// neighbours returns the characters in sight of a point that one would bump into.
func (c *Crowd) neighbours(w *amble.World, self *controls, from spot) []*body {
	if c.world != w || c.tick != w.Tick() {
		c.look(w)
	}
	c.near = c.near[:0]
	for i := *c.head(c.squareOf(from.at.X), c.squareOf(from.at.Y)); i != 0; i = c.entries[i].next {
		b := &c.bodies[c.entries[i].body]
		way, reach := b.at.Sub(from.at), c.sight()+b.radius+self.def.Radius
		if way.Dot(way) < reach*reach && b.id != self.state.ID &&
			b.height < from.height+self.state.Height && from.height < b.height+b.tall && collide(self.def, b.def) {
			c.near = append(c.near, b)
		}
	}
	return c.near
}

func collide(a, b *amble.CharacterDef) bool {
	ignored := a.IgnoreLayers.Has(b.Layer) || b.IgnoreLayers.Has(a.Layer)
	return !ignored && (a.Solid && b.Solid || a.SoftLayers.Has(b.Layer) || b.SoftLayers.Has(a.Layer))
}
