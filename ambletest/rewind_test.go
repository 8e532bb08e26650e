package ambletest_test

import (
	"errors"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ambletest"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// tiring slows a character after so many ticks, which it counts where it is told to.
type tiring struct {
	amble.Lifecycle
	amble.Memory[struct{ Ticks int32 }]
	Hides  bool // counts in hiddenTicks, which a rewind does not reach
	Copies bool // and copies that to its memory
	Shouts bool // emits an event in place of slowing
}

const stamina = 10

var (
	hiddenTicks int32
	_           = amble.Register("tiring", func() *tiring { return &tiring{Lifecycle: amble.DefaultLifecycle()} })
)

func (a *tiring) AdjustMotion(c *amble.Character, m *amble.Motion) {
	ticks := &a.State(c).Ticks
	if a.Hides {
		ticks = &hiddenTicks
	}
	*ticks++
	switch {
	case a.Copies:
		a.State(c).Ticks = *ticks
	case *ticks > stamina && a.Shouts:
		c.Emit("phew", 0)
	case *ticks > stamina:
		m.Speed = 0
	}
}

// check plays a game with spawns, removals and other commands, and returns the tiring character and the first error.
func check(t *testing.T, a tiring, depth int) (amble.ID, error) {
	t.Helper()
	hiddenTicks, a.Lifecycle = 0, amble.DefaultLifecycle()
	world, def := flatWorld(), amble.DefaultCharacter()
	bystander, _ := world.Spawn(def, geom.Vec3{X: 5})
	def.Abilities = []amble.Ability{&a}
	id, err := world.Spawn(def, geom.Vec3{})
	if err != nil {
		t.Fatal(err)
	}
	rewinder, err := ambletest.NewRewinder(world, depth)
	if err != nil {
		t.Fatal(err)
	}
	defer rewinder.Close()
	for tick := 0; tick < 40 && err == nil; tick++ {
		if tick%7 == 6 {
			err = world.Remove(bystander)
			bystander, _ = world.Spawn(amble.DefaultCharacter(), geom.Vec3{X: float64(tick)})
		}
		err = errors.Join(err, world.Impulse(bystander, geom.Vec3{Y: 1}), world.SetInput(id, amble.Input{Move: geom.Vec2{Y: 1}}))
		world.Step()
		err = errors.Join(err, rewinder.Check())
	}
	return id, err
}

func flatWorld() *amble.World {
	floor, _ := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -50, Y: -1, Z: -50}, Max: geom.Vec3{X: 50, Z: 50}}))
	world, _ := amble.NewWorld(floor, amble.DefaultSettings())
	return world
}

func TestAnHonestAbilityPasses(t *testing.T) {
	for _, depth := range []int{1, 6, 100} {
		if _, err := check(t, tiring{Shouts: depth == 6}, depth); err != nil {
			t.Errorf("depth %d: %v", depth, err)
		}
	}
}

func TestHiddenStateIsFound(t *testing.T) {
	// Each check also advances the hidden count, by 1, 2, 3 and 3 ticks, so it passes stamina during the fourth.
	for _, c := range []struct {
		ability    tiring
		tick, from amble.Tick
		field      string
	}{
		{tiring{Hides: true}, 2, 1, "position.z"},
		{tiring{Hides: true, Shouts: true}, 2, 1, "event"},
		{tiring{Hides: true, Copies: true}, 1, 0, "tiring.ticks"},
	} {
		id, err := check(t, c.ability, 3)
		m, ok := errors.AsType[*ambletest.Mismatch](err)
		if !ok || m.Tick != c.tick || m.From != c.from || m.Difference.ID != id || m.Difference.Field != c.field {
			t.Errorf("got %v; want %s of ID %d on tick %d, from tick %d", err, c.field, id, c.tick, c.from)
		}
	}
}

func TestMisuseIsAnError(t *testing.T) {
	for _, depth := range []int{-1, 0, ambletest.MaxDepth + 1} {
		if _, err := ambletest.NewRewinder(flatWorld(), depth); err == nil {
			t.Errorf("a depth of %d was accepted", depth)
		}
	}
	rewinder, _ := ambletest.NewRewinder(flatWorld(), 1)
	rewinder.Close()
	if rewinder.Check() == nil {
		t.Error("a closed rewinder passed a check that it did not make")
	}
}
