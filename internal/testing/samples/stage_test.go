package samples

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/scenario"
)

const triggerLayer = 7

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func at(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func box(low, high geom.Vec3, surface string, layer level.Layer) level.Mesh {
	mesh := level.BoxMesh(geom.Box{Min: low, Max: high})
	mesh.SurfaceNames = []string{"", surface}
	for range mesh.Triangles {
		mesh.Surfaces, mesh.Layers = append(mesh.Surfaces, 1), append(mesh.Layers, layer)
	}
	return mesh
}

func slab(surface string) *level.Level {
	return expect.Must(level.New(box(at(-2, -0.5, -2), at(2, 0, 2), surface, 2)))
}

// sampleLevel is a floor, a low ceiling and a slope too steep to stand on.
func sampleLevel() *level.Level {
	mesh := box(at(-60, -1, -60), at(60, 0, 60), "grass", 0)
	mesh.Append(box(at(-32, 1.3, -32), at(-28, 2, -28), "stone", 4))
	mesh.Append(level.Mesh{Vertices: []geom.Vec3{at(-50, 0, 40), at(-30, 0, 40), at(-40, 30.1, 50.3)}, Triangles: [][3]uint32{{0, 1, 2}}})
	return expect.Must(level.New(mesh))
}

func sampleWorld() *amble.World {
	settings := amble.DefaultSettings()
	settings.Rate, settings.Gravity = 50, at(0, -12, 0)
	return expect.Must(amble.NewWorld(sampleLevel(), settings))
}

// fullDefinition is that of the first character of the scenario sample, who has every setting.
func fullDefinition() amble.CharacterDef {
	run := expect.Must(expect.Must(scenario.Load("testdata/scenario-v1.toml")).Start())
	return expect.Must(run.World().CopyDef(run.Characters()[0].ID))
}

// plainDefinition has two presets, a witness, a peephole and then more abilities.
func plainDefinition(more ...amble.Ability) amble.CharacterDef {
	def := amble.DefaultCharacter()
	def.Abilities = append([]amble.Ability{newWitness(), newPeephole()}, more...)
	def.Presets = []amble.Preset{
		{Name: "slow", BlockedBy: []string{"frozen"}, Set: amble.Values{"walk_speed": 1.5}},
		{Name: "frozen", Set: amble.Values{"walk_speed": 0}},
	}
	return def
}

// addScenery adds one of each kind, and returns a platform with every motion.
func addScenery(w *amble.World) amble.ID {
	cube := amble.Volume{Box: geom.Box{Min: at(100, 100, 100), Max: at(105, 106, 107)}}
	ball := amble.Volume{Center: at(107, 104, 105), Radius: 5}
	expect.Must(w.AddTrigger(amble.Trigger{Name: "cube", Volume: cube, Layer: triggerLayer}))
	expect.Must(w.AddTrigger(amble.Trigger{Name: "ball ö", Volume: ball}))
	expect.Must(w.AddGravityField(amble.GravityField{Volume: cube, Strength: 3, Direction: at(1, -2, 2), Priority: -1}))
	expect.Must(w.AddGravityField(amble.GravityField{Volume: ball, Strength: 5, Priority: 2}))

	def := amble.DefaultPlatform(slab("ice"))
	def.Pose = geom.Pose{Position: at(20, 10, 30), Rotation: geom.Euler(2, 30, 3)}
	def.Velocity, def.Swing, def.Period = at(0.5, 0.25, -0.75), at(0.3, 0.1, 0.2), 7
	def.Spin, def.Axis, def.Pivot = 10, at(0.05, 1, 0.1), at(21, 11, 31)
	return expect.Must(w.AddPlatform(def))
}

func addSlab(w *amble.World, surface string, position geom.Vec3) amble.ID {
	def := amble.DefaultPlatform(slab(surface))
	def.Pose.Position = position
	return expect.Must(w.AddPlatform(def))
}

func withTerrain(l *level.Level) *level.Level {
	mesh := l.Source()
	mesh.Heightfields = []level.Heightfield{{
		Columns: 3, Heights: []uint16{1, 20, 300, 4000, 50000, 6, 70, 800, 9000}, Origin: at(100, -2, 101), Size: at(4, 3, 5),
		Holes: []bool{false, true, false, false}, Surfaces: []level.Surface{1, 0, 0, 2}, Layer: 5,
	}}
	return expect.Must(level.New(mesh))
}

// addGame adds, out of everyone's way, what a game keeps in a world.
func addGame(w *amble.World, id amble.ID) {
	door := addSlab(w, "door", at(-80, 30, 80))
	check(w.SetPath(door, amble.Waypoint{Time: 2, Wait: true, Pause: 0.1}, amble.Waypoint{Offset: at(1, 2, 3), Turn: 40, Time: 3, Ease: amble.EaseOut}))
	expect.Must(w.StartPath(door))
	expect.Must(w.AddPickup(amble.Pickup{
		Name: "lever", Volume: amble.Volume{Center: at(-80, 40, 80), Radius: 2}, Layer: 3,
		Button: amble.ButtonGame, Manual: true, Respawn: 4, Ability: "run", Launch: at(4, 5, 6), Platform: door,
	}))
	expect.Must(w.AddPickup(amble.Pickup{Name: "pad", Volume: amble.Volume{Center: at(-80, 50, 80), Radius: 1}, Shared: true}))
	check(w.Mirror().Apply(mirror.Datum{Owner: id, Name: "score", Audience: uint8(amble.OwnerOnly), Values: amble.Values{"name": "Zoë", "laps": []any{61.5, 59}}}))
	expect.Must(w.At(w.Tick()+99, func() error { return w.Mirror().Apply(mirror.ClearData{Owner: id, Name: "score"}) }))
}
