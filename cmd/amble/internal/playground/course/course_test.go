package course_test

import (
	"math"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/cmd/amble/internal/playground/course"
	"github.com/amble/amble/geom"
)

// visitor plays the course through input alone, as the page does.
type visitor struct {
	*testing.T
	course *course.Course
	world  *amble.World
	id     amble.ID
}

func visit(t *testing.T, station string) *visitor {
	t.Helper()
	c, err := course.New()
	if err != nil {
		t.Fatal(err)
	}
	v := &visitor{T: t, course: c}
	if v.world, err = c.NewWorld(); err != nil {
		t.Fatal(err)
	}
	if v.id, err = v.world.Spawn(c.Player(), c.Stations[0].Position); err != nil {
		t.Fatal(err)
	}
	v.travel(station)
	return v
}

func (v *visitor) travel(station string) {
	v.Helper()
	i := slices.IndexFunc(v.course.Stations, func(s course.Station) bool { return s.Name == station })
	if i < 0 {
		v.Fatalf("no station is named %q", station)
	}
	v.step(amble.Input{Pressed: course.ButtonTravel, Game: [8]byte{byte(i)}})
	v.step(amble.Input{})
}

func (v *visitor) state() amble.State { return v.world.State(v.id) }

func (v *visitor) step(in amble.Input) {
	in.Look, in.LookVersion = v.state().Look, v.state().LookVersion
	if err := v.world.SetInput(v.id, in); err != nil {
		v.Fatal(err)
	}
	v.world.Step()
	for _, e := range v.world.Events() {
		if e.Kind == amble.EventCrush || e.Kind == amble.EventStuck {
			v.Fatalf("%v at %v", e, v.state().Position)
		}
	}
}

// until holds an input until something is so, which must be within 20 seconds.
func (v *visitor) until(what string, in amble.Input, done func(amble.State) bool) {
	v.Helper()
	for range 20 * 60 {
		if v.step(in); done(v.state()) {
			return
		}
	}
	v.Fatalf("never %s; ended at %v", what, v.state().Position)
}

// fly walks onto a pad, lets go, and returns where the flight ends.
func (v *visitor) fly(toward amble.Input) geom.Vec3 {
	v.Helper()
	v.until("launched", toward, func(s amble.State) bool { return s.Velocity.Len() > 15 })
	v.until("landed", amble.Input{}, func(s amble.State) bool {
		for _, e := range v.world.Events() {
			if e.Kind == amble.EventTeleport {
				v.Fatal("the flight missed, and the fall was caught")
			}
		}
		return s.Grounded && s.Velocity.Len() == 0
	})
	return v.state().Position
}

var (
	forward = amble.Input{Move: geom.Vec2{Y: 1}}
	right   = amble.Input{Move: geom.Vec2{X: 1}}
)

func standsAt(height float64) func(amble.State) bool {
	return func(s amble.State) bool { return s.Grounded && math.Abs(s.Position.Y-height) < 0.05 }
}

func TestEveryStationHasGroundInsideItsArea(t *testing.T) {
	for _, station := range visit(t, "Start").course.Stations {
		v := visit(t, "2.5D lane") // whose rails must let go at once
		v.travel(station.Name)
		v.until("stood at "+station.Name, amble.Input{}, standsAt(station.Position.Y))
		if got := v.state().Position; got.Distance(station.Position) > 0.05 || !station.Area.Contains(got) {
			t.Errorf("%s: stands at %v; want %v, in %v", station.Name, got, station.Position, station.Area)
		}
	}
}

func TestWhatLeadsToTheTerrace(t *testing.T) {
	for name, c := range map[string]struct {
		x      float64
		climbs bool
	}{"stairs": {0, true}, "20°": {-4.75, true}, "40°": {-7.75, true}, "55°": {-10.75, false}} {
		v := visit(t, "Slopes")
		if err := v.world.Teleport(v.id, geom.Vec3{X: c.x, Z: 5}); err != nil {
			t.Fatal(err)
		}
		for range 2 * 60 {
			v.step(forward)
		}
		if got := standsAt(2)(v.state()); got != c.climbs {
			t.Errorf("%s: climbed is %v, at %v", name, got, v.state().Position)
		}
	}
}

