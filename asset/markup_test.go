package asset_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/cubes"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

func loadScene(l asset.Loader, text string) (*asset.Scene, error) {
	return with(l, "a.gltf", text).LoadScene("a.gltf")
}

// only returns the definition of the one mark among some nodes.
func only[Def any](l asset.Loader, nodes string) Def {
	return expect.Must(loadScene(l, cubes.GLTF(nodes))).Marks[0].Def.(Def)
}

const quarterRight = `"rotation":[0,-0.70710678,0,0.70710678]`

func TestMarksAreNotLevel(t *testing.T) {
	town := expect.Must(loadScene(asset.Loader{}, cubes.Town))
	expect.Equal(t, "the level", bounds(town.Mesh), geom.Box{Min: vec(-30, -2, -30), Max: vec(30, 0, 30)})
	expect.Equal(t, "the ignored", strings.Join(town.Ignored, " "), "bush")
	expect.Equal(t, "the gate", town.Marks[0].Def.(amble.Trigger), amble.Trigger{
		Name: "gate", Volume: amble.Volume{Box: geom.Box{Min: vec(6, 0, -1), Max: vec(8, 2, 1)}, Center: vec(7, 1, 0)},
	})
	expect.Equal(t, "the spawn", town.Spawns()[0], asset.Spawn{Position: vec(-8, 1, 0), Yaw: 90})
	expect.Equal(t, "its team", town.Marks[2].Extras["team"], "red")
	expect.Equal(t, "the count of triangles without markup", len(expect.Must(with(asset.Loader{}, "a.gltf", cubes.Town).LoadMesh("a.gltf")).Triangles), 48)
	expect.Equal(t, "the count of marks that are not skipped", len(expect.Must(loadScene(asset.Loader{Skip: []string{"gate"}}, cubes.Town)).Marks), 2)
}

func TestAFileWithoutMarkupIsItsMesh(t *testing.T) {
	for name, c := range goodGLTF {
		if got := expect.Must(loadScene(asset.Loader{}, changed(c.members))); !reflect.DeepEqual(got.Mesh, expect.Must(loadGLTF(asset.Loader{}, c.members))) {
			t.Errorf("%s: got %v", name, got)
		}
	}
	for _, extras := range []string{`7`, `[1]`, `null`, `{"velocity":"fast","ample":"yes","table":"trigger"}`} {
		got := expect.Must(loadScene(asset.Loader{}, cubes.GLTF(`{"mesh":0,"extras":`+extras+`}`)))
		expect.Equal(t, "the count of triangles under "+extras, len(got.Mesh.Triangles), 12)
	}
}

func TestAPlatformIsInItsNodesAxes(t *testing.T) {
	const lift = `{"translation":[5,0,0],` + quarterRight + `,"children":[1],"extras":{"amble":"platform","swing":[1,0,0],"spin":9,"surface":"steel","layer":2}},
		{"mesh":0,"translation":[0,0,-3],"scale":[1,0.5,1]}`
	def := only[amble.PlatformDef](asset.Loader{Scale: 2, Yaw: 90, Position: vec(0, 7, 0)}, lift)
	expect.NearVec(t, "the position", def.Pose.Position, vec(0, 7, 10), 1e-6)
	expect.NearVec(t, "the shape's middle", def.Shape.Bounds().Center(), vec(0, 0, -6), 1e-6)
	expect.NearVec(t, "that in the world", def.Pose.ToWorld(def.Shape.Bounds().Center()), vec(0, 7, 16), 1e-6)
	expect.NearVec(t, "the size", def.Shape.Bounds().Size(), vec(4, 2, 4), 1e-6)
	expect.Equal(t, "the swing", def.Swing, vec(0, 0, 2))
	expect.Equal(t, "the pivot", def.Pivot, def.Pose.Position)
	hit, _ := def.Shape.Cast(level.Ray(vec(0, 5, -6)), vec(0, -9, 0), level.Filter{})
	expect.Equal(t, "the tags", [2]any{def.Shape.SurfaceName(hit.Surface), hit.Layer}, [2]any{"steel", level.Layer(2)})

	def = only[amble.PlatformDef](asset.Loader{Up: vec(0, 0, 1)}, `{"mesh":0,"extras":{"amble":"platform","pivot":[0,1,0],"axis":[0,0,5],"pose":{"position":[0,0,2]}}}`)
	expect.Equal(t, "pivot, axis and position", [3]geom.Vec3{def.Pivot, def.Axis, def.Pose.Position}, [3]geom.Vec3{{Z: -1}, {Y: 1}, {Y: 2}})
}

