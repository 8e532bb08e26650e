package amble_test

import (
	"math"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

const skin = 0.02

func nearAngle(t testing.TB, what string, got, want float64) {
	t.Helper()
	expect.NearAngle(t, what, got, want, 0.02)
}

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func box(x0, y0, z0, x1, y1, z1 float64) geom.Box {
	return geom.Box{Min: vec(x0, y0, z0), Max: vec(x1, y1, z1)}
}

var floor = box(-900, -1, -900, 900, 0, 900)

func meshOf(boxes ...geom.Box) (mesh level.Mesh) {
	for _, b := range boxes {
		mesh.Append(level.BoxMesh(b))
	}
	return mesh
}

func levelOf(boxes ...geom.Box) *level.Level { return expect.Must(level.New(meshOf(boxes...))) }

// nimble is a character with round numbers that reaches any speed and heading at once.
func nimble() amble.CharacterDef {
	def := amble.DefaultCharacter()
	def.WalkSpeed, def.RunSpeed, def.JumpSpeed, def.CoyoteTime = 5, 8, 5, 0
	def.Acceleration, def.AirAcceleration, def.TurnSpeed = math.Inf(1), math.Inf(1), math.Inf(1)
	return def
}

// stage is a world with one hero, and the events so far.
type stage struct {
	*amble.World
	t      testing.TB
	hero   amble.ID
	events []amble.Event
	tilt   geom.Quat
}

func emptyStage(t testing.TB, boxes ...geom.Box) *stage {
	return tiltedStage(t, vec(0, 1, 0), meshOf(boxes...))
}

func tiltedStage(t testing.TB, up geom.Vec3, mesh level.Mesh) *stage {
	tilt := geom.Upright(up, 0)
	for i, v := range mesh.Vertices {
		mesh.Vertices[i] = tilt.Rotate(v)
	}
	settings := amble.Settings{Rate: 60, Gravity: up.Scale(-10)}
	return &stage{World: expect.Must(amble.NewWorld(expect.Must(level.New(mesh)), settings)), t: t, tilt: tilt}
}

// newStage spawns the hero at the origin, on a wide floor among the boxes.
func newStage(t testing.TB, def amble.CharacterDef, boxes ...geom.Box) *stage {
	return emptyStage(t, append(boxes, floor)...).spawn(def, geom.Vec3{})
}

// anyUp runs a test upright and tilted. In it, at and from convert to and from the stage's own axes.
func anyUp(t *testing.T, def amble.CharacterDef, boxes []geom.Box, test func(*testing.T, *stage)) {
	for name, up := range map[string]geom.Vec3{"upright": vec(0, 1, 0), "tilted": vec(1, 2, 3).Unit(), "inverted": vec(0, -1, 0)} {
		t.Run(name, func(t *testing.T) {
			test(t, tiltedStage(t, up, meshOf(append(boxes, floor)...)).spawn(def, geom.Vec3{}))
		})
	}
}

func (s *stage) at(x, y, z float64) geom.Vec3 { return s.tilt.Rotate(vec(x, y, z)) }
func (s *stage) from(v geom.Vec3) geom.Vec3   { return s.tilt.Inverse().Rotate(v) }
func (s *stage) state() amble.State           { return s.State(s.hero) }
func (s *stage) feet() geom.Vec3              { return s.from(s.state().Position) }

func (s *stage) spawn(def amble.CharacterDef, position geom.Vec3) *stage {
	s.t.Helper()
	var err error
	s.hero, err = s.Spawn(def, s.tilt.Rotate(position))
	expect.OK(s.t, err)
	return s
}

// run holds an input for some ticks, and returns the state after each.
func (s *stage) run(ticks int, in amble.Input) (states []amble.State) {
	s.t.Helper()
	for range ticks {
		expect.OK(s.t, s.SetInput(s.hero, in))
		s.Step()
		s.events = append(s.events, s.Events()...)
		states = append(states, s.state())
	}
	return states
}

func (s *stage) idle(ticks int) []amble.State { return s.run(ticks, amble.Input{}) }

func (s *stage) send(events ...locomotion.Event) {
	s.t.Helper()
	s.run(1, amble.Input{Events: events})
}

// speed runs one tick and returns how fast the hero went.
func (s *stage) speed(in amble.Input) float64 {
	before := s.state().Position
	return s.run(1, in)[0].Position.Distance(before) * 60
}

func (s *stage) ticksWith(event string) (ticks []amble.Tick) {
	for _, e := range s.events {
		if e.String() == event {
			ticks = append(ticks, e.Tick)
		}
	}
	return ticks
}

func (s *stage) wantEvent(event string, ticks ...amble.Tick) {
	s.t.Helper()
	if got := s.ticksWith(event); !slices.Equal(got, ticks) {
		s.t.Errorf("%s came on ticks %v, want %v", event, got, ticks)
	}
}

func peak(states []amble.State) (height float64) {
	for _, s := range states {
		height = max(height, s.Position.Y)
	}
	return height
}

func looking(yaw, pitch float64) amble.Input {
	return amble.Input{Look: rotator.FromDegrees(pitch, yaw, 0)}
}

func moving(right, forward float64) amble.Input {
	return amble.Input{Move: geom.Vec2{X: right, Y: forward}}
}

func holding(buttons amble.Buttons) amble.Input { return amble.Input{Held: buttons} }

func acting(action locomotion.Action) amble.Input {
	return amble.Input{Events: []locomotion.Event{locomotion.Act(action)}}
}
