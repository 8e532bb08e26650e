package anim_test

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/mannequin"
	"github.com/amble/amble/level"
	"github.com/amble/amble/view"
)

func loadMannequin() *asset.Model {
	return expect.Must(asset.Loader{FS: fstest.MapFS{"m.glb": {Data: expect.Must(mannequin.GLB())}}}.LoadModel("m.glb"))
}

// loadRobot makes RobotExpressive 1.8 m tall. Its shoes are then longer than a tread.
func loadRobot(t testing.TB) *asset.Model {
	return expect.Must(asset.Loader{Scale: 0.4}.LoadModel(outside(t, "formats/RobotExpressive.glb")))
}

func onEveryModel(t *testing.T, test func(*testing.T, *asset.Model)) {
	t.Run("mannequin", func(t *testing.T) { test(t, loadMannequin()) })
	t.Run("robot", func(t *testing.T) { test(t, loadRobot(t)) })
}

// A ground is a mesh, and its height by formula. It changes along -Z, from 2 m to 8 m.
type ground struct {
	mesh   level.Mesh
	height func(z float64) float64
}

func slab(top, from, to float64) level.Mesh {
	return level.BoxMesh(geom.Box{Min: xyz(-30, -9, -to), Max: xyz(30, top, -from)})
}

var flat = ground{slab(0, -30, 30), func(float64) float64 { return 0 }}

func stairs(rise float64) ground {
	const tread, steps = 0.3, 20
	g := ground{slab(0, -30, 2), func(z float64) float64 { return rise * geom.Clamp(math.Ceil((-z-2)/tread), 0, steps) }}
	for i := 1.0; i < steps; i++ {
		g.mesh.Append(slab(rise*i, 2+tread*(i-1), 2+tread*i))
	}
	g.mesh.Append(slab(rise*steps, 2+tread*(steps-1), 30))
	return g
}

func slope(degrees float64) ground {
	g := ground{height: func(z float64) float64 { return math.Tan(degrees*math.Pi/180) * geom.Clamp(-z-2, 0, 6) }}
	for _, span := range [][2]float64{{-30, 2}, {2, 8}, {8, 30}} {
		part := slab(0, span[0], span[1])
		for i, v := range part.Vertices {
			part.Vertices[i].Y += g.height(v.Z)
		}
		g.mesh.Append(part)
	}
	return g
}

// A trial plays a hero in a real world, and watches the vertices of its shoes.
type trial struct {
	model *asset.Model
	hero  *anim.Hero
	loop  *view.Loop
	id    amble.ID
	pose  anim.Pose

	ground   ground
	base     func() geom.Pose // of the ground in the world
	shoes    [2][]*asset.Part
	pelvis   int
	matrices []anim.Matrix
	last     struct {
		shoes   [2][]geom.Vec3
		planted [2]bool
		slid    [2]float64
		pelvis  geom.Vec3
	}
	findings
}

// findings are the worst so far, in metres and m/s.
type findings struct {
	slide, float float64 // of a planted foot: in one step, and of its lowest point
	sink         float64 // of any point of a foot; inside a riser, that is the riser's height
	shoeSpeed    float64
	pelvisSpeed  float64 // along up
	steps        int
	planted      float64 // seconds, of both feet
}