func TestVolumesHaveTheirNodesBoundsAndPose(t *testing.T) {
	for name, mesh := range map[string]string{"a mesh": `"mesh":0,`, "an empty": ""} {
		door := only[amble.Trigger](asset.Loader{}, `{`+mesh+`"translation":[1,2,3],"scale":[4,1,-0.5],`+quarterRight+`,"extras":{"amble":"trigger","name":"door"}}`)
		expect.NearVec(t, "the middle of "+name, door.Box.Center(), vec(1, 2, 3), 1e-6)
		expect.NearVec(t, "the size of "+name, door.Box.Size(), vec(8, 2, 1), 1e-6)
		expect.NearVec(t, "the turned size of "+name, door.Box.Placed(geom.Pose{Rotation: door.Rotation}).Size(), vec(1, 2, 8), 1e-6)
	}
	planet := only[amble.GravityField](asset.Loader{Scale: 2, Position: vec(1, 0, 0)}, `{"translation":[0,9,0],"extras":{"amble":"gravity_field","radius":3,"strength":5}}`)
	expect.Equal(t, "the planet", planet, amble.GravityField{Volume: amble.Volume{Center: vec(1, 18, 0), Radius: 6}, Strength: 5})
}

func TestALadderIsClimbedFromItsThinSide(t *testing.T) {
	const onItsBack = `"rotation":[-0.70710678,0,0,0.70710678],"scale":[0.3,0.05,2]`
	for keys, yaw := range map[string]float64{`"scale":[0.3,2,0.05]`: 0, `"scale":[0.05,2,0.3]`: 90, `"scale":[0.05,2,0.3],` + quarterRight: 180, onItsBack: 0} {
		got := only[amble.Ladder](asset.Loader{}, `{"mesh":0,"translation":[3,2,0],`+keys+`,"extras":{"amble":"ladder"}}`)
		expect.NearVec(t, "the bottom", got.Bottom, vec(3, 0, 0), 1e-6)
		expect.NearVec(t, "the top", got.Top, vec(3, 4, 0), 1e-6)
		expect.NearAngle(t, "the yaw with "+keys, got.Yaw, yaw, 1e-5)
		expect.Near(t, "the width", got.Width, 0.6, 1e-6)
	}
	got := only[amble.Ladder](asset.Loader{Yaw: 10, Scale: 2}, `{"extras":{"amble":"ladder","yaw":270,"width":1}}`)
	expect.NearVec(t, "the yaw and the width", vec(got.Yaw, got.Width, 0), vec(280, 2, 0), 1e-9)
}

func TestALadderFacesItsWall(t *testing.T) {
	const ladder = `{"mesh":0,"translation":[3,2,0],"scale":[0.05,2,0.3],"extras":{"amble":"ladder"%s}}, {"mesh":0,"translation":[%v,2,0]}`
	for _, c := range []struct {
		keys       string
		wall, want float64
	}{{"", 4.1, 90}, {"", 1.9, 270}, {"", -9, 90}, {`,"yaw":90`, 1.9, 90}} {
		nodes := fmt.Sprintf(ladder, c.keys, c.wall)
		expect.NearAngle(t, "the yaw in the level", only[amble.Ladder](asset.Loader{}, nodes).Yaw, c.want, 1e-9)
		aboard := expect.Must(loadScene(asset.Loader{}, cubes.GLTF(nodes+`,{"children":[0,1],"translation":[50,0,0],"extras":{"amble":"platform"}}`)))
		expect.NearAngle(t, "the yaw on a platform", aboard.Marks[1].Def.(amble.Ladder).Yaw, c.want, 1e-9)
	}
}

func TestWaterHangsFromItsTop(t *testing.T) {
	for _, scale := range []string{"[5,0,4]", "[5,1e-9,4]"} {
		got := only[amble.Water](asset.Loader{Yaw: 180}, `{"mesh":0,"scale":`+scale+`,"extras":{"amble":"water","depth":6,"flow":[1,0,0]}}`)
		expect.NearVec(t, "the middle", got.Box.Center(), vec(0, -3, 0), 1e-6)
		expect.NearVec(t, "the size", got.Box.Size(), vec(10, 6, 8), 1e-6)
		expect.Equal(t, "the flow", got.Flow, vec(-1, 0, 0))
	}
}

