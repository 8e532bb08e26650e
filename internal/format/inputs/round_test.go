package inputs_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/inputs"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/locomotion"
)

// A gamepad's full tilt, and a rotation in float32, are off length 1 by about as much as rounding adds.
func TestARoundedInputComesThroughAJournalAndTheNetworkUnchanged(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	length := func() float64 {
		if random.IntN(8) == 0 {
			return math.Pow(10, 600*random.Float64()-300)
		}
		return 1 + random.NormFloat64()*math.Pow(10, -3-4*random.Float64())
	}
	stick := func() geom.Vec2 {
		return geom.Vec2{X: random.NormFloat64(), Y: random.NormFloat64()}.Unit().Scale(length())
	}
	for range 20000 {
		q, l := geom.Euler(360*random.Float64(), 360*random.Float64(), 360*random.Float64()), length()
		pose := geom.Pose{Position: geom.Vec3{X: length()}, Rotation: geom.Quat{X: q.X * l, Y: q.Y * l, Z: q.Z * l, W: q.W * l}}
		given := inputs.Input[uint32]{
			Move: stick(), Aim: stick(), Tracked: true, Head: pose.Position, Hands: [2]geom.Pose{pose},
			Events: []locomotion.Event{{Translation: locomotion.TranslationRelative, Rotation: locomotion.RotationRelative, Pose: pose}},
		}
		if given.Check() != nil {
			continue
		}
		var rounded, played, sent inputs.Input[uint32]
		rounded.SetRounded(&given)
		played.Read(&wire.Reader{Data: rounded.Append(nil)})
		if err := sent.Unflatten(rounded.Flatten(nil)); err != nil || !reflect.DeepEqual(played, rounded) || !reflect.DeepEqual(sent, rounded) {
			t.Fatalf("got %+v and %+v, %v; want %+v", played, sent, err, rounded)
		}
	}
}
