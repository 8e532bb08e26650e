package level_test

import (
	"fmt"
	"log"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

func ExampleNew() {
	mesh := level.Mesh{
		Vertices:     []geom.Vec3{{X: -9, Z: -9}, {X: -9, Z: 9}, {X: 9, Z: 9}, {X: 9, Z: -9}},
		Triangles:    [][3]uint32{{0, 1, 2}, {0, 2, 3}},
		SurfaceNames: []string{"grass"},
	}
	mesh.Append(level.BoxMesh(geom.Box{Max: geom.Vec3{X: 1, Y: 1, Z: 1}}))
	lvl, err := level.New(mesh)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(lvl.Len(), "triangles on", lvl.SurfaceName(0))
	// Output: 14 triangles on grass
}

func ExampleLevel_Cast() {
	lvl, _ := level.New(level.BoxMesh(geom.Box{Max: geom.Vec3{X: 4, Y: 1, Z: 4}}))

	ball := level.Sphere(geom.Vec3{X: 1, Y: 5, Z: 2}, 0.5)
	if hit, ok := lvl.Cast(ball, geom.Vec3{Y: -10}, level.Filter{}); ok {
		fmt.Printf("falls %.1f m to %.1f\n", hit.Distance, hit.Point)
	}
	// Output: falls 3.5 m to {1.0 1.0 2.0}
}

func ExampleLevel_Overlap() {
	lvl, _ := level.New(level.BoxMesh(geom.Box{Max: geom.Vec3{X: 4, Y: 1, Z: 4}}))

	body := level.Capsule(geom.Vec3{X: 1, Y: 0.9, Z: 2.5}, geom.Vec3{Y: 1}, 0.3, 1.8)
	for _, hit := range lvl.Overlap(nil, body, level.Filter{}) {
		fmt.Printf("sunk by %.1f m\n", -hit.Distance)
	}
	// Output: sunk by 0.1 m
}

func ExampleHeightfield() {
	field := level.Heightfield{Columns: 3, Size: geom.Vec3{X: 20, Z: 10}, Holes: []bool{false, true}}
	field.SetHeights([]float32{0, 1, 0, 0, 2, 0}) // metres, row by row
	lvl, err := level.New(level.Mesh{Heightfields: []level.Heightfield{field}})
	if err != nil {
		log.Fatal(err)
	}
	for _, x := range []float64{5, 15} {
		hit, ok := lvl.Cast(level.Ray(geom.Vec3{X: x, Y: 9, Z: 10}), geom.Vec3{Y: -20}, level.Filter{})
		fmt.Printf("%v at %.2f m\n", ok, hit.Point.Y)
	}
	// Output:
	// true at 1.00 m
	// false at 0.00 m
}
