package motor_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/testing/referee"
	"github.com/amble/amble/level"
)

const gravity = 10

var up = vec(0, 1, 0)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func tan(degrees float64) float64 { return math.Tan(degrees * geom.RadiansPerDegree) }

func cos(degrees float64) float64 { return math.Cos(degrees * geom.RadiansPerDegree) }

func standard() *motor.Config {
	return &motor.Config{Radius: 0.3, StepHeight: 0.35, SnapDistance: 0.35, MinGroundDot: cos(45)}
}

// drive is the least caller that a motor needs. The wish is a velocity across up.
func drive(m *motor.Motor, wish geom.Vec3, acceleration, dt float64) {
	m.Move(steer(m, wish, acceleration, dt))
}

func steer(m *motor.Motor, wish geom.Vec3, acceleration, dt float64) (travel geom.Vec3) {
	m.Wanted = wish
	across := m.Velocity.Across(m.Up)
	change := wish.Sub(across).Limit(acceleration * dt)
	if m.Ground.Steep {
		downhill := m.Ground.Normal.Across(m.Up).Unit()
		change = change.AddScaled(downhill, -min(change.Dot(downhill), 0))
	}
	m.Velocity = m.Velocity.Add(change)
	travel = m.Velocity.Scale(dt)
	if !m.Ground.Firm {
		travel = travel.AddScaled(m.Up, -gravity*dt*dt/2)
		m.Velocity = m.Velocity.AddScaled(m.Up, -gravity*dt)
	}
	return travel
}

func jump(m *motor.Motor, speed float64) {
	if m.Ground.Firm {
		m.Ground, m.Velocity = motor.Ground{}, m.Velocity.AddScaled(m.Up, speed)
	}
}

// stage is a place and an up for a test's world. Tests speak in its own axes.
type stage struct {
	*testing.T
	pose    geom.Pose
	rounded bool // vertices are float32, as in a file
}

// anywhere runs a test upright, tilted, upside down 10 km out, and with rounded vertices.
func anywhere(t *testing.T, test func(stage)) {
	tilt := geom.Between(up, vec(1, 2, 3).Unit())
	for _, c := range []struct {
		name string
		stage
	}{
		{"upright", stage{pose: geom.Pose{Rotation: geom.Identity()}}},
		{"tilted", stage{pose: geom.Pose{Position: vec(1000, -200, 50), Rotation: tilt}}},
		{"far", stage{pose: geom.Pose{Position: vec(-10000, 300, 10000), Rotation: geom.Euler(180, 33, 0)}}},
		{"rounded", stage{pose: geom.Pose{Position: vec(30, 7, -9), Rotation: tilt}, rounded: true}},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.T = t
			test(c.stage)
		})
	}
}

func upright(t *testing.T) stage { return stage{T: t, pose: geom.Pose{Rotation: geom.Identity()}} }

func (s stage) near(what string, got, want, within float64) {
	s.Helper()
	if !(math.Abs(got-want) <= within) {
		s.Errorf("%s = %v, want %v within %v", what, got, want, within)
	}
}

func (s stage) always(what string, samples []sample, holds func(sample) bool) {
	s.Helper()
	if i := slices.IndexFunc(samples, func(at sample) bool { return !holds(at) }); i >= 0 {
		s.Errorf("not %s on tick %d: %+v", what, i, samples[i])
	}
}

// walker is a motor under a referee's eye.
type walker struct {
	motor.Motor
	stage              stage
	mesh               level.Mesh
	rate, acceleration float64
	unjudged           bool
}

type sample struct {
	geom.Vec3
	firm, steep bool
}

func firm(at sample) bool { return at.firm }

func last(samples []sample) sample { return samples[len(samples)-1] }

// speeds returns the least and greatest move in a tick along a direction.
func speeds(samples []sample, direction geom.Vec3) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for i := range samples[1:] {
		moved := samples[i+1].Sub(samples[i].Vec3).Dot(direction)
		least, most = min(least, moved), max(most, moved)
	}
	return least, most
}

func build(t rapid.TB, mesh level.Mesh) *level.Level {
	t.Helper()
	l, err := level.New(mesh)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// place puts a capsule in a level without settling it.
func (s stage) place(shape triangles, feet geom.Vec3) *walker {
	w := &walker{stage: s, mesh: shape.mesh(), rate: 60, acceleration: 1e6}
	for i, v := range w.mesh.Vertices {
		if v = s.pose.ToWorld(v); s.rounded {
			v = vec(float64(float32(v.X)), float64(float32(v.Y)), float64(float32(v.Z)))
		}
		w.mesh.Vertices[i] = v
	}
	w.Body = motor.Body{Position: s.pose.ToWorld(feet), Up: s.pose.Rotation.Up(), Height: 1.8}
	w.Seconds = 1 / w.rate
	w.Config, w.Cache, w.Level = standard(), new(motor.Cache), build(s, w.mesh)
	return w
}

func (s stage) spawn(shape triangles, feet geom.Vec3, changes ...func(*walker)) *walker {
	s.Helper()
	w := s.place(shape, feet)
	for _, change := range changes {
		change(w)
	}
	if !w.Settle() {
		s.Fatal("no way out of the spawn")
	}
	return w
}

func sized(radius, step float64) func(*walker) {
	return func(w *walker) { w.Config.Radius, w.Config.StepHeight = radius, step }
}

func atRate(rate float64) func(*walker) { return func(w *walker) { w.rate = rate } }

func accelerating(by float64) func(*walker) { return func(w *walker) { w.acceleration = by } }

func (w *walker) now() sample {
	return sample{w.stage.pose.ToLocal(w.Position), w.Ground.Firm, w.Ground.Steep}
}

// run wishes for a velocity for some seconds, and returns the start and every tick.
func (w *walker) run(x, z, seconds float64) []sample {
	w.stage.Helper()
	samples := []sample{w.now()}
	for range int(math.Round(seconds * w.rate)) {
		before := w.Body
		drive(&w.Motor, w.stage.pose.Rotation.Rotate(vec(x, 0, z)), w.acceleration, 1/w.rate)
		if fault := judge(w.mesh, &w.Motor, before); fault != "" && !w.unjudged {
			w.stage.Fatalf("%s on tick %d, at %+v", fault, len(samples), w.now())
		}
		samples = append(samples, w.now())
	}
	return samples
}

// judge names what is wrong with a capsule that has moved, if anything is.
func judge(mesh level.Mesh, m *motor.Motor, before motor.Body) string {
	radius := m.Config.Radius
	body := level.Capsule(m.Position, m.Up, radius, m.Height)
	center := body.A.Lerp(body.B, 0.5)
	switch moved := m.Position.Sub(before.Position); {
	case !m.Position.IsFinite() || !m.Velocity.IsFinite() || !m.Ground.Normal.IsFinite():
		return "not finite"
	case m.Ground.Firm && (m.Ground.Steep || math.Abs(m.Velocity.Dot(m.Up)) > 1e-9):
		return "firm, but steep or rising"
	case moved == geom.Vec3{} && m.Ground == before.Ground:
		return ""
	case referee.Distance(mesh, body.A, body.B, radius) < radius-1e-5:
		return "inside the level"
	case m.Ground.Firm && m.Ground.Mover == 0 && referee.Distance(mesh, body.A, body.A, radius+0.1) > radius+2*motor.Skin(radius):
		return "firm in the air"
	case moved.Len() < 2*radius && referee.Distance(mesh, center.Sub(moved), center, 1e-3) < 1e-6:
		return "through the level"
	}
	return ""
}
