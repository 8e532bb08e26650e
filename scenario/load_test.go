package scenario_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestErrorsNameFileLineKeyAndCause(t *testing.T) {
	const (
		who    = "[[character]]\n"
		script = who + "[[character.script]]\ntick = 1\n[[character.script]]\ntick = 900\n"
	)
	var manyKeys strings.Builder
	for i := range 200_000 {
		fmt.Fprintf(&manyKeys, "k%d = 1\n", i)
	}
	for text, want := range map[string]string{
		manyKeys.String():                       ": has more than 2000 different keys",
		strings.Repeat("a.", 100_000) + "a = 1": ": has a dotted key of more than 32 parts",
		"":                                      ": there is no [[character]]",
		"ticks = 1\nrate = = 2":                 ":2:8: ",
		"\ntick = 5\n" + who:                    ":2: tick: unknown key; did you mean ticks?",
		"ticks = -1\n" + who:                    ":1: ticks: is -1; want 0 to",
		"ticks = 1e12\n" + who:                  ":1: ticks: is 1e+12; want 0 to",
		"rate = 0\n" + who:                      ":1: rate: is 0",
		"[character]\nname = 'a'":               ":1: character: is a table; want a list",
		who + who + "walk_sped = 3":             ":3: character[1].walk_sped: unknown key; did you mean walk_speed?",
		who + "radius = nan":                    ":2: character[0].radius: is NaN",
		who + "\nheight = 0.2":                  ":3: character[0].height: ",
		who + "position = [0, 0]":               ":2: character[0].position: is a list of 2; want a list of 3",
		who + "[character.look]\nfreeze = [\n'x',\n'w']":                                      `:5: character[0].look.freeze[1]: is "w"`,
		who + "name = 'a'\n" + who + "name = 'a'":                                             `:4: character[1].name: is "a", which an earlier`,
		who + "[[character.ability]]\ntype = 'sly'":                                           ":3: character[0].ability[0].type: ",
		who + "ability = [\n{type = 'dash'},\n{type = 'restrict_rotation', restriction = 0}]": ":4: character[0].ability[1]: restriction must be above 0",
		who + "[[character.state]]\nname = 's'\nwalk_sped = 1":                                ":4: character[0].state[0].walk_sped: unknown key",
		who + "[character.blend]\npoints = [[0, 0], [0, 0]]":                                  ":2: character[0].blend: ",
		who + "script = [{move = [0, 1]}]":                                                    ":2: character[0].script[0]: needs the key tick",
		who + "script = [{tick = -1}]":                                                        ":2: character[0].script[0].tick: is -1; want 0 to",
		who + "script = [" + strings.Repeat("{tick = 1, action = 'select'},", 17) + "]":       ":2: character[0].script[16]: takes its tick past the limit of 16",
		script + "action = 'fly'":                                                             ":6: character[0].script[1].action: ",
		script + "turn = {yaw = 5}":                                                           ":6: character[0].script[1].turn: needs the key type",
		script + "set_state = {name = 'x', active = true}":                                    ":6: character[0].script[1].set_state: ",
		script + "start_ability = 'x'":                                                        ":6: character[0].script[1].start_ability: ",
		script + "impulse = [1e9, 0, 0]":                                                      ":6: character[0].script[1].impulse: ",
		script + "target = {character = 'x'}":                                                 `:6: character[0].script[1].target.character: is "x", but no`,
		script + "target = {character = 'x', point = [0, 0, 0]}":                              ":6: character[0].script[1].target: takes one key at most",
		who + "[[level]]\nscale = 2":                                                          ":2: level[0]: needs one of file, box and heights",
		who + "[[level]]\nfile = 'gone.obj'":                                                  ":3: level[0].file: ",
		who + "[[level]]\nfile = '../tiles.obj'\nscale = 0":                                   ":4: level[0].scale: is 0",
		who + "[[level]]\nbox = [[1, 1, 1], [0, 2, 2]]":                                       ":3: level[0].box: has its min above its max",
		who + "[[level]]\nbox = [[0, 0, 0], [1, 1, 1]]\nyaw = 2":                              ":4: level[0].yaw: does not go with the key box",
		who + "[[platform]]\nbox = [[0, 0, 0], [1, 1, 1]]\nperiod = 0":                        ":4: platform[0].period: is 0",
		who + "[[level]]\nheights = '../hill.r16'":                                            ":2: level[0]: needs the key size",
		who + "[[level]]\nheights = '../hill.r16'\nsize = [0, 1, 1]":                          ":3: level[0].heights: hill.r16: size is",
		who + "[[level]]\nfile = '../hill.r16'":                                               ":3: level[0].file: hill.r16: a heightmap needs a size",
		who + "[[level]]\nfile = '../tiles.obj'\nup = [0, 0, 0]":                              ":4: level[0].up: is zero",
		who + "[[platform]]\nfile = '../town.gltf'\nmarkup = true":                            ":4: platform[0].markup: does not apply",
		who + "[[trigger]]\nname = 'a'":                                                       ":2: trigger[0]: has neither a box nor a radius",
		who + "[[gravity_field]]\nradius = 3":                                                 ":2: gravity_field[0]: needs the key strength",
		who + "x = " + strings.Repeat("[", 100) + strings.Repeat("]", 100):                    ":2: character[0].x",
		"x = " + strings.Repeat("[", 1<<20):                                                   ":1:",
	} {
		if _, err := load(text); err == nil || !strings.HasPrefix(err.Error(), "cases/a.toml"+want) {
			t.Errorf("%.200q gave\n%.300v\nwant cases/a.toml%s", text, err, want)
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const plain = "ticks = 9\n" + floor + hero + "script = [{tick = 1, move = [0, 1]}]\n"
	utf16 := "\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00"
	want := play(t, plain).world.Hash()
	for _, text := range []string{"\ufeff" + plain, strings.ReplaceAll(plain, "\n", "\r\n"), utf16} {
		if got := play(t, text).world.Hash(); got != want {
			t.Errorf("%q gave another result", text)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(floor + hero + "script = [{tick = 1, move = [0, 1], turn = {type = 'relative', yaw = 5}, target = {character = 'hero'}}]")
	f.Add("platform = [{file = '../tiles.obj', spin = 9, script = [{tick = 2, pose = {}}]}]\n" + hero + "[[character.ability]]\ntype = 'dash'\n[character.blend]\npoints = [[0, 0]]")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := load(text)
		if err != nil {
			return
		}
		run, err := s.Start()
		for i := 0; i < 5 && err == nil; i++ {
			err = run.Step()
		}
		if err != nil {
			t.Fatalf("a scenario that loaded failed later: %v", err)
		}
	})
}

func TestAnUndeclaredBlockerIsAnEmptyStateAndAWarning(t *testing.T) {
	const text = hero + "state = [{name = 'slow', blocked_by = ['swimming']}]\n" +
		"script = [{tick = 1, set_state = {name = 'slow', active = true}}, {tick = 2, set_state = {name = 'swimming', active = true}}]"
	if got := play(t, "ticks = 2\n"+text); got.world.PresetActive(got.ID, "slow") {
		t.Error("the state is not blocked")
	}
	s, _ := load(text)
	if got := s.Warnings(); len(got) != 1 || !strings.HasPrefix(got[0], `cases/a.toml:5: character[0].state[0].blocked_by: no preset is named "swimming"`) {
		t.Errorf("the warnings are %q", got)
	}
}