func newTrial(model *asset.Model, g ground, def amble.CharacterDef, platform func(*amble.PlatformDef)) *trial {
	shape, body := expect.Must(level.New(g.mesh)), expect.Must(model.Humanoid())
	r := &trial{model: model, ground: g, hero: expect.Must(anim.NewHero(body, model.Clips))}
	r.base = func() geom.Pose { return geom.Pose{Rotation: geom.Identity()} }
	world := expect.Must(amble.NewWorld(shape, amble.DefaultSettings()))
	if platform != nil {
		moving, settings := amble.DefaultPlatform(shape), amble.DefaultSettings()
		platform(&moving)
		settings.Gravity = moving.Pose.Rotation.Rotate(settings.Gravity)
		world = expect.Must(amble.NewWorld(expect.Must(level.New(level.Mesh{})), settings))
		id := expect.Must(world.AddPlatform(moving))
		r.base = func() geom.Pose {
			pose, _ := r.loop.Platform(id)
			return pose
		}
	}
	r.id = expect.Must(world.Spawn(def, geom.Vec3{}))
	r.loop = view.NewLoop(world, r.id)
	r.pelvis = expect.Must(body.Joint("left_thigh"))
	for side, role := range []string{"left_foot", "right_foot"} {
		shoe := expect.Must(body.Joint(role))
		for i := range model.Parts {
			for joint := model.Parts[i].Joint; joint >= 0; joint = model.Skeleton.Joint(joint).Parent {
				if joint == shoe {
					r.shoes[side] = append(r.shoes[side], &model.Parts[i])
				}
			}
		}
	}
	r.play(0.5, 60, view.Sample{})
	r.findings = findings{}
	return r
}

func (r *trial) play(seconds, rate float64, sample view.Sample) {
	for range int(seconds * rate) {
		expect.Must(r.loop.Frame(1/rate, sample))
		stance := r.loop.Stance(r.id)
		r.hero.Update(stance, 1/rate, &r.pose)
		r.watch(&stance, 1/rate)
	}
}

func (r *trial) watch(stance *anim.Stance, dt float64) {
	onGround := r.base().Inverse().Mul(geom.Pose{Position: stance.Position, Rotation: stance.Rotation})
	r.matrices = r.pose.ToModel(r.matrices)
	pelvis := onGround.ToWorld(r.matrices[r.pelvis].Origin)
	r.pelvisSpeed, r.last.pelvis = max(r.pelvisSpeed, math.Abs(pelvis.Y-r.last.pelvis.Y)/dt), pelvis
	r.steps += len(r.hero.Feet().Footsteps())
	left, right := r.hero.Feet().Planted()
	for side, planted := range [2]bool{left, right} {
		var shoe []geom.Vec3
		for _, part := range r.shoes[side] {
			shoe = append(shoe, part.Vertices(&r.pose, r.matrices, nil)...)
		}
		// A foot that rolls has a point that stays; one that slides has none.
		gap, stillest := math.Inf(1), math.Inf(1)
		for i := range shoe {
			shoe[i] = onGround.ToWorld(shoe[i])
			gap = min(gap, shoe[i].Y-r.ground.height(shoe[i].Z))
			if before := r.last.shoes[side]; before != nil {
				moved := shoe[i].Sub(before[i])
				stillest, r.shoeSpeed = min(stillest, math.Hypot(moved.X, moved.Z)), max(r.shoeSpeed, moved.Len()/dt)
			}
		}
		if stance.Grounded {
			r.sink = max(r.sink, -gap)
		}
		if planted {
			r.float, r.planted = max(r.float, gap), r.planted+dt
		}
		if r.last.slid[side] += stillest; !planted || !r.last.planted[side] {
			r.last.slid[side] = 0
		}
		r.slide = max(r.slide, r.last.slid[side])
		r.last.shoes[side], r.last.planted[side] = shoe, planted
	}
}

// judge holds a trial to what the manual promises.
func (r *trial) judge(t *testing.T, what string) {
	t.Helper()
	t.Logf("%-26s slide %4.1f  float %4.1f  sink %4.1f cm;  shoe %4.1f  pelvis %4.1f m/s;  %d steps, %.1f s planted",
		what, 100*r.slide, 100*r.float, 100*r.sink, r.shoeSpeed, r.pelvisSpeed, r.steps, r.planted)
	if !(r.slide <= 0.02 && r.float <= 0.03 && r.sink <= 0.03) {
		t.Errorf("%s: a foot slides, floats or sinks", what)
	}
}
