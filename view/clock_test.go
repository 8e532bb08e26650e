package view_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/view"
)

func TestTicksAndAlphaAddUpToTheTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		clock := view.DefaultClock(rapid.Float64Range(1, 1000).Draw(t, "rate"))
		ticks, time := 0, 0.0
		for _, seconds := range rapid.SliceOf(rapid.Float64Range(0, 0.25)).Draw(t, "frames") {
			ticks, time = ticks+clock.Advance(seconds), time+seconds
			if alpha := clock.Alpha(); alpha < 0 || alpha >= 1 || math.Abs(float64(ticks)+alpha-time*clock.Rate) > 1e-6 {
				t.Fatalf("after %v s there were %d ticks and alpha is %v", time, ticks, alpha)
			}
		}
	})
}

func TestRoundingCostsNoTick(t *testing.T) {
	for _, fps := range []int{20, 49, 60, 90, 144} {
		clock, ticks := view.DefaultClock(60), 0
		for range fps {
			ticks += clock.Advance(1 / float64(fps))
		}
		if ticks != 60 {
			t.Errorf("a second at %d Hz made %d ticks", fps, ticks)
		}
	}
}

func TestCatchUpIsBounded(t *testing.T) {
	for _, c := range []struct {
		seconds float64
		ticks   int
	}{{0.1, 6}, {10, 15}, {math.Inf(1), 15}, {-1, 0}, {math.NaN(), 0}} {
		clock := view.DefaultClock(60)
		if got := clock.Advance(c.seconds); got != c.ticks {
			t.Errorf("a frame of %v s made %d ticks, want %d", c.seconds, got, c.ticks)
		}
		if got := clock.Advance(1.0 / 60); got != 1 {
			t.Errorf("the frame after one of %v s made %d ticks, want 1", c.seconds, got)
		}
	}
}
