package amble_test

import (
	"math"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

func surfaced(name string, boxes ...geom.Box) level.Mesh {
	mesh := meshOf(boxes...)
	mesh.Surfaces, mesh.SurfaceNames = slices.Repeat([]level.Surface{1}, len(mesh.Triangles)), []string{"", name}
	return mesh
}

// onSurface spawns the hero on a special floor that ends at x = 20, where a plain one goes on.
func onSurface(t *testing.T, up geom.Vec3, def amble.CharacterDef, change func(*stage, *amble.SurfaceDef)) (*stage, amble.ID) {
	mesh := surfaced("special", box(-90, -1, -90, 20, 0, 90))
	mesh.Append(meshOf(box(20, -1, -90, 90, 0, 90)))
	s, surface := tiltedStage(t, up.Unit(), mesh), amble.DefaultSurface("special")
	change(s, &surface)
	id := expect.Must(s.AddSurface(surface))
	return s.spawn(def, geom.Vec3{}), id
}

func TestASurfaceScalesAccelerationAndSpeedWhileItIsThere(t *testing.T) {
	s, id := onSurface(t, vec(1, 2, 3), with(amble.Values{"acceleration": 50}), func(_ *stage, d *amble.SurfaceDef) { d.Traction, d.Speed = 0.1, 0.8 })
	s.run(29, moving(1, 0))
	expect.Near(t, "the speed after half a second", s.speed(moving(1, 0)), 2.5, 1e-3)
	s.run(30, moving(1, 0))
	expect.Near(t, "the top speed", s.speed(moving(1, 0)), 4, 1e-3)

	newer := expect.Must(s.AddSurface(amble.DefaultSurface("special")))
	s.run(5, moving(1, 0))
	expect.Near(t, "the speed with newer rules", s.speed(moving(1, 0)), 5, 1e-3)
	var saved amble.Snapshot
	expect.OK(t, s.Remove(newer))
	s.Save(&saved)
	expect.OK(t, s.Remove(id))
	var loaded amble.Snapshot
	expect.OK(t, loaded.UnmarshalBinary(expect.Must(saved.MarshalBinary())))
	expect.OK(t, s.Restore(&loaded))
	s.run(30, moving(1, 0))
	expect.Near(t, "the speed after loading", s.speed(moving(1, 0)), 4, 1e-3)
}

func TestNoTractionHoldsEvenAnInstantCharacter(t *testing.T) {
	s, _ := onSurface(t, vec(0, 1, 0), nimble(), func(_ *stage, d *amble.SurfaceDef) { d.Traction = 0 })
	expect.Near(t, "the speed", s.speed(moving(1, 0)), 0, 0)
}

func TestAConveyorCarriesAsAPlatformDoes(t *testing.T) {
	def := with(amble.Values{"air_acceleration": 0, "acceleration": 6})
	s, _ := onSurface(t, vec(1, 2, 3), def, func(s *stage, d *amble.SurfaceDef) { d.Velocity = s.at(6, 0, 0) })
	s.idle(30)
	s.run(90, holding(amble.ButtonJump))
	expect.NearVec(t, "the place after a jump", s.feet(), vec(12, 0, 0), 0.005)
	expect.NearVec(t, "the velocity", s.state().Velocity, geom.Vec3{}, 1e-9)
	s.idle(200)
	expect.Near(t, "x after skidding off its end", s.feet().X, 23, 0.15)
}

func TestBadSceneryIsRefused(t *testing.T) {
	s := emptyStage(t)
	add := func(_ amble.ID, err error) error { return err }
	ice := amble.DefaultSurface("ice")
	ice.Traction = math.NaN()
	expect.Error(t, add(s.AddSurface(ice)), "traction")
	expect.Error(t, add(s.AddSurface(amble.DefaultSurface(""))), "name")
	expect.Error(t, add(s.AddLadder(amble.Ladder{})), "top", "bottom")
	expect.Error(t, add(s.AddLadder(amble.Ladder{Top: vec(0, 1, 0), Platform: 7})), "platform", "7")
	expect.Error(t, add(s.AddWater(amble.Water{})), "box")
}

// senses reports what an ability can learn of a character's place.
type senses struct{ amble.Lifecycle }

var _ = amble.Register("senses", func() *senses { return &senses{amble.DefaultLifecycle()} })

func (*senses) Update(c *amble.Character) {
	c.Emit("on "+c.Surface().Name, 0)
	for _, place := range c.Volumes() {
		c.Emit("in "+place.Kind+place.Name, float64(place.ID))
	}
	if water, ok := c.Water(); ok {
		c.Emit("depth", water.Depth)
	}
}

func (*senses) Touched(c *amble.Character, contacts []amble.Contact) {
	if !contacts[0].Ground {
		c.Emit("bump", contacts[0].Speed)
	}
}

func TestAnAbilityKnowsWhereItIsAndWhatItTouches(t *testing.T) {
	def := nimble()
	def.Abilities = []amble.Ability{&senses{amble.DefaultLifecycle()}}
	s := tiltedStage(t, vec(0, 1, 0), surfaced("sand", floor, box(0.33, 0, -9, 9, 9, 9))).spawn(def, geom.Vec3{})
	raft := s.addPlatform(box(50, 0, 0, 51, 1, 1), func(d *amble.PlatformDef) { d.Velocity.X = -60 })
	expect.Must(s.AddTrigger(amble.Trigger{Name: " home", Volume: amble.Volume{Radius: 1}}))
	expect.Must(s.AddTrigger(amble.Trigger{Name: " away", Volume: amble.Volume{Center: vec(0, 0, 1.4), Radius: 1}}))
	expect.Must(s.AddLadder(amble.Ladder{Bottom: vec(0, 0, 0.2), Top: vec(0, 3, 0.2)}))
	expect.Must(s.AddWater(amble.Water{Volume: amble.Volume{Box: box(0.5, -1, -1, 1.5, 0.504, 1)}, Platform: raft}))
	s.run(1, moving(1, 0))
	var got []string
	for _, e := range s.events {
		if got = append(got, e.String()); e.Name == "depth" || e.Name == "bump" {
			expect.Near(t, e.Name, e.Value, map[string]float64{"depth": 0.5, "bump": 5}[e.Name], 1e-6)
		}
	}
	if want := []string{"enter: home", "start:senses", "on sand", "in trigger home", "in ladder", "in water", "depth", "bump"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	expect.Equal(t, "contacts of one who has no mass", len(s.Contacts()), 0)
}
