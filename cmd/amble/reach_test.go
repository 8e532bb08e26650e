package main

import (
	"testing"

	"github.com/amble/amble/internal/testing/expect"
)

func TestInspectMapsWhatIsInReach(t *testing.T) {
	const banks = "v 0 0 0\nv 0 0 4\nv 9 0 4\nv 9 0 0\nf 1 2 3 4\nv 11 0 0\nv 11 0 4\nv 16 0 4\nv 16 0 0\nf 5 6 7 8\n"
	inFolderWith(t, map[string]string{"banks.obj": banks, "far.json": "[[14, 2, 2]]",
		"crate.toml": "level = [{box = [[-5,-1,-5],[5,0,5]]}, {box = [[1,0,1],[4,4,4]]}]\n[[character]]",
		"heavy.toml": "[[character]]\njump_speed = 0"})
	wantIn(t, succeed(t, "inspect banks.obj --map map.svg"), "2 jumps", "0 islands")
	wantIn(t, readText(t, "map.svg"), "cut off")
	wantIn(t, succeed(t, "inspect crate.toml --map map.svg"), "1 island\n", "4.00, ") // its top, and not its inside
	for flags, cutOff := range map[string]float64{"": 20, " --spawns far.json": 36} {
		got := inspect(t, "banks.obj --map map.png --character heavy.toml"+flags).Reach
		expect.Near(t, "the area cut off", got.CutOff[0].Area, cutOff, 3)
		expect.Near(t, "the area in reach", got.Area, 56-cutOff, 3)
	}
	for line, want := range map[string]string{"--map map.gif": ".png or .svg", "--spawns far.json": "for --map", "--map map.png --scale 1e4": "too large"} {
		_, _, err := try("inspect banks.obj " + line)
		expect.Error(t, err, want)
	}
}
