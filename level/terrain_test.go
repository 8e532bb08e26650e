package level_test

import (
	"math"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// rolling is hills of half-metre cells about the origin.
func rolling(side int) level.Heightfield {
	size := float64(side-1) / 2
	field := level.Heightfield{Columns: side, Origin: vec(-size/2, 0, -size/2), Size: vec(size, 0, size)}
	metres := make([]float32, side*side)
	for i := range metres {
		x, z := float64(i%side)/2, float64(i/side)/2
		metres[i] = float32(2*math.Sin(x/9)*math.Cos(z/14) + math.Sin(x+z/2)/3)
	}
	field.SetHeights(metres)
	return field
}

// roamers walk in wide circles, from a square of so many metres.
func roamers(l *level.Level, count int, spread float64) (w *amble.World, step func()) {
	w = expect.Must(amble.NewWorld(l, amble.DefaultSettings()))
	var ids []amble.ID
	for i := range count {
		at := vec(math.Mod(float64(i)*0.618, 1)-0.5, 0, (float64(i)+0.5)/float64(count)-0.5).Scale(spread)
		ids = append(ids, expect.Must(w.Spawn(amble.DefaultCharacter(), at.Add(vec(0, 2.5, 0)))))
	}
	return w, func() {
		sin, cos := geom.SinCosDegrees(float64(w.Tick()) / 2)
		for i, id := range ids {
			_ = w.SetInput(id, amble.Input{Move: [...]geom.Vec2{{X: sin, Y: cos}, {X: cos, Y: -sin}, {X: -sin, Y: -cos}, {X: -cos, Y: sin}}[i%4]})
		}
		w.Step()
	}
}

func TestCharactersWalkAHeightfieldAsItsTriangles(t *testing.T) {
	field := rolling(129)
	field.Holes, field.Surfaces = make([]bool, field.Cells()), make([]level.Surface, field.Cells())
	for cell := range field.Holes {
		field.Holes[cell], field.Surfaces[cell] = cell%128 > 78, 3
	}
	mesh := level.BoxMesh(geom.Box{Min: vec(-9, -9, 2), Max: vec(9, 9, 3)})
	mesh.Heightfields = []level.Heightfield{field}
	got, stepGot := roamers(build(mesh), 20, 20)
	want, stepWant := roamers(build(build(mesh).Mesh()), 20, 20)
	for range 300 {
		stepGot()
		stepWant()
	}
	fallen, farthest := 0, 0.0
	for i, state := range got.States() {
		expect.NearVec(t, "the position", state.Position, want.States()[i].Position, 1e-6)
		expect.Equal(t, "the surface", state.Ground.Surface, want.States()[i].Ground.Surface)
		if farthest = max(farthest, -state.Position.X); state.Position.Y < -3 {
			fallen++
		}
	}
	expect.Near(t, "the count of those who fell through the holes", float64(fallen), 10, 8)
	expect.Near(t, "how far the farthest got from the middle", farthest, 22, 8)
}

func BenchmarkTickOnTerrain(b *testing.B) {
	const characters = 1000
	field := build(withFields(rolling(513)))
	for _, c := range []struct {
		name  string
		level *level.Level
	}{{"heightfield", field}, {"triangles", build(field.Mesh())}} {
		b.Run(c.name, func(b *testing.B) {
			_, step := roamers(c.level, characters, 200)
			for range 60 {
				step()
			}
			for b.Loop() {
				step()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/characters, "ns/character")
		})
	}
}
