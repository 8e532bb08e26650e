package nav_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"

	"github.com/amble/amble/internal/testing/expect"
)

// BenchmarkGrowth builds a field of rubble, and one of ten times the area.
func BenchmarkGrowth(b *testing.B) {
	for _, area := range []int{4000, 40000} {
		b.Run(strconv.Itoa(area)+"m2", func(b *testing.B) {
			w := worldOf(rubble(rand.New(rand.NewPCG(1, 2)), math.Sqrt(float64(area))/2))
			heap := func() float64 {
				var stats runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&stats)
				return float64(stats.HeapAlloc)
			}
			before := heap()
			mesh := meshOf(w)
			kept := heap() - before
			for b.Loop() {
				meshOf(w)
			}
			b.ReportMetric(kept/float64(area), "kept-B/m2")
			b.ReportMetric(float64(len(expect.Must(mesh.AppendBinary(nil))))/float64(area), "stored-B/m2")
		})
	}
}

// BenchmarkDoor opens or shuts a door in a large field of rubble.
func BenchmarkDoor(b *testing.B) {
	w := worldOf(rubble(rand.New(rand.NewPCG(1, 2)), 60))
	door, mesh := addPiece(w, box(5, 0, 5, 5.2, 3, 7)), meshOf(w)
	for open := true; b.Loop(); open = !open {
		expect.OK(b, w.EnablePlatform(door, !open))
		expect.Must(mesh.Update(w))
	}
}