const ship = `{"name":"ship","mesh":0,"translation":[9,0,0],` + quarterRight + `,"children":[1,2,3],"extras":{"amble":"platform"}},
	{"translation":[0,1,-4],"extras":{"amble":"ladder"}}, {"translation":[2,0,0],"extras":{"amble":"water"}},
	{"name":"belt","mesh":0,"extras":{"amble":"surface","velocity":[3,0,0],"one_way":1}}`

func TestWhatIsUnderAPlatformIsInItsAxes(t *testing.T) {
	scene := expect.Must(loadScene(asset.Loader{Position: vec(0, 50, 0)}, cubes.GLTF(ship)))
	ladder, water, belt := scene.Marks[1].Def.(amble.Ladder), scene.Marks[2].Def.(amble.Water), scene.Marks[3].Def.(amble.SurfaceDef)
	expect.NearVec(t, "the ladder's bottom", ladder.Bottom, vec(0, 0, -4), 1e-6)
	expect.NearAngle(t, "its yaw", ladder.Yaw, 0, 1e-5)
	expect.NearVec(t, "the water's corner", water.Box.Min, vec(1, -1, -1), 1e-6)
	expect.NearVec(t, "the belt's velocity", belt.Velocity, vec(0, 0, -3), 1e-6)
	expect.Equal(t, "the belt's one_way", belt.OneWay, true)
	expect.Equal(t, "their platforms", [2]int{scene.Marks[1].FixedTo, scene.Marks[2].FixedTo}, [2]int{-1, -2})
	expect.Equal(t, "the ship's surface", scene.Marks[0].Def.(amble.PlatformDef).Shape.SurfaceName(1), "belt")
	if again := expect.Must(loadScene(asset.Loader{}, bake(scene))); !reflect.DeepEqual(again.Marks, scene.Marks) {
		t.Errorf("baked, they are %+v", again.Marks)
	}
}

func TestAMaterialCanBeASurface(t *testing.T) {
	withIce := func(extras, nodes string) (*asset.Scene, error) {
		return loadScene(asset.Loader{}, strings.Replace(cubes.GLTF(nodes), `"nodes"`, `"materials":[{"name":"ice","extras":{`+extras+`}}],"nodes"`, 1))
	}
	want := amble.DefaultSurface("ice")
	want.Traction = 0.1
	expect.Equal(t, "the surface", expect.Must(withIce(`"amble":"surface","traction":0.1`, `{"mesh":0}`)).Marks[0].Def.(amble.SurfaceDef), want)
	_, err := withIce(`"amble":"surface","traktion":0.1`, `{"mesh":0}`)
	expect.Error(t, err, `materials[0] "ice"`, "did you mean traction?")
	_, err = withIce(`"amble":"water"`, `{"mesh":0}`)
	expect.Error(t, err, `materials[0] "ice"`, "only be a surface")
	_, err = withIce(`"amble":"surface"`, `{"mesh":0,"extras":{"amble":"surface","name":"ice","speed":2}}`)
	expect.Error(t, err, `the surface "ice" other keys`)
}

func TestASpawnFacesAsItsNode(t *testing.T) {
	for _, c := range []struct {
		loader asset.Loader
		keys   string
		want   float64
	}{
		{asset.Loader{}, quarterRight, 90},
		{asset.Loader{Yaw: 45}, quarterRight, 135},
		{asset.Loader{Up: vec(0, 0, 1)}, `"rotation":[0,0,-0.70710678,0.70710678]`, 90},
	} {
		expect.NearAngle(t, "the yaw", only[asset.Spawn](c.loader, `{`+c.keys+`,"extras":{"amble":"spawn"}}`).Yaw, c.want, 1e-6)
	}
}

func TestMarkupIsInheritedUntilANodeHasItsOwn(t *testing.T) {
	scene := expect.Must(loadScene(asset.Loader{}, cubes.GLTF(`{"mesh":0},
		{"mesh":0,"children":[2,3,4],"extras":{"amble":"ignore"}}, {"mesh":0},
		{"mesh":0,"children":[5],"extras":{"amble":"solid","layer":3,"surface":"ice"}},
		{"mesh":0,"name":"zone","extras":{"amble":"trigger"}}, {"mesh":0}`)))
	expect.Equal(t, "the count of marks", len(scene.Marks), 1)
	if want := append(make([]level.Layer, 12), slices.Repeat([]level.Layer{3}, 24)...); !slices.Equal(scene.Mesh.Layers, want) {
		t.Errorf("got the layers %v, want %v", scene.Mesh.Layers, want)
	}
	expect.Equal(t, "the last surface", scene.Mesh.SurfaceNames[scene.Mesh.Surfaces[35]], "ice")

	// Blender puts the properties of an object's data on the mesh.
	onMesh := strings.Replace(cubes.GLTF(`{"mesh":0,"extras":{"spin":2}}`), `"primitives"`, `"extras":{"amble":"platform","spin":1},"primitives"`, 1)
	expect.Equal(t, "the spin", expect.Must(loadScene(asset.Loader{}, onMesh)).Marks[0].Def.(amble.PlatformDef).Spin, 2)
}

