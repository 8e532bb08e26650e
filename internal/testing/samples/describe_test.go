package samples

import (
	"fmt"
	"reflect"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

func (f facts) addLevel(thing string, l *level.Level) {
	f.add(thing, l.Mesh())
	f.add(thing, amble.Values{"hash": fmt.Sprintf("%#x", l.Hash())})
}

// addWorld notes all that a world shows without being changed, but for definitions.
func (f facts) addWorld(w *amble.World) {
	f.add("world", w.Settings())
	f.add("world", amble.Values{"tick": w.Tick(), "characters": len(w.States()), "platforms": len(w.Platforms())})
	for _, p := range w.Platforms() {
		thing := fmt.Sprint("platform ", p.ID)
		def, _ := w.PlatformDef(p.ID)
		f.add(thing, p)
		f.add(thing+" definition", def)
		f.addLevel(thing+" shape", def.Shape)
		if index, waiting, ok := w.Waypoint(p.ID); ok {
			f.add(thing+" path", amble.Values{"waypoint": index, "waiting": waiting})
		}
	}
	for id := range amble.Scenery[amble.Pickup](w) {
		pickup, _ := w.Pickup(id)
		f.add(fmt.Sprint("pickup ", id), pickup)
	}
	for _, d := range w.Mirror().Data(nil, mirror.DataSelection{Name: new("score"), Values: true}) {
		f.add(fmt.Sprint("character ", d.Owner, " score"), d.Values)
	}
	for _, s := range w.States() {
		thing := fmt.Sprint("character ", s.ID)
		f.add(thing, s)
		for _, preset := range w.Def(s.ID).Presets {
			f.add(thing+" presets", amble.Values{preset.Name: w.PresetActive(s.ID, preset.Name)})
		}
		visit(w, s.ID, func(c *amble.Character) { f.addMemory(thing, c) })
	}
	for i, point := range probes {
		f.add(fmt.Sprint("probe ", i), amble.Values{"gravity": w.GravityAt(point)})
	}
}

// addMemory reaches private types of memory through the method State, which every [amble.Memory] has.
func (f facts) addMemory(thing string, c *amble.Character) {
	for i, a := range append([]amble.Ability{&c.Def().Jump}, c.Def().Abilities...) {
		if state := reflect.ValueOf(a).MethodByName("State"); state.IsValid() {
			f.add(fmt.Sprint(thing, " memory ", i), state.Call([]reflect.Value{reflect.ValueOf(c)})[0].Interface())
		}
	}
}

func (f facts) addDefinition(w *amble.World, id amble.ID) {
	f.add(fmt.Sprint("character ", id, " definition"), expect.Must(expect.Must(w.CopyDef(id)).Values()))
}

func (f facts) addDefinitions(w *amble.World) {
	for _, s := range w.States() {
		f.addDefinition(w, s.ID)
	}
}

// addEvents notes which events the last step had, but not when or how often.
func (f facts) addEvents(w *amble.World) {
	for _, e := range w.Events() {
		f.add(fmt.Sprint("character ", e.Character, " events"), amble.Values{e.String(): true})
	}
}

// probes are places in and just outside the triggers and gravity fields of the samples.
var probes = []geom.Vec3{
	{X: 101, Y: 101, Z: 101}, {X: 104, Y: 103, Z: 103}, {X: 107, Y: 103, Z: 103}, {X: 113, Y: 103, Z: 103}, {X: 97, Y: 101, Z: 101},
}

// addTriggers spawns characters to find the triggers, which a world does not list, and its next ID.
func (f facts) addTriggers(w *amble.World) {
	things := map[amble.ID]string{}
	for i, point := range probes {
		for _, ignored := range []level.Layers{0, 1 << triggerLayer} {
			def := amble.DefaultCharacter()
			def.IgnoreLayers, def.Height = ignored, 2*def.Radius
			id := expect.Must(w.Spawn(def, point))
			things[id] = fmt.Sprint("probe ", i, " that ignores ", ignored)
			f.add(things[id], amble.Values{"id": id, "enters": ""})
		}
	}
	w.Step()
	entered := map[amble.ID]string{}
	for _, e := range w.Events() {
		if thing, ok := things[e.Character]; ok && e.Kind == amble.EventEnter {
			entered[e.Character] += fmt.Sprint(e.Name, "#", e.Other, " ")
			f.add(thing, amble.Values{"enters": entered[e.Character]})
		}
	}
}

// dropMotorDetails leaves out what a better motor may fairly come to differ in.
func (f facts) dropMotorDetails() {
	for _, values := range f {
		for _, key := range []string{"ground.foothold", "ground.triangle", "rig.spent", "air_ticks", "walked_off"} {
			delete(values, key)
		}
	}
}
