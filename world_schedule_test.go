package amble_test

import (
	"errors"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
)

func TestALaterCommandDoesWhatOneOnItsTickWould(t *testing.T) {
	slow := nimble()
	slow.WalkSpeed = 1
	for name, give := range map[string]func(s *stage) error{
		"impulse":     func(s *stage) error { return s.Impulse(s.hero, vec(1, 4, 0)) },
		"teleport":    func(s *stage) error { return s.Teleport(s.hero, vec(5, 1, 5)) },
		"reconfigure": func(s *stage) error { return s.Reconfigure(s.hero, slow) },
		"ability":     func(s *stage) error { return second(s.StartAbility(s.hero, "jump")) },
		"platform": func(s *stage) error {
			lift := amble.DefaultPlatform(levelOf(box(-50, -1, -50, 50, -0.1, 50)))
			lift.Velocity.Y = 1
			return second(s.AddPlatform(lift))
		},
	} {
		planned, direct := newStage(t, nimble()), newStage(t, nimble())
		planned.replayed(func() {
			expect.OK(t, planned.SetInput(planned.hero, moving(1, 0)))
			expect.Must(planned.At(10, func() error { return give(planned) }))
			planned.Step() // with the input from before
			planned.run(4, moving(1, 0))
		})
		planned.replayed(func() { planned.run(25, moving(1, 0)) })
		direct.run(9, moving(1, 0))
		expect.OK(t, give(direct))
		direct.run(21, moving(1, 0))
		if planned.state() != direct.state() || len(planned.events) != len(direct.events) {
			t.Errorf("%s: got %+v and %v; want %+v and %v", name, planned.state(), planned.events, direct.state(), direct.events)
		}
	}
}

func second[T any](_ T, err error) error { return err }

func TestALaterSpawnHasItsIDAtOnce(t *testing.T) {
	s := newStage(t, nimble())
	var late amble.ID
	expect.Must(s.At(5, func() (err error) {
		late, err = s.Spawn(nimble(), vec(3, 0, 0))
		return errors.Join(err, standings.Set(s.World, late, standing{Name: "late"}))
	}))
	early := expect.Must(s.Spawn(nimble(), vec(6, 0, 0)))
	expect.Must(s.At(6, func() error { return s.Teleport(late, vec(9, 0, 0)) }))
	expect.Error(t, second(s.At(4, func() error { return s.Teleport(late, vec(9, 0, 0)) })), "no character")
	if s.idle(4); s.State(late).ID != 0 || early <= late {
		t.Errorf("%d is there before its time, or %d has its ID", late, early)
	}
	s.replayed(func() { s.idle(2) })
	if own, _ := standings.Get(s.World, late); s.State(late).Position.X != 9 || own.Name != "late" || expect.Must(s.Spawn(nimble(), vec(0, 0, 0))) <= early {
		t.Errorf("it is %+v, with %+v", s.State(late), own)
	}
}

func TestALaterCommandIsCheckedCancelledOrReported(t *testing.T) {
	s := newStage(t, nimble())
	s.idle(3)
	hash, push := s.Hash(), func() error { return s.Impulse(s.hero, vec(0, 5, 0)) }
	var saved amble.Snapshot
	s.Save(&saved)
	for want, err := range map[string]error{
		"tick 3 is past": second(s.At(3, push)),
		`"swimming"`:     second(s.At(9, func() error { return errors.Join(push(), s.SetPreset(s.hero, "swimming", true)) })),
		"within At":      second(s.At(9, func() error { return second(s.At(10, push)) })),
		"restoring":      second(s.At(9, func() error { return s.Restore(&saved) })),
	} {
		if expect.Error(t, err, want); s.Hash() != hash {
			t.Errorf("%s: the world has changed", want)
		}
	}
	expect.OK(t, s.Remove(expect.Must(s.At(5, push))[0]))
	if top := peak(s.idle(5)); top > skin {
		t.Errorf("a cancelled impulse lifted it to %v", top)
	}
	other := expect.Must(s.Spawn(nimble(), vec(3, 0, 0)))
	expect.Must(s.At(12, func() error { return s.Impulse(other, vec(0, 5, 0)) }))
	expect.OK(t, s.Remove(other))
	s.idle(9)
	s.wantEvent("failed:impulse", 12)
}

func TestALaterDefinitionDoesNotMakeACharacterTrusted(t *testing.T) {
	def := nimble()
	def.Untrusted = true
	s := newStage(t, def)
	def.Untrusted, def.WalkSpeed = false, 1
	expect.Must(s.At(2, func() error { return s.Reconfigure(s.hero, def) }))
	if s.idle(2); !s.Def(s.hero).Untrusted || s.Def(s.hero).WalkSpeed != 1 {
		t.Errorf("got %+v", s.Def(s.hero))
	}
}

func TestAFrozenCharacterOnlyLooks(t *testing.T) {
	def := nimble()
	def.Presets = []amble.Preset{{Name: "countdown", Set: amble.Values{"frozen": true}}}
	s := newStage(t, def)
	expect.OK(t, s.SetPreset(s.hero, "countdown", true))
	expect.Must(s.At(31, func() error { return s.SetPreset(s.hero, "countdown", false) }))
	start, in := s.state().Position, looking(90, 0)
	in.Move, in.Held, in.Tracked = geom.Vec2{Y: 1}, amble.ButtonJump, true
	in.Events = []locomotion.Event{locomotion.MoveBy(vec(0.2, 0, 0)), locomotion.Act(locomotion.ActionJump)}
	for i := range 30 {
		in.Head = vec(float64(i)*0.02, 1.65, 0)
		s.run(1, in)
	}
	nearAngle(t, "the look", s.state().LookYaw(), 90)
	if s.state().Position != start || s.speed(in) < 5 {
		t.Errorf("frozen, it went from %v to %v, or it did not thaw", start, s.state().Position)
	}
}
