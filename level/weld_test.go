package level_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

func TestVerticesThatRepeatComeBackAsTheyWere(t *testing.T) {
	minusZero := math.Copysign(0, -1)
	mesh := level.Mesh{
		Vertices:  []geom.Vec3{{}, {X: 1}, {Z: 1}, {X: 1}, {Z: 1}, {X: 1, Z: 1}, {Z: 1}, {Y: minusZero}},
		Triangles: [][3]uint32{{3, 4, 5}, {0, 2, 1}, {7, 4, 3}},
	}
	got := expect.Must(level.New(mesh)).Source()
	if !reflect.DeepEqual(got.Vertices, mesh.Vertices) || !reflect.DeepEqual(got.Triangles, mesh.Triangles) || !math.Signbit(got.Vertices[7].Y) {
		t.Errorf("got %+v, want %+v", got, mesh)
	}
}
