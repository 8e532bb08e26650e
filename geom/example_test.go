package geom_test

import (
	"fmt"

	"github.com/amble/amble/geom"
)

func ExampleEuler() {
	look := geom.Euler(30, 60, 0) // a little up, and well to the right
	fmt.Printf("%.2f\n", look.Forward())
	// Output: {0.75 0.50 -0.43}
}

func ExampleHeading() {
	wall := geom.Vec3{X: 1} // up, for a character that walks on a wall
	forward, _ := geom.HeadingAxes(wall, 45)
	fmt.Printf("%.0f\n", geom.Heading(wall, forward))
	// Output: 45
}

func ExamplePose() {
	cart := geom.Pose{Position: geom.Vec3{X: 10}, Rotation: geom.Euler(0, 180, 0)}
	seat := geom.Vec3{Y: 1, Z: -2}
	fmt.Printf("%.0f\n", cart.ToWorld(seat))
	// Output: {10 1 2}
}

func ExampleDamp() {
	speed := 8.0
	for range 60 {
		speed = geom.Damp(speed, 0, 0.5, 1.0/60)
	}
	fmt.Printf("%.3f\n", speed)
	// Output: 2.000
}
