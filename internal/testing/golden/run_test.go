package golden

import (
	"math/rand/v2"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

const (
	runTicks   = 2400
	characters = 144 // enough for three threads to get some each
)

// run is a game that plays itself from a seed. Its own arithmetic keeps to amble's rules.
type run struct {
	world  *amble.World
	random *rand.Rand
	roles  []role
	actors []actor

	flyer, gate amble.ID // platforms that the game moves and switches
}

type actor struct {
	role  *role
	id    amble.ID
	input amble.Input
}

func newRun() *run {
	r := &run{world: expect.Must(amble.NewWorld(buildLevel(), amble.DefaultSettings())), random: rand.New(rand.NewPCG(2, 3)), roles: roles()}
	r.addScenery()
	for i := range characters {
		r.actors = append(r.actors, r.spawn(&r.roles[i%len(r.roles)]))
	}
	return r
}

func (r *run) addScenery() {
	w := r.world
	platform := func(shape geom.Box, tune func(*amble.PlatformDef)) amble.ID {
		def := amble.DefaultPlatform(expect.Must(level.New(level.BoxMesh(shape))))
		tune(&def)
		return expect.Must(w.AddPlatform(def))
	}
	platform(box(-4, 0, -4, 4, 0.2, 4), func(d *amble.PlatformDef) { d.Spin, d.Axis = 47, vec(0.01, 1, 0) })
	platform(box(4, 1, 8, 10, 1.2, 14), func(d *amble.PlatformDef) { d.Swing, d.Period = vec(0.7, 1.1, 0), 5.3 })
	r.gate = platform(box(-15, 0, -3, -14, 3, 3), func(d *amble.PlatformDef) { d.Swing, d.Period = vec(4.9, 0, 0), 7 })
	r.flyer = platform(box(-2, 0, -2, 2, 0.25, 2), func(d *amble.PlatformDef) { d.Pose = flyerPose(0) })

	lift := platform(box(-12, 0, 0, -8, 0.2, 4), func(d *amble.PlatformDef) { d.Pivot = vec(-10, 0, 2) })
	check(w.SetPath(lift, amble.Waypoint{Time: 1.3, Wait: true, Pause: 0.2}, amble.Waypoint{Offset: vec(0.3, 1.7, 0), Turn: 35, Time: 0.9, Ease: amble.EaseIn, Pause: 1},
		amble.Waypoint{Offset: vec(0, 1.1, 0.7), Turn: -20, Time: 0.7, Ease: amble.EaseOut}))
	expect.Must(w.AddPickup(amble.Pickup{Name: "lift", Volume: amble.Volume{Center: vec(-10, 1, 2), Radius: 2}, Respawn: 5.1, Platform: lift}))
	expect.Must(w.AddPickup(amble.Pickup{Name: "pad", Volume: amble.Volume{Box: box(2, 0, -8, 4, 0.1, -6)}, Shared: true, Launch: vec(1.1, 6.3, 0)}))
	expect.Must(w.AddTrigger(amble.Trigger{Name: "box", Volume: amble.Volume{Box: box(-6, 0, 5, 0, 2, 6)}}))
	expect.Must(w.AddTrigger(amble.Trigger{Name: "sphere", Volume: amble.Volume{Center: vec(8, 1, 3), Radius: 2}}))
	expect.Must(w.AddGravityField(amble.GravityField{Volume: amble.Volume{Center: planetCenter, Radius: 25}, Strength: 11}))
	expect.Must(w.AddGravityField(amble.GravityField{Volume: amble.Volume{Box: box(15, -1, -5, 20, 7.2, 1)}, Strength: 8, Direction: vec(0, 1, 0), Priority: 1}))

	platform(box(-20, 0, 1.5, -16, 1.7, 3), func(*amble.PlatformDef) {})
	shelf := level.BoxMesh(box(-19, 0.7, -5, -16, 0.8, -2))
	shelf.Surfaces, shelf.SurfaceNames = slices.Repeat([]level.Surface{1}, len(shelf.Triangles)), []string{"", "grating"}
	expect.Must(w.AddPlatform(amble.DefaultPlatform(expect.Must(level.New(shelf)))))
	ice, belt, grating := amble.DefaultSurface("hills"), amble.DefaultSurface("ramp"), amble.DefaultSurface("grating")
	ice.Traction, ice.MaxSlope, belt.Velocity, belt.Speed, grating.OneWay = 0.15, 30, vec(0.4, 0, -1.3), 0.8, true
	for _, surface := range []amble.SurfaceDef{ice, belt, grating} {
		expect.Must(w.AddSurface(surface))
	}
	expect.Must(w.AddLadder(amble.Ladder{Bottom: vec(-15, 0, 0), Top: vec(-15, 3, 0), Yaw: 90, Width: 5, Platform: r.gate}))
	expect.Must(w.AddWater(amble.Water{Volume: amble.Volume{Box: box(-20, -1, 3, -12, 2.3, 9)}, Flow: vec(0.3, 0, -0.2)}))
}

func flyerPose(tick amble.Tick) geom.Pose {
	sin, cos := geom.SinCosDegrees(float64(0.6 * float64(tick)))
	return geom.Pose{Position: vec(-1, 0, 13).AddScaled(vec(cos, 0, sin), 2), Rotation: geom.Euler(float64(4*sin), float64(30*cos), 0)}
}

func (r *run) between(low, high float64) float64 {
	return geom.Lerp(low, high, float64(r.random.Float64()))
}

func (r *run) stick() geom.Vec2 { return geom.Vec2{X: r.between(-1, 1), Y: r.between(-0.5, 1.2)} }

// chance is true once in so many calls.
func (r *run) chance(oneIn int) bool { return r.random.IntN(oneIn) == 0 }

func (r *run) startOf(role *role) geom.Vec3 {
	if role.home != nil {
		return *role.home
	}
	const reach = yardHalfWidth - 1
	return vec(r.between(-reach, reach), r.between(0, 3), r.between(-reach, reach))
}

func (r *run) spawn(role *role) actor {
	id := expect.Must(r.world.Spawn(role.def, r.startOf(role), amble.WithHeading(r.between(0, 360))))
	return actor{role, id, amble.Input{Look: r.world.State(id).Look, Tracked: role.name == "rig", Head: vec(0, 1.7, 0)}}
}

func (r *run) step() {
	w := r.world
	check(w.MovePlatform(r.flyer, flyerPose(w.Tick()+1)))
	if w.Tick()%300 == 0 {
		check(w.EnablePlatform(r.gate, w.Tick()%900 != 600))
	}
	if i := slices.IndexFunc(r.actors, func(a actor) bool { return a.role.name == "carrier" }); w.Tick()%400 == 200 {
		check(w.Teleport(r.actors[i+len(r.roles)].id, w.State(r.actors[i].id).Position.Add(vec(0, 1.25, 0))))
	}
	if id := r.actors[0].id; w.Tick()%200 == 0 {
		expect.Must(w.At(w.Tick()+70, func() error { return w.Impulse(id, vec(0, 3, 1)) }))
		check(w.Mirror().Apply(mirror.Datum{Owner: id, Name: "tally", Audience: uint8(amble.Everyone), Values: amble.Values{"height": w.State(id).Position.Y}}))
	}
	for i := range r.actors {
		a := &r.actors[i]
		if w.State(a.id).Position.Y < -25 {
			check(w.Teleport(a.id, r.startOf(a.role)))
		}
		if r.chance(250) {
			r.meddle(a)
		}
		r.steer(a)
		if a.input.Tracked {
			r.track(a)
		}
		check(w.SetInput(a.id, a.input))
	}
	w.Step()
}

// meddle gives one of the game's commands.
func (r *run) meddle(a *actor) {
	w, other := r.world, r.actors[r.random.IntN(characters)].id
	switch r.random.IntN(9) {
	case 0:
		check(w.Impulse(a.id, vec(r.between(-9, 9), r.between(0, 5), r.between(-9, 9))))
	case 1:
		check(w.ForceLook(a.id, r.between(0, 360), r.between(-60, 60)))
	case 2:
		check(w.SetPreset(a.id, "stunned", r.chance(3)))
	case 3:
		check(w.SetPreset(a.id, "hasty", r.chance(2)))
	case 4:
		check(w.SetTarget(a.id, []amble.Target{{}, amble.TargetPoint(vec(1, 2, 3)), amble.TargetCharacter(other)}[r.random.IntN(3)]))
	case 5:
		check(w.SetLookSource(a.id, []amble.LookSource{amble.OwnLook(), amble.FixedLook(12.3), amble.LookOf(other)}[r.random.IntN(3)]))
	case 6:
		def := a.role.def
		def.Radius, def.Acceleration = []float64{0.25, 0.35}[r.random.IntN(2)], 23
		check(w.Reconfigure(a.id, def))
	case 7:
		check(w.Remove(a.id))
		*a = r.spawn(a.role)
	case 8:
		expect.Must(w.StartAbility(a.id, "jump"))
	}
}

func (r *run) steer(a *actor) {
	in := &a.input
	if s := r.world.State(a.id); s.LookVersion != in.LookVersion {
		in.Look, in.LookVersion = s.Look, s.LookVersion
	}
	in.Look = in.Look.Add(rotator.FromDegrees(r.between(-1, 1), r.between(-3, 3), 0))
	if r.chance(70) {
		in.Move, in.Aim = r.stick(), r.stick()
	}
	in.Pressed, in.Events = 0, in.Events[:0]
	for _, button := range []amble.Buttons{amble.ButtonJump, amble.ButtonCrouch, amble.ButtonRun, amble.ButtonGame} {
		if in.Held&button == 0 && r.chance(200) {
			in.Held, in.Pressed = in.Held|button, in.Pressed|button
		} else if r.chance(30) {
			in.Held &^= button
		}
	}
}

// track plays a VR player, who wanders about the room and sends every kind of locomotion event.
func (r *run) track(a *actor) {
	in, s := &a.input, r.world.State(a.id)
	in.Head = box(-1.5, 0.9, -1.5, 1.5, 1.9, 1.5).Nearest(in.Head.Add(vec(r.between(-0.03, 0.03), r.between(-0.02, 0.02), r.between(-0.03, 0.03))))
	in.Hands[1] = geom.Pose{Position: in.Head.Add(vec(0.2, -0.4, -0.3)), Rotation: in.Look.Quat()}
	in.Recentered = r.chance(500)
	if !r.chance(25) {
		return
	}
	nearby := s.Position.Add(vec(r.between(-4, 4), 0, r.between(-4, 4)))
	events := []locomotion.Event{
		locomotion.MoveFeetTo(nearby), locomotion.MoveHeadTo(nearby.Add(vec(0, 1.2, 0))),
		locomotion.MoveBy(vec(r.between(-0.6, 0.6), 0, r.between(-0.6, 0.6))), locomotion.MoveAt(vec(2, 0, -1)),
		locomotion.TurnTo(geom.Upright(s.Up, r.between(0, 360))), locomotion.TurnBy(geom.AxisAngle(s.Up, 45)), locomotion.TurnAt(s.Up.Scale(-100)),
		locomotion.Act(locomotion.ActionJump), locomotion.Act(locomotion.ActionToggleRun), locomotion.Act(locomotion.ActionSelect),
	}
	for range 2 {
		check(in.Handle(events[r.random.IntN(len(events))]))
	}
}
