package scenario_test

import (
	"math"
	"slices"
	"testing"

	"github.com/amble/amble/geom"
)

const aSecond = "ticks = 60\n"

func TestScriptsMove(t *testing.T) {
	for name, c := range map[string]struct {
		keys string
		want geom.Vec3
	}{
		"a move is held":          {"script = [{tick = 1, move = [0, 1]}]", vec(0, 0, -4)},
		"tick 0 is before tick 1": {"script = [{tick = 1, move = [0, 1]}, {tick = 0, move = [1, 0], action = 'run'}]", vec(0, 0, -7)},
		"from its own tick":       {"script = [{tick = 31, move = [1, 0]}]", vec(2, 0, 0)},
		"relative to the look":    {"script = [{tick = 1, move = [0, 5], look = [90, 0]}]", vec(4, 0, 0)},
		"which starts at yaw":     {"yaw = 180\nscript = [{tick = 1, move = [0, 1]}]", vec(0, 0, 4)},
		"entries in any order":    {"script = [{tick = 31, move = [0, 0]}, {tick = 1, move = [0, 1]}]", vec(0, 0, -2)},
		"an action":               {"script = [{tick = 1, move = [0, 1], action = 'run'}]", vec(0, 0, -7)},
		"a held button":           {"script = [{tick = 1, move = [0, 1], hold = 'run'}, {tick = 31, hold = ''}]", vec(0, 0, -5.5)},
		"a pressed button":        {"ability = [{type = 'dash', exit_speed = 0}]\nscript = [{tick = 5, press = 'game0'}]", vec(0, 0, -3)},
		"an ability by name":      {"script = [{tick = 1, move = [0, 1], start_ability = 'crouch'}, {tick = 31, stop_ability = 'crouch'}]", vec(0, 0, -3)},
		"a state":                 {"state = [{name = 'slow', walk_speed = 1}]\nscript = [{tick = 1, move = [0, 1], set_state = {name = 'slow', active = true}}]", vec(0, 0, -1)},
		"a slide lasts one tick":  {"script = [{tick = 5, translate = {type = 'velocity', value = [60, 0, 0]}}]", vec(1, 0, 0)},
		"teleport, then step":     {"script = [{tick = 5, translate = {type = 'absolute', value = [9, 0, 0]}}, {tick = 5, translate = {type = 'relative', value = [1, 0, 0]}}]", vec(10, 0, 0)},
		"step, then teleport":     {"script = [{tick = 5, translate = {type = 'relative', value = [1, 0, 0]}}, {tick = 5, translate = {type = 'absolute', value = [9, 0, 0]}}]", vec(9, 0, 0)},
		"a rig starts underfoot":  {"script = [{tick = 1, head = [1, 1.7, 2]}, {tick = 9, head = [1.5, 1.7, 2]}]", vec(0.5, 0, 0)},
		"a recentre is no move":   {"script = [{tick = 1, head = [1, 1.7, 2]}, {tick = 9, head = [0, 1.7, 0], recenter = true}]", vec(0, 0, 0)},
		"an impulse":              {"air_acceleration = 0\nscript = [{tick = 1, impulse = [2, 9.81, 0]}]", vec(2, 4.905, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			if got := play(t, aSecond+floor+hero+c.keys).Position; got.Distance(c.want) > skin {
				t.Errorf("ended at %v, want %v", got, c.want)
			}
		})
	}
}

func TestScriptsTurn(t *testing.T) {
	const (
		friend = "\n[[character]]\nname = 'friend'\nposition = [5, 0, 0]\nyaw = 20"
		grid   = "ability = [{type = 'restrict_rotation', restriction = 360, relative_to_look = true}]\n"
	)
	for name, c := range map[string]struct {
		keys       string
		look, body float64
	}{
		"a forced look is adopted":  {"script = [{tick = 1, look = [30, 0]}, {tick = 5, force_look = [170, 0]}]", 170, 170},
		"and can then be changed":   {"script = [{tick = 5, force_look = [170, 0]}, {tick = 5, look = [10, 0]}]", 10, 10},
		"a lagging view is unheard": {"script = [{tick = 1, look_version = 0}, {tick = 5, force_look = [170, 0]}, {tick = 9, look = [10, 0]}]", 170, 170},
		"until it lets go":          {"script = [{tick = 1, look_version = 0}, {tick = 5, force_look = [170, 0]}, {tick = 9, look_version = -1, look = [10, 0]}]", 10, 10},
		"an absolute turn":          {"script = [{tick = 1, look = [30, 0]}, {tick = 5, turn = {type = 'absolute', yaw = 200}}]", 200, 200},
		"a relative turn":           {"yaw = 10\nscript = [{tick = 5, turn = {type = 'relative', yaw = 270}}]", 280, 280},
		"a turn at a rate":          {"script = [{tick = 5, turn = {type = 'velocity', yaw = 600}}]", 10, 10},
		"an aim":                    {"movement = 'top_down'\nscript = [{tick = 1, aim = [-1, 0]}]", 0, 270},
		"a point as target":         {"ability = [{type = 'rotate_towards'}]\nscript = [{tick = 1, target = {point = [0, 0, 9]}}]", 0, 180},
		"a character as target":     {"ability = [{type = 'rotate_towards'}]\nscript = [{tick = 1, target = {character = 'friend'}}]" + friend, 0, 90},
		"no target":                 {"ability = [{type = 'rotate_towards'}]\nscript = [{tick = 1, target = {point = [0, 0, 9]}}, {tick = 9, target = {}}]", 0, 0},
		"a fixed look source":       {grid + "script = [{tick = 1, look_source = {heading = 33}}]", 0, 33},
		"a borrowed look source":    {grid + "script = [{tick = 1, look_source = {character = 'friend'}}]" + friend, 0, 20},
		"a detached look source":    {grid + "script = [{tick = 1, look = [50, 0], look_source = {detached = true}}]", 50, 0},
	} {
		t.Run(name, func(t *testing.T) {
			got := play(t, aSecond+floor+hero+c.keys)
			if math.Abs(geom.AngleDelta(got.LookYaw(), c.look)) > 0.01 || math.Abs(geom.AngleDelta(got.Yaw, c.body)) > 0.01 {
				t.Errorf("look %v and body %v, want %v and %v", got.LookYaw(), got.Yaw, c.look, c.body)
			}
		})
	}
}

