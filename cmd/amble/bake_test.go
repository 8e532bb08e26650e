package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/cmd/amble/internal/survey"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/cubes"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/netplay"
)

func inspect(t *testing.T, line string) survey.Survey {
	return decodeLines[survey.Survey](t, succeed(t, "inspect --json "+line))[0]
}

func TestInspectListsMarks(t *testing.T) {
	inFolderWith(t, map[string]string{"town.gltf": cubes.Town})
	wantIn(t, succeed(t, "inspect town.gltf"), `ignored    "bush"`, `trigger    "gate": box [[6, 0, -1], [8, 2, 1]]`,
		`platform   "raft": position [-8, 0.5, 0], triangles 12, velocity [0, 0, 1]`, `yaw 90; for the game {"team":"red"}`)
	if got := inspect(t, "town.gltf"); got.Triangles != 48 || got.LevelTriangles != 12 || got.Max[1] != 2 || len(got.Marks) != 3 {
		t.Errorf("got %+v", got)
	}
	expect.Equal(t, "the count of triangles without markup", inspect(t, "town.gltf --no-markup").LevelTriangles, 48)
}

func TestABakedLevelIsTheSameLevel(t *testing.T) {
	const scenario = "ticks = 9\n[[character]]\nname = 'a'\n[[level]]\nfile = "
	inFolderWith(t, map[string]string{
		"town.gltf": cubes.Town, "hill.r16": "01234567", "town.toml": scenario + "'town.gltf'\nmarkup = true", "baked.toml": scenario + "'town.level'",
		"raft.toml": "[[character]]\nname = 'a'\n[[platform]]\nfile = 'town.level'", "pasted.toml": "ticks =\u00a09",
	})
	for _, source := range []string{"hill.r16 --size 8,1,8", "town.gltf"} {
		want, baked := inspect(t, source), source[:4]+".level"
		wantIn(t, succeed(t, "bake "+source), baked, want.Hash)
		got := inspect(t, baked)
		expect.Equal(t, "the baked "+source, fmt.Sprint(got.Hash, got.Marks), fmt.Sprint(want.Hash, want.Marks))
		succeed(t, "bench --characters 2 --ticks 2 "+baked)
	}
	succeed(t, "bake town.toml -o again.level")
	expect.Equal(t, "the likeness of the baked scenario", readText(t, "again.level") == readText(t, "town.level"), true)
	fromSource, fromBaked := succeed(t, "run town.toml --trace -"), succeed(t, "run baked.toml --trace -")
	expect.Equal(t, "the trace", fromBaked, fromSource)
	for line, want := range map[string]string{
		"bake town.gltf -o town.toml": "town.toml", "bake town.level": "town.level", "bake town.toml --scale 2": "for a level", "bake hill.r16 --size 1": "three numbers",
		"run raft.toml": "raft.toml:4: platform[0].file: has marks", "run pasted.toml": "pasted.toml:1:8: toml: this is a no-break space",
	} {
		_, _, err := try(line)
		expect.Error(t, err, want)
	}
}

func TestBakingAScenarioKeepsTheBakedLevelsThatItReads(t *testing.T) {
	inFolderWith(t, map[string]string{
		"town.gltf": cubes.Town,
		"town.toml": "[[level]]\nfile = 'town.level'\nposition = [0, 5, 0]\n[[character]]\nname = 'a'",
		"raft.toml": "[[level]]\nbox = [[0, 0, 0], [1, 1, 1]]\n[[platform]]\nfile = 'town.level'\n[[character]]\nname = 'a'",
	})
	succeed(t, "bake town.gltf --no-markup")
	before := readText(t, "town.level")
	for _, line := range []string{"bake town.toml", "bake raft.toml -o ./town.level"} {
		_, _, err := try(line)
		expect.Error(t, err, "town.level: this command already reads")
		expect.Equal(t, "the likeness of the level after "+line, readText(t, "town.level") == before, true)
	}
}

func TestAServedLevelsLaddersAndWaterWork(t *testing.T) {
	inFolderWith(t, map[string]string{"quay.gltf": cubes.GLTF(`
		{"mesh": 0, "translation": [0, -2, -9], "scale": [9, 4, 4]},
		{"mesh": 0, "translation": [0, 0, -4.9], "scale": [0.3, 2, 0.05], "extras": {"amble": "ladder"}},
		{"mesh": 0, "scale": [9, 0, 9], "extras": {"amble": "water", "depth": 9}},
		{"extras": {"amble": "spawn"}}`)})
	w, id := enter(t, "quay.gltf")
	var events []string
	for tick := 0; tick < 600 && !w.State(id).Grounded; tick++ {
		expect.OK(t, w.SetInput(id, amble.Input{Move: geom.Vec2{Y: 1}}))
		w.Step()
		for _, event := range w.Events() {
			events = append(events, event.String())
		}
	}
	wantIn(t, fmt.Sprint(events), "start:swim", "start:climb")
	expect.Near(t, "the height on the quay", w.State(id).Position.Y, 2, 0.05)
}

// enter joins a room of amble serve without a network.
func enter(t *testing.T, file string) (*amble.World, amble.ID) {
	cmd := serveCommand{File: file, levelFlags: levelFlags{Scale: 1, Up: "y"}}
	newStage, err := cmd.load(&console{out: &strings.Builder{}, err: &strings.Builder{}})
	expect.OK(t, err)
	room := expect.Must(newStage()).room(netplay.DefaultServerConfig(), nil)
	return room.World, expect.Must(room.Net.Join(&netplay.Player{}, nil))
}

func TestAServedLevelHasItsMarks(t *testing.T) {
	inFolderWith(t, map[string]string{"town.gltf": cubes.Town})
	w, id := enter(t, "town.gltf")
	for range 60 {
		expect.OK(t, w.SetInput(id, amble.Input{Look: w.State(id).Look}))
		w.Step()
	}
	state := w.State(id)
	expect.NearVec(t, "the player on the raft", state.Position, geom.Vec3{X: -8, Y: 1, Z: 1}, 0.05)
	expect.NearAngle(t, "the heading", state.LookYaw(), 90, 0.01)
}
