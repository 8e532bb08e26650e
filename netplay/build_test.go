package netplay

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

func storedCubes(count int) []byte {
	var mesh level.Mesh
	for i := range count {
		at := geom.Vec3{X: float64(i % 300), Z: float64(i / 300)}
		mesh.Append(level.BoxMesh(geom.Box{Min: at, Max: at.Add(geom.Vec3{X: 0.5, Y: 0.5, Z: 0.5})}))
	}
	return expect.Must(expect.Must(level.New(mesh)).AppendBinary(nil))
}

func TestABuildThatIsDroppedLeavesNoGoroutine(t *testing.T) {
	b := &build{data: storedCubes(3000)}
	before := runtime.NumGoroutine()
	if b.next() != (built{}) {
		t.Fatal("it took one slice")
	}
	for start := time.Now(); runtime.NumGoroutine() > before; runtime.GC() {
		if time.Since(start) > time.Minute {
			t.Fatal("it is still there")
		}
	}
}

// BenchmarkBuild times the slices of a shape of 240,000 triangles, each at its best.
func BenchmarkBuild(b *testing.B) {
	data := storedCubes(20_000)
	var times []time.Duration
	for b.Loop() {
		for shape, i, done := (&build{data: data}), 0, false; !done; i++ {
			if i == len(times) {
				times = append(times, time.Hour)
			}
			start := time.Now()
			done = shape.next() != built{}
			times[i] = min(times[i], time.Since(start))
		}
	}
	slices.Sort(times)
	b.ReportMetric(float64(len(times)), "slices")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "longest-ms")
}
