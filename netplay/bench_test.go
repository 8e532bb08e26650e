package netplay_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

func TestNeitherEndAllocatesOnceRunning(t *testing.T) {
	for _, tracked := range []bool{false, true} {
		r := crowdedRoom(t, 4, tracked, 1)
		platform := expect.Must(r.world.AddPlatform(slab(0, 0, 3)))
		r.beforeStep = func() { // so that clients predict again after every update
			expect.OK(t, r.world.MovePlatform(platform, geom.Pose{Position: vec(math.Sin(r.now), 0, 0), Rotation: geom.Identity()}))
		}
		for _, s := range r.seats {
			s.onFrame = func() {
				s.events, s.corrections = s.events[:0], s.corrections[:0]
				s.Self()
				s.Others()
				s.conn.Player().Seen()
			}
		}
		r.run(30) // until every slot of every ring has had its largest
		if allocations := testing.AllocsPerRun(50, func() { r.run(0.1) }); allocations > 0 {
			t.Errorf("tracked %v: %v allocations in 6 ticks", tracked, allocations)
		}
	}
}

func TestAClientAndItsPlaceOnAServerTakeLittleMemory(t *testing.T) {
	const players = 32
	before := liveHeap()
	r := crowdedRoom(t, players, false, 1)
	r.run(5)
	if each := (liveHeap() - before) / players; each > 0.55 {
		t.Errorf("%.2f MB each", each)
	}
	runtime.KeepAlive(r)
}

// BenchmarkRooms has one core serve rooms of 32 over links in memory. An
// operation is one tick of all of them: receiving, stepping and sending. The
// bots' own work falls between ticks, so it is not timed but does empty the caches.
// -benchtime 18000x is five minutes of play.
func BenchmarkRooms(b *testing.B) {
	for _, players := range []int{32, 2016} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			var rooms []*room
			for i := range players / 32 {
				rooms = append(rooms, crowdedRoom(b, 32, false, uint64(i)))
				rooms[i].run(5 + float64(i%3)*dt) // rooms open at any time, so their updates fall on different ticks
			}
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			wall, cpu := make([]time.Duration, 0, 1<<16), make([]time.Duration, 0, 1<<16)
			heapBefore := liveHeap()
			for b.Loop() {
				start, cpuStart := time.Now(), threadTime()
				for _, r := range rooms {
					r.now += dt
					r.serve()
				}
				wall, cpu = append(wall, time.Since(start)), append(cpu, threadTime()-cpuStart)
				b.StopTimer()
				for _, r := range rooms {
					for _, s := range r.seats {
						r.frame(s)
						s.events = s.events[:0]
					}
				}
				b.StartTimer()
			}
			corrections := 0
			for _, r := range rooms {
				for _, s := range r.seats {
					expect.OK(b, s.Err())
					corrections += len(s.corrections)
				}
			}
			for prefix, ticks := range map[string][]time.Duration{"": wall, "cpu-": cpu} {
				slices.Sort(ticks)
				b.ReportMetric(ticks[len(ticks)/2].Seconds()*1000, prefix+"p50-ms")
				b.ReportMetric(ticks[len(ticks)*99/100].Seconds()*1000, prefix+"p99-ms")
			}
			b.ReportMetric(float64(corrections), "corrections")
			b.ReportMetric(heapBefore, "MB-before")
			b.ReportMetric(liveHeap(), "MB-after")
			runtime.KeepAlive(rooms)
		})
	}
}

// liveHeap returns the megabytes of servers and bots together.
func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}
