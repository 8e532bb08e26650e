package locomotion_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
	"pgregory.net/rapid"
)

// recorder is a handler with room for a limited number of events.
type recorder struct {
	room   int
	events []locomotion.Event
}

func (r *recorder) Handle(event locomotion.Event) error {
	if r.room == 0 {
		return fmt.Errorf("recorder: %w", locomotion.ErrFull)
	}
	if err := event.Validate(); err != nil {
		return err
	}
	r.room--
	r.events = append(r.events, event)
	return nil
}

// script broadcasts its events once.
type script []locomotion.Event

func (s *script) Broadcast(events []locomotion.Event, _ locomotion.Player) []locomotion.Event {
	events, *s = append(events, *s...), nil
	return events
}

func TestAFullHandlerDelaysAllButVelocities(t *testing.T) {
	jump, step, snap := locomotion.Act(locomotion.ActionJump), locomotion.MoveBy(vec(1, 0, 0)), locomotion.TurnBy(flat.turn(45))
	first, second := script{jump, locomotion.MoveAt(vec(1, 0, 0)), step}, script{locomotion.TurnAt(vec(0, 1, 0)), snap}
	handler := recorder{room: 1}
	connection := locomotion.Connection{Handler: &handler, Broadcasters: []locomotion.Broadcaster{&first, &second}}
	expect.OK(t, connection.Tick(flat.player()))
	handler.room, first = 10, script{jump}
	expect.OK(t, connection.Tick(flat.player()))
	expect.OK(t, connection.Tick(flat.player()))
	if want := []locomotion.Event{jump, step, snap, jump}; !slices.Equal(handler.events, want) {
		t.Errorf("got %+v, want %+v", handler.events, want)
	}
}

func TestTickReportsWhatItDrops(t *testing.T) {
	jump := locomotion.Act(locomotion.ActionJump)
	events, handler := script{locomotion.MoveBy(vec(nan, 0, 0)), jump}, recorder{room: 1}
	connection := locomotion.Connection{Handler: &handler, Broadcasters: []locomotion.Broadcaster{&events}}
	if connection.Tick(locomotion.Player{}) == nil || len(events) != 2 {
		t.Error("a player without an up must fail before any event is taken")
	}
	if connection.Tick(flat.player()) == nil || len(handler.events) != 1 {
		t.Error("a bad event must be reported, and the next still delivered")
	}
	events = slices.Repeat(script{jump}, locomotion.MaxQueued+1)
	if err := connection.Tick(flat.player()); !errors.Is(err, locomotion.ErrFull) {
		t.Errorf("overflow gave %v", err)
	}
	if new(locomotion.Connection).Tick(flat.player()) == nil {
		t.Error("no handler, no error")
	}
}

func TestNoSnapIsLostOrRepeatedAtAnyFrameRate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		thumbstick, turner := locomotion.DefaultThumbstick(locomotion.StickLeft|locomotion.StickRight), locomotion.DefaultTurner()
		turner.Mode = rapid.SampledFrom([]locomotion.TurnMode{locomotion.SnapAtStart, locomotion.SnapAtEnd}).Draw(t, "mode")
		turner.SnapDegrees = 1
		var handler recorder
		connection, want := locomotion.Connection{Handler: &handler, Broadcasters: []locomotion.Broadcaster{turner}}, 0.0
		for _, side := range rapid.SliceOfN(rapid.SampledFrom([]float64{-1, 1, 1}), 0, 50).Draw(t, "flicks") {
			want += side
			for _, deflection := range []float64{0.7, 0.5, 0.7, 0.1} {
				turner.Update(thumbstick.Update(stick(side*deflection, 0)), side*deflection)
				for range rapid.SampledFrom([]int{0, 0, 0, 1, 3}).Draw(t, "ticks") {
					handler.room = rapid.IntRange(0, 2).Draw(t, "room")
					expect.OK(t, connection.Tick(flat.player()))
				}
			}
		}
		handler.room = 100
		expect.OK(t, connection.Tick(flat.player()))
		got := 0.0
		for _, event := range handler.events {
			got += event.Pose.Rotation.Yaw(vec(0, 1, 0))
		}
		expect.Equal(t, "degrees turned", math.Round(got), want)
	})
}

// play returns a function that runs one frame and one tick of a player who uses
// every broadcaster, and the rig that they move.
func play(t rapid.TB) (frame func(), rig *locomotion.Rig) {
	s := stage{geom.Pose{Rotation: geom.Euler(20, 30, 40)}}
	rig = locomotion.NewRig(s.Pose, 0)
	teleporter := newTeleporter(t, s, box(-500, -1, -500, 500, 0, 500), box(-3, 0, -3, -1, 0.2, 30), box(2, 0, -30, 3, 2, 30))
	teleporter.Hotspots = []locomotion.Hotspot{{Pose: s.Mul(pose(vec(0, 0, -6), 0, 0)), Radius: 1, FixPosition: true}}
	teleporter.Blockers = []geom.Box{{Min: vec(9, -9, 9), Max: vec(12, 9, 12)}}
	turner, stepper, slider, actions := locomotion.DefaultTurner(), locomotion.DefaultStepper(), locomotion.DefaultSlider(), new(locomotion.Actions)
	connection := locomotion.Connection{Handler: rig, Broadcasters: []locomotion.Broadcaster{teleporter, turner, stepper, slider, actions}}
	thumbstick, count := locomotion.DefaultThumbstick(0xf), 0
	return func() {
		count++
		time := float64(count) / 60
		push := stick(geom.Sin(time*5), geom.Cos(time*1.3)).Scale(geom.Sin(time * 9))
		expect.OK(t, rig.Track(locomotion.Tracking{Head: pose(vec(push.X, 1.7, 0), 5, time), RightHand: pose(vec(0.2, 1.2, 0), 30*push.Y, 40*time)}))
		state := thumbstick.Update(push)
		turner.Mode = locomotion.TurnMode(count / 100 % 3)
		turner.Update(state, push.X)
		stepper.Update(state, push)
		slider.Update(push)
		expect.OK(t, teleporter.Update(state, push, rig.Player()))
		expect.OK(t, actions.Send(locomotion.ActionSelect))
		expect.OK(t, connection.Tick(rig.Player()))
		rig.Step(tick)
	}, rig
}

// Run on each platform, this shows that they agree. The place also depends on
// the last bits of package level's casts.
func TestPlayIsTheSameEverywhereAndDoesNotAllocate(t *testing.T) {
	frame, rig := play(t)
	allocations := testing.AllocsPerRun(19, func() { // and once more, to warm up
		for range 300 {
			frame()
		}
	})
	expect.Equal(t, "allocations in 300 frames", allocations, 0)
	expect.Equal(t, "origin", fmt.Sprint(rig.Origin.Position), "{-93.63432128859135 53.90389327684558 1.9236316148287884}")
}

func BenchmarkFrame(b *testing.B) {
	frame, _ := play(b)
	for b.Loop() {
		frame()
	}
}
