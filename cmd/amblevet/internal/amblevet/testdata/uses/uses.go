//amble:simulation
package uses

import (
	crypto "crypto/rand"
	"math"
	"math/cmplx"
	old "math/rand"
	"math/rand/v2"
	"time"

	"github.com/amble/amble/vector"
)

var curve = math.Log // want "math.Log differs across platforms: use a constant"

func numbers(x float64, v vector.V) {
	_ = math.Sin(x)      // want "use geom.Sin"
	_ = math.Hypot(x, x) // want "use geom.Vec2"
	_ = cmplx.Abs(1i)    // want "cmplx.Abs differs"
	_ = v.Len()          // want "vector.Len differs across platforms because of vector.go:11"
	_ = vector.Angle(v)  // want "vector.Angle differs"
	vector.Draw(v)
	_ = math.Sqrt(math.Floor(math.Mod(math.Abs(x), math.Pi)))
}

func clock(start time.Time) bool {
	_ = time.Since(start) // want "time.Since depends on the clock: count ticks"
	_ = time.Now().Unix() // want "time.Now depends"
	return start.Add(time.Second).After(start)
}

func random(seed uint64) {
	_ = rand.IntN(6)  // want "rand.IntN differs on every run"
	_ = old.Float64() // want "rand.Float64 differs on every run"
	_ = crypto.Reader // want "crypto/rand differs"
	seeded := rand.New(rand.NewPCG(seed, 1))
	_ = seeded.IntN(6)
	_ = seeded.NormFloat64() // want "NormFloat64 differs across platforms"
}
