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
