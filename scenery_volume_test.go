package amble_test

import (
	"math"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
)

var doors = map[string]amble.Volume{
	"box":    {Box: box(5, 0, -1, 6, 2, 1)},
	"sphere": {Center: vec(5.5, 1, 0), Radius: 0.5},
}

func TestNoSpeedSkipsATrigger(t *testing.T) {
	for _, volume := range doors {
		for speed, want := range map[float64][2]amble.Tick{5: {57, 76}, 240: {2, 2}, 5000: {1, 1}} {
			s := newStage(t, with(amble.Values{"walk_speed": speed}))
			expect.Must(s.AddTrigger(amble.Trigger{Name: "door", Volume: volume}))
			s.run(80, moving(1, 0))
			s.wantEvent("enter:door", want[0])
			s.wantEvent("exit:door", want[1])
		}
	}
}

func TestATurnedBoxIsNotItsBounds(t *testing.T) {
	// A thin wall from (7, -3) to (13, 3).
	wall := amble.Volume{Box: box(10-3*math.Sqrt2, 0, -0.01, 10+3*math.Sqrt2, 2, 0.01), Rotation: geom.Euler(0, 45, 0)}
	s := newStage(t, with(amble.Values{"walk_speed": 6}))
	expect.Must(s.AddTrigger(amble.Trigger{Name: "wall", Volume: wall}))
	s.run(150, moving(1, 0))
	s.wantEvent("enter:wall", 96)
	s.wantEvent("exit:wall", 105)

	expect.Must(s.AddGravityField(amble.GravityField{Volume: wall}))
	expect.Equal(t, "gravity in the wall", s.GravityAt(vec(12, 1, 2)).Len(), 0)
	expect.Equal(t, "gravity beside it", s.GravityAt(vec(12, 1, 0)), s.Settings().Gravity)

	wall.Rotation.W = 0.1
	_, err := s.AddTrigger(amble.Trigger{Volume: wall})
	expect.Error(t, err, "rotation", "unit quaternion")
}

func TestATriggerSeesThePathRoundABend(t *testing.T) {
	// In one tick the hero goes to the wall and then far along it. Only the straight line touches "miss".
	s := newStage(t, with(amble.Values{"walk_speed": 1800}), box(5, 0, -90, 6, 3, 90))
	expect.Must(s.AddTrigger(amble.Trigger{Name: "bend", Volume: amble.Volume{Center: vec(4.7, 1, -4.7), Radius: 0.1}}))
	expect.Must(s.AddTrigger(amble.Trigger{Name: "miss", Volume: amble.Volume{Center: vec(2.35, 1, -10.6), Radius: 0.1}}))
	s.run(1, moving(1, 1))
	s.wantEvent("enter:bend", 1)
	s.wantEvent("enter:miss")
}

func TestShowingTriggersABendDoesNotAllocate(t *testing.T) {
	s := newStage(t, nimble(), box(-9, 0, -1, 9, 3, -0.35))
	expect.Must(s.AddTrigger(amble.Trigger{Name: "door", Volume: doors["box"]}))
	var start amble.Snapshot
	s.Save(&start)
	allocations := testing.AllocsPerRun(10, func() {
		expect.OK(t, s.Restore(&start))
		expect.OK(t, s.SetInput(s.hero, moving(1, 1)))
		s.Step()
	})
	if allocations > 0 {
		t.Errorf("a tick that meets a wall makes %v allocations", allocations)
	}
}

func TestEveryEnterGetsItsExit(t *testing.T) {
	s := newStage(t, nimble())
	door := amble.Trigger{Name: "door", Volume: doors["box"]}
	id := expect.Must(s.AddTrigger(door))
	s.send(locomotion.MoveFeetTo(vec(9, 0, 0))) // over it
	s.send(locomotion.MoveFeetTo(vec(5.5, 0, 0)))
	expect.OK(t, s.Remove(id))
	s.idle(1)
	expect.Must(s.AddTrigger(door))
	s.idle(1)
	expect.OK(t, s.Teleport(s.hero, geom.Vec3{}))
	s.idle(1)
	guest := expect.Must(s.Spawn(nimble(), vec(5.5, 0, 0)))
	expect.Must(s.Spawn(with(amble.Values{"ignore_layers": []int{0}}), vec(5.5, 0, 0)))
	s.idle(1)
	expect.OK(t, s.Remove(guest))
	s.idle(1)
	s.wantEvent("enter:door", 2, 4, 6)
	s.wantEvent("exit:door", 3, 5, 7)
}

