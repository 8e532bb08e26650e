package ability_test

import (
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/rotator"
)

// spawn returns a character alone on a floor.
func spawn(def amble.CharacterDef) (*amble.World, amble.ID) {
	lvl, _ := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -50, Y: -1, Z: -50}, Max: geom.Vec3{X: 50, Z: 50}}))
	world, _ := amble.NewWorld(lvl, amble.DefaultSettings())
	hero, _ := world.Spawn(def, geom.Vec3{})
	return world, hero
}

func play(world *amble.World, hero amble.ID, ticks int, input amble.Input) amble.State {
	for range ticks {
		world.SetInput(hero, input)
		world.Step()
	}
	return world.State(hero)
}

func ExampleRestrictRotation() {
	def := amble.DefaultCharacter()
	def.Movement = amble.Adventure
	def.Abilities = []amble.Ability{ability.DefaultRestrictRotation()}

	world, hero := spawn(def)
	fmt.Println(play(world, hero, 1, amble.Input{Move: geom.Vec2{X: 0.6, Y: 0.8}}).Yaw)
	// Output: 45
}

// Game code finds an ability by its type, changes it, and starts and stops it by name.
func Example_reconfigure() {
	manual := ability.DefaultRestrictRotation()
	manual.Start = amble.CueManual
	start := amble.DefaultCharacter()
	start.Abilities = []amble.Ability{manual}
	world, hero := spawn(start)

	def, _ := world.CopyDef(hero)
	grid, _ := amble.Find[*ability.RestrictRotation](&def)
	grid.Restriction, grid.Offset = 90, 10
	world.Reconfigure(hero, def)
	started, _ := world.StartAbility(hero, grid.Name)

	fmt.Println(started, play(world, hero, 1, amble.Input{Look: rotator.FromDegrees(0, 60, 0)}).Yaw)
	// Output: true 100
}

// A preset turns a free-roaming character into a side-scrolling one for as long as it is active.
func Example_sideView() {
	grid, lane := ability.DefaultRestrictRotation(), ability.DefaultRestrictPosition()
	grid.Enabled, grid.Restriction, grid.Offset = false, 180, 90
	lane.Enabled, lane.Min.Z, lane.Max.Z = false, 0, 0

	def := amble.DefaultCharacter()
	def.Abilities = []amble.Ability{grid, lane}
	def.Presets = []amble.Preset{
		{Name: "side_view", BlockedBy: []string{"cutscene"}, Set: amble.Values{
			"movement":          "side_view",
			"restrict_rotation": amble.Values{"enabled": true},
			"restrict_position": amble.Values{"enabled": true},
		}},
		{Name: "cutscene", Set: amble.Values{"look": amble.Values{"ignore_input": true}}},
	}

	world, hero := spawn(def)
	world.SetPreset(hero, "side_view", true)
	state := play(world, hero, 60, amble.Input{Move: geom.Vec2{X: -0.6, Y: 0.8}})
	fmt.Printf("heading %v at x = %.1f, z = %.1f\n", state.Yaw, state.Position.X, state.Position.Z)
	// Output: heading 270 at x = -2.4, z = 0.0
}

func ExampleNearestHeading() {
	fmt.Println(ability.NearestHeading(30, 45, 0), ability.NearestHeading(45, 90, 0), ability.NearestHeading(320, 100, 0))
	// Output: 45 90 300
}

func ExampleDash() {
	backstep := ability.DefaultDash()
	backstep.Name, backstep.Button = "backstep", amble.ButtonGame<<1
	backstep.Direction, backstep.FollowMove, backstep.Speed = geom.Vec2{Y: -1}, false, 5

	def := amble.DefaultCharacter()
	def.Abilities = []amble.Ability{ability.DefaultDash(), backstep}
	world, hero := spawn(def)
	fmt.Printf("z = %.1f\n", play(world, hero, 12, amble.Input{Held: backstep.Button}).Position.Z)
	// Output: z = 1.0
}

func ExampleRootMotion() {
	lunge := ability.DefaultRootMotion()
	lunge.Track = anim.RootTrack{Duration: 0.5, Positions: []geom.Vec3{{}, {Z: -2}}, Yaws: []float64{0, 0}}

	def := amble.DefaultCharacter()
	def.Abilities = []amble.Ability{lunge}
	world, hero := spawn(def)
	world.StartAbility(hero, "root_motion")
	fmt.Printf("z = %.1f\n", play(world, hero, 30, amble.Input{}).Position.Z)
	// Output: z = -2.0
}
