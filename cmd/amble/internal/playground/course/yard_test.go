package course_test

import (
	"math"
	"testing"

	"github.com/amble/amble"
)

func (v *visitor) hold(in amble.Input, ticks int) amble.State {
	for range ticks {
		v.step(in)
	}
	return v.state()
}

func TestIceKeepsAWalkerSliding(t *testing.T) {
	v := visit(t, "Ice")
	v.until("got on", forward, func(s amble.State) bool { return s.Position.Z < 17 })
	if speed := v.hold(amble.Input{}, 60).Velocity.Len(); speed < 1.5 {
		t.Errorf("a second after letting go the speed is %v", speed)
	}
}

func TestTheConveyorCarriesBack(t *testing.T) {
	v := visit(t, "Conveyor")
	v.until("got on", forward, func(s amble.State) bool { return s.Position.Z < 13 })
	from := v.hold(amble.Input{}, 30).Position.Z
	if got := v.hold(amble.Input{}, 60).Position.Z - from; math.Abs(got-v.course.Belts[0].Speed) > 0.01 {
		t.Errorf("carried %v m in a second", got)
	}
}

func TestTheLadderLeadsToTheTop(t *testing.T) {
	visit(t, "Ladder").until("got up", forward, standsAt(5))
}

func TestLedgesTakeAJumpAndAPull(t *testing.T) {
	v := visit(t, "Ledge")
	for _, height := range []float64{2.2, 4.4} {
		if got := v.hold(forward, 90); got.Position.Y > height-2 {
			t.Fatalf("walked up to %v", got.Position)
		}
		v.until("got up", amble.Input{Move: forward.Move, Held: amble.ButtonJump}, standsAt(height))
	}
}

func TestThePoolIsSwumDivedAndLeft(t *testing.T) {
	v := visit(t, "Water")
	v.until("swam", forward, func(amble.State) bool { return v.world.AbilityActive(v.id, "swim") })
	v.until("dived", amble.Input{Held: amble.ButtonCrouch}, func(s amble.State) bool { return s.Position.Y < -2.4 })
	v.until("floated up", amble.Input{}, func(s amble.State) bool { return s.Head().Y > v.course.Pools[0].Max.Y })
	v.until("climbed out", amble.Input{Move: forward.Move, Held: amble.ButtonJump}, func(s amble.State) bool { return standsAt(0)(s) && s.Position.Z < -4 })
}

func TestThePlateOpensTheDoorForAWhile(t *testing.T) {
	v := visit(t, "Door")
	v.until("got through", forward, func(s amble.State) bool { return s.Position.Z < -0.5 })
	v.hold(amble.Input{}, 6*60)
	if got := v.hold(amble.Input{Move: forward.Move.Scale(-1)}, 2*60).Position; got.Z > 0.5 {
		t.Errorf("walked back to %v through a door that should have shut", got)
	}
}