func planet(radius float64, bands int) (mesh level.Mesh) {
	for i := range bands + 1 {
		for j := range 2 * bands {
			down, around := math.Pi*float64(i)/float64(bands), math.Pi*float64(j)/float64(bands)
			mesh.Vertices = append(mesh.Vertices, vec(math.Sin(down)*math.Cos(around), math.Cos(down), math.Sin(down)*math.Sin(around)).Scale(radius))
			if a, b, row := uint32(i*2*bands+j), uint32(i*2*bands+(j+1)%(2*bands)), uint32(2*bands); i < bands {
				mesh.Triangles = append(mesh.Triangles, [3]uint32{a, b, b + row}, [3]uint32{a, b + row, a + row})
			}
		}
	}
	return mesh
}

func TestWalksRoundAPlanetOverBothPoles(t *testing.T) {
	s := tiltedStage(t, vec(0, 1, 0), planet(10, 64))
	expect.Must(s.AddGravityField(amble.GravityField{Volume: amble.Volume{Radius: 30}, Strength: 10}))
	lowest := 0.0
	states := s.spawn(nimble(), vec(0, 10.005, 0)).run(754, moving(0, 1))
	for i, state := range states {
		if !state.Grounded || math.Abs(state.Position.Len()-10) > 0.04 || math.Abs(state.Position.X) > 0.05 {
			t.Fatalf("tick %d: %+v", i+1, state)
		}
		expect.NearVec(t, "the body's forward", state.Rotation().Forward(), state.Move, 0.01)
		lowest = min(lowest, state.Position.Y)
	}
	expect.Near(t, "the lowest point", lowest, -10, 0.1)
	expect.Near(t, "the end of the lap", s.state().Position.Y, 10, 0.2)
	if rest := s.idle(60); rest[9].Position != rest[59].Position {
		t.Error("it creeps")
	}
}

func TestUpFlipsSmoothlyAndKeepsTheWayAhead(t *testing.T) {
	s := newStage(t, nimble(), box(-9, 5, -9, 9, 6, 9))
	s.run(1, looking(30, 0))
	ahead, up := s.state().LookRotation().Forward(), s.state().Up
	expect.Must(s.AddGravityField(amble.GravityField{Volume: amble.Volume{Box: box(-9, -9, -9, 9, 9, 9)}, Strength: 10, Direction: vec(0, 1, 0)}))
	for _, state := range s.run(120, looking(30, 0)) {
		expect.Near(t, "the turn in a tick", geom.Between(up, state.Up).Angle(), 0, 6.001)
		expect.NearVec(t, "the look", state.LookRotation().Forward(), ahead, 1e-6)
		up = state.Up
	}
	expect.NearVec(t, "up", up, vec(0, -1, 0), 0)
	if state := s.state(); !state.Grounded || math.Abs(state.Position.Y-5) > skin {
		t.Errorf("not on the ceiling: %+v", state)
	}
}

func TestPriorityAndWeightlessness(t *testing.T) {
	s := emptyStage(t, farBelow)
	everywhere := amble.Volume{Radius: 40}
	expect.Must(s.AddGravityField(amble.GravityField{Volume: everywhere, Strength: 3, Direction: vec(2, 0, 0)}))
	expect.Must(s.AddGravityField(amble.GravityField{Volume: everywhere, Strength: 7, Direction: vec(0, 0, 1)}))
	expect.NearVec(t, "of equals, the first", s.GravityAt(geom.Vec3{}), vec(3, 0, 0), 0)
	expect.NearVec(t, "outside", s.GravityAt(vec(50, 0, 0)), vec(0, -10, 0), 0)
	s.spawn(nimble(), geom.Vec3{}).idle(60)

	expect.Must(s.AddGravityField(amble.GravityField{Volume: everywhere, Priority: 1}))
	state := s.idle(60)[59]
	expect.NearVec(t, "up", state.Up, vec(-1, 0, 0), 0)
	expect.NearVec(t, "velocity", state.Velocity, vec(3, 0, 0), 1e-9)
}

func TestATeleportTakesTheUpOfItsPlace(t *testing.T) {
	s := tiltedStage(t, vec(0, 1, 0), planet(10, 32))
	expect.Must(s.AddGravityField(amble.GravityField{Volume: amble.Volume{Radius: 30}, Strength: 10}))
	s.spawn(nimble(), vec(0, 10.01, 0)).send(locomotion.MoveFeetTo(vec(0, -10.01, 0)))
	expect.NearVec(t, "up", s.state().Up, vec(0, -1, 0), 1e-9)
	expect.Near(t, "height", s.idle(60)[59].Position.Y, -10, skin)
}