func TestBadMarkupNamesItsNode(t *testing.T) {
	for extras, want := range map[string]string{
		`"amble":"triger"`:                        `extras.amble: is "triger"; want one of`,
		`"amble":"water","depth":null`:            `extras.depth: is null; want a number`,
		`"amble":1`:                               `extras.amble: is 1; want one of`,
		`"Amble ":"trigger"`:                      `the key "Amble " is unknown; did you mean amble?`,
		`"ambel":"Platform"`:                      `did you mean amble?`,
		`"amble":"platform","veloctiy":[0,0,1]`:   `"veloctiy" is unknown; did you mean velocity?`,
		`"amble":"platform","vel":[0,0,1]`:        `did you mean velocity?`,
		`"amble":"platform","Spin":1`:             `did you mean spin?`,
		`"amble":"platform","speed":1`:            `extras.speed: does not apply to a platform, which takes`,
		`"amble":"platform","velocity":"0, 0, 1"`: `extras.velocity: is "0, 0, 1"; want a list of 3`,
		`"amble":"platform","swing":[0,null,0]`:   `extras.swing[1]: `,
		`"amble":"platform","axis":[0,0,0]`:       `axis: is zero`,
		`"amble":"solid","layer":32`:              `extras.layer: is 32`,
		`"amble":"solid","layr":2`:                `did you mean layer?`,
		`"amble":"gravity_field","strenth":2`:     `did you mean strength?`,
		`"amble":"gravity_field"`:                 `needs the key strength`,
		`"amble":"spawn","yaww":2`:                `did you mean yaw?`,
		`"amble":"trigger","name":""`:             `needs a name`,
	} {
		_, err := loadScene(asset.Loader{}, cubes.GLTF(`{"name":"lift","mesh":0,"extras":{`+extras+`}}`))
		expect.Error(t, err, "a.gltf: ", `"lift"`, want)
	}
	for nodes, want := range map[string]string{
		`{"name":"lift","mesh":0,"scale":[1,0,1],"extras":{"amble":"water"}}`:                                             "needs the key depth",
		`{"name":"lift","extras":{"amble":"platform"}}`:                                                                   "needs triangles",
		`{"name":"lift","mesh":0,"children":[1],"extras":{"amble":"platform"}},{"name":"a","extras":{"amble":"trigger"}}`: "does not move with",
	} {
		_, err := loadScene(asset.Loader{}, cubes.GLTF(nodes))
		expect.Error(t, err, `"lift"`, want)
	}
}

func TestTooManySurfacesAreRefused(t *testing.T) {
	_, err := loadScene(asset.Loader{}, cubes.GLTF(strings.Repeat(`{"name":"ice","extras":{"amble":"surface"}},`, 1001)+"{}"))
	expect.Error(t, err, "1001 are surfaces")
}

func bake(scene *asset.Scene) string {
	return string(expect.Must(asset.Bake(expect.Must(level.New(scene.Mesh)), scene.Marks)))
}

func TestABakedFileReadsAsItsSource(t *testing.T) {
	baked := bake(expect.Must(loadScene(asset.Loader{Yaw: 31}, cubes.Town)))
	want := expect.Must(loadScene(asset.Loader{Yaw: 31, Position: vec(1, 2, 3)}, cubes.Town))
	want.Ignored = nil
	if got := expect.Must(loadScene(asset.Loader{Position: vec(1, 2, 3)}, baked)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	mesh := expect.Must(with(asset.Loader{}, "a.level", baked).LoadMesh("a.level"))
	expect.Equal(t, "the hash", expect.Must(level.New(mesh)).Hash(), expect.Must(level.Decode([]byte(baked))).Hash())

	_, err := loadScene(asset.Loader{Scale: 2}, baked)
	expect.Error(t, err, "when you bake it")
	_, err = loadScene(asset.Loader{}, baked[:len(baked)-9])
	expect.Error(t, err, "cut short")
}
