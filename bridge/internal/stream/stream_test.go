package stream

import (
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/bridge/internal/calls"
	"github.com/amble/amble/bridge/internal/engine"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// What each call does is tested through the npm package, in web/test.

// call does what a host does, and returns the reason for a failure.
func (s *Stream) call(index int, data []byte, numbers ...float64) (failure string) {
	s.Reserve(len(numbers), len(data))
	clear(s.Numbers[:256])
	copy(s.Numbers, numbers)
	copy(s.Data, data)
	if s.Run(index, len(data)) {
		return ""
	}
	return (&wire.Reader{Data: s.Output}).Text()
}

func nameOf(index int) string {
	return runtime.FuncForPC(reflect.ValueOf(stubs[index]).Pointer()).Name()
}

var noSettings = fields.AppendTree(nil, amble.Values{})

// furnished returns a stream with one of each kind of object, and their handles. The first is a loop.
func furnished() (*Stream, []float64) {
	mesh := level.BoxMesh(geom.Box{Min: geom.Vec3{X: -9, Y: -1, Z: -9}, Max: geom.Vec3{X: 9, Z: 9}})
	floor := expect.Must(calls.LevelNew(&mesh))
	world := expect.Must(calls.WorldNew(floor, amble.Values{}))
	own := (*calls.OwnWorld)(world)
	loop := expect.Must(calls.LoopNew(own, expect.Must(calls.CharacterSpawn(own, geom.Vec3{}, 0, nil))))
	client := expect.Must(calls.ClientNew(nil, 0, calls.Optional[*level.Level]{}))
	objects := []any{loop, &mesh, floor, world, client, calls.ClientWorld(client), calls.ClientSeen(client), calls.JournalNew(own), calls.SnapshotNew()}
	for _, create := range []func(amble.Values) (calls.Tunable, error){calls.ArmNew, calls.VignetteNew, calls.TrackerNew, calls.ThumbstickNew} {
		objects = append(objects, expect.Must(create(amble.Values{})))
	}
	for _, create := range []func(calls.Mover, amble.Values) (calls.Tunable, error){calls.TurnerNew, calls.SliderNew, calls.StepperNew, calls.TeleporterNew} {
		objects = append(objects, expect.Must(create(&loop.Player, amble.Values{})))
	}
	objects = append(objects, expect.Must(calls.TeleporterNew(&client.Player, amble.Values{})))

	s := new(Stream)
	var handles []float64
	for _, object := range objects {
		handles = append(handles, float64(s.engine.Keep(object)))
	}
	return s, handles
}

func TestEveryCallTakesOrRefusesEveryObject(t *testing.T) {
	for index := range stubs {
		s, handles := furnished()
		for i, first := range handles {
			for j, second := range append(handles, 0, 1) {
				if failure := s.call(index, noSettings, first, second); strings.Contains(failure, "panic") {
					t.Errorf("%s(object %d, object %d): %s", nameOf(index), i, j, failure)
				}
			}
		}
	}
}

func FuzzCall(f *testing.F) {
	for index := range stubs {
		f.Add(uint8(index), noSettings, uint8(3), 1.0, 1.0, 0.0)
	}
	f.Fuzz(func(t *testing.T, index uint8, data []byte, object uint8, a, b, c float64) {
		s, handles := furnished()
		loop := s.engine.Find(engine.Handle(handles[0])).(*calls.Loop)
		if failure := s.call(int(index)%len(stubs), data, handles[int(object)%len(handles)], a, b, c); strings.Contains(failure, "panic in Go") {
			t.Fatal(failure)
		}
		if err := calls.LoopStep(loop); err != nil {
			t.Fatal(err)
		}
	})
}
