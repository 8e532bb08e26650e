package collide_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/testing/referee"
	"github.com/amble/amble/level"
)

// Points lie on a coarse lattice, so that parallel, crossing and empty segments are common.
var point = rapid.Custom(func(t *rapid.T) geom.Vec3 {
	lattice := func() float64 { return 0.7 * float64(rapid.IntRange(-3, 3).Draw(t, "coordinate")) }
	return geom.Vec3{X: lattice(), Y: lattice(), Z: lattice()}
})

func between(a0, a1, b0, b1 geom.Vec3) float64 {
	return referee.Distance(level.Mesh{Vertices: []geom.Vec3{b0, b1}, Triangles: [][3]uint32{{0, 1, 1}}}, a0, a1, 100)
}

func TestClosestOnSegments(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a0, a1, b0, b1 := point.Draw(t, "a0"), point.Draw(t, "a1"), point.Draw(t, "b0"), point.Draw(t, "b1")
		onA, onB := collide.ClosestOnSegments(a0, a1, b0, b1)
		if got, want := onA.Distance(onB), between(a0, a1, b0, b1); math.Abs(got-want) > 1e-9 {
			t.Fatalf("distance = %v, want %v", got, want)
		}
	})
}

func TestCastCapsule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const radii = 0.6
		a0, a1, b0, b1 := point.Draw(t, "a0"), point.Draw(t, "a1"), point.Draw(t, "b0"), point.Draw(t, "b1")
		travel := point.Draw(t, "travel")
		gap := func(share float64) float64 {
			return between(a0.AddScaled(travel, share), a1.AddScaled(travel, share), b0, b1) - radii
		}
		share, hit := collide.CastCapsule(a0, a1, travel, b0, b1, radii)
		if !hit {
			share = 1
		} else if gap(share) > 1e-8 {
			t.Fatalf("gap at the hit = %v", gap(share))
		}
		for i := 0.0; i < 20 && share > 0; i++ {
			if g := gap(share * i / 19); g < -1e-8 {
				t.Fatalf("overlap of %v before share %v", -g, share)
			}
		}
	})
}
