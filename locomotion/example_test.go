package locomotion_test

import (
	"fmt"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
)

// A player flicks the right stick to turn, and holds the left one to slide for a second.
func Example() {
	left, right := geom.Vec2{Y: 1}, geom.Vec2{X: 1}
	head := geom.Pose{Position: geom.Vec3{Y: 1.7}, Rotation: geom.Identity()}

	rig := locomotion.NewRig(geom.Pose{Rotation: geom.Identity()}, 0)
	turnStick := locomotion.DefaultThumbstick(locomotion.StickLeft | locomotion.StickRight)
	turner, slider := locomotion.DefaultTurner(), locomotion.DefaultSlider()
	connection := locomotion.Connection{Handler: rig, Broadcasters: []locomotion.Broadcaster{turner, slider}}

	for range 60 {
		// On every frame:
		rig.Track(locomotion.Tracking{Head: head})
		turner.Update(turnStick.Update(right), right.X)
		slider.Update(left)

		// On every tick:
		connection.Tick(rig.Player())
		rig.Step(1.0 / 60)
	}
	player := rig.Player()
	fmt.Printf("at %.1f, heading %.0f\n", player.Feet, geom.Heading(player.Up, player.Head.Rotation.Forward()))
	// Output: at {2.1 0.0 -2.1}, heading 45
}

func ExampleRig_Step() {
	rig := locomotion.NewRig(geom.Pose{Rotation: geom.Identity()}, 1.2) // seated, with eye-level tracking
	rig.Handle(locomotion.MoveFeetTo(geom.Vec3{X: 10}))
	rig.Handle(locomotion.MoveAt(geom.Vec3{Y: 5}))
	for _, outcome := range rig.Step(0.1) {
		fmt.Println(outcome.Event.Translation, outcome.Moved)
	}
	// Output:
	// absolute {10 0 0}
	// velocity {0 0.5 0}
}

func ExampleTeleporter() {
	lvl, _ := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -6, Y: -1, Z: -6}, Max: geom.Vec3{X: 6, Z: 6}}))
	rig := locomotion.NewRig(geom.Pose{Rotation: geom.Identity()}, 0)
	rig.Track(locomotion.Tracking{
		Head:      geom.Pose{Position: geom.Vec3{Y: 1.7}},
		RightHand: geom.Pose{Position: geom.Vec3{Y: 1}},
	})

	teleporter, err := locomotion.NewTeleporter(lvl, locomotion.DefaultTeleportSettings())
	if err != nil {
		panic(err)
	}
	aimStick := locomotion.DefaultThumbstick(locomotion.StickForward)
	connection := locomotion.Connection{Handler: rig, Broadcasters: []locomotion.Broadcaster{teleporter}}

	for _, stick := range []geom.Vec2{{Y: 1}, {}, {Y: 1}, {}} { // push and let go, twice
		teleporter.Update(aimStick.Update(stick), stick, rig.Player())
		if arc := teleporter.Arc(); len(arc) > 0 {
			fmt.Println("draw", len(arc), "points:", teleporter.Target().Refusal)
		}
		connection.Tick(rig.Player())
		for _, outcome := range rig.Step(1.0 / 60) {
			fmt.Printf("moved %.1f m, action %v\n", outcome.Moved.Len(), outcome.Event.Action)
		}
	}
	// Output:
	// draw 12 points: accepted
	// moved 4.1 m, action none
	// draw 33 points: no_ground
	// moved 0.0 m, action invalid_target
}
