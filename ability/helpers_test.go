package ability_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/referee"
	"github.com/amble/amble/level"
	"github.com/amble/amble/rotator"
)

const (
	rate = 60
	skin = 0.02
)

func refused(t testing.TB, a amble.Ability, word string) {
	t.Helper()
	world := expect.Must(amble.NewWorld(&level.Level{}, amble.DefaultSettings()))
	if _, err := world.Spawn(nimble(a), geom.Vec3{}); err == nil || !strings.Contains(err.Error(), word) {
		t.Errorf("got error %v, want one that names %q", err, word)
	}
}

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func box(x0, y0, z0, x1, y1, z1 float64) level.Mesh {
	return level.BoxMesh(geom.Box{Min: vec(x0, y0, z0), Max: vec(x1, y1, z1)})
}

func floorWith(meshes ...level.Mesh) level.Mesh {
	floor := box(-200, -1, -200, 200, 0, 200)
	for _, mesh := range meshes {
		floor.Append(mesh)
	}
	return floor
}

// nimble is a character with round numbers that reaches any speed and heading at once.
func nimble(abilities ...amble.Ability) amble.CharacterDef {
	def := amble.DefaultCharacter()
	def.WalkSpeed, def.RunSpeed, def.JumpSpeed = 5, 8, 5
	def.Acceleration, def.AirAcceleration, def.TurnSpeed = 1e6, 1e6, 1e6
	def.Abilities = abilities
	return def
}

func looking(yaw, pitch float64) amble.Input {
	return amble.Input{Look: rotator.FromDegrees(pitch, yaw, 0)}
}

func moving(right, forward float64) amble.Input {
	return amble.Input{Move: geom.Vec2{X: right, Y: forward}}
}

// stage is a world with one hero. Each of its ticks is also run in a fresh world
// from a snapshot, and must end clear of the level.
type stage struct {
	*amble.World
	t      testing.TB
	hero   amble.ID
	place  geom.Pose // of the stage's own axes in the world
	mesh   level.Mesh
	events []amble.Event
}

func newStage(t testing.TB, def amble.CharacterDef, mesh level.Mesh) *stage {
	t.Helper()
	return placedStage(t, def, mesh, geom.Pose{Rotation: geom.Identity()})
}

func placedStage(t testing.TB, def amble.CharacterDef, mesh level.Mesh, place geom.Pose) *stage {
	t.Helper()
	mesh.Vertices = slices.Clone(mesh.Vertices)
	for i, v := range mesh.Vertices {
		mesh.Vertices[i] = place.ToWorld(v)
	}
	settings := amble.Settings{Rate: rate, Gravity: place.Rotation.Up().Scale(-10)}
	s := &stage{World: expect.Must(amble.NewWorld(expect.Must(level.New(mesh)), settings)), t: t, place: place, mesh: mesh}
	var err error
	s.hero, err = s.Spawn(def, place.Position)
	expect.OK(t, err)
	return s
}

// anyUp runs a test upright, tilted far from the origin, on a wall that faces the world's forward, and upside down.
func anyUp(t *testing.T, def amble.CharacterDef, mesh level.Mesh, test func(*testing.T, *stage)) {
	t.Helper()
	for name, place := range map[string]geom.Pose{
		"upright":  {Rotation: geom.Identity()},
		"tilted":   {Position: vec(1000, -200, 50), Rotation: geom.Upright(vec(1, 2, 3).Unit(), 0)},
		"forward":  {Rotation: geom.Upright(vec(0, 0, -1), 0)},
		"inverted": {Rotation: geom.Upright(vec(0, -1, 0), 0)},
	} {
		t.Run(name, func(t *testing.T) { test(t, placedStage(t, def, mesh, place)) })
	}
}

func (s *stage) state() amble.State          { return s.State(s.hero) }
func (s *stage) feet() geom.Vec3             { return s.place.ToLocal(s.state().Position) }
func (s *stage) local(v geom.Vec3) geom.Vec3 { return s.place.Rotation.Inverse().Rotate(v) }
func (s *stage) up() geom.Vec3               { return s.local(s.state().Up) }
func (s *stage) idle(ticks int)              { s.t.Helper(); s.run(ticks, amble.Input{}) }

// run holds an input for some ticks.
func (s *stage) run(ticks int, in amble.Input) {
	s.t.Helper()
	var snapshot amble.Snapshot
	for range ticks {
		s.Save(&snapshot)
		fresh := expect.Must(amble.NewWorld(s.Level(), s.Settings()))
		expect.OK(s.t, fresh.Restore(&snapshot))
		for _, world := range []*amble.World{s.World, fresh} {
			expect.OK(s.t, world.SetInput(s.hero, in))
			world.Step()
		}
		if fresh.Hash() != s.Hash() {
			s.t.Fatalf("tick %d comes out differently from a snapshot", s.Tick())
		}
		s.events = append(s.events, s.Events()...)
		state, radius := s.state(), s.Def(s.hero).Radius
		shape := level.Capsule(state.Position, state.Up, radius, state.Height)
		if gap := referee.Distance(s.mesh, shape.A, shape.B, 2*radius) - radius; !(gap > -0.001) {
			s.t.Fatalf("on tick %d the hero is %v m inside the level, at %v", s.Tick(), -gap, s.feet())
		}
	}
}

// speed runs one tick and returns how fast the hero went.
func (s *stage) speed(in amble.Input) float64 {
	s.t.Helper()
	before := s.feet()
	s.run(1, in)
	return s.feet().Distance(before) * rate
}

// faces checks the body's rotation as well as its heading.
func (s *stage) faces(yaw float64) {
	s.t.Helper()
	expect.NearAngle(s.t, "the heading", s.state().Yaw, yaw, 0.02)
	sin, cos := math.Sincos(yaw * math.Pi / 180)
	expect.NearVec(s.t, "the body's forward", s.local(s.state().Rotation().Forward()), vec(sin, 0, -cos), 0.001)
	expect.NearVec(s.t, "the body's up", s.local(s.state().Rotation().Up()), vec(0, 1, 0), 0.001)
}

// set changes the hero's settings as the game runs.
func (s *stage) set(values amble.Values) {
	s.t.Helper()
	def := expect.Must(s.CopyDef(s.hero))
	expect.OK(s.t, def.Set(values))
	expect.OK(s.t, s.Reconfigure(s.hero, def))
}

func (s *stage) start(name string) {
	s.t.Helper()
	if !expect.Must(s.StartAbility(s.hero, name)) {
		s.t.Fatalf("%s did not start", name)
	}
}

func (s *stage) wantActive(name string, want bool) {
	s.t.Helper()
	if got := s.AbilityActive(s.hero, name); got != want {
		s.t.Errorf("on tick %d %s is active: %v, want %v", s.Tick(), name, got, want)
	}
}

func (s *stage) wantEvent(event string, ticks ...amble.Tick) {
	s.t.Helper()
	var got []amble.Tick
	for _, e := range s.events {
		if e.String() == event {
			got = append(got, e.Tick)
		}
	}
	if !slices.Equal(got, ticks) {
		s.t.Errorf("%s came on ticks %v, want %v", event, got, ticks)
	}
}
