package samples

import (
	"reflect"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

// pendingEvents is how many events the last commands of the gallery leave for the next step.
const pendingEvents = 4

// gallery returns the world of the snapshot sample, where each character is in another plight.
func gallery() *amble.World {
	const ticks = 20
	w := sampleWorld()
	w.Step()
	addScenery(w)
	press, off := addSlab(w, "steel", at(40, 2.6, 0)), addSlab(w, "lava", at(40, 20, 20))
	check(w.EnablePlatform(off, false))

	spawn := func(def amble.CharacterDef, position geom.Vec3) amble.ID {
		return expect.Must(w.Spawn(def, position, amble.WithHeading(25)))
	}
	nimble := plainDefinition(ability.DefaultDash(), ability.DefaultRestrictRotation(), ability.DefaultAlignToGround())
	nimble.AirJumps, nimble.Look.Freeze = 2, nil
	client := plainDefinition()
	client.Untrusted, client.Limits.TeleportRange, client.Look.EyeLevel = true, 10, true

	full, rider, leaper := spawn(fullDefinition(), at(0, 0, 20)), spawn(nimble, at(20.5, 10.2, 30.5)), spawn(nimble, at(5, 0, 5))
	stooper, sitter, player := spawn(plainDefinition(), at(-30, 0, -26)), spawn(plainDefinition(), at(-10, 0, 0)), spawn(client, at(-20, 0, 0))
	faller := spawn(plainDefinition(), at(59.9, 0, 10))
	spawn(plainDefinition(), at(40, 0, 0))      // crushed
	spawn(plainDefinition(), at(-40, 9.8, 43))  // sliding
	spawn(plainDefinition(), at(70, -40, 0))    // out of bounds
	spawn(plainDefinition(), at(101, 102, 101)) // under another gravity

	check(w.SetTarget(full, amble.TargetPoint(at(1, 2, 3))))
	check(w.SetLookSource(full, amble.FixedLook(33)))
	check(w.SetTarget(rider, amble.TargetCharacter(leaper)))
	check(w.SetLookSource(rider, amble.LookOf(leaper)))
	check(w.SetPreset(rider, "slow", true))
	check(w.ForceLook(rider, 70, 10))
	expect.Must(w.StartAbility(full, "root_motion"))

	for tick := 1; tick <= ticks; tick++ {
		height := max(2.6-0.1*float64(tick), 1.2)
		check(w.MovePlatform(press, geom.Pose{Position: at(40, height, 0.1), Rotation: geom.Euler(0.5, 1, 0.7)}))
		check(w.SetInput(rider, amble.Input{Move: geom.Vec2{X: 0.3, Y: 0.4}, Look: rotator.FromDegrees(12, 80, 5), LookVersion: 1}))
		check(w.SetInput(leaper, amble.Input{Pressed: map[int]amble.Buttons{2: amble.ButtonJump, 5: amble.ButtonJump, 17: amble.ButtonGame}[tick]}))
		check(w.SetInput(faller, amble.Input{Move: geom.Vec2{X: 1}, Held: map[bool]amble.Buttons{true: amble.ButtonJump | amble.ButtonRun}[tick == ticks]}))
		tracked := everyInput()
		tracked.LookVersion, tracked.Recentered, tracked.Held, tracked.Pressed = 0, false, 0, 0
		tracked.Head = at(0.02*float64(tick), 0.1, -0.03*float64(tick))
		switch tick {
		case 3:
			expect.Must(w.StartAbility(stooper, "crouch"))
			check(w.SetInput(sitter, amble.Input{Events: []locomotion.Event{locomotion.MoveHeadTo(at(-10, 1.1, 2))}}))
		case 5:
			check(w.Teleport(stooper, at(-30, 0, -30)))
			expect.Must(w.StopAbility(stooper, "crouch"))
			tracked.Events = []locomotion.Event{locomotion.MoveFeetTo(at(-22, 0, 3)), locomotion.TurnBy(geom.Euler(0, 40, 0))}
		case ticks:
			tracked.Events = []locomotion.Event{locomotion.MoveBy(at(0.2, 0, 0.1))}
		}
		check(w.SetInput(player, tracked))
		w.Step()
	}

	check(w.Remove(spawn(amble.DefaultCharacter(), at(9, 0, 9))))
	extra := spawn(plainDefinition(), at(9, 0, -9))
	check(w.Teleport(extra, at(110, 104, 105)))
	expect.Must(w.StopAbility(sitter, "witness"))
	fillZeros(w, extra)
	addGame(w, leaper)
	return w
}

// fillZeros gives one character a value for each field of the state that the gallery leaves at zero in all.
func fillZeros(w *amble.World, id amble.ID) {
	used := usedFields(w.States())
	visit(w, id, func(c *amble.Character) {
		walk("", reflect.ValueOf(c.State), func(key string, leaf reflect.Value) {
			if used[key] {
				return
			}
			if leaf = reflect.NewAt(leaf.Type(), leaf.Addr().UnsafePointer()).Elem(); leaf.Kind() == reflect.Bool {
				leaf.SetBool(true)
			} else {
				leaf.Set(reflect.ValueOf(1).Convert(leaf.Type()))
			}
		})
	})
}

// usedFields tells for each stored name whether any of some structs has it away from zero.
func usedFields[T any](all []T) map[string]bool {
	used := map[string]bool{}
	for _, one := range all {
		walk("", reflect.ValueOf(one), func(key string, leaf reflect.Value) { used[key] = used[key] || !leaf.IsZero() })
	}
	return used
}