func TestTheCrawlwayAdmitsOnlyACrouch(t *testing.T) {
	v := visit(t, "Crawlway")
	for range 2 * 60 {
		v.step(forward)
	}
	if z := v.state().Position.Z; z < 6 {
		t.Fatalf("walked in upright, to z = %v", z)
	}
	v.until("got through", amble.Input{Move: forward.Move, Held: amble.ButtonCrouch}, func(s amble.State) bool { return s.Position.Z < 0 })
}

func TestTheLiftReachesTheTower(t *testing.T) {
	v := visit(t, "Lifts")
	v.until("boarded", forward, func(s amble.State) bool { return s.Ground.Platform != 0 && s.Position.Z < -10 })
	v.until("rose", amble.Input{}, standsAt(7))
	v.until("stepped off", forward, func(s amble.State) bool { return standsAt(7)(s) && s.Ground.Platform == 0 })
}

func TestTheTurntableTurnsItsRider(t *testing.T) {
	v := visit(t, "Turntable")
	v.until("boarded", forward, func(s amble.State) bool { return s.Ground.Platform != 0 && s.Position.Z < 5.4 })
	v.until("turned", amble.Input{}, func(s amble.State) bool { return s.FrameYaw > 90 && s.FrameYaw < 180 })
}

func TestTheJumpPadReachesTheTower(t *testing.T) {
	if got := visit(t, "Jump pad").fly(forward); math.Abs(got.Y-7) > 0.05 {
		t.Errorf("landed at %v; want on the tower", got)
	}
}

func TestThePlanetCanBeReachedCircledAndLeft(t *testing.T) {
	v := visit(t, "Planet")
	if got := v.fly(forward); v.world.GravityAt(got) == course.Settings().Gravity {
		t.Fatalf("landed at %v; want on the planet", got)
	}
	v.until("stood upside down", forward, func(s amble.State) bool { return s.Grounded && s.Up.Y < -0.5 })

	for heading := 0.0; heading < 360; heading += 45 {
		v := visit(t, "Start")
		ahead, _ := geom.HeadingAxes(geom.Vec3{Y: 1}, heading)
		if err := v.world.Teleport(v.id, v.course.Pads[2].Center.AddScaled(ahead, -1.5)); err != nil {
			t.Fatal(err)
		}
		if err := v.world.ForceLook(v.id, heading, 0); err != nil {
			t.Fatal(err)
		}
		if got := v.fly(forward); math.Abs(got.Y) > 0.05 {
			t.Errorf("leaving at heading %v, landed at %v; want on the lawn", heading, got)
		}
	}
}

func TestTheLaneHoldsItsPlaneAndSendsBack(t *testing.T) {
	v := visit(t, "2.5D lane")
	z := v.state().Position.Z
	v.until("fell off the pier", amble.Input{Move: geom.Vec2{X: 1, Y: 1}}, func(s amble.State) bool { return s.Position.Y < -5 })
	if got := v.state(); math.Abs(got.Position.Z-z) > 1e-6 || got.Yaw != 90 {
		t.Errorf("z = %v and yaw = %v; want %v and 90", got.Position.Z, got.Yaw, z)
	}
	v.until("was put back", amble.Input{}, standsAt(0.15))

	if err := v.world.Teleport(v.id, geom.Vec3{X: 54, Y: 2.5, Z: z}); err != nil {
		t.Fatal(err)
	}
	if got := v.fly(right); v.world.PresetActive(v.id, "side_view") {
		t.Errorf("landed at %v, still in the lane", got)
	}
}

func TestHeldButtonsChooseTheMovement(t *testing.T) {
	v := visit(t, "Start")
	for _, c := range []struct {
		held amble.Buttons
		want amble.Movement
	}{{course.ButtonFirstPerson, amble.Strafe}, {course.ButtonTopDown, amble.TopDown}, {0, amble.Adventure}} {
		v.step(amble.Input{Held: c.held})
		if got := v.world.Def(v.id).Movement; got != c.want {
			t.Errorf("holding %v gives %v; want %v", c.held, got, c.want)
		}
	}
}

func TestAHeroStaysOneUntilTheBlobIsChosen(t *testing.T) {
	v := visit(t, "Start")
	for i, c := range []struct {
		held amble.Buttons
		want bool
	}{{course.ButtonBlob, false}, {course.ButtonHero, true}, {0, true}, {course.ButtonBlob, false}, {0, false}} {
		v.step(amble.Input{Held: c.held})
		if got := v.world.AbilityActive(v.id, "hero_mode"); got != c.want {
			t.Errorf("step %d: hero is %v; want %v", i, got, c.want)
		}
	}
}
