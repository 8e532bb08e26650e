// Package crowd is the workload of amble bench: characters that walk a new way
// every second and a half, jump every four seconds, and pass through each other.
package crowd

import (
	"errors"
	"fmt"
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

// The workload's rhythm, in ticks.
const (
	turnEvery   = 90
	jumpEvery   = 240
	jumpStagger = 7 // between one character and the next
)

// Walker returns the definition of every character in the crowd.
func Walker() amble.CharacterDef {
	def := amble.DefaultCharacter()
	def.Radius, def.Height, def.StepHeight, def.SnapDistance, def.MaxSlope = 0.3, 1.8, 0.3, 0.3, 45
	def.WalkSpeed, def.Acceleration, def.AirAcceleration = 4, math.Inf(1), math.Inf(1)
	def.JumpSpeed, def.CoyoteTime, def.JumpBuffer = 4.5, 0, 0
	return def
}

// Crowd is the workload in one world.
type Crowd struct {
	World *amble.World

	Distance float64 // metres across the ground, by all characters together
	Grounded int64   // character-ticks
	Respawns int

	members []member // in order of ID, from 1
	jump    []locomotion.Event
}

type member struct {
	spawn    geom.Vec3
	x, z     float64 // where it was a tick ago
	yaw      int32
	nextJump int32 // a tick
}

// New spawns count characters. If there are more than points, it uses those again.
func New(lvl *level.Level, points []geom.Vec3, count int) (*Crowd, error) {
	if len(points) == 0 {
		return nil, errors.New("there are no spawn points")
	}
	w, err := amble.NewWorld(lvl, amble.DefaultSettings())
	if err != nil {
		return nil, err
	}
	c := &Crowd{World: w, members: make([]member, count), jump: []locomotion.Event{locomotion.Act(locomotion.ActionJump)}}
	def := Walker()
	for i := range c.members {
		at := points[i%len(points)]
		if _, err := w.Spawn(def, at); err != nil {
			return nil, fmt.Errorf("spawn point %d: %w", i%len(points), err)
		}
		c.members[i] = member{spawn: at, x: at.X, z: at.Z, nextJump: int32((jumpEvery - jumpStagger*i%jumpEvery) % jumpEvery)}
	}
	return c, nil
}

// Step makes a tick, and puts back whoever fell out of the level in it.
func (c *Crowd) Step() error {
	w, tick := c.World, int32(c.World.Tick())
	if tick%turnEvery == 0 {
		for i := range c.members {
			c.members[i].yaw = int32(hash(uint32(i), uint32(tick/turnEvery))) + rotator.Turn/4
		}
	}
	input := amble.Input{Move: geom.Vec2{Y: 1}}
	for i := range c.members {
		m := &c.members[i]
		input.Look.Yaw, input.Events = m.yaw, nil
		if tick == m.nextJump {
			input.Events, m.nextJump = c.jump, tick+jumpEvery
		}
		if err := w.SetInput(amble.ID(i+1), input); err != nil {
			return err
		}
	}
	w.Step()
	c.measure()
	return c.respawn()
}

func (c *Crowd) measure() {
	states := c.World.States()[:len(c.members)]
	distance, grounded := c.Distance, c.Grounded
	for i := range states {
		s, m := &states[i], &c.members[i]
		distance += geom.Vec2{X: s.Position.X - m.x, Y: s.Position.Z - m.z}.Len()
		m.x, m.z = s.Position.X, s.Position.Z
		if s.Grounded {
			grounded++
		}
	}
	c.Distance, c.Grounded = distance, grounded
}

func (c *Crowd) respawn() error {
	events := c.World.Events()
	for i := range events {
		if e := &events[i]; e.Kind == amble.EventOutOfBounds {
			m := &c.members[e.Character-1]
			if err := c.World.Teleport(e.Character, m.spawn); err != nil {
				return err
			}
			m.x, m.z = m.spawn.X, m.spawn.Z
			c.Respawns++
		}
	}
	return nil
}

// hash picks a character's direction for one leg of its walk. Other engines'
// drivers must use the same, for their times to be comparable.
func hash(character, leg uint32) uint16 {
	x := character*0x9e3779b1 + leg*0x85ebca6b
	x = (x ^ x>>16) * 0x7feb352d
	x = (x ^ x>>15) * 0x846ca68b
	return uint16(x ^ x>>16)
}
