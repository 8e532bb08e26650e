package amble_test

import (
	"fmt"
	"testing"

	"github.com/amble/amble"
)

// Each benchmark reports nanoseconds for one character. The floor is one flat box, so they show the world's own cost.
func perCharacter(b *testing.B, count int, each func()) {
	for range 60 {
		each()
	}
	b.ReportAllocs()
	for b.Loop() {
		each()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/character")
}

func BenchmarkWalking(b *testing.B) {
	perCharacter(b, 1000, newCrowd(amble.DefaultCharacter(), 1000, 2).wander)
}

func BenchmarkIdle(b *testing.B) {
	perCharacter(b, 1000, newCrowd(amble.DefaultCharacter(), 1000, 2).Step)
}

func BenchmarkSaveAndRestore(b *testing.B) {
	c := newCrowd(amble.DefaultCharacter(), 1000, 2)
	var snapshot amble.Snapshot
	perCharacter(b, 1000, func() {
		c.Save(&snapshot)
		_ = c.Restore(&snapshot)
	})
}

// The crowd is put back every second, so that its density stays the same.
func BenchmarkSolid(b *testing.B) {
	def := amble.DefaultCharacter()
	def.Solid = true
	for _, count := range []int{1000, 10000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			c := newCrowd(def, count, 1.5)
			var start amble.Snapshot
			c.Save(&start)
			perCharacter(b, count, func() {
				if c.wander(); c.Tick() == 60 {
					_ = c.Restore(&start)
				}
			})
		})
	}
}

// again reports nanoseconds for one character, over some ticks that start again and again from the world as it is.
func again(b *testing.B, w *amble.World, ticks int) {
	var start amble.Snapshot
	w.Save(&start)
	perCharacter(b, len(w.States()), func() {
		if w.Step(); w.Tick() == start.Tick()+amble.Tick(ticks) {
			_ = w.Restore(&start)
		}
	})
}

func BenchmarkPlough(b *testing.B) {
	b.Run("open", func(b *testing.B) { again(b, packed(b, 400, 20, true, 6).World, 120) })
	b.Run("wall", func(b *testing.B) { again(b, packed(b, 400, 20, true, 6, box(12, 0, -90, 13, 3, 90)).World, 120) })
}

func BenchmarkExplosion(b *testing.B) {
	for _, ticks := range []int{1, 10} {
		b.Run(fmt.Sprint("first ", ticks), func(b *testing.B) {
			c := newCrowd(solid(), 1000, 1.5)
			c.explode(500)
			again(b, c.World, ticks)
		})
	}
}

func BenchmarkPile(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) { again(b, newCrowd(solid(), count, 0).World, 20) })
	}
}
