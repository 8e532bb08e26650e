package scenario_test

import (
	"slices"
	"testing"

	"github.com/amble/amble/internal/testing/expect"
)

func TestMarkupIsReadOnlyWhenAskedFor(t *testing.T) {
	const town, walker = "ticks = 150\n[[level]]\nfile = '../town.gltf'\n", hero + "script = [{tick = 1, move = [1, 0]}]\n"
	expect.Near(t, "x at the bush", play(t, town+walker).Position.X, 1.7, skin)
	got := play(t, town+"markup = true\n"+walker)
	expect.Near(t, "x past the gate", got.Position.X, 10, skin)
	if !slices.Equal(got.events, []string{"enter:gate", "exit:gate"}) {
		t.Errorf("got the events %q", got.events)
	}
	rider := play(t, town+"markup = true\nyaw = 90\nscale = 2\nposition = [100, 0, 0]\n"+hero+"position = [100, 2, -16]")
	expect.NearVec(t, "the rider", rider.Position, vec(95, 2, -16), 0.05)
}

func TestHeightsAreGround(t *testing.T) {
	got := play(t, "[[level]]\nbox = [[50, 0, 0], [51, 1, 1]]\nsurface = 'stone'\n"+
		"[[level]]\nheights = '../hill.r16'\nsize = [10, 2, 4]\nposition = [-5, 1, -2]\nsurface = 'grass'\n"+hero+"position = [0, 3, 0]")
	expect.NearVec(t, "the position", got.Position, vec(0, 2, 0), skin)
	expect.Equal(t, "the surface", got.world.Level().SurfaceName(got.Ground.Surface), "grass")
}

func TestABoxOfGravityPullsToItsMiddle(t *testing.T) {
	got := play(t, "ticks = 0\n[[gravity_field]]\nbox = [[90, 0, 0], [110, 10, 10]]\nstrength = 3\n"+hero)
	expect.Equal(t, "the pull", got.world.GravityAt(vec(95, 5, 5)), vec(3, 0, 0))
}
