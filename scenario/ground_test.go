package scenario_test

import (
	"slices"
	"testing"

	"github.com/amble/amble/internal/testing/expect"
)

const patch = "[[level]]\nbox = [[-50, -1, -50], [50, 0, 50]]\nsurface = 'belt'\n"

func TestASurfaceIsKnownByItsName(t *testing.T) {
	got := play(t, "ticks = 60\n"+patch+"[[surface]]\nname = 'belt'\nvelocity = [0, 0, 3]\n"+hero)
	expect.NearVec(t, "the position", got.Position, vec(0, 0, 3), skin)

	slip := expect.Must(load(patch + "[[surface]]\nname = 'Belt'\n" + hero))
	if want := []string{`cases/a.toml:5: surface[0].name: is "Belt", but no material or box has that surface`}; !slices.Equal(slip.Warnings(), want) {
		t.Errorf("got the warnings %q, want %q", slip.Warnings(), want)
	}
}

func TestALadderOrWaterGoesWithThePlatformThatItIsUnder(t *testing.T) {
	const (
		barge   = "ticks = 120\n[[platform]]\nbox = [[-9, -1, -9], [9, 0, 9]]\nvelocity = [0, 0, 30]\n"
		athlete = hero + "ability = [{type = 'climb'}, {type = 'swim'}]\n"
	)
	got := play(t, barge+"[[platform.ladder]]\nbottom = [1, 0, 0]\ntop = [1, 9, 0]\nyaw = 90\n"+athlete+"script = [{tick = 1, move = [1, 0]}]")
	expect.NearVec(t, "the climber", got.Position, vec(0.685, 4.6, 60), 0.1)
	got = play(t, barge+"[[platform.water]]\nbox = [[-2, 0, -2], [2, 2, 2]]\n"+athlete)
	expect.NearVec(t, "the swimmer", got.Position, vec(0, 0.515, 60), skin)
}

func TestBadSurfacesLaddersAndWaterAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"[[surface]]\ntraction = 1":                                      ":1: surface[0]: needs the key name",
		"[[surface]]\nname = 'a'\ntraction = -1":                         ":3: surface[0].traction: is -1",
		"[[surface]]\nname = 'a'\n[[surface]]\nname = 'a'":               `:4: surface[1].name: is "a", as an earlier`,
		"[[ladder]]\nbottom = [0, 0, 0]\ntop = [0, 1, 0]":                ":1: ladder[0]: needs the key yaw",
		"[[ladder]]\nbottom = [0, 0, 0]\ntop = [0, 0, 0]\nyaw = 0":       ":3: ladder[0].top: is the same as bottom",
		"[[water]]\nflow = [1, 0, 0]":                                    ":1: water[0]: has neither a box nor a radius",
		"[[water]]\nradius = 1\nplatform = 1":                            ":3: water[0].platform: is not a key in a file",
		"[[platform]]\nbox = [[0, 0, 0], [1, 1, 1]]\n[[platform.water]]": ":3: platform[0].water[0]: has neither",
	} {
		_, err := load(text + "\n" + hero)
		expect.Error(t, err, want)
	}
}
