package samples

import (
	"fmt"
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/nav"
)

// meshWorld has a strip of lava across a floor, a pit beyond it, and a far island.
func meshWorld() *amble.World {
	mesh := box(at(-6, -1, -1), at(-4, 0, 1), "grass", 0)
	mesh.Append(box(at(-4, -1, -1), at(4, 0, 1), "lava", 0))
	mesh.Append(box(at(-6, -5, 1), at(-4, -4, 4), "grass", 0))
	mesh.Append(box(at(90, -1, -1), at(92, 0, 1), "grass", 0))
	return expect.Must(amble.NewWorld(expect.Must(level.New(mesh)), amble.DefaultSettings()))
}

func sampleMesh() []byte {
	options := nav.Options{Cell: 0.3, MaxDrop: 2, Costs: map[string]float64{"lava": math.Inf(1)}, Bounds: geom.Box{Min: at(-9, -9, -9), Max: at(9, 9, 9)}}
	return expect.Must(expect.Must(nav.Build(meshWorld(), amble.DefaultCharacter(), options)).AppendBinary(nil))
}

// openMesh finds the effect of each option, which must outlast a mesh's being built again.
func openMesh(path string, f facts) error {
	mesh, err := nav.Decode(read(path), meshWorld(), amble.DefaultCharacter())
	if err != nil {
		return err
	}
	for i, point := range []geom.Vec3{at(-5, 0, 0), at(-5, -4, 3), at(0, 0, 0), at(91, 0, 0)} {
		_, mapped := mesh.Nearest(point, 1)
		_, reached := mesh.NewFinder().Path(nil, at(-5, 0, 0), point)
		f.add(fmt.Sprint("place ", i), amble.Values{"mapped": mapped, "reached": reached})
	}
	return nil
}
