package rotator_test

import (
	"fmt"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/rotator"
)

func Example() {
	look := rotator.FromDegrees(30, 0, 0)
	look.Yaw += rotator.Turn / 4 // a quarter turn to the right

	eyes := geom.Vec3{Y: 1.6, Z: 5}
	target := eyes.AddScaled(look.Direction(), 10)
	fmt.Printf("%v looks at %.1f\n", look, target)
	// Output: 5461,16384,0 looks at {8.7 6.6 5.0}
}

func ExampleFollower() {
	var turret rotator.Follower
	goal := rotator.FromDegrees(0, 270, 0)
	rate := rotator.FromDegrees(45, 45, 0) // per second

	ticks := 1
	for !turret.Toward(goal, rate, 1.0/60) {
		ticks++
	}
	fmt.Println(turret.Current.FullString(), "after", ticks, "ticks")
	// Output: (0,-16384,0) after 120 ticks
}

func ExampleFormat() {
	packet, bits := rotator.ByteRound.Append(nil, 0, rotator.Rotator{Yaw: 16300})
	received, _, err := rotator.ByteRound.Read(packet, 0)
	fmt.Println(received, "in", bits, "bits", err)
	// Output: 0,16384,0 in 11 bits <nil>
}

func ExampleParse() {
	r, _ := rotator.Parse("(-1, 65536, 0)")
	fmt.Println(r, r.FullString(), r.Normalize().FullString())
	// Output: 65535,0,0 (-1,65536,0) (-1,0,0)
}