func TestScenery(t *testing.T) {
	const deck = "[[platform]]\nbox = [[-2, 0, -2], [2, 1, 2]]\n"
	for name, c := range map[string]struct {
		text string
		want geom.Vec3
	}{
		"a file, from the scenario's folder": {"level = [{file = '../tiles.obj', scale = 3, position = [0, 2, 0]}]\n" + hero + "position = [2, 3, 2]", vec(2, 2, 2)},
		"an ignored layer":                   {floor + "[[level]]\nbox = [[-1, 0, -1], [1, 1, 1]]\nlayer = 3\n" + hero + "position = [0, 1, 0]\nignore_layers = [3]", vec(0, 0, 0)},
		"a ramp":                             {floor + "[[level]]\nbox = [[0, 0, -1], [20, 2, 1]]\nramp = '+x'\n" + hero + "position = [5, 1, 0]", vec(5, 0.5, 0)},
		"a platform's velocity":              {deck + "velocity = [2, 0, 0]\n" + hero + "position = [0, 1, 0]", vec(2, 1, 0)},
		"a platform's spin":                  {deck + "spin = 90\n" + hero + "position = [1, 1, 0]", vec(0, 1, 1)},
		"a spin about the world's up":        {"gravity = [0, 9, 0]\n" + deck + "spin = 90\n" + hero + "position = [1, 0, 0]", vec(0, 0, -1)},
		"a platform that is moved":           {deck + "script = [{tick = 9, pose = {position = [0.5, 0, 0]}}]\n" + hero + "position = [0, 1, 0]", vec(0.5, 1, 0)},
		"a platform that is switched off":    {floor + deck + "script = [{tick = 9, enabled = false}]\n" + hero + "position = [0, 1, 0]", vec(0, 0, 0)},
		"the field of higher priority": {"gravity_field = [{radius = 50, strength = 2, direction = [0, 0, 1]}, {box = [[-9, -9, -9], [9, 9, 9]], strength = 2, direction = [1, 0, 0], priority = 1}]\n" +
			hero, vec(1, 0, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			if got := play(t, aSecond+c.text).Position; got.Distance(c.want) > skin {
				t.Errorf("ended at %v, want %v", got, c.want)
			}
		})
	}
}

func TestPartsOfAFileAndSurfaces(t *testing.T) {
	got := play(t, aSecond+"level = [{file = '../tiles.obj', skip = ['near']}, {box = [[-1, -1, -1], [1, 0, 1]], surface = 'ice'}]\n"+hero)
	if n, surface := got.world.Level().Len(), got.world.SurfaceName(0, got.Ground.Surface); n != 1+12 || surface != "ice" {
		t.Errorf("%d triangles, and standing on %q", n, surface)
	}
}

func TestACharacterThatFallsOutIsPutBack(t *testing.T) {
	got := play(t, "ticks = 200\nlevel = [{file = '../tiles.obj'}]\ntrigger = [{name = 'pit', center = [0, -9, -3], radius = 3}]\n"+hero+
		"script = [{tick = 1, move = [0, 1]}, {tick = 40, move = [0, 0]}]")
	if want := []string{"enter:pit", "exit:pit", "out_of_bounds", "teleport"}; !slices.Equal(got.events[:min(len(got.events), 4)], want) {
		t.Errorf("events are %q, want %q", got.events, want)
	}
	if got.Position.Len() > skin {
		t.Errorf("ended at %v, want the spawn", got.Position)
	}
}

func TestRunsOfOneScenarioAreAlike(t *testing.T) {
	s, err := load(floor + hero + "script = [{tick = 1, move = [0, 1]}, {tick = 3, action = 'jump'}]")
	if err != nil {
		t.Fatal(err)
	}
	var hashes [2]uint64
	for i := range hashes {
		run, _ := s.Start()
		for range 10 {
			if err := run.Step(); err != nil {
				t.Fatal(err)
			}
		}
		hashes[i] = run.World().Hash()
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hashes are %x", hashes)
	}
}

func TestARigIsOneFromTickZero(t *testing.T) {
	got := play(t, "ticks = 0\n"+floor+hero+"script = [{tick = 1, head = [1, 1.5, -1]}]")
	if got.Head().Distance(vec(0, 1.5, 0)) > skin || got.Origin().Distance(vec(-1, 0, 1)) > skin {
		t.Errorf("the head is at %v and the origin at %v", got.Head(), got.Origin())
	}
}
